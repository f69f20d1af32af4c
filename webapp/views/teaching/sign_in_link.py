"""The sign-in link that `dicehall teach` prints and opens. Only a POST uses it up."""

import secrets

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.storage import sign_in_links
from webapp.storage.session import session
from webapp.views.shared import teacher
from webapp.views.shared.site import go_to, site

pages = Blueprint("sign_in_link", __name__)

PATH = "/sign-in/"
# static/sign_in.js presses the button if the address ends in this. The printed link does not, since
# some previews run a page's scripts.
WITHOUT_A_PRESS = "#now"
# In the cookie from showing the button until signing in. So both halves of a double press have it,
# and whoever finds the link in this browser's history does not.
ATTEMPT = "sign_in_attempt"


def new_path() -> str:
    key = teacher.owners_key()
    with site().database.writing() as connection:
        return PATH + sign_in_links.issue(connection, key)


@pages.route(f"{PATH}<token>", methods=["GET", "POST"])
def page(token: str) -> ResponseReturnValue:
    key, attempt = teacher.owners_key(), session.get(ATTEMPT) or secrets.token_urlsafe(18)
    with site().database.reading() as connection:
        is_open = sign_in_links.is_open(connection, key, token, attempt)
    if is_open and request.method != "POST":
        session[ATTEMPT] = attempt
        return render_template("teaching/sign_in_link.html", token=token)
    if is_open and _use(key, token, attempt) and teacher.sign_in(key):
        session.pop(ATTEMPT, None)
    if teacher.is_owner():
        return go_to("teach.class_list.page")
    return render_template("teaching/sign_in_link_ended.html", minutes=sign_in_links.MINUTES), 403


def _use(key: str, token: str, attempt: str) -> bool:
    with site().database.writing() as connection:
        return sign_in_links.use(connection, key, token, attempt)
