"""For a student, what to fix. For a class, a line for each program."""

import textwrap
from collections.abc import Iterator

from webapp._checker.results import Check, Verdict
from webapp._grading.batch import Batch, Graded
from webapp._grading.reports import wording
from webapp._grading.text import one_line, plural, printable

WIDTH = 79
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
    """It draws over itself, and rubs itself out at the end."""
    bar = f"Checking [{'#' * (BAR_WIDTH * done // total):.<{BAR_WIDTH}}] {done:,} of {total:,}"
    return f"\r{bar}" if done < total else f"\r{' ' * len(bar)}\r"


def _wrapped(text: str, first: str = "", indent: int = 0) -> str:
    """`first` takes the place of the first line's indent."""
    lines = [
        part
        for line in printable(text).split("\n")
        for part in textwrap.wrap(line, WIDTH - indent, break_on_hyphens=False)
    ]
    return (first or " " * indent) + ("\n" + " " * indent).join(lines)


def _one_program(batch: Batch, program: Graded, colour: bool) -> Iterator[str]:
    report = program.report
    yield f"{batch.assignment.title}: {one_line(program.submission.file.path)}\n"
    if report.problem:
        yield _wrapped(report.problem)
        yield "\nNothing else can be checked until that is put right."
        return

    id_width = max(len(check.id) for check in report.checks)
    for check in report.checks:
        verdict = f"{check.verdict:<9}"
        indent = len(verdict) + id_width + 2
        if colour:
            verdict = f"\x1b[{COLOURS[check.verdict]}m{verdict}\x1b[0m"
        yield _wrapped(check.message, f"{verdict}{check.id:<{id_width}}  ", indent)
        if check.verdict == Verdict.FAIL and check.transcript.strip():
            yield f"\n{_end_of_run(check)}\n"

    yield ""
    if report.reading:
        yield _wrapped(f"How it reads the rules: {report.reading}")
    yield from map(_wrapped, (*program.submission.doubts, _next_step(program)))


def _end_of_run(check: Check) -> str:
    """The bar at the left keeps a program's output from passing for the report's own words."""
    lines = [line for line in printable(check.transcript).split("\n") if line.strip()]
    shown = [line if len(line) <= 2 * WIDTH else f"{line[: 2 * WIDTH]}..." for line in lines]
    if len(shown) > TRANSCRIPT_LINES:
        shown = ["...", *shown[-TRANSCRIPT_LINES:]]
    return "\n".join(f"         | {line}" for line in shown)


def _next_step(program: Graded) -> str:
    failed, unknown = program.found(Verdict.FAIL), program.found(Verdict.UNKNOWN)
    if not failed and not unknown:
        advice = " The advice is yours to take or leave." * bool(program.found(Verdict.ADVICE))
        return f"All {program.out_of} checks are fine. Well done!{advice}"
    sentences = [f"Fine so far: {program.points} of {program.out_of} checks."]
    if failed:
        sentences.append(f'Fix "{failed[0].id}" next, and then check again.')
    if unknown:
        sentences.append('"unknown" does not mean wrong: try that part yourself, or ask a teacher.')
    return " ".join(sentences)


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
    fault = program.report.problem or (failed and f"Fails: {failed}.")
    late = "Late." * program.submission.file.origin.late
    return " ".join(dict.fromkeys(filter(None, (fault, *program.to_look_at, late))))


def _left_out(batch: Batch) -> Iterator[str]:
    if batch.left_out:
        yield f"\nLeft out {plural(len(batch.left_out), 'file')}:"
    for path, reason in list(batch.left_out.items())[:MAX_LISTED]:
        yield f"  {one_line(path)}\n{_wrapped(reason, indent=4)}"
    if len(batch.left_out) > MAX_LISTED:
        yield f"  and {len(batch.left_out) - MAX_LISTED:,} more, which the HTML report lists."
