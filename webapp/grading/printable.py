"""Escaping control codes in students' file names and in their programs' output."""

import re
import unicodedata

# Control codes, bytes that were no text, line breaks other than \n, and changes of direction.
_UNSAFE = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069]"
)


def printable(text: str) -> str:
    r"""Spell out whatever a terminal would obey, such as the escape that begins `\x1b[2J`."""
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").expandtabs()
    return _UNSAFE.sub(lambda found: ascii(found[0]).strip("'"), text)


def one_line(text: str) -> str:
    """Escape as `printable` does, and line breaks too."""
    return printable(text.replace("\n", r"\n"))
