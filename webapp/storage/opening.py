"""Finding the database and opening it, or saying in one line why not."""

import logging
import os
import re
import sqlite3
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import sqlalchemy as sa

from webapp.config import Settings, StartupError
from webapp.storage import upgrade_copies
from webapp.storage.database import Database, Unavailable
from webapp.storage.migrate import migrate

FILE_NAME = "dicehall.sqlite3"

_MIN_SQLITE = (3, 35)  # the first with RETURNING
# These never quote the URL, since any part of a malformed one could be its password.
_MALFORMED = "DICEHALL_DATABASE_URL must be postgresql://user:password@host/name or sqlite:///file."
_STRAY_AT_SIGN = "DICEHALL_DATABASE_URL has a stray @. Write one in a password or a name as %40."


def open_database(settings: Settings) -> Database:
    url = database_url(settings)
    if file := sqlite_file(settings):
        _check_sqlite_version()
        _make_private(file)
        upgrade_copies.delete_old(file)
    try:
        database = _connect(url)
        if not database.is_sqlite:
            _check_encoding(database)
        migrate(database, before=partial(upgrade_copies.make, file) if file else None)
    except (Unavailable, sa.exc.DBAPIError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise StartupError(f"Cannot open the database at {file or _where(url)}: {cause}") from error
    return database


def _connect(url: sa.URL) -> Database:
    try:
        database = Database(url)
        with database.reading():
            return database
    except ImportError as error:
        raise StartupError(
            'PostgreSQL needs psycopg. In the checkout, run: pip install ".[postgres]"'
        ) from error
    except (sa.exc.ArgumentError, ValueError, TypeError, AttributeError):
        # SQLAlchemy and psycopg take the URL's options as arguments, and do not check them first.
        raise StartupError(_MALFORMED) from None


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < _MIN_SQLITE:
        found, needed = (
            ".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, _MIN_SQLITE)
        )
        raise StartupError(
            f"This Python has SQLite {found}, and Dice Hall needs {needed} or later. "
            "Install a newer Python, or use PostgreSQL."
        )


def _check_encoding(database: Database) -> None:
    with database.reading() as connection:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
        if encoding == "UTF8":
            return
        is_in_use = sa.inspect(connection).has_table("seats")
    problem = (
        f"The database's encoding is {encoding}, not UTF-8, so it cannot hold every name. "
        "Use one made with: createdb --encoding=UTF8 --locale=C --template=template0"
    )
    if not is_in_use:
        raise StartupError(problem)
    logging.getLogger(__name__).warning(problem)  # what an earlier release stored must still open


def database_url(settings: Settings) -> sa.URL:
    if not settings.database_url:
        return sa.URL.create("sqlite", database=str(settings.data_dir / FILE_NAME))
    if re.search(r"[\x00-\x1f]", unquote(settings.database_url)):
        raise StartupError(_MALFORMED)
    try:
        url = sa.make_url(settings.database_url)
    except (sa.exc.ArgumentError, ValueError):
        has_two = settings.database_url.count("@") > 1
        raise StartupError(_STRAY_AT_SIGN if has_two else _MALFORMED) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        if _is_split_at_the_wrong_at_sign(settings.database_url, url):
            raise StartupError(_STRAY_AT_SIGN)
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return sa.URL.create("sqlite", database=str(_sqlite_path(url.database)))
    raise StartupError(_MALFORMED)


def _is_split_at_the_wrong_at_sign(text: str, url: sa.URL) -> bool:
    """Whether part of the URL's password would be looked up as a host's name, and printed."""
    if url.password is None:
        return False
    if re.match(r"\d+/.*\?.*=", url.password):  # as in host:5432/name?password=a@b
        return True
    after_password = text.split(":", 2)[2].partition("@")[2]
    # Only an option's value may hold another, as in /name?user=me@school.
    return "@" in re.sub(r"(/[^?]*\?\w+=).*", r"\1", after_password)


def _sqlite_path(text: str) -> Path:
    """Return the path of the SQLite file.

    Release 1.0 took ~ for a folder's name, so a database that it left there is still used.
    """
    literal = Path(text).absolute()
    expanded = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path's can raise)
    return literal if os.path.isfile(literal) else expanded  # noqa: PTH113 (as can this)


def sqlite_file(settings: Settings) -> Path | None:
    url = database_url(settings)
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def _where(url: sa.URL) -> str:
    """Describe where the database is, using only the parts that cannot hold a password."""
    return f"{url.host or 'localhost'}/{url.database or ''}"


def _make_private(file: Path) -> None:
    """Let only its owner read the file.

    The file holds names and keys. SQLite gives its side files the same permissions.
    """
    folder = file.parent
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists():
            file.touch(mode=0o600)
        if not os.access(folder, os.W_OK) or not os.access(file, os.W_OK):
            raise PermissionError(0, "Permission denied")
        # A folder with other things in it, such as a home folder, is not ours to lock.
        is_ours = all(each.name.startswith(file.name) for each in folder.iterdir())
        if is_ours and folder.stat().st_mode & 0o077:
            folder.chmod(0o700)
    except OSError as error:
        raise StartupError(
            f"Cannot use the data folder {folder}: {error.strerror}. "
            "Set DICEHALL_DATA_DIR to a folder of your own."
        ) from error
