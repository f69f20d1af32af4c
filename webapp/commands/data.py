"""Looking after the data: the teacher's key, backups, the audit and pruning."""

import time
from pathlib import Path
from typing import Any

import click

from webapp.config import Settings, load_settings, mention_unread_database_url
from webapp.lessons import library
from webapp.play.audit import audit
from webapp.storage import backup as backups
from webapp.storage import idle_classes, keys, seats, upgrade_copies
from webapp.storage.database import Database, Unavailable
from webapp.storage.opening import open_database, sqlite_file
from webapp.text import plural

FILE = click.Path(dir_okay=False, path_type=Path)


class DataCommand(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        """Run the command, and report a storage failure in one line with no traceback."""
        try:
            return super().invoke(ctx)
        except backups.BackupError as error:
            raise click.ClickException(str(error)) from error
        except Unavailable as error:
            raise click.ClickException(f"The database is unavailable: {error}") from error


def open_data(settings: Settings, must_exist: bool = False) -> Database:
    """Open the database until the command ends.

    With `must_exist`, a mistyped folder is an error, and not a new empty database.
    """
    if must_exist and (file := sqlite_file(settings)):
        _require(file)
    database = open_database(settings)
    click.get_current_context().call_on_close(database.close)
    return database


def _require(file: Path) -> None:
    if not file.exists():
        raise click.ClickException(f"There is no database at {file} yet. Check DICEHALL_DATA_DIR.")


def _live_file(settings: Settings, instead: str) -> Path:
    if file := sqlite_file(settings):
        return file
    raise click.ClickException(f"For PostgreSQL, use its own tool: {instead}")


@click.command("teacher-key", cls=DataCommand)
@click.option("--new", is_flag=True, help="Replace the key, and sign out all who used it.")
def teacher_key(new: bool) -> None:
    """Print the owner's key for signing in at /teach. It opens every class."""
    settings = load_settings()
    if settings.teacher_key and new:
        raise click.ClickException(
            "DICEHALL_TEACHER_KEY sets the key. Change it there, or unset it."
        )
    if new:
        click.echo(keys.replace_teacher_key(open_data(settings)))
    else:
        click.echo(settings.teacher_key or keys.stored_key(open_data(settings), keys.TEACHER_KEY))


@click.command(cls=DataCommand)
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--keep",
    type=click.IntRange(1, 1_000),
    metavar="N",
    help="FILE is a folder. Add a dated backup to it, and keep the newest N.",
)
def backup(file: Path, keep: int | None) -> None:
    """Copy all the data to FILE. Play can go on meanwhile."""
    settings = load_settings()
    mention_unread_database_url(settings)
    live = _live_file(settings, "pg_dump --format=custom --file=FILE DATABASE_URL")
    _require(live)  # and do not open it, which would migrate it under a running server
    upgrade_copies.delete_old(live)
    if keep:
        file = backups.back_up_in_turn(live, file, keep)
    else:
        backups.back_up(live, file)
    click.echo(f"Backed up to {file}. It holds names and keys, so keep it private.")


@click.command(cls=DataCommand)
@click.argument("file", type=FILE)
@click.option("--replace", is_flag=True, help="Replace the present data, keeping a copy of it.")
def restore(file: Path, replace: bool) -> None:
    """Bring back all the data from FILE. Stop the server first."""
    settings = load_settings()
    live = _live_file(settings, "pg_restore --no-owner --dbname=DATABASE_URL FILE")
    backups.check_backup(file)
    if live.exists() and file.samefile(live):
        raise click.ClickException(f"{file} is the database itself, not a backup of it.")
    kept = live.with_name(f"before-restore-{time.time_ns() // 1_000_000}.sqlite3")
    if live.exists() and backups.is_worth_keeping(live):
        if not replace:
            raise click.ClickException(f"{live} already has data. Add --replace to replace it.")
        backups.keep(live, kept)
        click.echo(f"The data that was there is kept in {kept}.")
    open_data(settings).close()
    backups.restore(file, live)
    open_data(settings)  # which migrates an older backup
    click.echo(f"Restored from {file}. Start the server, or restart it if it is running.")


@click.command(cls=DataCommand)
def check() -> None:
    """Replay the history, and confirm every balance and total."""
    database = open_data(load_settings(), must_exist=True)
    found = audit(database)
    with database.reading() as connection:
        found.problems += library.problems(connection)
    for problem in found.problems:
        click.echo(problem)
    counted = f"seats: {found.seats:,}, moves: {found.moves:,}, classes: {found.classes:,}"
    if found.problems:
        raise click.ClickException(f"The data does not add up ({counted}).")
    click.echo(f"It all adds up ({counted}).")


@click.command(cls=DataCommand)
@click.option("--days", type=click.IntRange(0, 36_500), default=90, help="How long they are idle.")
@click.option("--classes", is_flag=True, help="Also delete idle classes, with all their records.")
@click.option("--dry-run", is_flag=True, help="Count the players and name the classes, and stop.")
def prune(days: int, classes: bool, dry_run: bool) -> None:
    """Delete idle players who are in no class, or idle classes too."""
    database, since = open_data(load_settings(), must_exist=True), time.time() - days * 86_400
    done, period = "Would delete" if dry_run else "Deleted", plural(days, "day")
    with database.writing(bulk=True) as connection:
        count = seats.prune(connection, since, really=not dry_run)
    click.echo(f"{done} {plural(count, 'player')} with no move in {period}.")
    if classes:
        idle = idle_classes.find(database, since)
        gone = [each for each in idle if dry_run or idle_classes.delete(database, each, since)]
        click.echo(f"{done} {plural(len(gone), 'class', 'classes')} with no use in {period}.")
        for each in gone:
            click.echo(f"  {each.code}  {each.title} ({plural(each.seat_count, 'seat')})")
    database.erase_deleted()
