"""This module finds the games in the files, folders, zip files and EVFS sets that the user names.

A game inside a zip file is named as `season.zip/may/1.avf`, and the second game of a set as `may.evfs/2`.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from sapper.cli.input import sources
from sapper.engine.errors import InputError
from sapper.engine.formats.decoding import check_size
from sapper.engine.formats.replay import evfs
from sapper.engine.game_files import REPLAY_SUFFIXES, starts_like_a_game
from sapper.engine.limits import MAX_FILE_BYTES

START_BYTES = 2**16
"""This much of a file is read to tell what it is."""
ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
"""The second is that of an empty zip file."""


class File(NamedTuple):
    """This is a file on the disk, in a zip file or in a set. It can be read only until the search moves on."""

    name: str
    read: Callable[[int], bytes]
    """This returns up to so many bytes from the start, or raises InputError."""
    is_skipped: bool = False

    @staticmethod
    def holding(name: str, content: bytes | InputError) -> File:
        def read(size: int) -> bytes:
            if isinstance(content, InputError):
                raise content
            return content[:size]

        return File(name, read)

    def content(self) -> bytes | InputError:
        """Return the whole content. An error is returned too, so that it is reported in its turn among the games."""
        try:
            data = self.read(MAX_FILE_BYTES + 1)
            check_size(data)
        except InputError as error:
            return error
        return data


class GameSearch:
    """Iterating gives each game in a fixed order. A file that cannot be read counts as a game, to be refused later.

    The files are walked once to count them and again to read them, so that no list of them is kept.
    """

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._streams = {name: _whole_stream(name) for name in dict.fromkeys(names) if _is_stream(name)}
        self.games = self.skipped = 0
        for file in self._files():
            self.games += not file.is_skipped
            self.skipped += file.is_skipped

    def __iter__(self) -> Iterator[File]:
        return (file for file in self._files() if not file.is_skipped)

    def _files(self) -> Iterator[File]:
        for name in self._names:
            has_games = False
            for file in _in_file(self._streams[name]) if name in self._streams else _at_path(name):
                has_games |= not file.is_skipped
                yield file
            if not has_games:
                yield File.holding(name, InputError("no replay or recorded game was found there"))


def _is_stream(name: str) -> bool:
    """Return whether this is standard input, a pipe or a device, which can be read only once."""
    return name == "-" or (os.path.exists(name) and not os.path.isfile(name) and not os.path.isdir(name))


def _whole_stream(name: str) -> File:
    try:
        return File.holding(name, sources.content(name))
    except InputError as error:
        return File.holding(name, error)


def _on_disk(path: str) -> File:
    def read(size: int) -> bytes:
        try:
            with open(path, "rb") as file:
                return file.read(size)
        except OSError as error:
            raise _unreadable(error) from None

    return File(path, read)


def _unreadable(error: OSError) -> InputError:
    return InputError((error.strerror or "cannot be read").lower())


def _at_path(path: str) -> Iterator[File]:
    if os.path.isdir(path):
        return _in_folder(path)
    outer = path
    while not os.path.isfile(outer) and "/" in outer:
        outer = outer.rpartition("/")[0]
    if outer == path or not os.path.isfile(outer):
        return _in_file(_on_disk(path), path)
    inside = path.rstrip("/") + "/"
    return (file for file in _in_file(_on_disk(outer), outer) if f"{file.name}/".startswith(inside))


def _in_file(file: File, path: str | None = None) -> Iterator[File]:
    """Yield what is in a file that the user named. If it is no zip file or set, it is meant as a game."""
    try:
        start = file.read(START_BYTES)
    except InputError:
        start = b""
    if start.startswith(ZIP_STARTS):
        yield from _in_zip(file, path)
    elif _is_set(file.name, start):
        yield from _in_set(file)
    else:
        yield file


def _in_folder(folder: str) -> Iterator[File]:
    """A link to a folder is skipped, since it may lead in a circle. So is a pipe, which would be waited for."""
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        yield File.holding(folder, _unreadable(error))
        return
    for path in map(partial(os.path.join, folder), names):
        file = _on_disk(path)
        if os.path.isdir(path) and not os.path.islink(path):
            yield from _in_folder(path)
        elif os.path.isdir(path) or _is_stream(path) or _is_mac_metadata(path):
            yield file._replace(is_skipped=True)
        elif path.lower().endswith(".zip"):
            yield from _in_zip(file, path)
        else:
            yield from _in_unknown_file(file)


def _in_zip(archive: File, path: str | None) -> Iterator[File]:
    from sapper.cli.input import zip_reader

    try:
        for entry in zip_reader.entries(archive.read(MAX_FILE_BYTES) if path is None else path):
            file = File(f"{archive.name}/{entry.name}", entry.read)
            is_large_stranger = entry.size > MAX_FILE_BYTES and not _has_suffix(file.name, ".evfs", *REPLAY_SUFFIXES)
            if is_large_stranger or _is_mac_metadata(file.name):
                yield file._replace(is_skipped=True)
            else:
                yield from _in_unknown_file(file)
    except InputError as error:
        yield File.holding(archive.name, error)


def _in_unknown_file(file: File) -> Iterator[File]:
    """A file with a replay's suffix is a game whatever it holds, so that one with a damaged header is reported."""
    if _has_suffix(file.name, *REPLAY_SUFFIXES):
        yield file
        return
    try:
        start = file.read(START_BYTES)
    except InputError:
        yield file
        return
    if _is_set(file.name, start):
        yield from _in_set(file)
    else:
        yield file._replace(is_skipped=not starts_like_a_game(start))


def _in_set(file: File) -> Iterator[File]:
    content = file.content()
    try:
        if isinstance(content, InputError):
            raise content
        for number, game in enumerate(evfs.games(content), 1):
            yield File.holding(f"{file.name}/{number}", game)
    except InputError as error:
        yield File.holding(file.name, error)


def _is_set(name: str, start: bytes) -> bool:
    return _has_suffix(name, ".evfs") or evfs.recognises(start)


def _has_suffix(name: str, *suffixes: str) -> bool:
    return name.lower().endswith(suffixes)


def _is_mac_metadata(name: str) -> bool:
    """macOS keeps the attributes of `1.avf` in `._1.avf`, on other systems' disks and in a zip file's `__MACOSX`."""
    return os.path.basename(name).startswith("._")
