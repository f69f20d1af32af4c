"""The order of seat cards, and the hints on them."""

from tests.rosters.classroom import line
from webapp.rosters.cards import in_print_order, namesake_hints


def test_cards_go_by_section_and_then_in_the_rosters_order():
    sections = {"Al": "", "Bo": "P10", "Di": "P2", "Cy": "P2"}
    lines = [line(1, name, section=section) for name, section in sections.items()]
    assert [each.name for each in in_print_order(lines)] == ["Di", "Cy", "Bo", "Al"]
    assert [each.name for each in in_print_order(lines, "P2")] == ["Di", "Cy"]


def test_only_namesakes_get_a_hint_and_it_is_only_part_of_an_id_or_address():
    lines = [
        line(1, "Sam", "900123", email="sam@school.example"),
        line(2, "Sam", email="sam2@school.example"),
        line(3, "Sam"),
        line(4, "Al", "900124"),
    ]
    assert namesake_hints(lines) == {1: "ID ends 123", 2: "sam2", 3: ""}
