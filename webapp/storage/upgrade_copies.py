"""The copy of an SQLite database that is made before it is migrated, and deleted soon after."""

import logging
import shutil
import time
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

from webapp.config import StartupError
from webapp.storage import backup

KEPT_DAYS = 14  # it holds names, which deleting a class does not reach
_ENDING = ".before-upgrade"


def make(live: Path, old_format: str) -> None:
    """Copy the database, or raise StartupError. The caller holds its write lock."""
    target = live.with_name(f"{live.name}.format-{old_format}{_ENDING}")
    size = sum(file.stat().st_size for file in (live, Path(f"{live}-wal")) if file.exists())
    needed = 2 * size  # for the copy, and for the migration's own log
    try:
        target.unlink(missing_ok=True)  # from an upgrade that failed
        if (free := shutil.disk_usage(live.parent).free) < needed:
            raise backup.BackupError(
                f"That needs {_megabytes(needed)} free in {live.parent}, "
                f"which has {_megabytes(free)}. Make room, and start again."
            )
        backup.back_up(live, target)
    except (backup.BackupError, OSError) as error:
        raise StartupError(
            f"The database was not upgraded, since it could not be copied first. {error}"
        ) from error
    logging.getLogger(__name__).warning(
        "Upgrading the database. The old one is copied to %s. That copy holds names, so the first "
        "start or backup after %s deletes it.",
        target,
        date.today() + timedelta(days=KEPT_DAYS),
    )


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


def delete_old(live: Path) -> None:
    for copy in live.parent.glob(f"*{_ENDING}"):
        with suppress(FileNotFoundError):  # another worker has deleted it
            is_old = time.time() - copy.stat().st_mtime > KEPT_DAYS * 86_400
            if is_old and copy.name.startswith(live.name):
                copy.unlink()
