"""A class's report as one HTML file, which loads nothing and runs no script."""

import html
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files

from webapp.grading.batch import Batch, Failure, Graded, GroupedFinding
from webapp.grading.checker.results import Check, Verdict
from webapp.grading.printable import one_line, printable
from webapp.grading.reports import wording
from webapp.text import plural

EXAMPLES = 3  # of what went wrong, for each check that programs fail
HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
"""


class Html(str):
    """Markup that `tag` made. Any other string is text, and `tag` escapes it."""


def tag(name: str, *content: str | Iterable[str], **attributes: object) -> Html:
    """Make an element, escaping any content that is not `Html`."""
    parts = [part for each in content for part in ([each] if isinstance(each, str) else each)]
    inside = "".join(
        part if isinstance(part, Html) else html.escape(printable(part)) for part in parts
    )
    opening = "".join(
        f' {key.strip("_").replace("_", "-")}="{html.escape(str(value))}"'
        for key, value in attributes.items()
    )
    return Html(f"<{name}{opening}>{inside}</{name}>")


def render(batch: Batch) -> str:
    title = f"{batch.assignment.title}: class report"
    style = files(__package__).joinpath("web_page.css").read_text(encoding="utf-8")
    page = _Page(batch)
    main = tag(
        "main",
        tag("h1", title),
        tag("p", wording.summary(batch), class_="lead"),
        page.to_look_at(),
        page.commonest_bugs(),
        page.grid(),
        page.key(),
        tag("h2", "Each program"),
        map(page.program, batch.programs),
        page.left_out(),
    )
    return f"{HEAD}{tag('title', title)}\n<style>\n{style}</style>\n{main}\n</html>\n"


def _section(title: str, *content: Html) -> Html:
    return tag("section", tag("h2", title), content)


def _verdict(verdict: Verdict) -> Html:
    return tag("b", verdict, class_=f"verdict {verdict}")


def _name(program: Graded) -> Html:
    return tag("bdi", one_line(program.submission.label))


def _mark(verdict: Verdict) -> Html:
    """Draw a verdict for the grid. Unknown is "?", so that ten columns fit on paper."""
    if verdict == Verdict.UNKNOWN:
        return tag("b", "?", class_=f"verdict {verdict}", role="img", aria_label=verdict)
    return _verdict(verdict)


def _finding(finding: GroupedFinding, anchor: str) -> Html:
    checks = tag("code", ", ".join(finding.check_ids))
    parts = [tag("p", _verdict(finding.verdict), " ", checks), tag("p", finding.message)]
    if run := finding.transcript.strip("\r\n"):
        shown = tag("pre", run)
        is_evidence = finding.verdict != Verdict.ADVICE
        parts.append(shown if is_evidence else tag("details", tag("summary", "The run"), shown))
    return tag("div", parts, id=anchor, class_="finding")


class _Page:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.anchors = {
            each.submission.file.path: f"program-{number}"
            for number, each in enumerate(batch.programs, 1)
        }

    def anchor(self, program: Graded, check_id: str = "") -> str:
        """Return the element id of the program, or of its finding about this check."""
        numbers = [n for n, each in enumerate(program.findings, 1) if check_id in each.check_ids]
        return "-".join([self.anchors[program.submission.file.path], *map(str, numbers)])

    def link(self, program: Graded) -> Html:
        return tag("a", _name(program), href=f"#{self.anchor(program)}")

    def to_look_at(self) -> str:
        items = [
            tag("li", self.link(each), ": ", " ".join(each.to_look_at))
            for each in self.batch.programs
            if each.to_look_at
        ]
        why = tag("p", "These have no score until you have looked.")
        return _section("For you to look at", why, tag("ul", items)) if items else ""

    def commonest_bugs(self) -> str:
        items = [self.failure(each) for each in self.batch.commonest_failures]
        return _section("The commonest bugs", tag("ol", items, class_="bugs")) if items else ""

    def failure(self, failure: Failure) -> Html:
        messages = Counter(
            {check.id: check.message for check in each.report.checks}.get(
                failure.check_id, each.report.problem
            )
            for each in failure.programs
        )
        examples = [
            tag("li", message, f" ({plural(count, 'program')})" * (count > 1))
            for message, count in messages.most_common(EXAMPLES)
        ]
        share = f": {len(failure.programs):,} of {plural(len(self.batch.programs), 'program')}"
        names = [part for each in failure.programs for part in (", ", self.link(each))][1:]
        return tag(
            "li",
            tag("p", tag("b", tag("code", wording.failure_name(failure)), share)),
            tag("ul", examples),
            tag("p", names, class_="quiet"),
        )

    def grid(self) -> Html:
        headings = [tag("th", each, scope="col") for each in ("Student", "Score")]
        headings += [tag("th", each, scope="col") for each in self.batch.checks]
        rows = tag("tbody", map(self.row, self.batch.programs))
        table = tag("table", tag("thead", tag("tr", headings)), rows)
        title = "Students and checks"
        return _section(
            title, tag("div", table, class_="scroll", tabindex=0, role="group", aria_label=title)
        )

    def row(self, program: Graded) -> Html:
        late = tag("small", " late") if program.submission.file.origin.late else ""
        cells = [tag("td", self.cell(program, check)) for check in program.report.checks]
        student = tag("th", self.link(program), late, scope="row")
        return tag("tr", student, tag("td", wording.score(program)), cells)

    def cell(self, program: Graded, check: Check) -> Html:
        if check.verdict == Verdict.PASS:
            return tag("small", check.verdict)
        return tag("a", _mark(check.verdict), href=f"#{self.anchor(program, check.id)}")

    def key(self) -> Html:
        meanings = [(_verdict(each), meaning) for each, meaning in wording.MEANINGS.items()]
        checks = [(tag("code", each), sentence) for each, sentence in self.batch.checks.items()]
        terms = [(tag("dt", term), tag("dd", text)) for term, text in (*meanings, *checks)]
        points = tag("p", "A check earns one point for pass or advice. In the grid, ? is unknown.")
        return _section("Key", points, tag("dl", *terms))

    def program(self, program: Graded) -> Html:
        report, findings = program.report, program.findings
        notes = [
            "" if program.is_problem_told else report.problem,
            *program.submission.doubts,
            report.reading and f"How it reads the rules: {report.reading}",
            "" if findings else "Every check passed.",
        ]
        parts = [
            tag("h3", _name(program), " ", tag("small", wording.score(program))),
            tag("p", one_line(program.submission.file.path), class_="quiet"),
            *(tag("p", note) for note in notes if note),
            *(_finding(each, self.anchor(program, each.check_ids[0])) for each in findings),
        ]
        return tag("article", parts, id=self.anchor(program))

    def left_out(self) -> str:
        items = [
            tag("li", tag("code", one_line(path)), " ", reason)
            for path, reason in self.batch.left_out.items()
        ]
        return _section("Files left out", tag("ul", items)) if items else ""
