import pytest

from tests.visitor import Visitor, example_path


def test_every_page_is_found_in_any_case_and_with_a_trailing_slash(app, teacher):
    teacher.open(f"/join/{teacher.code}").press("Join", name="Al")
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and rule.endpoint != "static" and rule.rule != "/":
            path = example_path(rule, teacher.code)
            for typed in (f"{path}/", path.upper(), f"{path.title()}/"):
                response = teacher.client.get(f"{typed}?a=%C3%A9", buffered=True)
                if response.status_code == 308:
                    assert response.location == f"{path.lower()}?a=%C3%A9"
                else:
                    assert typed.lower() == path.lower()
                    assert (
                        response.status_code == teacher.client.get(path, buffered=True).status_code
                    )


def test_a_mistyped_address_still_joins(app, teacher):
    student = Visitor(app).open(f"/JOIN/{teacher.code}/").press("Join", name="Al")
    assert "Seat #1" in student.text


@pytest.mark.parametrize("path", ["/Nowhere/", "/.//Example.org/"])
def test_what_is_no_page_stays_a_404(app, path):
    assert app.test_client().get(path).status_code == 404
