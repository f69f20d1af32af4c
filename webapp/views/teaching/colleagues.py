"""Sharing a class with other teachers, and handing it over."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.storage import teacher_accounts
from webapp.storage.classes import Classroom
from webapp.storage.teacher_accounts import OWNER, Teacher
from webapp.views.shared import teacher
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.lookup import class_with, read_class

pages = Blueprint("colleagues", __name__, url_prefix="/<code>/teachers")

CHANGES = {
    "share": (teacher_accounts.share, "The class is shared with {teacher}."),
    "stop-sharing": (
        teacher_accounts.stop_sharing,
        "The class is no longer shared with {teacher}.",
    ),
    "hand-over": (teacher_accounts.hand_over, "The class now belongs to {teacher}."),
}


@pages.app_template_global()
def teachers_of(classroom: Classroom) -> list[Teacher]:
    """Return a class's teachers, its owner first, or none if only the server's owner teaches."""
    with site().database.reading() as connection:
        owner, sharing = teacher_accounts.of_class(connection, classroom)
        return [owner, *sharing] if teacher_accounts.every(connection) else []


@pages.get("")
def page(code: str) -> ResponseReturnValue:
    classroom = read_class(code)
    with site().database.snapshot() as connection:
        owner, sharing = teacher_accounts.of_class(connection, classroom)
        everyone = teacher_accounts.every(connection)
    return render_template(
        "teaching/colleagues.html",
        classroom=classroom,
        owner=owner,
        sharing=[each for each in everyone if each in sharing],
        others=[each for each in everyone if each != owner and each not in sharing],
        me=teacher.me(),
        OWNER=OWNER,
    )


@pages.post("")
def change(code: str) -> ResponseReturnValue:
    (make_change, done), me = chosen_button(CHANGES), teacher.me()
    with site().database.writing() as connection:
        classroom = class_with(connection, code, lock=True)
        owner, _ = teacher_accounts.of_class(connection, classroom)
        choices = {str(each.id): each for each in (OWNER, *teacher_accounts.every(connection))}
        if not (chosen := choices.get(request.form.get("teacher", ""))):
            raise IllegalMove("Choose a teacher from the list. Nothing changed.")
        is_leaving = make_change is teacher_accounts.stop_sharing and chosen == me != OWNER
        is_repeat = make_change is teacher_accounts.hand_over and chosen == owner
        if me not in (owner, OWNER) and not is_leaving and not is_repeat:
            raise IllegalMove(f"This class belongs to {in_sentence(owner)}, so nothing changed.")
        if make_change is not teacher_accounts.hand_over and chosen in (owner, OWNER):
            raise IllegalMove(f"{chosen.name} can always open this class, so nothing changed.")
        make_change(connection, classroom, chosen)
    if is_leaving:
        flash(f"You have left {classroom.title}.")
        return go_to("teach.class_list.page")
    flash(done.format(teacher=in_sentence(chosen)))
    return go_to(".page", code=classroom.code)


@pages.app_template_filter()
def in_sentence(who: Teacher) -> str:
    """Name a teacher in the middle of a sentence."""
    return "you" if who == teacher.me() else who.name.lower() if who == OWNER else who.name
