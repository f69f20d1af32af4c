"""The settings, read from the environment and checked."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs

MIN_KEY_LENGTH = 16
MAX_PROXIES = 10
MAX_STUDENTS = 5_000  # in one class
SHORTEST_KEY, MOST_PROXIES = MIN_KEY_LENGTH, MAX_PROXIES  # their names in release 1.0


class StartupError(Exception):
    """Dice Hall cannot start. The message is one line that says what to do."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str | None = None
    secret_key: str | None = None
    teacher_key: str | None = None
    public_url: str | None = None
    proxies: int = 0
    classes_only: bool = False


def load_settings(overrides: Mapping[str, Any] | None = None) -> Settings:
    """Read the DICEHALL_ variables. `overrides` takes the same names, and wins."""
    source = {**os.environ, **(overrides or {})}

    def read(name: str) -> str | None:
        return str(source.get(f"DICEHALL_{name}") or "").strip() or None

    folder = read("DATA_DIR") or platformdirs.user_data_dir("dicehall", appauthor=False)
    return Settings(
        data_dir=Path(os.path.expanduser(folder)).absolute(),  # noqa: PTH111 (Path's can raise)
        database_url=read("DATABASE_URL"),
        secret_key=_key("SECRET_KEY", read("SECRET_KEY")),
        teacher_key=_key("TEACHER_KEY", read("TEACHER_KEY")),
        public_url=_public_url(read("PUBLIC_URL")),
        proxies=_proxies(read("PROXIES") or "0"),
        classes_only=_switch("CLASSES_ONLY", read("CLASSES_ONLY") or "0"),
    )


def mention_unread_database_url(settings: Settings) -> None:
    """Say so if a host has offered a database, since such hosts often wipe their disks."""
    if os.environ.get("DATABASE_URL") and not settings.database_url:
        logging.getLogger(__name__).warning(
            "DATABASE_URL is set, but Dice Hall reads only DICEHALL_DATABASE_URL. "
            "Until you set that, all data goes into a file in %s.",
            settings.data_dir,
        )


def _switch(name: str, text: str) -> bool:
    is_on = text.lower() in ("1", "true", "yes", "on")
    if not is_on and text.lower() not in ("0", "false", "no", "off"):
        raise StartupError(f"DICEHALL_{name} must be 1 or 0.")
    return is_on


def _key(name: str, key: str | None) -> str | None:
    if key and len(key) < MIN_KEY_LENGTH:
        logging.getLogger(__name__).warning(
            "DICEHALL_%s is short enough to guess. Unset it to get a long generated key.", name
        )
    return key


def _public_url(url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or set(url) & set("?# "):
        raise StartupError(
            "DICEHALL_PUBLIC_URL must be the site's address, such as https://school.example/dice."
        )
    return url.rstrip("/")


def _proxies(text: str) -> int:
    if text not in map(str, range(MAX_PROXIES + 1)):
        raise StartupError(f"DICEHALL_PROXIES must be a whole number from 0 to {MAX_PROXIES}.")
    return int(text)
