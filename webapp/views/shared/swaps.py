"""Requests from our script, which swaps the <main> of the reply into the page that it has.

The other half is static/network.js.
"""

from flask import Response, request

# The header Dicehall-Swap is "press"; or "poll" for a refresh that nobody asked for; or "follow"
# for such a refresh of the whole page, navigation included.
_IN_ENVIRON = "HTTP_DICEHALL_SWAP"
LOCATION_HEADER = "Dicehall-Location"


def is_swap() -> bool:
    """Whether the reply need only be <main>."""
    return request.environ.get(_IN_ENVIRON) in ("press", "poll")


def is_poll() -> bool:
    return request.environ.get(_IN_ENVIRON) in ("poll", "follow")


def is_page_load() -> bool:
    """Whether a browser will keep this request in its history. Programs do not ask for HTML."""
    return not is_swap() and "text/html" in request.headers.get("Accept", "")


def redirect_as_header(response: Response) -> Response:
    """Turn a redirect for our script into a 204 with the address in a header.

    A fetch that followed it would use up the next page's message.
    """
    if response.status_code == 303 and _IN_ENVIRON in request.environ:
        return Response(status=204, headers={LOCATION_HEADER: response.headers["Location"]})
    return response


def is_from_old_script() -> bool:
    """Whether release 1.0's script sent this request.

    It sends no header, and would put our markup under its own style sheets.
    """
    is_fetch = request.environ.get("HTTP_ACCEPT") == "*/*" and _IN_ENVIRON not in request.environ
    return is_fetch and bool(request.referrer) and request.user_agent.string.startswith("Mozilla")
