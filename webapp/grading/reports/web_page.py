"""A class's report as one HTML file. It loads nothing, and its script keeps a teacher's rulings."""

import base64
import hashlib
import json
from importlib.resources import files

from webapp.grading.batch import Batch, Failure, Graded
from webapp.grading.checker.results import Check, Verdict
from webapp.grading.printable import one_line
from webapp.grading.reports import program_card, scores, wording
from webapp.grading.reports.markup import Html, tag
from webapp.text import plural

EXAMPLES = 5  # of what went wrong, for each check that programs fail
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
{title}
<style>
{style}</style>
{main}
<script>{script}</script>
</html>
"""


def render(batch: Batch) -> str:
    title = f"{batch.assignment.title}: class report"
    style, script = (
        files(__package__).joinpath(f"web_page.{kind}").read_text(encoding="utf-8")
        for kind in ("css", "js")
    )
    page = _Page(batch)
    main = tag(
        "main",
        tag("h1", title),
        tag("p", wording.summary(batch), class_="lead"),
        page.final_scores(),
        page.to_look_at(),
        page.commonest_bugs(),
        page.grid(),
        page.key(),
        tag("h2", "Each program"),
        (program_card.card(each, page.anchor(each)) for each in batch.programs),
        page.left_out(),
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return PAGE.format(
        digest=digest, title=tag("title", title), style=style, main=main, script=script
    )


def _section(title: str, *content: Html) -> Html:
    return tag("section", tag("h2", title), content)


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
        return tag("a", program_card.name(program), href=f"#{self.anchor(program)}")

    def final_scores(self) -> Html:
        return tag(
            "div",
            tag("p", id="progress", role="status"),
            tag("a", "Next to rule on", id="next", href="#"),
            tag("button", "Download final scores", type="button", id="download"),
            id="final",
            data_columns=json.dumps(scores.columns(self.batch)),
            data_file_name=f"{self.batch.assignment.name}-scores.csv",
        )

    def to_look_at(self) -> str:
        items = [
            tag("li", self.link(each), ": ", " ".join(each.to_look_at), data_for=self.anchor(each))
            for each in self.batch.programs
            if each.to_look_at
        ]
        why = tag(
            "p", "These have no score until you rule on them, with the buttons beside each finding."
        )
        return _section("For you to look at", why, tag("ul", items)) if items else ""

    def commonest_bugs(self) -> str:
        items = [self.failure(each) for each in self.batch.commonest_failures]
        return _section("The commonest bugs", tag("ol", items, class_="bugs")) if items else ""

    def failure(self, failure: Failure) -> Html:
        examples = [
            tag("li", bug, f" ({plural(count, 'program')})" * (count > 1))
            for bug, count in failure.bugs[:EXAMPLES]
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
        return tag(
            "tr",
            student,
            tag("td", wording.score(program), data_score=""),
            cells,
            data_for=self.anchor(program),
        )

    def cell(self, program: Graded, check: Check) -> Html:
        mark = program_card.verdict(check.verdict, data_verdict=check.id)
        if check.verdict == Verdict.PASS:
            return mark
        return tag("a", mark, href=f"#{self.anchor(program, check.id)}")

    def key(self) -> Html:
        meanings = [
            (program_card.verdict(each), meaning) for each, meaning in wording.MEANINGS.items()
        ]
        checks = [(tag("code", each), sentence) for each, sentence in self.batch.checks.items()]
        terms = [(tag("dt", term), tag("dd", text)) for term, text in (*meanings, *checks)]
        points = tag(
            "p", "A check earns one point for pass or advice. An outline marks your own ruling."
        )
        return _section("Key", points, tag("dl", *terms))

    def left_out(self) -> str:
        items = [
            tag("li", tag("code", one_line(path)), " ", reason)
            for path, reason in self.batch.left_out.items()
        ]
        return _section("Files left out", tag("ul", items)) if items else ""
