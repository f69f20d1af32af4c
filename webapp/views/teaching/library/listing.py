"""The list of lessons, and adding, copying and downloading one."""

from collections.abc import Mapping, Sequence

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.lessons import files, library
from webapp.lessons.editing.rewording import as_plain_text
from webapp.lessons.files.fields import LESSON_KEYS, Mistake
from webapp.views.shared import teacher
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.downloads import download
from webapp.views.shared.request_hooks import accepts_up_to
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.library import unsaved

pages = Blueprint("listing", __name__)


@pages.route("", methods=["GET", "POST"])
@accepts_up_to(unsaved.MAX_BODY_BYTES)
def page() -> ResponseReturnValue:
    if request.method != "POST":
        return unsaved.show(_draw)
    try:
        press = chosen_button({"new": _new, "copy": _copy}) if "move" in request.form else _add
        return go_to("teach.library.outline.page", lesson_id=press())
    except (files.BadLessonFile, Mistake, IllegalMove) as refusal:
        return unsaved.refuse(_draw, unsaved.sent(), str(refusal).split("\n"))


def _draw(typed: Mapping[str, str], refusals: Sequence[str]) -> str:
    with site().database.reading() as connection:
        lessons = library.on_offer(connection, teacher.me(), None)
    return render_template("library/list.html", lessons=lessons, typed=typed, refusals=refusals)


def _new() -> str:
    title = LESSON_KEYS["title"](request.form.get("title", ""), "The new lesson's name")
    return library.begin(site().database, teacher.me(), as_plain_text(str(title)))


def _copy() -> str:
    lesson_id = library.copy(site().database, teacher.me(), request.form.get("lesson", ""))
    flash("This copy is yours to change. Choose a step to reword it.")
    return lesson_id


def _add() -> str:
    upload, pasted = request.files.get("file"), request.form.get("text", "")
    if upload and pasted.strip():
        raise Mistake("You both chose a file and pasted one. Send only one of them.")
    if not (upload or pasted.strip()):
        raise Mistake("Choose a lesson's file, or paste its text.")
    data = upload.read(files.MAX_BYTES + 1) if upload else pasted_file(pasted)
    lesson_id, is_new = library.add(site().database, teacher.me(), data)
    flash("The lesson is added." if is_new else "You already have that lesson. Here it is.")
    return lesson_id


def pasted_file(text: str) -> bytes:
    """Undo the browser's line endings, which could take a file past the limit that it met."""
    return text.replace("\r\n", "\n").encode()


@pages.get("/<lesson_id>.toml")
def file(lesson_id: str) -> ResponseReturnValue:
    with site().database.snapshot() as connection:
        title = library.find(connection, teacher.me(), lesson_id).title
        data = library.file_of(connection, teacher.me(), lesson_id).encode()
    return download(f"{title} lesson", "toml", "text/plain", lambda out: out.writelines([data]))
