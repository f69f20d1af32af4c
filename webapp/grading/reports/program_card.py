"""One program's part of the HTML report: its findings beside its source, and the rulings."""

import hashlib
import json
from collections.abc import Sequence

from webapp.grading.batch import Graded, GroupedFinding
from webapp.grading.checker.program import decode
from webapp.grading.checker.results import ProgramError, Verdict
from webapp.grading.printable import one_line
from webapp.grading.reports import scores, wording
from webapp.grading.reports.markup import Html, tag

AROUND = 8  # lines of source on each side of the one in question


def verdict(shown: Verdict, **attributes: object) -> Html:
    return tag("b", shown, class_=f"verdict {shown}", **attributes)


def name(program: Graded) -> Html:
    return tag("bdi", one_line(program.submission.label))


def card(program: Graded, anchor: str) -> Html:
    report, submission, lines = program.report, program.submission, _source_lines(program)
    notes = [
        "" if program.is_problem_told else report.problem,
        report.reading and f"How it reads the rules: {report.reading}",
        "" if program.findings else "Every check passed.",
    ]
    checks = [
        tag("li", verdict(e.verdict, data_verdict=e.id), " ", tag("code", e.id), _ruling([e.id]))
        for e in report.checks
    ]
    parts = [
        tag("h3", name(program), " ", tag("small", wording.score(program), data_score="")),
        tag("p", one_line(submission.file.path), class_="quiet"),
        *(tag("p", note) for note in notes if note),
        _doubts(submission.doubts) if submission.doubts else "",
        *(_finding(e, lines, f"{anchor}-{n}") for n, e in enumerate(program.findings, 1)),
        tag(
            "details",
            tag("summary", "Rule on each check"),
            tag("ul", checks, class_="checks"),
            class_="rulings",
        ),
        tag("details", tag("summary", "The whole program"), _listing(lines)) if lines else "",
    ]
    return tag(
        "article",
        parts,
        id=anchor,
        data_key=_key(program),
        data_row=json.dumps(scores.row(program)),
        data_student=submission.student or "",
    )


def _key(program: Graded) -> str:
    """Name the program's rulings, so that they hold in a new report until its source changes."""
    submission = program.submission
    whose = submission.student or submission.file.path
    about = ascii((whose, submission.file_name, [each.id for each in program.report.checks]))
    return hashlib.sha256(about.encode() + submission.source).hexdigest()


def _source_lines(program: Graded) -> list[str]:
    try:
        text = decode(program.submission.source).rstrip()
    except ProgramError:
        return []
    return text.split("\n") if text else []


def _listing(lines: Sequence[str], first: int = 1, marked: int = 0) -> Html:
    items = [
        tag("li", tag("mark", line or " ") if number == marked else line or " ")
        for number, line in enumerate(lines, first)
    ]
    return tag("ol", items, start=first, class_="source")


def _buttons(about: str, rulings: dict[str, str], **attributes: object) -> Html:
    buttons = [tag("button", label, type="button", value=value) for value, label in rulings.items()]
    return tag("span", buttons, class_="ruling", role="group", aria_label=about, **attributes)


def _ruling(check_ids: Sequence[str]) -> Html:
    rulings = {"pass": "Pass", "fail": "Fail", "": "Undo"}
    return _buttons(f"Rule on {', '.join(check_ids)}", rulings, data_checks=" ".join(check_ids))


def _doubts(doubts: Sequence[str]) -> Html:
    rulings = {"counts": "Count this one", "out": "Leave it out", "": "Undo"}
    buttons = _buttons("Whether it counts", rulings, data_checks="doubt")
    return tag("div", tag("p", " ".join(doubts)), buttons, class_="finding")


def _finding(finding: GroupedFinding, lines: Sequence[str], anchor: str) -> Html:
    heading = [verdict(finding.verdict), " ", tag("code", ", ".join(finding.check_ids))]
    evidence = []
    if run := finding.transcript.strip("\r\n"):
        pane = tag(
            "div", tag("pre", run), class_="run", tabindex=0, role="group", aria_label="The run"
        )
        evidence.append(tag("figure", tag("figcaption", "The run"), pane))
    if finding.line and lines:
        first = max(1, finding.line - AROUND)
        listing = _listing(lines[first - 1 : finding.line + AROUND], first, finding.line)
        evidence.append(tag("figure", tag("figcaption", f"Near line {finding.line}"), listing))
    shown = tag("div", evidence, class_="evidence") if evidence else ""
    if shown and finding.verdict == Verdict.ADVICE:
        shown = tag("details", tag("summary", "The run"), shown)
    parts = [
        tag("p", heading, _ruling(finding.check_ids), class_="heading"),
        tag("p", finding.message),
        shown,
    ]
    return tag("div", parts, id=anchor, class_="finding")
