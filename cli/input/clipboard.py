"""Reading the clipboard, as the bytes that a file with the same content would have."""

from __future__ import annotations

import base64
import io
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from sapper.engine.errors import InputError
from sapper.engine.limits import MAX_FILE_BYTES

SECONDS_TO_ANSWER = 10
"""The program that owns the clipboard hands its content over, and it may have hung."""
SECONDS_TO_REFUSE = 1
"""`wl-paste --watch` ends at once on a desktop where it cannot work."""
NEEDS_A_PROGRAM = "reading it needs xclip, or wl-clipboard on Wayland: install one"
NEEDS_WL_PASTE = "reading it on Wayland needs wl-clipboard: install that"

_XCLIP = ("xclip", "-selection", "clipboard", "-o", "-t")
_FINDER_FILE = "if (clipboard info for «class furl») is not {} then POSIX path of (the clipboard as «class furl»)"
_TEXT_KINDS = ("UTF8_STRING", "text/plain", "STRING")
_WINDOWS_TEXT = "[Convert]::ToBase64String([Text.Encoding]::UTF8.GetBytes([Windows.Forms.Clipboard]::GetText()))"
_WINDOWS_FILE_OR_PICTURE = (
    "$files = [Windows.Forms.Clipboard]::GetFileDropList(); $picture = [Windows.Forms.Clipboard]::GetImage();"
    "if ($files.Count) { $file = New-Object IO.BinaryReader([IO.File]::OpenRead($files[0]));"
    f"[Convert]::ToBase64String($file.ReadBytes({MAX_FILE_BYTES + 1})) }} elseif ($picture) {{"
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


def check_watchable() -> None:
    """Refuse a desktop without the data-control protocol, such as GNOME. There, each `wl-paste` takes the focus."""
    check_reachable()
    if _uses_wl_paste():
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(["wl-paste", "--watch", "true"], capture_output=True, timeout=SECONDS_TO_REFUSE)
            raise InputError(
                "on this desktop, watching it would take the keyboard from your game. "
                "Watch the folder that your screenshots go to, as in --watch ~/Pictures/Screenshots"
            )


def peek() -> bytes:
    """Return what is on the clipboard, which may be nothing.

    A spreadsheet offers its cells as a picture too, and a browser offers a picture's address as text. So text of
    several lines goes before a picture, and a picture goes before one line of text. A file manager offers a file's
    path as text, and its address as a list of URIs.
    """
    kinds = _kinds()
    if file := _file_at(_offered(kinds, "text/uri-list")):
        return file
    text = _text(kinds)
    return text if b"\n" in text.strip() else _file_at(text) or _file_or_picture(kinds) or text


def version() -> bytes | None:
    """Return a value that changes with the clipboard and is quick to get, or None if this system has none."""
    if sys.platform == "win32":
        import ctypes

        return b"%d" % ctypes.windll.user32.GetClipboardSequenceNumber()
    if sys.platform == "darwin" or _is_wsl() or _is_wayland():
        return None
    with suppress(InputError):
        return _output(*_XCLIP, "TIMESTAMP").lstrip(b"0\0\n") or None  # some programs always say 0
    return None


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
    except OSError:
        return b""
    except subprocess.TimeoutExpired:
        raise InputError("the program that you copied from does not answer: copy it again") from None
    return b"" if done.returncode else done.stdout


def _powershell(script: str) -> bytes:
    """Return the bytes that a script prints as Base64, which no code page can spoil."""
    script = f"Add-Type -AssemblyName System.Windows.Forms; {script}"
    return base64.b64decode(_output("powershell.exe", "-NoProfile", "-STA", "-Command", script))


def _kinds() -> list[str]:
    """List the forms in which X11 or Wayland offers the content. Other systems give no list."""
    if sys.platform in ("win32", "darwin") or _is_wsl():
        return []
    listed = _output("wl-paste", "--list-types") if _uses_wl_paste() else _output(*_XCLIP, "TARGETS")
    return listed.decode(errors="replace").split()


def _offered(kinds: list[str], *wanted: str) -> bytes:
    """Return the content in the first of the wanted forms that is offered. The start of a form's name is enough."""
    command = ("wl-paste", "--no-newline", "--type") if _uses_wl_paste() else _XCLIP
    return next((_output(*command, kind) for start in wanted for kind in kinds if kind.startswith(start)), b"")


def _text(kinds: list[str]) -> bytes:
    if sys.platform == "win32":
        import pyperclip

        with suppress(pyperclip.PyperclipException, UnicodeError):
            return str(pyperclip.paste()).encode()
    if sys.platform == "darwin":
        return _output("pbpaste")
    return _powershell(_WINDOWS_TEXT) if _is_wsl() else _offered(kinds, *_TEXT_KINDS)


def _file_at(addresses: bytes) -> bytes:
    """Return the content of the first file in a list of addresses, if it starts with one."""
    if not addresses.startswith(b"file:///"):
        return b""
    return _bytes_of(Path(url2pathname(urlparse(addresses.splitlines()[0].decode(errors="replace").strip()).path)))


def _file_or_picture(kinds: list[str]) -> bytes:
    """Return a picture as its program offers it, so that it is opened just as a file is.

    A copied file goes first, since Finder offers its icon as a picture too.
    """
    if sys.platform == "darwin" and (path := _output("osascript", "-e", _FINDER_FILE).rstrip(b"\n")):
        return _bytes_of(Path(os.fsdecode(path)))
    if sys.platform in ("win32", "darwin"):
        return _picture_from_pillow()
    return _powershell(_WINDOWS_FILE_OR_PICTURE) if _is_wsl() else _offered(kinds, "image/png", "image/")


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
