"""A program written against a release keeps working. The JSON files must never be edited."""

import json
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from tests.promises import surface
from webapp import api

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("release_*.json")), ids=lambda file: file.stem)
def released(request):
    return json.loads(request.param.read_text())


def accepts_every_old_call(old, new):
    old, new = (re.findall(r"[^, ]+", each or "") for each in (old, new))
    old_in_order, new_in_order = (
        [each.rstrip("=") for each in it if each[0] != "*"] for it in (old, new)
    )
    is_kept = all(
        {each, f"{each}=", each.lstrip("*"), f"{each.lstrip('*')}="} & set(new) for each in old
    )
    added = [each for each in new if each not in old and f"*{each}" not in old]
    is_optional = all(each.endswith("=") or "..." in each for each in added)
    return is_kept and is_optional and new_in_order[: len(old_in_order)] == old_in_order


@pytest.mark.parametrize(
    ("new", "works"),
    [
        ("a, b=, c=, *d=", True),
        ("a=, b=, d=", True),
        ("b=, a=, *d=", False),
        ("a, b, *d=", False),
        ("a, b=, *d=, *e", False),
        ("a, c=, *d=", False),
        ("a, *b=, *d=", False),
    ],
)
def test_what_counts_as_a_break(new, works):
    assert accepts_every_old_call("a, b=, *d=", new) == works


def test_every_released_name_is_there_and_takes_its_arguments(released):
    now = {
        name: surface.arguments(resolve_name(name)) if old else None
        for name, old in released["names"].items()
    }
    assert [
        name
        for name, old in released["names"].items()
        if not accepts_every_old_call(old, now[name])
    ] == []
    assert len([resolve_name(name) for name in released["names"]]) == len(released["names"]) > 0


def test_the_next_release_will_offer_only_the_api_and_the_terminal_programs():
    offered = surface.names()
    assert {path.partition(":")[0] for path in offered} == {
        "webapp.api",
        *surface.TERMINAL_PROGRAMS,
    }
    assert offered["webapp.terminal.craps:roll_dice"] == ""
    assert offered["webapp.api:Craps.after_throw"] == "self, throw"


def test_every_released_route_flag_and_column_is_there(released, app):
    assert set(released["routes"]) - set(surface.routes(app)) == set()
    assert set(released["flags"]) - set(surface.flags()) == set()
    for export, old in released["columns"].items():
        assert surface.columns()[export][: len(old)] == old


def test_the_recommended_api_is_what_the_manual_lists():
    manual = (HERE.parents[1] / "docs/python-api.md").read_text(encoding="utf-8")
    table = manual.partition("## What to import")[2].partition("\n## ")[0]
    listed = re.findall(
        r"`(\w+)`", " ".join(row.split("|")[1] for row in table.splitlines() if row[:1] == "|")
    )
    assert sorted(listed) == sorted(api.__all__)
