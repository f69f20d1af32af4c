"""What people see when something is refused or goes wrong."""

from flask import Flask, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, default_exceptions

from webapp.engine.game import IllegalMove
from webapp.storage.database import Unavailable
from webapp.storage.seats import Conflict
from webapp.storage.session import session
from webapp.views.shared.site import go_to, this_address
from webapp.views.shared.swaps import is_page_load, is_swap
from webapp.views.shared.wording import money

RETRY_SECONDS = 3
OUT_OF_DATE = "That page was out of date, so nothing changed. Here is where you stand."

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
    app.register_error_handler(CSRFError, unrecognised_form)
    app.register_error_handler(Unavailable, _try_again)
    app.register_error_handler(HTTPException, _http_error)


def _this_page() -> str:
    return url_for(str(request.endpoint), **(request.view_args or {}))


def _refused(refusal: IllegalMove) -> ResponseReturnValue:
    flash(refusal.worded(money), "refusal")
    return redirect(_this_page(), 303)


def _out_of_date(_conflict: Conflict) -> ResponseReturnValue:
    flash(OUT_OF_DATE, "calm")
    return redirect(_this_page(), 303)


def error_page(status: int, title: str, advice: str, retry: bool = False) -> tuple[str, int]:
    again = None
    if retry:
        again = this_address() if request.method == "GET" else _this_page()
    words = {"title": title, "advice": advice, "again": again}
    return render_template("shared/error.html", status=status, **words), status


def unrecognised_form(error: CSRFError) -> ResponseReturnValue:
    if "browser" not in session and request.form.get("csrf_token"):
        # This reply must set no cookie. A form sent from another site also arrives without ours,
        # and a new one would replace it.
        return go_to("cookies.check", then=_this_page())
    if "referrer" in str(error.description):
        advice = "Your browser did not confirm that the form came from this site. Nothing changed."
        return error_page(400, "That form could not be checked", advice, retry=True)
    advice = "That form was opened before this browser changed players, so nothing changed."
    if "browser" in session and (is_page_load() or is_swap()):
        flash(advice, "calm")
        return go_to("home.page")
    return error_page(400, "That form is out of date", advice, retry=True)


def _try_again(error: Unavailable) -> ResponseReturnValue:
    current_app.logger.warning("The database is unavailable: %s", error)
    advice = "The database is busy or out of reach. Your game is safe, so try again in a moment."
    page, status = error_page(503, WORDING[503][0], advice, retry=True)
    return page, status, {"Retry-After": str(RETRY_SECONDS)}


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    title, advice = WORDING.get(status, (error.name, "The request could not be understood."))
    if error.description and error.description != default_exceptions[status].description:
        advice = error.description
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return *error_page(status, title, advice, retry=status == 503), headers
