from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.lessons.questions import NumberQuestion, PercentageQuestion
from webapp.typed import Unreadable

MONEY = NumberQuestion(low=-5_000, high=5_000)
SIXES = NumberQuestion(low=0, high=30, whole=True)


@pytest.mark.parametrize(
    ("stored", "spellings"),
    [
        ("49", ["49", " 49 % ", "%49", "49 percent", "49.0", "\uff14\uff19", "\u0664\u0669"]),
        ("49.3", ["49.3", "49,3", "49,30%"]),
        ("50", ["1/2", "1 / 2", "½", "1 in 2", "5 out of 10"]),
        ("49.2929", ["244/495"]),
        ("0.5", ["0.5%", ",5 %"]),
        ("0", ["0", "-0", "0/4"]),
        ("100", ["100", "1/1"]),
    ],
)
def test_a_percentage_is_read_as_people_type_it(stored, spellings):
    assert {PercentageQuestion().read(text) for text in spellings} == {stored}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0.5", "could mean 50% or 0.5%"),
        ("50/50", "odds or a fraction"),
        ("101", "101% is out of range"),
        ("-3", "from 0% to 100%"),
        ("3/2", "150% is out of range"),
        ("1/0", "0 underneath"),
        ("1/2%", "both a fraction and a percentage"),
        (" ", "missing"),
        ("9" * 16, "more than 15 digits"),
        *((text, "one number, in digits") for text in ("half", "nan", "1e1", "40-50", "49½")),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        PercentageQuestion().read(text)


def test_a_comma_is_a_thousand_only_where_thousands_are_possible():
    assert [MONEY.read(text) for text in ("$1,250", "1 250", "-12,5")] == ["1250", "1250", "-12.5"]
    assert NumberQuestion(low=0, high=10).read("1,250") == "1.25"
    with pytest.raises(Unreadable, match="two ways"):
        MONEY.read("1.250")


@given(st.text("0123456789.,/%-$ ", max_size=7) | st.text(max_size=4))
def test_any_text_is_refused_or_can_be_sent_again_unchanged(text):
    for question in (PercentageQuestion(), MONEY, SIXES):
        answer = None
        with suppress(Unreadable):
            answer = question.read(text)
        if answer is not None:
            assert question.low <= float(answer) <= question.high
            assert question.read(question.as_typed(answer)) == answer


def test_a_count_is_read_as_people_type_it():
    spellings = ("10", "10.0", "10/30", "10 out of 30", "10 Sixes", "10 sixes in 30 throws")
    assert {SIXES.read(text) for text in spellings} == {"10"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7.5", "not whole"),
        ("1/3", "not out of 30"),
        ("20/2", "not out of 30"),
        ("31/30", "out of range"),
        ("10 percent", "percentage"),
        *((text, "one number") for text in ("ten", "10 or 12", "2 dozen")),
    ],
)
def test_a_count_is_refused_with_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        SIXES.read(text)
