"""Giving back what a teacher typed, when it could not be saved."""

from collections.abc import Callable, Mapping, Sequence

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.storage.session import session
from webapp.views.shared.messages import keep_refused_form, refused_form
from webapp.views.shared.site import this_address
from webapp.views.shared.swaps import is_page_load

MAX_BODY_BYTES = 1_000_000  # the largest file, pasted, even where each byte is sent as three
NOT_TYPED = {
    *("drawn", "move", "lesson", "step", "after", "also"),
    *("kind", "right_choice", "whole", "invite", "play", "results_of", "minutes"),
    *("poll", "optional"),
}

Draw = Callable[[Mapping[str, str], Sequence[str]], str]  # takes what was typed, and the refusals


def sent() -> dict[str, str]:
    left_out = ("csrf_token", "key", "again")
    return {name: text for name, text in request.form.items() if name not in left_out}


def typed_texts() -> list[str]:
    return [text for name, text in sent().items() if name not in NOT_TYPED and text.strip()]


def page(cause: str, may_try_again: bool = True, wants_key: bool = False) -> str:
    """Show what was sent, in a form that sends it again."""
    return render_template(
        "library/unsaved.html",
        cause=cause,
        sent=sent(),
        typed=typed_texts(),
        may_try_again=may_try_again,
        wants_key=wants_key,
        # A form from another site arrives without our cookie, and a new token would replace it.
        has_token="browser" in session or "again" in request.form,
    )


def refuse(draw: Draw, typed: Mapping[str, str], refusals: Sequence[str]) -> ResponseReturnValue:
    """Show a refused form again. If it is small it comes by a redirect, so that Back is safe."""
    kept = {name: [text] for name, text in typed.items()}
    if is_page_load() and keep_refused_form(kept, {"": list(refusals)}):
        return redirect(this_address(), 303)
    return draw(typed, refusals), 422


def show(draw: Draw) -> str:
    """Draw a form, holding whatever `refuse` has just kept for it."""
    kept = refused_form() or {"typed": {}, "errors": {"": []}}
    return draw({name: texts[0] for name, texts in kept["typed"].items()}, kept["errors"][""])
