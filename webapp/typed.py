"""Reading what people type, for the site, the terminal and the command line alike."""

import re
import unicodedata

LONGEST_NAME = 40
MOST_DIGITS = 15

_NUMBER = re.compile(
    r"(?P<sign>[-+]?)\s*\$?\s*(?P<late_sign>-?)(?P<digits>[\d.,][\d., ]*?)"
    r"\s*(?:\$|dollars?|points?)?",
    re.IGNORECASE,
)
# Three zeros after a dot could be a European thousand, so only one or two count as cents.
_WHOLE = re.compile(r"(?P<whole>\d+|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}(?: \d{3})+)(?:\.0{0,2})?")
_FRACTIONAL = re.compile(r"[\d,]*\.\d{1,2}|0?\.\d+|\d+\.\d{4,}")
_LOOK_ALIKES = str.maketrans("\uff04\uff0c\uff0e\u2212\u2013", "$,.--")
# These reverse the text that follows, which would garble the page around a name.
_DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Letters and symbols that are drawn as nothing: fillers, the blank Braille cell, and code points
# that Unicode has set aside to be ignored.
_BLANK = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufffc\U0001d159\U000e0000-\U000e0fff]"
)
# Cyrillic capitals, then Greek ones, that look like the characters of our codes.
_CODE_LOOK_ALIKES = str.maketrans(
    "\u0421\u041d\u04ba\u0408\u041a\u041c\u0420\u0422\u051c\u0425\u0423\u04ae\u0417"
    "\u03f9\u03dc\u0397\u037f\u039a\u039c\u039d\u03a1\u03a4\u03a7\u03a5",
    "CHHJKMPTWXYY3CFHJKMNPTXY",
)


class Unreadable(ValueError):
    """Typed text that cannot be used, with a message that names the cause."""


def whole_number(text: str, what: str) -> int:
    """Read a whole number, written in any ordinary way. `what` names it in a refusal.

    >>> [whole_number(text, "Wager") for text in ("100", " $100 ", "100.00", "1,000")]
    [100, 100, 100, 1000]
    """
    text = " ".join(text.translate(_LOOK_ALIKES).split())
    if not text:
        raise Unreadable(f"{what} is missing. Type a whole number.")
    if sum(character.isdigit() for character in text) > MOST_DIGITS:
        raise Unreadable(f"{what} is too large: it has more than {MOST_DIGITS} digits.")
    number = _NUMBER.fullmatch(text) if len(text) < 100 else None
    if not number or not re.search(r"\d", text):
        raise Unreadable(f"{what} must be a number, written in digits.")
    if whole := _WHOLE.fullmatch(number["digits"]):
        size = int(re.sub("[, ]", "", whole["whole"]))
        return -size if "-" in number["sign"] + number["late_sign"] else size
    if _FRACTIONAL.fullmatch(number["digits"]):
        raise Unreadable(f"{what} must be a whole number.")
    raise Unreadable(f"{what} is ambiguous: {text} can be read in two ways. Use digits only.")


def name(text: str, what: str = "Name", longest: int = LONGEST_NAME) -> str:
    """Read a name in any script, tidying only its spaces.

    >>> name("  Zoë   O'Brien ")
    "Zoë O'Brien"
    """
    text = " ".join(unicodedata.normalize("NFC", text).split())
    kinds = [unicodedata.category(character) for character in text]
    if all(unicodedata.category(each) in ("Zs", "Cf", "Mn", "Me") for each in _BLANK.sub("", text)):
        raise Unreadable(f"{what} is empty. Type at least one character that can be seen.")
    if len(text) > longest:
        raise Unreadable(f"{what} is too long: {len(text)} characters, and the most is {longest}.")
    if {"Cc", "Cs"} & set(kinds) or _DIRECTION_CONTROLS & set(text):
        raise Unreadable(f"{what} has an invisible control character in it. Type it again.")
    return text


def code(text: str) -> str:
    """Read a class code or a recovery code, whatever its case, spaces, dashes and keyboard.

    >>> code(" k7m-x4d ")
    'K7MX4D'
    """
    latin = unicodedata.normalize("NFKD", text.upper().translate(_CODE_LOOK_ALIKES)).upper()
    characters = re.findall(r"[^\W_]", latin.translate(_CODE_LOOK_ALIKES))
    return "".join(str(unicodedata.decimal(each, each)) for each in characters)
