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


@pytest.mark.parametrize(
    "name", ["\u3164", "\u2800", "\u115f\u1160", "\uffa0 \u200d", "\u20dd", "\U000e0100"]
)
def test_a_name_needs_something_visible(name):
    with pytest.raises(typed.Unreadable, match="empty"):
        typed.name(name)
    assert typed.name(f"A{name}") == f"A{name}"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("\u0421\u041d\u041a-\u0663\u0664\u0667", "CHK347"),  # Cyrillic, and Arabic-Indic digits
        ("\u0441\u0440\u0445 \u0443\u043c\u0442", "CPXYMT"),  # Cyrillic in lower case
        ("\u0397\u039a\u039c\u039d\u03a1\u03a4\u03a7\u03a5\u03f9", "HKMNPTXYC"),  # Greek
        ("\u06f3\u096f\uff17\uff57", "397W"),  # Persian, Devanagari and full-width
    ],
)
def test_codes_are_read_as_meant_on_any_keyboard(text, code):
    assert typed.code(text) == code
