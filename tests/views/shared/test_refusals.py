"""A browser gets a refusal by a redirect, so that Back never offers to send the form again."""

import pytest

REFUSED = [
    ("/", "Start", "name", "x" * 41, "too long"),
    ("/join", "Join", "code", "OOPS", "No class has"),
    ("/join/{}", "Join", "name", "x" * 41, "too long"),
    ("/recover", "Recover", "code", "CCCC", "No seat has"),
    ("/craps", "Place wager", "wager", "9" * 5000, "too large"),
    ("/craps", "Place wager", "wager", "1001", "more than $1000"),
    ("/table", "Place 6", "stake", "7", "multiples of $6"),
    ("/teach", "Create class", "title", "x" * 81, "too long"),
    ("/teach/{}/settings", "Save settings", "bankroll", "0", "must be from 1"),
    ("/teach/{}/seats/1", "Rename", "name", "x" * 41, "too long"),
]


@pytest.mark.parametrize(
    ("path", "button", "field", "typed", "cause"), REFUSED, ids=range(len(REFUSED))
)
def test_a_refused_form_keeps_what_was_typed(teacher, path, button, field, typed, cause):
    teacher.student()
    if path in ("/craps", "/table"):
        teacher.open("/").press("Start", name="Al")
    form = teacher.open(path.format(teacher.code)).form(button, **{field: typed})
    assert (teacher.send(form).status, cause in teacher.alert) == (422, True)

    teacher.like_a_browser().send(form)
    assert (teacher.response.request.method, cause in teacher.alert) == ("GET", True)
    assert teacher.page.find("input", {"name": field})["value"] == typed
    assert not teacher.open(path.format(teacher.code)).alert
