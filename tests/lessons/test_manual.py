"""docs/lessons.md says what the reader does."""

import re

from bench.servers import ROOT
from tests.lessons.room import read
from webapp.lessons.files.fields import LESSON_KEYS, STEP_KEYS
from webapp.play.audit import audit

MANUAL = (ROOT / "docs/lessons.md").read_text(encoding="utf-8")
(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


def test_the_example_can_be_rehearsed_to_its_end(room):
    students = [f"Student {number}" for number in range(6)]
    room.start(read(EXAMPLE)).simulate(*students)
    for _ in range(4):
        room.next().simulate(*students)

    assert room.answer_rows()[0]["prompt"] == "How many of the 36 throws of two dice are doubles?"
    assert sum(count for _, count in room.slide("guesses").figure.stacks) == 6
    assert sum(bar.size for bar in room.slide("try").figure.bars) == 6 * 5
    assert [bar.is_right for bar in room.slide("votes").figure.bars] == [False, True, False]
    assert room.end().scores() == {name: [1000] for name in students}
    assert audit(room.database).problems == []


def test_each_blank_gives_what_the_manual_says():
    blanks, values = zip(*re.findall(r"^\| `(\[\[.*\]\])` \| (.*) \|$", MANUAL, re.M), strict=True)
    step = f'[[steps]]\nkey = "blanks"\nshow = "Blanks"\nlines = {list(blanks)}'
    assert read(EXAMPLE + step).steps[-1].lines == values


def test_every_key_is_in_the_manual():
    keys = {*LESSON_KEYS, *(key for kind in STEP_KEYS.values() for key in kind)} - {"steps"}
    assert {key for key in keys if not re.search(f"`{key}[` ]|^{key} =", MANUAL, re.M)} == set()
