"""The hints on seat cards."""

from tests.rosters.classroom import line
from webapp.rosters.cards import namesake_hints


def test_only_namesakes_get_a_hint_and_it_is_only_part_of_an_id_or_address():
    lines = [
        line(1, "Sam", "900123", email="sam@school.example"),
        line(2, "Sam", email="sam2@school.example"),
        line(3, "Sam"),
        line(4, "Al", "900124"),
    ]
    assert namesake_hints(lines) == {1: "ID ends 123", 2: "sam2", 3: ""}
