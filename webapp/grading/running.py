"""The steps that `dicehall grade` and check.pyz share: select, check, save and print."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from webapp.grading.assignments import Assignment
from webapp.grading.batch import Batch, check_all
from webapp.grading.checker.results import Policy
from webapp.grading.files import BadInput, SubmittedFile
from webapp.grading.printable import one_line
from webapp.grading.reports import as_json, gradescope, scores, terminal, web_page
from webapp.grading.submissions import Selection, select
from webapp.text import plural

NO_SANDBOX = (
    "Each program runs in a process of its own, with limits on time, memory and output. That "
    "guards against accidents, and is no sandbox: a program can read, change and send whatever "
    "you can. If you do not trust one, put check.pyz and the programs in a folder, and from "
    "there run it in a container:"
)
ENDS_AT_21 = "Vingt-et-un: how to judge a game that ends as soon as one side has 21."


class Format(NamedTuple):
    """A kind of report that can be saved to a file."""

    render: Callable[[Batch], str]
    suffixes: tuple[str, ...]
    help: str


FORMATS = {
    "html": Format(web_page.render, (".html", ".htm"), "Save a report on the class, as one page."),
    "csv": Format(scores.render, (".csv",), "Save the scores, for a spreadsheet."),
    "gradescope": Format(gradescope.render, (".json",), "Save one student's results.json."),
}


def grade(
    assignment: Assignment,
    files: Sequence[SubmittedFile],
    save_as: Mapping[str, Path],
    print_json: bool,
    ends_at_21: str | None = None,
) -> None:
    """Check the programs, save the reports and print the result.

    `save_as` has a path for each of the FORMATS that is wanted.
    """
    for name, path in save_as.items():
        _check_destination(name, path)
    for_gradescope = "gradescope" in save_as
    selection = select(files, assignment, one_student=for_gradescope)
    if for_gradescope and len({each.student for each in selection.submissions} - {None}) > 1:
        raise BadInput("Gradescope's results are for one student, and these files are a class's.")
    if not selection.submissions and not for_gradescope:
        raise BadInput(_nothing_found(assignment, selection))

    policy = Policy(ends_at_21) if ends_at_21 else None
    batch = check_all(assignment, selection, _show_progress, policy)
    # Saving comes first, so that a reader who closes the pipe does not lose the files.
    failures = [_save(path, FORMATS[name].render(batch)) for name, path in save_as.items()]
    say(as_json.render(batch) if print_json else terminal.render(batch, _has_colour()))
    for path, failure in zip(save_as.values(), failures, strict=True):
        if not failure:
            print(f"Saved {one_line(str(path))}", file=sys.stderr)
    if any(failures):
        raise BadInput(" ".join(filter(None, failures)))
    if len(batch.programs) > 1 and not save_as and not print_json:
        say("\nTo see each failing game and finish the scores, add --html report.html.\n")


def in_a_container(arguments: str = "craps /in") -> str:
    """Return the Docker command that runs check.pyz with these arguments."""
    container = 'docker run --rm --network none -v "$PWD:/in:ro" python:3.13-slim'
    return f"{container} \\\n  python /in/check.pyz {arguments}"


def say(text: str) -> None:
    """Print the text, escaping any letter that the console cannot show."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), end="", flush=True)


def _check_destination(name: str, path: Path) -> None:
    """Refuse a report's path if it has the wrong suffix or cannot be written.

    The suffix keeps `--html *.py` from writing over a student's program.
    """
    suffixes = FORMATS[name].suffixes
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"--{name} takes the name of a {suffixes[0]} file to write, not {path}.")
    if not os.access(path.parent, os.W_OK):
        raise BadInput(f"Cannot write {path}: its folder is missing, or cannot be written to.")


def _save(path: Path, text: str) -> str | None:
    """Write the file, and return any error's message. On Windows the last CSV may still be open."""
    try:
        path.write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        return f"Cannot write {path}: {error.strerror}."
    return None


def _nothing_found(assignment: Assignment, selection: Selection) -> str:
    message = f"Found no program for {assignment.name}."
    if selection.left_out:
        path, reason = next(iter(selection.left_out.items()))
        message += f" Left out {plural(len(selection.left_out), 'file')}, such as {path}. {reason}"
    return message


def _show_progress(done: int, total: int) -> None:
    if total > 1 and sys.stderr.isatty():
        print(terminal.progress_bar(done, total), end="", file=sys.stderr, flush=True)


def _has_colour() -> bool:
    """Whether to print in colour. Windows sets no TERM, and its older consoles print the codes."""
    is_able = sys.stdout.isatty() and os.environ.get("TERM", "dumb") != "dumb"
    return is_able and not os.environ.get("NO_COLOR")
