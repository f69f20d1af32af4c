"""The page for a form that came with no cookie. Setting one tells a lost cookie from a blocked."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.storage.session import session
from webapp.views.shared.addresses import own_page
from webapp.views.shared.site import go_to

pages = Blueprint("cookies", __name__)


@pages.get("/cookies")
def check() -> ResponseReturnValue:
    then = own_page(request.args.get("then", "")) or url_for("home.page")
    if session.seats:  # the browser only held it back, as it does for another site's form
        return redirect(then, 303)
    if "browser" not in session and "tried" not in request.args:
        _ = session.browser
        return go_to(".check", then=then, tried=1)
    return render_template("seats/cookies.html", blocked="browser" not in session, then=then), 400
