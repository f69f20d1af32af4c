import pytest

from webapp import typed


@pytest.mark.parametrize(
    "text",
    ["1000", " 1000 ", "$1000", "$ 1,000.00", "1 000", "1\u202f000", "+1000", "1000.", "1000$",
     "1000 dollars", "1000 Points", "01000", "\uff11\uff10\uff10\uff10"],
)  # fmt: skip
def test_ordinary_ways_of_typing_a_thousand(text):
    assert typed.whole_number(text, "Wager") == 1000


@pytest.mark.parametrize("text", ["-50", "-$50", "$-50", "−50"])
def test_a_minus_sign_is_never_dropped(text):
    assert typed.whole_number(text, "Wager") == -50


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        ("missing", ["", "  "]),
        ("whole number", ["10.5", ".5", "1,000.25", "0.001"]),
        ("must be a number", ["abc", "nan", "inf", "1e3", "1_0", "10²", "$", ".", "0x10", "1\0"]),
        ("ambiguous", ["1.000", "1,00", "100.000", "1.000,00", "1,0000", "10 0", "0,100"]),
        ("too large", ["9" * 5000]),
    ],
)
def test_unreadable_numbers_name_the_field_and_the_cause(cause, texts):
    for text in texts:
        with pytest.raises(typed.Unreadable, match=f"^Wager .*{cause}"):
            typed.whole_number(text, "Wager")


@pytest.mark.parametrize("name", ["Zoë", "李雷", "O'Brien", "<b>Al</b>", "=1+1", "🎲", "x" * 40])
def test_names_are_kept(name):
    assert typed.name(name) == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "empty"), ("  ", "empty"), ("\u200b", "empty"), ("x" * 41, "too long"),
     ("a\0b", "control"), ("a\u202eb", "control")],
)  # fmt: skip
def test_unusable_names(name, cause):
    with pytest.raises(typed.Unreadable, match=cause):
        typed.name(name)
