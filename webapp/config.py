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
    )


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
