"""Playing in the terminal."""

import click

from webapp.commands import options
from webapp.engine.game import Result
from webapp.engine.vingt_et_un import HouseRules
from webapp.terminal import craps as terminal_craps
from webapp.terminal import vingt_et_un as terminal_vingt_et_un


@click.command()
def craps() -> None:
    """Play Craps in the terminal."""
    terminal_craps.craps()


@click.command("vingt-et-un")
@options.stay_is_final
@options.both_bust
def vingt_et_un(stay_is_final: bool, both_bust: str) -> None:
    """Play Vingt-et-un in the terminal."""
    terminal_vingt_et_un.main(HouseRules(stay_is_final, Result(both_bust)))
