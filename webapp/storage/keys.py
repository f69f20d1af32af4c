"""Keys and codes. The keys live in the database, so that servers which share it agree."""

import hmac
import secrets
import time

import sqlalchemy as sa

from webapp.storage.database import Connection, Database
from webapp.storage.schema import keys, teacher_sessions

SECRET_KEY = "secret"
TEACHER_KEY = "teacher"
SIGN_IN_SECONDS = 12 * 60 * 60

# No two look alike (0 O D, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and without vowels none spells a word.
CODE_CHARACTERS = "CFHJKMNPRTWXY3479"


def new_code(length: int) -> str:
    return "".join(secrets.choice(CODE_CHARACTERS) for _ in range(length))


def stored_key(database: Database, name: str) -> str:
    """Read a key, generating it on first use. If two servers race, both get the winner's."""
    find = sa.select(keys.c.value).where(keys.c.name == name)
    with database.reading() as connection:
        if key := connection.scalar(find):
            return str(key)
    with database.writing() as connection:
        add = sa.text("INSERT INTO keys VALUES (:name, :value) ON CONFLICT DO NOTHING")
        connection.execute(add, {"name": name, "value": secrets.token_hex(20)})
        return str(connection.scalar(find))


def replace_teacher_key(database: Database) -> str:
    with database.writing() as connection:
        connection.execute(keys.delete().where(keys.c.name == TEACHER_KEY))
    return stored_key(database, TEACHER_KEY)


def _digest(key: str, ticket: str) -> str:
    """Hash a ticket with the key, so that changing the key signs out all who used it."""
    return hmac.new(key.encode(), ticket.encode(), "sha256").hexdigest()


def sign_in(connection: Connection, key: str) -> str:
    """Record a sign-in, and return the ticket for the teacher's cookie."""
    ticket, now = secrets.token_urlsafe(24), time.time()
    expired = teacher_sessions.c.signed_in_at < now - SIGN_IN_SECONDS
    connection.execute(teacher_sessions.delete().where(expired))
    connection.execute(
        teacher_sessions.insert().values(digest=_digest(key, ticket), signed_in_at=now)
    )
    return ticket


def is_signed_in(connection: Connection, key: str, ticket: str) -> bool:
    mine = teacher_sessions.c.digest == _digest(key, ticket)
    since = connection.scalar(sa.select(teacher_sessions.c.signed_in_at).where(mine))
    return since is not None and time.time() - since < SIGN_IN_SECONDS


def sign_out(connection: Connection, key: str, ticket: str) -> None:
    mine = teacher_sessions.c.digest == _digest(key, ticket)
    connection.execute(teacher_sessions.delete().where(mine))
