"""Links that a teacher hands out: to join a class, and to get a seat back."""

from functools import lru_cache

import segno
from flask import request, url_for
from markupsafe import Markup

from webapp.storage.seats import Seat
from webapp.views.seats import tickets
from webapp.views.shared.site import site
from webapp.views.teaching import address, network


def public_link(endpoint: str, **values: str) -> str:
    path = url_for(endpoint, **values).removeprefix(request.script_root)  # type: ignore[arg-type]
    if choice := address.for_students():
        return f"http://{choice.host}{request.script_root}{path}"
    return (site().settings.public_url or request.url_root.rstrip("/")) + path


@lru_cache(maxsize=64)
def qr_code(link: str) -> Markup:
    # Always dark on light, with its margin: not every scanner reads the reverse.
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def invitation(code: str) -> dict[str, object]:
    """What a page needs in order to invite students into the class with this code."""
    link = public_link("join.page", code=code)
    is_local = address.is_local(link)
    return {
        "link": link,
        "qr": qr_code(link),
        "is_local": is_local,
        "loopback_ip": address.loopback_ip(),
        "is_offline": is_local and bool(address.listener()) and not site().settings.public_url,
        "network": network.status(code) if request.endpoint == network.CLASS_PAGE else None,
    }


def seat_link(seat: Seat) -> str:
    return public_link("recover.by_link", ticket=tickets.issue(seat))
