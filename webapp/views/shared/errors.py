"""What people see when something is refused or goes wrong."""

from flask import Flask, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, default_exceptions

from webapp.engine.game import IllegalMove
from webapp.storage.database import Unavailable
from webapp.storage.seats import Conflict
from webapp.views.shared.wording import money

RETRY_SECONDS = 3

WORDING = {
    403: ("Not just now", "This page is not open to you."),
    404: ("No such page", "Check the address, or go back to the menu."),
    405: ("That won't work here", "This address cannot be used in that way."),
    413: ("That was too much to send", "Nothing changed. Go back and type something shorter."),
    500: ("Something broke", "That is our fault, and your finished moves are safe."),
    503: ("Please try again", "The site is busy. Wait a moment, then try again."),
}


def register(app: Flask) -> None:
    app.register_error_handler(IllegalMove, _refused)
    app.register_error_handler(Conflict, _out_of_date)
    app.register_error_handler(CSRFError, _unrecognised_form)
    app.register_error_handler(Unavailable, _try_again)
    app.register_error_handler(HTTPException, _http_error)


def _this_page() -> str:
    return url_for(str(request.endpoint), **(request.view_args or {}))


def _refused(refusal: IllegalMove) -> ResponseReturnValue:
    flash(refusal.worded(money), "refusal")
    return redirect(_this_page(), 303)


def _out_of_date(_conflict: Conflict) -> ResponseReturnValue:
    flash("That page was out of date, so nothing changed. Here is where you stand.", "calm")
    return redirect(_this_page(), 303)


def _page(status: int, title: str, advice: str, retry: bool = False) -> tuple[str, int]:
    again = None
    if retry:
        again = request.script_root + request.full_path if request.method == "GET" else _this_page()
    return render_template("shared/error.html", title=title, advice=advice, again=again), status


def _unrecognised_form(error: CSRFError) -> ResponseReturnValue:
    if current_app.config["SESSION_COOKIE_NAME"] not in request.cookies:
        advice = "Dice Hall needs one cookie to remember your game. Allow cookies for this site."
        return _page(400, "Cookies are blocked", advice, retry=True)
    if "referrer" in str(error.description):
        advice = "Your browser did not confirm that the form came from this site. Nothing changed."
        return _page(400, "That form could not be checked", advice, retry=True)
    advice = "It was opened before this browser changed players. Nothing changed."
    return _page(400, "That form is out of date", advice, retry=True)


def _try_again(error: Unavailable) -> ResponseReturnValue:
    current_app.logger.warning("The database is unavailable: %s", error)
    advice = "The database is busy or out of reach. Your game is safe, so try again in a moment."
    return *_page(503, WORDING[503][0], advice, retry=True), {"Retry-After": str(RETRY_SECONDS)}


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    title, advice = WORDING.get(status, (error.name, "The request could not be understood."))
    if error.description and error.description != default_exceptions[status].description:
        advice = error.description
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return *_page(status, title, advice, retry=status == 503), headers
