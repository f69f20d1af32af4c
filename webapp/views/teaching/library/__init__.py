"""A teacher's lessons: the list, the editor and its previews."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import RequestEntityTooLarge

from webapp.lessons import files
from webapp.lessons.editing.outline import NoSuchStep
from webapp.lessons.library import NoSuchLesson
from webapp.storage.database import Unavailable
from webapp.views.shared.errors import error_page
from webapp.views.teaching.library import listing, outline, preview, steps, unsaved

pages = Blueprint("library", __name__, url_prefix="/lessons")
for family in (listing, outline, steps, preview):
    pages.register_blueprint(family.pages)

GONE = {
    NoSuchLesson: "You have no such lesson. It may have been deleted.",
    NoSuchStep: "This lesson has no such step. It may have been dropped.",
}


@pages.errorhandler(NoSuchLesson)
@pages.errorhandler(NoSuchStep)
def _gone(error: NoSuchLesson | NoSuchStep) -> ResponseReturnValue:
    if request.method == "POST":
        return unsaved.page(GONE[type(error)], may_try_again=False), 404
    return error_page(404, "No such page", GONE[type(error)])


@pages.errorhandler(CSRFError)
def _unrecognised_form(_error: CSRFError) -> ResponseReturnValue:
    return unsaved.page(
        "That page was opened before this browser changed hands or signed out."
    ), 400


@pages.errorhandler(Unavailable)
def _busy(_error: Unavailable) -> ResponseReturnValue:
    return unsaved.page("The database is busy or out of reach. Wait a moment."), 503


@pages.errorhandler(RequestEntityTooLarge)
def _too_large(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    advice = f"Nothing changed. A lesson's file can have {files.MAX_BYTES // 1000} KB."
    return error_page(413, "That was too much to send", advice)
