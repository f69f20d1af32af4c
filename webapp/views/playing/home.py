"""The name, the menu, and the pages that only tell you something."""

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.play import seating
from webapp.storage.database import Unavailable
from webapp.storage.seats import Seat
from webapp.storage.session import session
from webapp.views.playing.notices import seat_notices
from webapp.views.shared.forms import Form, NameField
from webapp.views.shared.games import SiteGame, site_games
from webapp.views.shared.navigation import learn_links
from webapp.views.shared.site import go_to, other_seats, site

pages = Blueprint("home", __name__)


class NameForm(Form):
    name = NameField("Name")


@pages.route("/", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form = NameForm()
    if form.is_acceptable():
        if session.classes_only:
            raise IllegalMove("This site is only for classes. Ask your teacher for the code.")
        seat = seating.sit_down(site().database, session.browser, form.name.data)
        if seat.name != form.name.data:
            flash(f"This browser already plays as {seat.name}. Someone else? Choose New player.")
        return go_to(".page")
    if session.seat and not form.refusals:
        return _menu(session.seat)
    return form.page("playing/welcome.html", others=other_seats())


def _menu(seat: Seat) -> str:
    games = [(game, _menu_line(game, seat)) for game in site_games()]
    return render_template(
        "playing/menu.html",
        seat=seat,
        seat_notices=seat_notices(seat),
        leading=[(game, line) for game, line in games if game.pages.leads_menu],
        others=[(game, line) for game, line in games if not game.pages.leads_menu],
    )


def _menu_line(game: SiteGame, seat: Seat) -> str:
    if seat.settings.ended:
        return "The class has ended."
    if game.name in seat.settings.closed_games:
        if not seat.lesson:
            return "Closed by your teacher."
        return "Finish your homework first." if seat.lesson.self_paced else "Not in this step."
    return game.pages.menu_line(seat.state)


@pages.get("/rules")
def rules() -> ResponseReturnValue:
    return render_template("playing/rules.html", games=site_games())


@pages.get("/learn")
def learn() -> ResponseReturnValue:
    return render_template("studying/learn.html", links=learn_links())


@pages.get("/worksheet")
def worksheet() -> ResponseReturnValue:
    return render_template("studying/worksheet.html")


@pages.get("/healthz")
def health() -> ResponseReturnValue:
    try:
        site().database.ping()
    except Unavailable:
        return {"status": "database unavailable"}, 503
    return {"status": "ok"}
