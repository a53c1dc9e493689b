"""Waiting for new positions on the clipboard or in a folder, for `check --watch`."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from sapper.cli import files
from sapper.cli.input import clipboard
from sapper.cli.input.inputs import Input
from sapper.engine import formats
from sapper.engine.errors import InputError
from sapper.engine.formats.legality import counts_fit
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.picture import is_damaged
from sapper.engine.formats.reading import Options
from sapper.engine.position import CLOSED

CLIPBOARD_SECONDS, FOLDER_SECONDS = 0.3, 0.12
"""Each is looked at this often. Few systems tell of a change to the clipboard, and WSL of none in Windows' folders."""
REST_PER_SECOND_OF_WORK, LONGEST_REST = 50, 2.0
"""Where a look is slow, the pause after it is longer too, so that idle watching takes little CPU."""

PICTURE_SECONDS, TEXT_SECONDS, DAMAGED_SECONDS = 0.1, 2.0, 10.0
"""A file is read once it has been left alone for this long.

A picture shows whether it is complete. Half of a text can look like a whole board, so a text waits longer.
"""
UNFINISHED_SUFFIXES = (".tmp", ".part", ".partial", ".crdownload", "~")
"""Browsers and editors write under these names, and rename the file when it is complete."""


def on_clipboard(reading: Options, on_ready: Callable[[], None]) -> Iterator[bytes]:
    """Yield each picture or board that is copied from now on. Any other text is private, and is dropped in silence."""
    clipboard.check_watchable()
    version, data = clipboard.version(), _peek()
    on_ready()
    rest = CLIPBOARD_SECONDS
    while True:
        time.sleep(rest)
        began, last_version, last_data = time.monotonic(), version, data
        version = clipboard.version()
        if version is None or version != last_version:
            data = _peek() or data
        if data == last_data:
            rest = _rest(began, CLIPBOARD_SECONDS)
        elif formats.is_picture(data) or is_a_game(data, reading):
            yield data


def _rest(began: float, least: float) -> float:
    return min(max(least, REST_PER_SECOND_OF_WORK * (time.monotonic() - began)), LONGEST_REST)


def _peek() -> bytes:
    with suppress(OSError, InputError):  # a folder was copied, say
        return clipboard.peek()
    return b""


def is_a_game(data: bytes, reading: Options) -> bool:
    """Return whether a text is surely a position. A phone number or a password can be read as a grid of symbols too."""
    try:
        found = [each.found for each in formats.read(data, reading._replace(want="position"))]
    except InputError:
        return False
    positions = [each.position for each in found if isinstance(each, Observation)]
    return len(positions) == len(found) and all(
        each.grid.height > 1 and each.grid.width > 1 and each.started and CLOSED in each.symbols and counts_fit(each)
        for each in positions
    )


def in_folder(folder: str, output: str | None, on_ready: Callable[[], None]) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each file that is written from now on, once it is complete.

    `output` is the file that the answers are drawn to, which is never one of them.
    """
    if not os.path.isdir(folder):
        raise InputError("--watch takes a folder, and this is none")
    stamps, rest = _stamps(folder), FOLDER_SECONDS
    changed_at: dict[str, float] = {}
    answered: dict[str, int] = {}  # Windows may change a file's time again, once its writer has closed it
    on_ready()
    while True:
        time.sleep(rest)
        now, last_stamps, stamps = time.monotonic(), stamps, _stamps(folder)
        changed_at |= {path: now for path, stamp in stamps.items() if stamp != last_stamps.get(path)}
        rest = _rest(now, FOLDER_SECONDS)
        for path, when in list(changed_at.items()):
            if now - when < PICTURE_SECONDS:
                continue
            data = _content(path, output)
            if now - when >= _seconds_to_wait(data):
                del changed_at[path]
                if data and answered.get(path) != hash(data):
                    answered[path] = hash(data)
                    yield path, data


def _stamps(folder: str) -> dict[str, tuple[int, int]]:
    """Return when each file was last written, and its size. A change of its owner or its mode changes neither."""
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        raise InputError("the folder has gone or cannot be read, so watching ends") from None
    stamps = {}
    for name in names:
        if not name.startswith(".") and not name.endswith(UNFINISHED_SUFFIXES):
            with suppress(OSError):  # it has just gone, or is a broken link
                status = os.stat(path := os.path.join(folder, name))
                stamps[path] = status.st_mtime_ns, status.st_size
    return stamps


def _content(path: str, output: str | None) -> bytes:
    """Return a file's bytes. Return none if it is gone or is sapper's own output, which includes what it prints."""
    is_output = output is not None and Path(path).resolve() == Path(output).resolve()
    if is_output or not os.path.isfile(path) or files.is_stream(path):
        return b""
    with suppress(InputError):  # on Windows its writer may still hold it
        return Input(path).content()
    return b""


def _seconds_to_wait(data: bytes) -> float:
    if data and not formats.is_picture(data):
        return TEXT_SECONDS
    return PICTURE_SECONDS if data and not is_damaged(data) else DAMAGED_SECONDS
