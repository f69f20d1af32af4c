"""The `result` check: what is printed at the end of each game, against the engine."""

from collections.abc import Sequence

from webapp.engine.game import Result
from webapp.engine.vingt_et_un import BOTH_BUST_CHOICES, TARGET, VingtEtUn, is_bust
from webapp.grading.checker import endings, reading
from webapp.grading.checker.endings import Ending
from webapp.grading.checker.findings import Finding, Passed, failed
from webapp.grading.checker.hand_out import Wording
from webapp.grading.checker.screen import Screen
from webapp.grading.checker.vingt_et_un.games import PlayedGame

WORDS = {Result.WIN: Wording.WINNER, Result.LOSS: Wording.LOSER, Result.TIE: Wording.TIE}
SEATS = (1, 2)  # as in "Player 2 wins"


def last_words(games: Sequence[PlayedGame]) -> dict[PlayedGame, Screen]:
    """Return what each game printed, but for lines that are also printed while a game is open."""

    def still_open(game: PlayedGame) -> int:
        """Return the place of the step that decided the game, or may have."""
        open_steps = [step for step in game.steps if max(step.player, step.house) < TARGET]
        return open_steps[-1].place

    narration = Screen.joined(Screen.of(game.run, 0, still_open(game)) for game in games)
    return {game: Screen.of(game.run, still_open(game)) - narration for game in games}


def ending_of(game: PlayedGame, screen: Screen) -> Ending:
    outcome = VingtEtUn(player=game.player, house=game.house, over=True).outcome
    assert outcome
    seats = tuple(each for each in screen.numbers if each in SEATS)
    scene = f"{game.describe()}, which makes {game.player} against {game.house}"
    return Ending(outcome.result, screen, seats, scene, game.run)


def judge(games: Sequence[PlayedGame]) -> tuple[Finding, list[str]]:
    """Return the finding, and how the program reads the rule on both going bust."""
    for game in games:
        if game.run.went_wrong:
            return failed(game.describe(), game.run.problem, game.run), []
    screens = last_words(games)
    both_bust = [game for game in games if is_bust(game.player) and is_bust(game.house)]
    plain = [ending_of(game, screens[game]) for game in games if game not in both_bust]
    # Either a loss or a tie is fair when both are bust, so only a win is wrong.
    doubles = [ending_of(game, screens[game]) for game in both_bust]
    untied = [each for each in doubles if not each.screen.says(Wording.TIE)]
    wins = [each for each in plain if each.result == Result.WIN]
    in_own_words = [each for each in plain if not each.screen.says(WORDS[each.result])]
    finding = (
        endings.misworded(plain + untied, WORDS)
        or endings.not_told_apart(plain, plain)
        or endings.not_told_apart(doubles, wins)
        or endings.unreadable(in_own_words)
        or Passed("The right side is named as the winner, in every game tried.")
    )
    return finding, [
        f"both bust is a {result}"
        for result in BOTH_BUST_CHOICES
        if doubles and all(reading.states(each.screen, result).is_ok for each in doubles)
    ]
