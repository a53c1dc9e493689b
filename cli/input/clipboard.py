"""Reading the clipboard, as the bytes that a file with the same content would have."""

from __future__ import annotations

import base64
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pyperclip

from sapper.engine.errors import InputError
from sapper.engine.limits import MAX_FILE_BYTES

SECONDS_TO_ANSWER = 10
"""The program that owns the clipboard hands its content over, and it may have hung."""
NEEDS_A_PROGRAM = "reading it needs xclip, or wl-clipboard on Wayland: install one"
NEEDS_WL_PASTE = "reading it on Wayland needs wl-clipboard: install that"

_XCLIP = ("xclip", "-selection", "clipboard", "-o", "-t")
_FINDER_FILE = "if (clipboard info for «class furl») is not {} then POSIX path of (the clipboard as «class furl»)"
_WINDOWS_PICTURE = (
    "Add-Type -AssemblyName System.Windows.Forms; $picture = [Windows.Forms.Clipboard]::GetImage(); if ($picture) {"
    "$png = New-Object IO.MemoryStream; $picture.Save($png, [Drawing.Imaging.ImageFormat]::Png);"
    "[Convert]::ToBase64String($png.ToArray()) }"
)


def content() -> bytes:
    """Return the text, the copied file or the picture on the clipboard, or raise InputError if there is none."""
    check_reachable()
    data = peek()
    if not data.strip():
        raise InputError(
            NEEDS_WL_PASTE if _is_wayland() and not _uses_wl_paste() else "it holds no picture and no text"
        )
    return data


def check_reachable() -> None:
    if sys.platform in ("win32", "darwin") or _is_wsl():
        return
    if not os.environ.get("DISPLAY") and not _is_wayland():
        raise InputError("there is none without a desktop: run sapper with no file, and paste the board")
    if not _uses_wl_paste() and not (os.environ.get("DISPLAY") and shutil.which("xclip")):
        raise InputError(NEEDS_WL_PASTE if _is_wayland() else NEEDS_A_PROGRAM)


def peek() -> bytes:
    """Return what is on the clipboard, which may be nothing.

    A spreadsheet offers its cells as a picture too, and a browser offers a picture's address as text. So text of
    several lines goes before a picture, and a picture goes before one line of text.
    """
    text = _text()
    return text.encode() if "\n" in text.strip() else _copied_file(text) or _picture() or text.encode()


def version() -> bytes | None:
    """Return a value that changes with the clipboard and is quick to get, or None if this system has none."""
    if sys.platform == "win32":
        import ctypes

        return b"%d" % ctypes.windll.user32.GetClipboardSequenceNumber()
    if sys.platform == "darwin" or _is_wsl() or _is_wayland():
        return None
    return _output(*_XCLIP, "TIMESTAMP").lstrip(b"0\0\n") or None  # some programs always say 0


def _is_wsl() -> bool:
    return sys.platform == "linux" and bool(shutil.which("powershell.exe"))


def _is_wayland() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY")) and not _is_wsl()


def _uses_wl_paste() -> bool:
    return _is_wayland() and bool(shutil.which("wl-paste"))


def _output(*command: str) -> bytes:
    """Return what a program prints, or nothing if it fails."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=SECONDS_TO_ANSWER)
    except (OSError, subprocess.TimeoutExpired):
        return b""
    return b"" if done.returncode else done.stdout


def _text() -> str:
    try:
        return str(pyperclip.paste())
    except Exception:  # each of pyperclip's ways fails in its own manner, and under WSL with a bare Exception
        return ""


def _copied_file(text: str) -> bytes:
    """Return the content of a file that was copied in a file manager. Finder offers its icon as a picture too."""
    if sys.platform == "darwin" and (path := _output("osascript", "-e", _FINDER_FILE).rstrip(b"\n")):
        return _bytes_of(Path(os.fsdecode(path)))
    return _bytes_of(Path(url2pathname(urlparse(text.strip()).path))) if text.startswith("file:///") else b""


def _picture() -> bytes:
    """Return the picture as its program offers it, so that it is opened just as a file is."""
    if sys.platform in ("win32", "darwin"):
        return _picture_from_pillow()
    if _is_wsl():
        return base64.b64decode(_output("powershell.exe", "-NoProfile", "-STA", "-Command", _WINDOWS_PICTURE))
    command: tuple[str, ...]
    if _uses_wl_paste():
        offered, command = _output("wl-paste", "--list-types"), ("wl-paste", "--no-newline", "--type")
    else:
        offered, command = _output(*_XCLIP, "TARGETS"), _XCLIP
    kinds = [kind for kind in offered.decode(errors="replace").split() if kind.startswith("image/")]
    return _output(*command, "image/png" if "image/png" in kinds else kinds[0]) if kinds else b""


def _picture_from_pillow() -> bytes:
    from PIL import Image, ImageGrab

    data = io.BytesIO()
    try:
        found = ImageGrab.grabclipboard()
        if isinstance(found, Image.Image):
            found.save(data, "PNG", exif=found.info.get("exif"), compress_level=1)
    except Image.DecompressionBombError:
        raise InputError("the picture is too large") from None
    except OSError:
        return b""
    return _bytes_of(Path(found[0])) if found and isinstance(found, list) else data.getvalue()  # Windows lists files


def _bytes_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
