"""Giving each teacher on a shared server a key of their own."""

import click

from webapp import typed
from webapp.commands.data import DataCommand, open_data
from webapp.config import load_settings
from webapp.storage import classes, teacher_accounts
from webapp.storage.database import Connection
from webapp.storage.teacher_accounts import Teacher
from webapp.text import plural

# Several words need no quotes.
name_argument = click.argument("words", metavar="NAME", nargs=-1, required=True)


@click.group()
def teachers() -> None:
    """Give teachers their own keys. Each sees only their own classes, and those shared with them.

    The key from `dicehall teacher-key` is the server's owner's, and opens every class.
    """


def _name(words: tuple[str, ...]) -> str:
    try:
        return typed.name(" ".join(words))
    except typed.Unreadable as error:
        raise click.ClickException(str(error)) from error


def _named(connection: Connection, name: str) -> Teacher:
    if teacher := teacher_accounts.by_name(connection, name):
        return teacher
    raise click.ClickException(f"No teacher is called {name}. See: dicehall teachers list")


def _counts(connection: Connection, teacher: Teacher) -> tuple[int, int]:
    """How many classes they own, and how many are shared with them."""
    theirs = teacher_accounts.classes_of(connection, teacher)
    real = [each.id for each in classes.every(connection) if not each.settings.rehearsed_by]
    owns = [theirs[class_id] for class_id in real if class_id in theirs]
    return owns.count(True), owns.count(False)


@teachers.command(cls=DataCommand)
@name_argument
def add(words: tuple[str, ...]) -> None:
    """Add a teacher, and print their key. It cannot be shown again."""
    name, key = _name(words), teacher_accounts.new_key()
    with open_data(load_settings()).writing() as connection:
        if not teacher_accounts.add(connection, name, key):
            raise click.ClickException(
                f"There is already a teacher called {name}. For a new key: dicehall teachers reset"
            )
    click.echo(key)


@teachers.command(cls=DataCommand)
@name_argument
def reset(words: tuple[str, ...]) -> None:
    """Print a new key for a teacher, and sign them out."""
    key = teacher_accounts.new_key()
    with open_data(load_settings(), must_exist=True).writing() as connection:
        teacher_accounts.set_key(connection, _named(connection, _name(words)), key)
    click.echo(key)


@teachers.command(cls=DataCommand)
@name_argument
def remove(words: tuple[str, ...]) -> None:
    """Remove a teacher, and sign them out. Their classes go to the server's owner."""
    database = open_data(load_settings(), must_exist=True)
    with database.writing() as connection:
        teacher = _named(connection, _name(words))
        owned, _ = _counts(connection, teacher)
        teacher_accounts.remove(connection, teacher)
    database.erase_deleted()
    kept = (
        f" The server's owner now has their {plural(owned, 'class', 'classes')}." if owned else ""
    )
    click.echo(f"{teacher.name} is removed.{kept}")


@teachers.command("list", cls=DataCommand)
def list_teachers() -> None:
    """List the teachers, and how many classes each has."""
    with open_data(load_settings()).snapshot() as connection:
        counts = {
            each.name: _counts(connection, each) for each in teacher_accounts.every(connection)
        }
    for name, (owned, shared) in counts.items():
        also = f", and {shared:,} shared with them" if shared else ""
        click.echo(f"{name}: {plural(owned, 'class', 'classes')}{also}")
    if not counts:
        click.echo("There are no teachers yet. Add one with: dicehall teachers add NAME", err=True)
