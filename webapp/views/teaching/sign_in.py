"""Keeping everyone but a teacher out of the teacher's pages."""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.storage.session import session
from webapp.views.shared import teacher
from webapp.views.shared.addresses import own_page
from webapp.views.shared.forms import Form, SecretField
from webapp.views.shared.site import go_to, this_address
from webapp.views.teaching.library import unsaved

FRONT_PAGE = "teach.class_list.page"


class SignInForm(Form):
    key = SecretField("Teacher's key")


def guard() -> ResponseReturnValue | None:
    """Send anyone but a teacher to /teach, and show them the sign-in form there."""
    is_signing_in = request.endpoint == FRONT_PAGE and "key" in request.form
    if teacher.is_teacher() and not is_signing_in:
        return _go_to_next_page() if "next" in request.args else None
    if "teach.library" in request.blueprints and unsaved.typed_texts():
        return _sign_in_to_save()
    if request.endpoint != FRONT_PAGE:
        return go_to(FRONT_PAGE, next=_page_on_show())

    form = SignInForm()
    if is_signing_in:
        if teacher.sign_in(request.form["key"]):
            return _go_to_next_page()
        teacher.sign_out()  # whoever typed it is not to be left in somebody else's classes
        form.refuse("key", "That is not the teacher's key.")
    status = 403 if is_signing_in else None
    return form.page("teaching/sign_in.html", status, has_lapsed="teacher" in session)


def _sign_in_to_save() -> ResponseReturnValue | None:
    """Keep what was typed in the editor, and let it through once it comes with a key."""
    if "key" not in request.form:
        return unsaved.page("Your sign-in has ended.", wants_key=True), 403
    if teacher.sign_in(request.form["key"]):
        return None
    return unsaved.page("That is not the teacher's key.", wants_key=True), 403


def _page_on_show() -> str:
    """Return the page to come back to after signing in.

    The projector's buttons post to the class page, and say so in their address.
    """
    if request.method == "POST" and "projector" in request.args:
        code = (request.view_args or {})["code"]
        return url_for("teach.projector.page", code=code, only=request.args["projector"] or None)
    return this_address()


def _go_to_next_page() -> ResponseReturnValue:
    return redirect(own_page(request.args.get("next", "")) or url_for(FRONT_PAGE), 303)
