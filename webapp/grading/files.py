"""Reading every file in the given folders and zips. A zip is read in memory, and never unpacked."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import IO

from webapp.grading.checker.limits import SOURCE_BYTES
from webapp.grading.students import Origin, origin_of

MB = 1_000_000
MAX_NOTEBOOK_BYTES = 10 * MB  # it keeps its output, pictures included, beside its code
MAX_INNER_ZIP_BYTES = 100 * MB
MAX_ZIP_DEPTH = 3
MAX_FILES = 20_000
MAX_TOTAL_BYTES = 200 * MB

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


class BadInput(Exception):
    """An input that stops the whole command. The message says why."""


@dataclass(frozen=True)
class SubmittedFile:
    """A file found on disk or in a zip, with its content or the reason that it has none."""

    given: PurePath  # what was typed in the command
    inside: tuple[str, ...] = ()  # the way from there, through folders and zips
    content: bytes = b""
    problem: str = ""  # why there is no content

    @property
    def path(self) -> str:
        return "/".join((self.given.as_posix(), *self.inside)).removeprefix("./")

    @property
    def suffix(self) -> str:
        return PurePath(self.origin.file_name.strip()).suffix.lower()

    @cached_property
    def origin(self) -> Origin:
        return origin_of((*self.given.parts, *self.inside))


def read_all(paths: Sequence[Path]) -> list[SubmittedFile]:
    """Read every file at these paths, going into folders and zips."""
    files: dict[str, SubmittedFile] = {}
    size = 0
    for path in paths:
        for file in _at(path):
            files[file.path] = file
            size += len(file.content)
            if len(files) > MAX_FILES or size > MAX_TOTAL_BYTES:
                limit = f"{MAX_FILES:,} files or {MAX_TOTAL_BYTES // MB} MB"
                raise BadInput(f"That is more than {limit}. Check it in smaller parts.")
    return list(files.values())


def _at(path: Path) -> Iterator[SubmittedFile]:
    try:
        if path.is_dir():
            yield from _in_folder(path, ())
            return
        path.stat()
    except FileNotFoundError:
        raise BadInput(f"There is no file or folder called {path}.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None

    for file in _read(SubmittedFile(path), _opener(path), depth=0):
        if file.suffix == ".zip" and not file.inside and not file.origin.student:
            raise BadInput(f"Cannot read {path}. {file.problem}")
        yield file


def _in_folder(given: Path, inside: tuple[str, ...]) -> Iterator[SubmittedFile]:
    for path in sorted(given.joinpath(*inside).iterdir()):
        here = SubmittedFile(given, (*inside, path.name))
        if _is_clutter(path.name):
            continue
        try:
            if path.is_file():
                yield from _read(here, _opener(path), depth=0)
            elif path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
                yield from _in_folder(given, here.inside)
        except OSError as error:
            yield SubmittedFile(given, here.inside, problem=_in_words(error))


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
        paths = [path for path in wanted if not any(path[: len(e)] == e for e in environments)]
        if not paths:
            yield SubmittedFile(file.given, file.inside, problem="It is a zip with nothing in it.")
        for path in sorted(paths):
            here = SubmittedFile(file.given, (*file.inside, *path))
            yield from _read(here, partial(archive.open, wanted[path]), depth)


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
    content = stream.read(limit + 1)
    if len(content) > limit:
        raise _TooLarge(f"It is larger than the limit of {limit / MB:g} MB.")
    return content


def _in_words(error: Exception) -> str:
    if isinstance(error, NotImplementedError):
        return "It is zipped in a way that Python cannot read. Unzip it first."
    if isinstance(error, RuntimeError):
        return "It is in a zip that has a password. Unzip it first."
    if isinstance(error, OSError) and error.strerror:
        return f"It cannot be read: {error.strerror}."
    return "The zip is damaged, or did not download in full."
