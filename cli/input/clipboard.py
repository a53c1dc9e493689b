"""This module reads the clipboard, and gives the bytes that a file with the same content would have."""

from __future__ import annotations

import io
import os
import shutil
import sys
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pyperclip

from sapper.engine.errors import InputError
from sapper.engine.limits import MAX_FILE_BYTES


def content() -> bytes:
    """Return the text or the picture on the clipboard.

    A spreadsheet offers its cells as a picture too, and a browser offers a picture's address as text. So text of
    several lines goes before a picture, and a picture goes before one line of text.
    """
    _check_reachable()
    text = _text()
    data = text.encode() if "\n" in text.strip() else _picture() or _copied_file(text) or text.encode()
    if not data.strip():
        raise InputError("it holds no picture and no text")
    return data


def _check_reachable() -> None:
    if sys.platform in ("win32", "darwin") or shutil.which("clip.exe"):  # the last is Linux under Windows
        return
    if not os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        raise InputError("there is none without a desktop: run sapper with no file, and paste the board")
    if not shutil.which("xclip") and not shutil.which("wl-paste"):
        raise InputError("reading it needs xclip, or wl-clipboard on Wayland: install one")


def _text() -> str:
    try:
        return str(pyperclip.paste())
    except (pyperclip.PyperclipException, UnicodeDecodeError):  # some programs answer with a picture's bytes
        return ""


def _picture() -> bytes | None:
    from PIL import Image, ImageGrab

    try:
        found = ImageGrab.grabclipboard()
    except Image.DecompressionBombError:
        raise InputError("the picture is too large") from None
    except (OSError, NotImplementedError):
        return None
    if not isinstance(found, Image.Image):
        return _bytes_of(Path(found[0])) if found else None  # Windows lists the files that were copied
    data = io.BytesIO()
    found.convert("RGB").save(data, "PNG", compress_level=1)
    return data.getvalue()


def _copied_file(text: str) -> bytes | None:
    """Return the content of a copied file, whose address a file manager puts on the clipboard."""
    return _bytes_of(Path(url2pathname(urlparse(text.strip()).path))) if text.startswith("file:///") else None


def _bytes_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
