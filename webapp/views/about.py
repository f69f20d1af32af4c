"""The page that answers a parent's or a school's questions, as this server is set up."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp import __version__
from webapp.views.shared.site import site

pages = Blueprint("about", __name__)


@pages.get("/about")
def page() -> ResponseReturnValue:
    return render_template(
        "about.html",
        version=__version__,
        classes_only=site().settings.classes_only,
        is_in_a_file=site().database.is_sqlite,
        is_encrypted=request.is_secure
        or (site().settings.public_url or "").startswith(f"https://{request.host}"),
    )
