"""Reading every file in the given folders and zips. A zip is read in memory, and never unpacked."""

import bz2
import io
import lzma
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, NamedTuple, cast

from webapp.grading.checker.limits import SOURCE_BYTES
from webapp.grading.students import Origin, Parts, origins_of

MB = 1_000_000
MAX_NOTEBOOK_BYTES = 10 * MB  # it keeps its output, pictures included, beside its code
MAX_INNER_ZIP_BYTES = 100 * MB
MAX_ZIP_DEPTH = 3
MAX_FILES = 20_000
MAX_TOTAL_BYTES = 200 * MB
MAX_LISTED_FILES = 10 * MAX_FILES  # counting those in folders that are too full to read
MAX_FOLDER_FILES = 1_000
MAX_FOLDER_BYTES = 20 * MB
TOO_FULL = (
    f"It holds more than {MAX_FOLDER_FILES:,} files or {MAX_FOLDER_BYTES // MB} MB of text, as a "
    "library does, so it was not read. To check it, give its own path."
)
_PIECE = 4_096  # zipfile unpacks all the LZMA that one read takes in

# What tools leave beside a student's work. Names that begin with a dot are clutter too.
_CLUTTER = {"__macosx", "__pycache__", "venv", "site-packages", "thumbs.db", "desktop.ini"}
_NEVER_PYTHON = {
    *(".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf", ".pptx", ".xlsx", ".csv"),
    *(".htm", ".html", ".json", ".md", ".heic", ".jpeg", ".jpg", ".png", ".mov", ".mp4"),
    *(".7z", ".gz", ".rar", ".tar", ".tgz", ".exe", ".lnk", ".pyc", ".pyz"),
}
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError)
_READ_ERRORS = (*_ZIP_ERRORS, OSError, RuntimeError)

Opener = Callable[[], IO[bytes]]
_UNKNOWN = Origin("")


class BadInput(Exception):
    """An input that stops the whole command. The message says why."""


class FoundFile(NamedTuple):
    """A file in a folder or a zip, before it is read."""

    size: int
    open: Opener


@dataclass(frozen=True)
class SubmittedFile:
    """A file found on disk or in a zip, with its content or the reason that it has none."""

    given: PurePath  # what was typed in the command
    inside: Parts = ()  # the way from there, through folders and zips
    content: bytes = b""
    problem: str = ""  # why there is no content
    origin: Origin = _UNKNOWN  # known only once all the names are

    @property
    def path(self) -> str:
        return "/".join((self.given.as_posix(), *self.inside)).removeprefix("./")

    @property
    def parts(self) -> Parts:
        return (*self.given.parts, *self.inside)

    @property
    def suffix(self) -> str:
        return PurePath(self.parts[-1].strip()).suffix.lower()


def read_all(paths: Sequence[Path]) -> list[SubmittedFile]:
    """Read every file at these paths, going into folders and zips."""
    found: dict[str, SubmittedFile] = {}
    size = 0
    for path in paths:
        for file in _at(path):
            found[file.path] = file
            size += len(file.content)
            if len(found) > MAX_FILES or size > MAX_TOTAL_BYTES:
                raise _too_much()
    origins = origins_of([each.parts for each in found.values()], tuple(_NEVER_PYTHON))
    files = [replace(file, origin=each) for file, each in zip(found.values(), origins, strict=True)]
    for file in files:
        if file.suffix == ".zip" and not file.inside and not file.origin.student:
            raise BadInput(f"Cannot read {file.given}. {file.problem}")
    return files


def _too_much() -> BadInput:
    limit = f"{MAX_FILES:,} files or {MAX_TOTAL_BYTES // MB} MB"
    return BadInput(f"That is more than {limit}. Check it in smaller parts.")


def _at(path: Path) -> Iterator[SubmittedFile]:
    try:
        if path.is_dir():
            entries = dict(islice(_listing(path, ()), MAX_LISTED_FILES))
            if len(entries) == MAX_LISTED_FILES:
                raise _too_much()
            return _read_entries(SubmittedFile(path), entries, depth=0)
        path.stat()
    except FileNotFoundError:
        raise BadInput(f"There is no file or folder called {path}.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    return _read(SubmittedFile(path), _opener(path), depth=0)


def _listing(given: Path, inside: Parts) -> Iterator[tuple[Parts, FoundFile]]:
    for path in given.joinpath(*inside).iterdir():
        if _is_clutter(path.name):
            continue
        try:
            if path.is_file():
                yield (*inside, path.name), FoundFile(path.stat().st_size, _opener(path))
            elif path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
                yield from _listing(given, (*inside, path.name))
        except OSError:  # opening it will give the same reason
            yield (*inside, path.name), FoundFile(0, _opener(path))


def _read_entries(
    holder: SubmittedFile, entries: dict[Parts, FoundFile], depth: int
) -> Iterator[SubmittedFile]:
    """Read the files of a folder or a zip, but for any part that is too full to be homework."""
    # What was named in the command may hold a whole class.
    crowded = _crowded(entries) - (set() if holder.inside else {()})
    for folder in sorted(crowded):
        if not any(folder[:length] in crowded for length in range(len(folder))):
            yield SubmittedFile(holder.given, (*holder.inside, *folder), problem=TOO_FULL)
    for path in sorted(entries):
        if not any(path[:length] in crowded for length in range(len(path))):
            here = SubmittedFile(holder.given, (*holder.inside, *path))
            yield from _read(here, entries[path].open, depth)


def _crowded(entries: dict[Parts, FoundFile]) -> set[Parts]:
    """Find the folders that are over the limits, not counting those inside them that are too."""
    files, sizes = Counter[Parts](), Counter[Parts]()
    for path, entry in entries.items():
        files[path[:-1]] += 1
        if PurePath(path[-1]).suffix.lower() not in (*_NEVER_PYTHON, ".zip"):
            sizes[path[:-1]] += min(entry.size, SOURCE_BYTES)
    crowded = set()
    folders = {folder[:length] for folder in files for length in range(len(folder) + 1)}
    for folder in sorted(folders, key=len, reverse=True):
        if files[folder] > MAX_FOLDER_FILES or sizes[folder] > MAX_FOLDER_BYTES:
            crowded.add(folder)
        elif folder:
            files[folder[:-1]] += files[folder]
            sizes[folder[:-1]] += sizes[folder]
    return crowded


def _opener(path: Path) -> Opener:
    return lambda: path.open("rb")


def _read(file: SubmittedFile, opener: Opener, depth: int) -> Iterator[SubmittedFile]:
    """Yield the file with its content or its problem, or the files in it if it is a zip."""

    def with_problem(problem: str) -> SubmittedFile:
        return SubmittedFile(file.given, file.inside, problem=problem)

    if file.suffix in _NEVER_PYTHON:
        yield with_problem(f"It is a {file.suffix} file, and only Python can be checked.")
        return
    try:
        with opener() as stream:
            if file.suffix != ".zip":
                limit = MAX_NOTEBOOK_BYTES if file.suffix == ".ipynb" else SOURCE_BYTES
                yield SubmittedFile(file.given, file.inside, _up_to(limit, stream))
            elif depth >= MAX_ZIP_DEPTH:
                yield with_problem(f"It is a zip inside {MAX_ZIP_DEPTH} others.")
            else:
                whole = io.BytesIO(_up_to(MAX_INNER_ZIP_BYTES, stream)) if depth else stream
                yield from _in_zip(file, whole, depth + 1)
    except _TooLarge as error:
        yield with_problem(str(error))
    except _READ_ERRORS as error:
        yield with_problem(_in_words(error))


def _in_zip(file: SubmittedFile, stream: IO[bytes], depth: int) -> Iterator[SubmittedFile]:
    with zipfile.ZipFile(stream) as archive:
        named = [(_path_of(each), each) for each in archive.infolist()]
        # Windows ends a folder's name with a backslash, which is_dir misses elsewhere.
        wanted = {
            path: member
            for path, member in named
            if path and not member.filename.endswith(("/", "\\"))
            if not any(map(_is_clutter, path))
        }
        # PyCharm puts a virtual environment, under any name, in the folder that students zip.
        environments = {path[:-1] for path in wanted if path[1:] and path[-1] == "pyvenv.cfg"}
        entries = {
            path: FoundFile(member.file_size, partial(_open_member, archive, member))
            for path, member in wanted.items()
            if not any(path[:length] in environments for length in range(len(path)))
        }
        if not entries:
            yield SubmittedFile(file.given, file.inside, problem="It is a zip with nothing in it.")
        yield from _read_entries(file, entries, depth)


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    """Open a zip's member so that a short read unpacks only a little."""
    if member.compress_type != zipfile.ZIP_BZIP2:
        return archive.open(member)
    # zipfile unpacks all the bzip2 that it has read, and 2 KB of that can hold gigabytes.
    packed = zipfile.ZipInfo(member.orig_filename)
    packed.header_offset, packed.flag_bits = member.header_offset, member.flag_bits
    packed.file_size = packed.compress_size = member.compress_size
    return cast(IO[bytes], bz2.open(archive.open(packed)))


def _path_of(member: zipfile.ZipInfo) -> tuple[str, ...]:
    name = member.filename
    # macOS writes UTF-8 without saying so, and zipfile then takes it for code page 437.
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _CLUTTER


class _TooLarge(Exception):
    pass


def _up_to(limit: int, stream: IO[bytes]) -> bytes:
    content = bytearray()
    while piece := stream.read(_PIECE):
        content += piece
        if len(content) > limit:
            raise _TooLarge(f"It is larger than the limit of {limit / MB:g} MB.")
    return bytes(content)


def _in_words(error: Exception) -> str:
    if isinstance(error, NotImplementedError):
        return "It is zipped in a way that Python cannot read. Unzip it first."
    if isinstance(error, RuntimeError):
        return "It is in a zip that has a password. Unzip it first."
    if isinstance(error, OSError) and error.strerror:
        return f"It cannot be read: {error.strerror}."
    return "The zip is damaged, or did not download in full."
