"""Which teacher the visitor is, if any, and signing in and out."""

import hmac

from flask import request

from webapp.storage import keys, teacher_accounts
from webapp.storage.session import session
from webapp.storage.teacher_accounts import OWNER, Teacher
from webapp.views.shared.site import site

_FOUND = "dicehall.teacher"  # in the request's environ, so that it is looked up once


def owners_key() -> str:
    return site().settings.teacher_key or keys.stored_key(site().database, keys.TEACHER_KEY)


def _secret(teacher: Teacher) -> str:
    """Return the secret that a teacher's sign-ins are tied to, so a new key ends them."""
    return owners_key() if teacher == OWNER else teacher.key_digest


def _named_in_cookie() -> Teacher | None:
    if "teacher" not in session:
        return None
    if "teacher_id" not in session:
        return OWNER
    with site().database.reading() as connection:
        return teacher_accounts.by_id(connection, int(session["teacher_id"]))


def _look_up() -> Teacher | None:
    if not (teacher := _named_in_cookie()):
        return None
    secret = _secret(teacher)
    with site().database.reading() as connection:
        return teacher if keys.is_signed_in(connection, secret, session["teacher"]) else None


def signed_in() -> Teacher | None:
    if "teacher" not in session:
        return None
    if _FOUND not in request.environ:
        request.environ[_FOUND] = _look_up()
    found: Teacher | None = request.environ[_FOUND]
    return found


def me() -> Teacher:
    """Return the signed-in teacher, on a page that only teachers can reach."""
    teacher = signed_in()
    assert teacher, "the guard lets only teachers by"
    return teacher


def is_teacher() -> bool:
    return signed_in() is not None


def is_owner() -> bool:
    return signed_in() == OWNER


def sign_in(typed_key: str) -> bool:
    """Sign in the teacher whose key this is, and return whether there is one.

    There is no lock-out, which a student could trigger. A key is too long to guess.
    """
    key = typed_key.strip()
    teacher: Teacher | None = OWNER
    if not hmac.compare_digest(key.encode(), owners_key().encode()):
        with site().database.reading() as connection:
            teacher = teacher_accounts.by_key(connection, key)
    if not teacher:
        return False
    sign_out()
    secret = _secret(teacher)
    with site().database.writing() as connection:
        session["teacher"] = keys.sign_in(connection, secret)
    if teacher != OWNER:
        session["teacher_id"] = str(teacher.id)
    return True


def sign_out() -> None:
    if teacher := _named_in_cookie():
        secret = _secret(teacher)
        with site().database.writing() as connection:
            keys.sign_out(connection, secret, session["teacher"])
    for name in {"teacher", "teacher_id"} & set(session):
        del session[name]
    request.environ.pop(_FOUND, None)
