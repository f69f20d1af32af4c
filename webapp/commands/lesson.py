"""`dicehall lesson`: print a built-in lesson's file, or check one of your own."""

import click

from webapp.lessons import catalog, files
from webapp.text import plural


@click.group()
def lesson() -> None:
    """Print or check a lesson's file."""


@lesson.command()
@click.argument("lesson_id", type=click.Choice(catalog.BUILT_IN))
def export(lesson_id: str) -> None:
    """Print a built-in lesson's file."""
    click.echo(catalog.file_of(lesson_id), nl=False)  # as bytes, so that it is UTF-8 everywhere


@lesson.command()
@click.argument("file", type=click.Path(readable=False))
def check(file: str) -> None:
    """Check a lesson's file, and name each problem in it."""
    try:
        with click.open_file(file, "rb") as source:
            found = files.read(source.read(files.MAX_BYTES + 1))
    except OSError as error:
        raise click.FileError(file, error.strerror) from error
    except files.BadLessonFile as problems:
        raise click.ClickException(str(problems)) from problems
    steps, minutes = plural(len(found.steps), "step"), plural(found.minutes, "minute")
    click.echo(f"{found.title}: {steps}, {minutes}. The file is a lesson.")
