"""What a CSV file needs so that a spreadsheet shows its text as it was written."""

import re

BOM = "\ufeff"  # without it, Excel takes UTF-8 for the local code page
# What a spreadsheet would run as a formula, or turn into a number, date or truth value.
_NOT_TAKEN_AS_TEXT = re.compile(
    r"[=+\-@\uff1d\uff0b\uff0d\uff20].*|[$(]?[\d.][\d\s.,:/%e)-]*|true|false",
    re.IGNORECASE | re.DOTALL,
)


def as_text(name: str) -> str:
    """Mark a name with an apostrophe if a spreadsheet would not otherwise leave it alone."""
    return f"'{name}" if _NOT_TAKEN_AS_TEXT.fullmatch(name) else name
