"""What the class page says about the network, and its buttons."""

from contextlib import suppress
from dataclasses import dataclass

from flask import Blueprint, Flask, abort, flash, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.network import Listener, hint_for_virtual_machine
from webapp.storage import server_notes
from webapp.storage.database import Unavailable
from webapp.views.shared import teacher
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.site import go_to, site
from webapp.views.teaching import address, reach
from webapp.views.teaching.address import ChosenAddress
from webapp.views.teaching.lookup import read_class

pages = Blueprint("network", __name__, url_prefix="/<code>")

CLASS_PAGE = "teach.classroom.page"
AUTOMATIC = "automatic"


@dataclass(frozen=True)
class NetworkStatus:
    """The host in a class's links, and whether another device has reached it."""

    host: str
    is_reached: bool
    choice: ChosenAddress | None = None  # None if DICEHALL_PUBLIC_URL has chosen
    may_choose: bool = False
    old_host: str = ""  # what this class's links had, until its teacher has seen the change
    old_host_answers: bool = False

    @property
    def hint(self) -> str | None:
        return hint_for_virtual_machine() if self.choice else None


def attach(app: Flask, listener: Listener) -> None:
    """Tell the site where it listens."""
    address.attach(app, listener)
    reach.watch(app)


def may_choose() -> bool:
    """Whether this teacher may choose the address. Only the owner may: every class has the same."""
    return teacher.is_owner()


def status(code: str) -> NetworkStatus | None:
    server, choice = address.listener(), address.for_students()
    host = choice.host if choice else server and reach.public_host(server)
    if not server or not host:
        return None
    with site().database.reading() as connection:
        is_reached = reach.is_reached(connection, server, host)
        known = server_notes.read(connection, server_notes.link_of(code))
    if not choice:
        return NetworkStatus(host, is_reached)
    if not known:
        with suppress(Unavailable):  # the next refresh tries again
            _remember(code, host)
    answering = {server.host(each.ip) for each in choice.offered}
    old_host = "" if known == host else known
    return NetworkStatus(host, is_reached, choice, may_choose(), old_host, old_host in answering)


def _remember(code: str, host: str) -> None:
    with site().database.writing() as connection:
        server_notes.forget_deleted_classes(connection)
        server_notes.write(connection, server_notes.link_of(code), host)


@pages.route("/network", methods=["GET", "POST"])
def control(code: str) -> ResponseReturnValue:
    code = read_class(code).code
    if request.method == "POST":  # a GET comes after a refusal, or after signing in again
        chosen_button({"choose": _choose, "seen": _dismiss})(code)
    return go_to(CLASS_PAGE, code=code)


def _dismiss(code: str) -> None:
    """Dismiss the notice of a new address, unless it has changed again since the page was drawn."""
    choice = address.for_students()
    if choice and choice.host == request.form.get("host"):
        _remember(code, choice.host)


def _choose(code: str) -> None:
    if not may_choose():
        abort(403, "Only the server's owner can choose its address.")
    before, wanted = address.for_students(), request.form.get("address")
    picked = next((it for it in before.offered if str(it.ip) == wanted), None) if before else None
    if not before or not (picked or wanted == AUTOMATIC):
        raise IllegalMove("That address is not on offer now, so nothing changed.")
    with site().database.writing() as connection:
        address.save_choice(connection, picked)
        known = server_notes.read(connection, server_notes.link_of(code))
    after = address.choose(before.listener, request.host) or before
    if known == before.host:  # their own change is no news, but one that they have not seen is
        _remember(code, after.host)
    flash(f"Links and QR codes now use {after.host}.")
