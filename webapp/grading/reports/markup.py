"""Making HTML in which a student's text stays text. check.pyz cannot carry a template engine."""

import html
from collections.abc import Iterable

from webapp.grading.printable import printable


class Html(str):
    """Markup that `tag` made. Any other string is text, and `tag` escapes it."""


def tag(name: str, *content: str | Iterable[str], **attributes: object) -> Html:
    """Make an element, escaping any content that is not `Html`."""
    parts = [part for each in content for part in ([each] if isinstance(each, str) else each)]
    inside = "".join(
        part if isinstance(part, Html) else html.escape(printable(part)) for part in parts
    )
    opening = "".join(
        f' {key.strip("_").replace("_", "-")}="{html.escape(str(value))}"'
        for key, value in attributes.items()
    )
    return Html(f"<{name}{opening}>{inside}</{name}>")
