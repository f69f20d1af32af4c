"""A strategy for Vingt-et-un

Author:
"""


def strategy(you, house):
    """Return "roll" or "stay" for these totals."""
    # This one never goes bust, and never looks at the house. You can do better.
    if you < 10:
        return "roll"
    return "stay"
