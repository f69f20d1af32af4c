"""Checking students' programs."""

from pathlib import Path

import click

from webapp.commands import options
from webapp.grading import running
from webapp.grading.assignments import GAMES
from webapp.grading.checker.results import Policy
from webapp.grading.files import BadInput, read_all
from webapp.grading.printable import one_line
from webapp.grading.running import FORMATS

NO_SANDBOX = f"{running.NO_SANDBOX}\n\n\b\n{running.in_a_container()}"  # \b stops the rewrapping
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(epilog=NO_SANDBOX)
@click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=Path)
@click.option("--html", type=_FILE, help=FORMATS["html"].help)
@click.option("--csv", type=_FILE, help=FORMATS["csv"].help)
@click.option("--gradescope", type=_FILE, help=FORMATS["gradescope"].help)
@click.option(
    "--ends-at-21",
    type=click.Choice([each.value for each in Policy], case_sensitive=False),
    help=running.ENDS_AT_21,
)
@options.as_json
def grade(
    game: str,
    paths: tuple[Path, ...],
    as_json: bool,
    ends_at_21: str | None,
    **reports: Path | None,
) -> None:
    """Check students' own programs for a game.

    It plays each one on chosen dice, and shows the game that it gets wrong. A PATH is a program,
    a folder, or the zip that Canvas or Moodle gives. The hand-outs and check.pyz are on the site,
    at /assignments.
    """
    save_as = {name: path for name, path in reports.items() if path}
    try:
        running.grade(GAMES[game], read_all(paths), save_as, as_json, ends_at_21)
    except BadInput as error:
        raise click.ClickException(one_line(str(error))) from error
