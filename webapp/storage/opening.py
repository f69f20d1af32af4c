"""Finding the database and opening it, or saying in one line why not."""

import os
from pathlib import Path

import sqlalchemy as sa

from webapp.config import Settings, StartupError
from webapp.storage.database import Database, Unavailable
from webapp.storage.migrate import migrate

FILE_NAME = "dicehall.sqlite3"


def open_database(settings: Settings) -> Database:
    url = database_url(settings)
    if file := sqlite_file(settings):
        _make_private(file)
    try:
        database = Database(url)
    except ImportError as error:
        raise StartupError(
            'PostgreSQL needs psycopg. In the checkout, run: pip install ".[postgres]"'
        ) from error
    try:
        migrate(database)
    except (Unavailable, sa.exc.DBAPIError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise StartupError(f"Cannot open the database at {file or _where(url)}: {cause}") from error
    return database


def database_url(settings: Settings) -> sa.URL:
    if not settings.database_url:
        return sa.URL.create("sqlite", database=str(settings.data_dir / FILE_NAME))
    advice = "DICEHALL_DATABASE_URL must be postgresql://user:password@host/name or sqlite:///file."
    try:
        url = sa.make_url(settings.database_url)
    except (sa.exc.ArgumentError, ValueError):
        raise StartupError(advice) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return sa.URL.create("sqlite", database=str(Path(url.database).absolute()))
    raise StartupError(advice)


def sqlite_file(settings: Settings) -> Path | None:
    url = database_url(settings)
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def _where(url: sa.URL) -> str:
    """Only the parts that cannot hold a password."""
    return f"{url.host or 'localhost'}/{url.database or ''}"


def _make_private(file: Path) -> None:
    """The file holds names and keys. SQLite gives its side files the same permissions."""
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
