"""The link that signs the server's owner in, once. It is a row of `keys`, so there is only one.

The row holds a digest of the link's token, made with the owner's key, so a new key ends the link.
"""

import hmac
import secrets
import time

import sqlalchemy as sa

from webapp.storage import server_notes
from webapp.storage.database import Connection
from webapp.storage.schema import keys

MINUTES = 10
REPEAT_SECONDS = 60  # for a double press, or a reply that was lost

_NAME = "sign-in link"
_UNUSED = "unused"


def _digest(key: str, secret: str) -> str:
    return hmac.new(key.encode(), f"{_NAME} {secret}".encode(), "sha256").hexdigest()


def issue(connection: Connection, key: str) -> str:
    """Store a new link in place of the last, and return its token."""
    token = secrets.token_hex(16)  # no punctuation, at which a terminal might end the link
    server_notes.write(
        connection, _NAME, f"{_digest(key, token)} {time.time() + MINUTES * 60} {_UNUSED}"
    )
    return token


def is_open(connection: Connection, key: str, token: str, attempt: str) -> bool:
    """Whether the link is unused, or has just been used by this same attempt to sign in."""
    value = server_notes.read(connection, _NAME)
    if not value:
        return False
    digest, expires, used_by = value.split()
    return (
        hmac.compare_digest(digest, _digest(key, token))
        and time.time() < float(expires)
        and used_by in (_UNUSED, _digest(key, attempt))
    )


def use(connection: Connection, key: str, token: str, attempt: str) -> bool:
    """Use up the link, and return whether this attempt got it.

    Of two attempts that race, one gets True: the other waits for the row's lock.
    """
    connection.execute(sa.select(keys.c.name).where(keys.c.name == _NAME).with_for_update())
    if not is_open(connection, key, token, attempt):
        return False
    used = f"{_digest(key, token)} {time.time() + REPEAT_SECONDS} {_digest(key, attempt)}"
    unused = (keys.c.name == _NAME) & keys.c.value.endswith(_UNUSED)
    connection.execute(keys.update().where(unused).values(value=used))
    return True
