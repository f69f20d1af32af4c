"""The report as text: what to fix for one program, or a line each for a class."""

import textwrap
from collections.abc import Iterator

from webapp.grading.batch import Batch, Graded
from webapp.grading.checker.results import Verdict
from webapp.grading.printable import one_line, printable
from webapp.grading.reports import wording
from webapp.text import plural

WIDTH = 79
INDENT = 9
TRANSCRIPT_LINES = 12
MAX_LABEL_WIDTH = 36
MAX_LISTED = 10  # of the files that were left out
BAR_WIDTH = 30
COLOURS = {Verdict.PASS: 32, Verdict.FAIL: 31, Verdict.ADVICE: 36, Verdict.UNKNOWN: 33}


def render(batch: Batch, colour: bool = False) -> str:
    if len(batch.programs) == 1:
        lines = _one_program(batch, batch.programs[0], colour)
    else:
        lines = _whole_class(batch)
    return "\n".join([*lines, *_left_out(batch)]) + "\n"


def progress_bar(done: int, total: int) -> str:
    """Return a bar that overwrites the last one, and erases itself at the end."""
    bar = f"Checking [{'#' * (BAR_WIDTH * done // total):.<{BAR_WIDTH}}] {done:,} of {total:,}"
    return f"\r{bar}" if done < total else f"\r{' ' * len(bar)}\r"


def _wrapped(text: str, first: str = "", indent: int = 0) -> str:
    """Wrap and indent the text. `first` takes the place of the first line's indent."""
    lines = [
        part
        for line in printable(text).split("\n")
        for part in textwrap.wrap(line, WIDTH - indent, break_on_hyphens=False)
    ]
    return (first or " " * indent) + ("\n" + " " * indent).join(lines)


def _one_program(batch: Batch, program: Graded, colour: bool) -> Iterator[str]:
    yield f"{batch.assignment.title}: {one_line(program.submission.file.path)}\n"
    if passed := [check.id for check in program.found(Verdict.PASS)]:
        yield f"{_heading(Verdict.PASS, passed, colour)}\n"
    shown = {""}  # checks that one fault holds up share its transcript
    for finding in program.findings:
        is_all = len(finding.check_ids) == program.out_of
        yield _heading(finding.verdict, ["every check"] if is_all else finding.check_ids, colour)
        yield _wrapped(finding.message, indent=INDENT)
        if finding.verdict != Verdict.ADVICE and finding.transcript.strip() not in shown:
            shown.add(finding.transcript.strip())
            yield _end_of_run(finding.transcript)
        if finding.line and finding.verdict != Verdict.ADVICE:
            yield _wrapped(f"Look near line {finding.line}.", indent=INDENT)
        if finding.verdict == Verdict.UNKNOWN and not program.report.problem:
            yield _wrapped(batch.how_to_be_understood(finding.check_ids), indent=INDENT)
        yield ""

    if not program.is_problem_told:
        yield _wrapped(program.report.problem) + "\n"
    if program.report.reading:
        yield _wrapped(f"How it reads the rules: {program.report.reading}") + "\n"
    yield from map(_wrapped, (*program.submission.doubts, _next_step(program)))


def _heading(verdict: Verdict, check_ids: list[str], colour: bool) -> str:
    word = f"{verdict:<{INDENT}}"
    first = f"\x1b[{COLOURS[verdict]}m{word}\x1b[0m" if colour else word
    return _wrapped(", ".join(check_ids), first, INDENT)


def _end_of_run(transcript: str) -> str:
    """Return a transcript's last lines, each behind a bar so that none passes for the report's."""
    lines = [line for line in printable(transcript).split("\n") if line.strip()]
    shown = [line if len(line) <= 2 * WIDTH else f"{line[: 2 * WIDTH]}..." for line in lines]
    if len(shown) > TRANSCRIPT_LINES:
        shown = ["...", *shown[-TRANSCRIPT_LINES:]]
    return "\n".join(f"{'':<{INDENT}}| {line}" for line in shown)


def _next_step(program: Graded) -> str:
    failed, unknown = program.found(Verdict.FAIL), program.found(Verdict.UNKNOWN)
    if not failed and not unknown:
        advice = " Do read the advice above." * bool(program.found(Verdict.ADVICE))
        return f"All {program.out_of} checks are fine. Well done!{advice}"
    has_passed = bool(program.found(Verdict.PASS))
    so_far = f"Fine so far: {program.points} of {program.out_of} checks. " * has_passed
    if failed:
        first = next((each for each in failed if each.bug), failed[0])
        return f'{so_far}Fix "{first.id}" next, and then check again.'
    if program.report.problem:
        return f"{so_far}Put that right, and then check again."
    return f'{so_far}"unknown" does not mean wrong. Make the change above, or ask a teacher.'


def _whole_class(batch: Batch) -> Iterator[str]:
    labels = [one_line(each.submission.label) for each in batch.programs]
    width = min(max(map(len, labels), default=0), MAX_LABEL_WIDTH)
    for label, program in zip(labels, batch.programs, strict=True):
        start = f"{label:<{width}}  {wording.score(program):>5}  "
        yield _wrapped(_in_brief(program), start, width + 9).rstrip()

    yield f"\n{wording.summary(batch)}"
    if failures := batch.commonest_failures[:3]:
        counts = (f"{wording.failure_name(each)} ({len(each.programs):,})" for each in failures)
        yield f"Commonest failures: {', '.join(counts)}."


def _in_brief(program: Graded) -> str:
    failed = ", ".join(check.id for check in program.found(Verdict.FAIL))
    faults = (failed and f"Fails: {failed}.", program.report.problem)
    late = "Late." * program.submission.file.origin.late
    return " ".join(dict.fromkeys(filter(None, (*faults, *program.to_look_at, late))))


def _left_out(batch: Batch) -> Iterator[str]:
    if batch.left_out:
        yield f"\nLeft out {plural(len(batch.left_out), 'file')}:"
    for path, reason in list(batch.left_out.items())[:MAX_LISTED]:
        yield f"  {one_line(path)}\n{_wrapped(reason, indent=4)}"
    if len(batch.left_out) > MAX_LISTED:
        yield f"  and {len(batch.left_out) - MAX_LISTED:,} more, which the HTML report lists."
