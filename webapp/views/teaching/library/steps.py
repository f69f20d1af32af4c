"""Adding, changing and dropping one step of a teacher's lesson."""

from collections.abc import Mapping, Sequence
from functools import partial

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.lessons import editing
from webapp.lessons.editing import merging, outline, step_edits, values
from webapp.lessons.files.fields import Mistake
from webapp.lessons.steps import Lesson, kind_of
from webapp.storage.records import Json
from webapp.views.shared import teacher
from webapp.views.shared.request_hooks import accepts_up_to, allow_own_frames
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.library import unsaved
from webapp.views.teaching.library.outline import read_draft, refusal_of

pages = Blueprint("steps", __name__, url_prefix="/<lesson_id>")


@pages.route(f"/add/<any({', '.join(step_edits.NEW_STEPS)}):new>", methods=["GET", "POST"])
@accepts_up_to(unsaved.MAX_BODY_BYTES)
def add(lesson_id: str, new: str) -> ResponseReturnValue:
    lesson, draft = read_draft(lesson_id)
    step, boxes = step_edits.blank_step(draft, new, request.args.get("after"))
    draw = partial(_draw, lesson, step, boxes, new)
    if request.method != "POST":
        return unsaved.show(draw)
    try:
        key = step_edits.add(site().database, teacher.me(), lesson_id, new, request.form)
    except Mistake as refusal:
        return refusal_of(draw, refusal)
    flash("The step is added.")
    return go_to(".page", lesson_id=lesson_id, key=key)


@pages.route("/steps/<key>", methods=["GET", "POST"])
@accepts_up_to(unsaved.MAX_BODY_BYTES)
def page(lesson_id: str, key: str) -> ResponseReturnValue:
    allow_own_frames()
    lesson, draft = read_draft(lesson_id)
    draw = partial(_draw, lesson, outline.step_in(draft, key), step_edits.boxes(draft, key), None)
    if request.method != "POST":
        return unsaved.show(draw)
    try:
        notes = step_edits.change(site().database, teacher.me(), lesson_id, key, request.form)
    except Mistake as refusal:
        return refusal_of(draw, refusal)
    flash(" ".join(["The step is saved.", *notes]))
    return go_to(".page", lesson_id=lesson_id, key=key)


def _draw(
    lesson: Lesson,
    stored: Json,
    now: dict[str, str],
    new: str | None,
    typed: Mapping[str, str],
    refusals: Sequence[str],
) -> str:
    return render_template(
        "library/step.html",
        lesson=lesson,
        step=None if new else lesson.step(stored["key"]),
        kind=kind_of(stored),
        new=new,
        boxes={name: typed.get(name, "") for name in now} if typed else now,
        drawn=typed.get("drawn") or merging.fingerprint(now),
        refusals=refusals,
        VALUES=values,
    )


@pages.route("/steps/<key>/drop", methods=["GET", "POST"])
def drop(lesson_id: str, key: str) -> ResponseReturnValue:
    lesson, draft = read_draft(lesson_id)
    if request.method != "POST":
        return render_template(
            "library/drop.html",
            effect=outline.dropping(draft, key),
            drawn=_fingerprint(draft, key),
            lesson=lesson,
            step=lesson.step(key),
        )

    def without_it(latest: Json) -> Json:
        if request.form.get("drawn") != _fingerprint(latest, key):  # a new step may have its key
            raise Mistake("This step has changed since you asked, so it was not dropped.")
        return outline.without_step(latest, key, agreed=request.form.get("also", "").split())

    try:
        editing.save(site().database, teacher.me(), lesson_id, without_it)
        flash(f"“{lesson.step(key).title}” is dropped.")
    except outline.NoSuchStep:
        flash("That step is dropped.")
    except Mistake as refusal:
        flash(str(refusal), "refusal")
        return go_to(".drop", lesson_id=lesson_id, key=key)
    return go_to("teach.library.outline.page", lesson_id=lesson_id)


def _fingerprint(draft: Json, key: str) -> str:
    return merging.fingerprint({key: str(outline.step_in(draft, key))})
