"""Reading the due time that a teacher typed."""

import time
from datetime import UTC, datetime, timedelta

from webapp.engine.game import IllegalMove
from webapp.storage.lesson_groups import is_late

MAX_SECONDS_AWAY = 366 * 24 * 60 * 60
MAX_OFFSET_MINUTES = 15 * 60


def read(text: str, utc_offset: str = "", may_be_past: bool = False) -> float | None:
    """Return a due time, or None if the text is empty.

    The script sends the teacher's own offset from UTC, in minutes. Without it, the time is the
    server's.
    """
    if not text.strip():
        return None
    try:
        due = datetime.fromisoformat(text.strip())
        if not due.tzinfo and utc_offset and abs(int(utc_offset)) <= MAX_OFFSET_MINUTES:
            due = due.replace(tzinfo=UTC) - timedelta(minutes=int(utc_offset))
        due_at = due.timestamp()
    except (ValueError, OverflowError, OSError):
        raise IllegalMove("The due time must be a date and time, like 2030-05-17 16:00.") from None
    if is_late(time.time(), due_at) and not may_be_past:
        raise IllegalMove("That due time has already passed. Choose a later one, or none.")
    if abs(due_at - time.time()) > MAX_SECONDS_AWAY:
        raise IllegalMove("The due time must be within a year from now.")
    return due_at
