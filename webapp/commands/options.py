"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from webapp import typed
from webapp.engine.table.layout import ODDS_LIMITS, TableRules
from webapp.engine.vingt_et_un import BOTH_BUST_CHOICES, HouseRules

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
stay_is_final = click.option(
    "--stay-is-final", is_flag=True, help="Vingt-et-un: after one stay the house plays out."
)
both_bust = click.option(
    "--both-bust",
    type=click.Choice([result.value for result in BOTH_BUST_CHOICES], case_sensitive=False),
    default=HouseRules.both_bust.value,
    help="Vingt-et-un: the result when both go bust.",
)
odds_limit = click.option(
    "--odds-limit",
    type=click.Choice(list(ODDS_LIMITS), case_sensitive=False),
    default=TableRules.odds_limit,
    help="Table: the most odds allowed.",
)
triple_twelve = click.option("--triple-twelve", is_flag=True, help="Table: the Field pays 3 on 12.")


def whole_number(flag: str, default: int | None, help: str) -> Callable[[Any], Any]:
    """An option that reads numbers as the site does, so 1,000 and $50 both work."""

    def read(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
        try:
            return None if text is None else typed.whole_number(text, flag)
        except typed.Unreadable as error:
            raise click.ClickException(str(error)) from error

    return click.option(flag, type=str, default=default, callback=read, metavar="N", help=help)
