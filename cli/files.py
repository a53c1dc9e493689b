"""Writing files that the user named. A file is replaced whole, or not at all."""

from __future__ import annotations

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from sapper.engine.errors import InputError


def check_writable(path: str | Path) -> None:
    """Refuse a name that `replace` cannot use, before work is spent on what would go there."""
    if path == "":
        raise InputError("expected the name of a file to write, but it is empty")
    if path == "-":
        raise InputError("'-' is not a file to write: give a name, or ./- if that is meant")
    if os.path.isdir(path) or not os.path.basename(path):
        raise InputError(f"{path}: this is a folder, not a file")
    try:
        with suppress(FileNotFoundError, NotADirectoryError):
            os.stat(path)
    except OSError as error:
        if not is_stream(path):  # the name is too long, say, or has a character that Windows forbids
            raise _failure(path, error) from None
    if os.path.exists(path) and not os.access(path, os.W_OK) and not _own_stream(path):
        raise InputError(f"{path}: the file is read-only")
    if is_stream(path):
        return
    folder = os.path.dirname(os.path.realpath(path))
    if not os.path.isdir(folder):
        raise InputError(f"{path}: there is no such folder")
    if not os.access(folder, os.W_OK):
        raise InputError(f"{path}: its folder is read-only")


def check_not_input(path: str | Path, source: str) -> None:
    """Refuse to write over the file that is being read, under any name. `-` is whatever is on standard input."""
    try:
        read = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
        is_input = os.path.isfile(path) and os.path.samestat(os.stat(path), read)
    except (OSError, ValueError):  # the input is no file: it may be a link or an ID
        return
    if is_input:
        raise InputError(f"{path}: this file is the input, so it is not replaced. Give another name")


def replace(path: str | Path, content: str | bytes) -> None:
    """Make this the file's content; text is written as UTF-8. A failure is an InputError that names the file.

    A link is followed and stays a link. A device or a pipe has no content to protect, and is simply written to.
    """
    check_writable(path)
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    if stream := _own_stream(path):
        stream.flush()
        stream.buffer.write(data)
        stream.flush()
        return
    try:
        if is_stream(path):
            Path(path).write_bytes(data)
        else:
            _swap_in(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise _failure(path, error) from None


def _failure(path: str | Path, error: OSError) -> InputError:
    return InputError(f"{path}: {(error.strerror or 'cannot be written').lower()}")


def is_stream(path: str | Path) -> bool:
    """Return whether the path is a device, a pipe or sapper's own output, where writes add up and replace nothing."""
    return (os.path.exists(path) and not os.path.isfile(path)) or _own_stream(path) is not None


def _swap_in(target: Path, data: bytes) -> None:
    """Write a draft beside the target, then rename it: within one folder, that is a single step."""
    draft = target.with_name(f".sapper-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            _copy_permissions(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(old: Path, new: Path) -> None:
    try:
        status = old.stat()
    except FileNotFoundError:
        return
    if sys.platform != "win32":
        with suppress(OSError):  # only root may give a file away
            os.chown(new, status.st_uid, status.st_gid)
    with suppress(OSError):  # some file systems have no modes
        shutil.copymode(old, new)


def _own_stream(path: str | Path) -> TextIO | None:
    """Return standard output or error, if the path leads there. Replacing that file would lose what else is printed."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            named, opened = os.stat(path), os.fstat(stream.fileno())
            if named.st_ino and os.path.samestat(named, opened):  # Windows numbers all devices and pipes 0
                return stream
    return None
