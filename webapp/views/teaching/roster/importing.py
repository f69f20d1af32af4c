"""Importing a roster: send it, check the preview, and confirm.

The preview's form carries the file itself. So nothing is stored before the teacher confirms, and
any worker can take the next step.
"""

import base64
import gzip
import io
import zlib

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from webapp.config import MAX_STUDENTS
from webapp.rosters import importing
from webapp.rosters.importing import Answers, ImportPlan
from webapp.rosters.reading import Choices, Reading, read
from webapp.rosters.reading.files import TOO_LARGE
from webapp.rosters.reading.rows import MAX_BYTES, MEGABYTE, Refused
from webapp.storage import roster_lines
from webapp.storage.classes import Classroom
from webapp.storage.session import session
from webapp.text import plural
from webapp.views.shared.request_hooks import accepts_up_to
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.lookup import read_class
from webapp.views.teaching.roster import preview

pages = Blueprint("importing", __name__)

MAX_BODY_BYTES = 8 * MEGABYTE  # the largest file, in base 64
MAX_DISCARDED_BYTES = 100 * MEGABYTE
GZIP = b"\x1f\x8b"
NOT_AS_SHOWN = "Nothing is imported yet: your choices or the roster have changed. Check this again."


@pages.route("/import", methods=["GET", "POST"])
@accepts_up_to(MAX_BODY_BYTES)
def page(code: str) -> ResponseReturnValue:
    classroom = read_class(code)
    if request.method != "POST":
        return _upload_page(classroom, TOO_LARGE if "too_large" in request.args else None)
    try:
        data = _sent_file()
        choices = preview.sent_choices()
        reading = read(data, choices)
    except Refused as refusal:
        return _upload_page(classroom, str(refusal)), 422

    answers = preview.sent_answers()
    is_confirming = request.form.get("move") == "import" and not reading.questions
    if is_confirming:
        shown = request.form.get("shown", "")
        database = site().database
        if done := importing.carry_out(database, classroom.code, reading.students, answers, shown):
            flash(_outcome(done))
            return go_to("teach.roster.listing.page", code=classroom.code)
    return _preview(classroom, data, reading, choices, answers, is_confirming)


@pages.errorhandler(RequestEntityTooLarge)
def too_large(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    """Redirect to the upload page, which says that the file is too large.

    This comes before any check of who is asking, so it shows nothing and sets no cookie.
    """
    # A browser or proxy that is cut off while it sends shows its own error, and not our reply.
    unread = min(request.content_length or 0, MAX_DISCARDED_BYTES) if "teacher" in session else 0
    while unread > 0 and (chunk := request.input_stream.read(min(unread, MEGABYTE))):
        unread -= len(chunk)
    return go_to(".page", **(request.view_args or {}), too_large=1)


def _upload_page(classroom: Classroom, refusal: str | None) -> str:
    return render_template(
        "teaching/roster/import.html",
        classroom=classroom,
        refusals=[refusal] if refusal else [],
        pasted=request.form.get("pasted", ""),
        megabytes=MAX_BYTES // MEGABYTE,
        most=MAX_STUDENTS,
    )


def _sent_file() -> bytes:
    if carried := request.form.get("carried"):
        return _unpacked(carried)
    upload, pasted = request.files.get("file"), request.form.get("pasted", "")
    if upload and pasted.strip():
        raise Refused("There is both a file and a pasted list. Send one at a time.")
    if not upload and not pasted.strip():
        raise Refused("Choose a file, or paste a list of names.")
    return upload.read() if upload else pasted.encode()


def _packed(data: bytes) -> str:
    return base64.urlsafe_b64encode(gzip.compress(data, compresslevel=1)).decode()


def _unpacked(carried: str) -> bytes:
    try:
        data = base64.urlsafe_b64decode(carried)
        if not data.startswith(GZIP):  # from a preview of release 1.1
            return data
        with gzip.open(io.BytesIO(data)) as file:
            return file.read(MAX_BYTES + 1)
    except (ValueError, OSError, EOFError, zlib.error):
        raise Refused("The preview did not arrive whole. Choose the file again.") from None


def _preview(
    classroom: Classroom,
    data: bytes,
    reading: Reading,
    choices: Choices,
    answers: Answers,
    was_confirming: bool,
) -> ResponseReturnValue:
    refusals, plan, shown = [question.reason for question in reading.questions], None, ""
    if not refusals:
        with site().database.snapshot() as connection:
            lines = roster_lines.every(connection, classroom)
        plan = importing.plan(lines, reading.students, answers)
        shown = importing.fingerprint(lines, reading.students)
        refusals = [plan.refusal] if plan.refusal else []
    page = render_template(
        "teaching/roster/preview.html",
        classroom=classroom,
        carried=_packed(data),
        shown=shown,
        reading=reading,
        menus=preview.menus(reading, choices),
        kept=preview.also_kept(reading),
        choices=choices,
        answers=answers,
        differences=preview.differences,
        plan=plan,
        refusals=refusals,
        notice=NOT_AS_SHOWN if was_confirming and not refusals else None,
    )
    return page, 422 if refusals else 200


def _outcome(plan: ImportPlan) -> str:
    if plan.is_empty:
        return "The roster already has these students, so nothing more changed."
    counts = {
        "Added {}.": len(plan.added),
        "Updated {}.": len(plan.changed),
        "Marked {} as having left.": len(plan.leaving),
    }
    return " ".join(
        done.format(plural(count, "student")) for done, count in counts.items() if count
    )
