"""A lesson's own pages in the editor: its steps in order, its name, its file and deleting it."""

from collections.abc import Mapping, Sequence
from functools import partial

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.lessons import editing, files, library
from webapp.lessons.catalog import LESSONS
from webapp.lessons.editing import merging, outline, values
from webapp.lessons.files.fields import Mistake
from webapp.lessons.steps import Lesson
from webapp.storage.records import Json
from webapp.views.shared import teacher
from webapp.views.shared.request_hooks import accepts_up_to
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.library import unsaved
from webapp.views.teaching.library.listing import pasted_file

pages = Blueprint("outline", __name__, url_prefix="/<lesson_id>")


def read_own(lesson_id: str) -> tuple[Lesson, str]:
    """Return one of the teacher's own lessons, with its file."""
    if lesson_id in LESSONS:
        abort(404, "A built-in lesson never changes. Copy it under Lessons, and change the copy.")
    with site().database.snapshot() as connection:
        lesson = library.find(connection, teacher.me(), lesson_id)
        return lesson, library.file_of(connection, teacher.me(), lesson_id)


def read_draft(lesson_id: str) -> tuple[Lesson, Json]:
    lesson, text = read_own(lesson_id)
    try:
        draft = files.read_draft(text.encode())
        files.lesson_of_draft(draft)
    except files.BadLessonFile as refusal:  # it names a part that this release has retired
        flash(
            f"You can teach this lesson, but must mend its file to edit it. {refusal.args[0]}",
            "calm",
        )
        abort(go_to("teach.library.outline.file", lesson_id=lesson_id))
    return lesson, draft


def refusal_of(draw: unsaved.Draw, refusal: Exception) -> ResponseReturnValue:
    """Show a refused form again. After a clash with another screen, its next Save wins."""
    typed = unsaved.sent()
    if isinstance(refusal, merging.Overtaken):
        typed |= refusal.values | {"drawn": merging.fingerprint(refusal.now)}
    return unsaved.refuse(draw, typed, str(refusal).split("\n"))


@pages.route("", methods=["GET", "POST"])
def page(lesson_id: str) -> ResponseReturnValue:
    lesson, _ = read_draft(lesson_id)
    if request.method != "POST":
        return render_template("library/outline.html", lesson=lesson)
    key, after = request.form.get("step", ""), request.form.get("after", "")
    try:
        move = partial(outline.with_step_moved, key=key, after=after)
        editing.save(site().database, teacher.me(), lesson_id, move)
    except outline.NoSuchStep:
        flash("That step has been dropped on another screen.", "calm")
    except Mistake as refusal:
        flash(str(refusal), "refusal")
    return go_to(".page", lesson_id=lesson_id)


@pages.route("/name", methods=["GET", "POST"])
def name(lesson_id: str) -> ResponseReturnValue:
    lesson, draft = read_draft(lesson_id)

    def draw(typed: Mapping[str, str], refusals: Sequence[str]) -> str:
        now = values.of_heading(draft)
        boxes = typed or now | {"drawn": merging.fingerprint(now)}
        return render_template(
            "library/name.html", LABELS=values.LABELS, lesson=lesson, boxes=boxes, refusals=refusals
        )

    def rename(latest: Json) -> Json:
        return values.with_heading(latest, merging.merged(values.of_heading(latest), request.form))

    if request.method != "POST":
        return unsaved.show(draw)
    try:
        editing.save(site().database, teacher.me(), lesson_id, rename)
    except Mistake as refusal:
        return refusal_of(draw, refusal)
    return go_to(".page", lesson_id=lesson_id)


@pages.route("/file", methods=["GET", "POST"])
@accepts_up_to(unsaved.MAX_BODY_BYTES)
def file(lesson_id: str) -> ResponseReturnValue:
    lesson, text = read_own(lesson_id)

    def draw(typed: Mapping[str, str], refusals: Sequence[str]) -> str:
        boxes = typed or {"text": text, "drawn": merging.fingerprint({"text": text})}
        return render_template("library/file.html", lesson=lesson, boxes=boxes, refusals=refusals)

    def rewrite(latest: str) -> bytes:
        return pasted_file(merging.merged({"text": latest}, request.form)["text"].rstrip() + "\n")

    if request.method != "POST":
        return unsaved.show(draw)
    try:
        library.change(site().database, teacher.me(), lesson_id, rewrite)
    except (files.BadLessonFile, Mistake) as refusal:
        return refusal_of(draw, refusal)
    flash("The file is saved.")
    return go_to(".page", lesson_id=lesson_id)


@pages.route("/delete", methods=["GET", "POST"])
def delete(lesson_id: str) -> ResponseReturnValue:
    lesson, _ = read_own(lesson_id)
    if request.method != "POST":
        return render_template("library/delete.html", lesson=lesson)
    library.delete(site().database, teacher.me(), lesson_id)
    flash(f"“{lesson.title}” is deleted.")
    return go_to("teach.library.listing.page")
