"""A strategy for Vingt-et-un

Author: Dice Hall (a model answer)

Summary
    Best play under the usual house rules, where you may roll after staying and both going bust
    is a loss. Wait to see where the house stops, and roll only if you have to.

IPO chart
    Input                      | Processing                         | Output
    ---------------------------+------------------------------------+-----------------
    Your total and the house's | Compare them, once the house stops | "roll" or "stay"
"""


def strategy(you, house):
    """Return "roll" or "stay" for these totals."""
    # The game cannot end on a stay while the house must still roll, and the house may go bust.
    if house < 17:
        return "stay"

    # The house has stopped, so staying behind it is a sure loss.
    if you < house:
        return "roll"

    # Level on 17, four faces of the die win and only two go bust. That beats a tie.
    if you == 17 and house == 17:
        return "roll"

    return "stay"
