"""Whether the visitor is a teacher, and signing in and out."""

import hmac

from webapp.storage import keys
from webapp.storage.session import session
from webapp.views.shared.site import site


def _key() -> str:
    return site().settings.teacher_key or keys.stored_key(site().database, keys.TEACHER_KEY)


def is_teacher() -> bool:
    if "teacher" not in session:
        return False
    key = _key()
    with site().database.reading() as connection:
        return keys.is_signed_in(connection, key, session["teacher"])


def sign_in(typed_key: str) -> bool:
    """There is no lock-out, which a student could trigger. The key is too long to guess."""
    key = _key()
    if not hmac.compare_digest(typed_key.strip().encode(), key.encode()):
        return False
    with site().database.writing() as connection:
        session["teacher"] = keys.sign_in(connection, key)
    return True


def sign_out() -> None:
    if "teacher" in session:
        key = _key()
        with site().database.writing() as connection:
            keys.sign_out(connection, key, session.pop("teacher"))
