"""Small facts about the server that its workers must agree on. Each is a row of `keys`."""

import sqlalchemy as sa

from webapp.storage.database import Connection
from webapp.storage.schema import classes, keys

CHOSEN_ADDRESS = "chosen address"
_LINK_OF = "link of class "


def reached(host: str) -> str:
    """Name the note of the server's latest start in which another device reached this host."""
    return f"reached {host}"


def link_of(code: str) -> str:
    """Name the note of the host that this class's teacher last saw in its links."""
    return _LINK_OF + code


def read(connection: Connection, name: str) -> str:
    return connection.scalar(sa.select(keys.c.value).where(keys.c.name == name)) or ""


def write(connection: Connection, name: str, value: str) -> None:
    upsert = (
        "INSERT INTO keys VALUES (:name, :value) ON CONFLICT (name) DO UPDATE SET value = :value"
    )
    connection.execute(sa.text(upsert), {"name": name, "value": value})


def forget_deleted_classes(connection: Connection) -> None:
    wanted = sa.select(_LINK_OF + classes.c.code)
    unwanted = keys.c.name.startswith(_LINK_OF) & keys.c.name.not_in(wanted)
    connection.execute(keys.delete().where(unwanted))
