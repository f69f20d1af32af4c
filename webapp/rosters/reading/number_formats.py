"""A workbook's numbers as their cells show them, as far as that matters to a class list."""

import re
from datetime import date, timedelta

BUILT_IN = dict.fromkeys(["14", "15", "16", "17", "22"], "yyyy-mm-dd")  # a workbook omits these

_EXCEL_DIGITS = 15
_DAY_ZERO, _LAST_DAY = date(1899, 12, 30), 2_958_465
_DIGITS = re.compile(r'(?:[0#]|[- ]|\\.|"[^"]*")+')  # such as 00000, 000-000 or "S"0000
_DATE = re.compile(r'(?:\[[^\]]*\])*[^"\[dy]*[dy]', re.IGNORECASE)
_MAX_FORMAT_LENGTH = 255


def shown(stored: str, number_format: str) -> str:
    """Write a stored number in its format. An ID of 00123 is often the number 123.

    >>> shown("123", "00000"), shown("89", '"S"0000'), shown("7.0", ""), shown("40000", "d/m/yy")
    ('00123', 'S0089', '7', '2009-07-06')
    """
    if not number_format and stored.isdigit() and len(stored) <= _EXCEL_DIGITS:
        return stored
    value, number_format = float(stored), number_format[:_MAX_FORMAT_LENGTH].partition(";")[0]
    if _DATE.match(number_format) and 0 < value <= _LAST_DAY:  # or it could pass for an ID
        return str(_DAY_ZERO + timedelta(days=int(value)))
    if abs(value) >= 10**_EXCEL_DIGITS:
        return f"{value:.5E}"  # its last digits are lost, and this way that gets noticed
    if not value.is_integer():
        return str(value)
    digits = str(int(value))
    return _padded(digits, number_format) if _DIGITS.fullmatch(number_format) else digits


def _padded(digits: str, number_format: str) -> str:
    pieces = re.findall(r'\\.|"[^"]*"|[^#]', number_format)
    places = pieces.count("0")
    if len(digits) > places:
        return digits
    padded = iter(digits.zfill(places))
    return "".join(next(padded) if piece == "0" else piece.strip('\\"') for piece in pieces)
