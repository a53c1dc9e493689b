"""Finding the games in the files, folders, zip files and EVFS sets that the user names.

A game inside a zip file is named as `season.zip/may/1.avf`, and the second game of a set as `may.evfs/2`.
"""

from __future__ import annotations

import io
import os
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from sapper.cli.input.inputs import Input
from sapper.engine.errors import InputError, attempt
from sapper.engine.formats import REPLAY_SUFFIXES, starts_like_a_game
from sapper.engine.formats.replay import evfs
from sapper.engine.limits import MAX_FILE_BYTES, MAX_PACKED_FILES

START_BYTES = 2**16
"""So much of a file is read to tell what it is."""
ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
"""The second is that of an empty zip file."""
_ENCRYPTED = 1
"""A bit of a zip entry's flags."""
_DAMAGE = (BadZipFile, EOFError, OSError, ValueError, NotImplementedError, zlib.error)
"""The library raises any of these, depending on where a zip file is damaged."""

Found = Iterator[tuple[Input, bool]]
"""Files, each with whether it is a game. One that cannot be read counts as a game, to be refused in its turn."""


class GameSearch:
    """The games in a fixed order. The files are walked to count them and again to read them, so no list is kept."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._streams = {name: Input(name).loaded() for name in dict.fromkeys(names) if _is_stream(name)}
        counts = Counter(is_game for _, is_game in self._files())
        self.games, self.skipped = counts[True], counts[False]

    def __iter__(self) -> Iterator[Input]:
        return (file.loaded() for file, is_game in self._files() if is_game)

    def _files(self) -> Found:
        for name in self._names:
            has_games = False
            for file, is_game in _in_named_file(self._streams[name]) if name in self._streams else _at_path(name):
                has_games |= is_game
                yield file, is_game
            if not has_games:
                yield Input(name, InputError("no replay or recorded game was found there")), True


def _is_stream(name: str) -> bool:
    """Tell whether this is standard input, a pipe or a device, which can be read only once."""
    return name == "-" or (os.path.exists(name) and not os.path.isfile(name) and not os.path.isdir(name))


def _at_path(path: str) -> Found:
    if os.path.isdir(path):
        return _in_folder(path)
    outer = path
    while not os.path.isfile(outer) and "/" in outer:
        outer = outer.rpartition("/")[0]
    if outer == path or not os.path.isfile(outer):
        return _in_named_file(Input(path))
    return (each for each in _in_named_file(Input(outer)) if f"{each[0].name}/".startswith(path.rstrip("/") + "/"))


def _in_named_file(file: Input) -> Found:
    """Yield what is in a file that the user named. If it is no zip file or set, it is meant as a game."""
    start = attempt(file.start, START_BYTES)
    start = start if isinstance(start, bytes) else b""
    if start.startswith(ZIP_STARTS):
        yield from _in_zip(file)
    elif _is_set(file.name, start):
        yield from _in_set(file)
    else:
        yield file, True


def _in_folder(folder: str) -> Found:
    """Skip a link to a folder, since it may lead in a circle, and a pipe, which would be waited for."""
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        yield Input(folder, InputError((error.strerror or "cannot be read").lower())), True
        return
    for path in map(partial(os.path.join, folder), names):
        if os.path.isdir(path) and not os.path.islink(path):
            yield from _in_folder(path)
        elif os.path.isdir(path) or _is_stream(path) or _is_mac_metadata(path):
            yield Input(path), False
        elif _has_suffix(path, ".zip"):
            yield from _in_zip(Input(path))
        else:
            yield from _in_unknown_file(Input(path))


def _in_unknown_file(file: Input) -> Found:
    """Take a file with a replay's suffix as a game whatever it holds, so that a damaged header is reported."""
    if _has_suffix(file.name, *REPLAY_SUFFIXES) or isinstance(start := attempt(file.start, START_BYTES), InputError):
        yield file, True
    elif _is_set(file.name, start):
        yield from _in_set(file)
    else:
        yield file, starts_like_a_game(start)


def _in_set(file: Input) -> Found:
    try:
        for number, game in enumerate(evfs.games(file.content()), 1):
            yield Input(f"{file.name}/{number}", game), True
    except InputError as error:
        yield Input(file.name, error), True


def _is_set(name: str, start: bytes) -> bool:
    return _has_suffix(name, ".evfs") or evfs.recognises(start)


def _has_suffix(name: str, *suffixes: str) -> bool:
    return name.lower().endswith(suffixes)


def _is_mac_metadata(name: str) -> bool:
    # macOS keeps the attributes of `1.avf` in `._1.avf`, on other systems' disks and in a zip file's `__MACOSX`.
    return os.path.basename(name).startswith("._")


# A zip file is read without unpacking it to the disk.


def _in_zip(file: Input) -> Found:
    try:
        archive = ZipFile(file.name if file.held is None else io.BytesIO(file.content()))
    except _DAMAGE as error:
        cause = "permission denied" if isinstance(error, PermissionError) else "this zip file is damaged or cut short"
        yield Input(file.name, InputError(cause)), True
        return
    with archive:
        paths = ((info.filename.replace("\\", "/"), info) for info in archive.infolist())  # PowerShell writes those
        entries = [(path, info) for path, info in paths if not path.endswith("/")]
        if len(entries) > MAX_PACKED_FILES:
            cause = f"this zip file holds too many files: the limit is {MAX_PACKED_FILES:,}"
            yield Input(file.name, InputError(cause)), True
            return
        for path, info in sorted(entries, key=lambda entry: entry[0].split("/")):
            inner = Input(f"{file.name}/{path}", unpack=partial(_unpacked, archive, info))
            is_large_stranger = info.file_size > MAX_FILE_BYTES and not _has_suffix(path, ".evfs", *REPLAY_SUFFIXES)
            yield from [(inner, False)] if is_large_stranger or _is_mac_metadata(path) else _in_unknown_file(inner)


def _unpacked(archive: ZipFile, info: ZipInfo, size: int) -> bytes:
    if info.flag_bits & _ENCRYPTED:
        raise InputError("this file needs a password: unpack the zip file first")
    if info.file_size > MAX_FILE_BYTES:
        raise InputError(f"this file is too large when unpacked: the limit is {MAX_FILE_BYTES >> 20} MB")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the library unpacks the others with no bound on memory
        raise InputError("this file is packed in a way that sapper does not read: unpack the zip file first")
    try:
        with archive.open(info) as file:
            return file.read(min(size, info.file_size))
    except _DAMAGE:
        raise InputError("this part of the zip file is damaged") from None
