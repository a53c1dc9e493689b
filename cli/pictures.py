"""Putting the picture of an answer in a file, or in the terminal.

The terminal is never asked what it can show. Its reply would come among the user's keys, and perhaps only after sapper
has ended. So a picture goes only to a terminal that is known by its name, in codes that get no reply.
"""

from __future__ import annotations

import base64
import os
import re
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from sapper.cli import terminal
from sapper.cli.views.scene import Scene
from sapper.engine.formats.observation import Screenshot

if TYPE_CHECKING:
    from PIL.Image import Image

MULTIPLEXERS = ("TMUX", "STY", "ZELLIJ")
"""With one of these variables set, the terminal's name may have been handed down to a program that drops pictures."""
KITTY_CHUNK = 4096


def save(scene: Scene, screenshot: Screenshot | None, path: str) -> None:
    from sapper.cli import files

    if path.lower().endswith(".svg"):
        from sapper.cli.views import svg

        files.replace(path, svg.picture(scene))
    else:
        from sapper.cli.views import png

        files.replace(path, png.encoded(png.picture(scene, screenshot)))
    terminal.note(f"Wrote {path}.")


def can_show() -> bool:
    return terminal.in_colour() and _encoder() is not None and min(_room()) > 0


def show(scene: Scene, screenshot: Screenshot) -> None:
    """Show the marked board in the terminal, with the key to its marks."""
    from sapper.cli.views import png

    if encoder := _encoder():
        picture = png.picture(scene.saying(), screenshot)
        picture.thumbnail(_room())
        terminal.show("".join(encoder(picture)))


def _encoder() -> Callable[[Image], Iterator[str]] | None:
    name, program = os.environ.get("TERM", ""), os.environ.get("TERM_PROGRAM")
    if any(variable in os.environ for variable in MULTIPLEXERS):
        return None
    if name in ("xterm-kitty", "xterm-ghostty"):
        return _kitty
    is_named_by_program = program in ("iTerm.app", "WezTerm") and name in ("xterm-256color", "wezterm")
    return _sixel if name in ("foot", "foot-extra") or is_named_by_program else None


def _room() -> tuple[int, int]:
    """Return the pixels that a picture may take. There are none in a terminal without pixels, such as an editor's."""
    if sys.platform != "win32":
        with suppress(OSError):
            import fcntl
            import termios

            _, _, width, height = struct.unpack("4H", fcntl.ioctl(sys.stdout, termios.TIOCGWINSZ, bytes(8)))
            return width, height * 2 // 3
    return 0, 0


def _kitty(picture: Image) -> Iterator[str]:
    """Send a PNG by kitty's graphics protocol. `q=2` forbids any reply, and `m=1` says that more follows."""
    from sapper.cli.views import png

    data = base64.b64encode(png.encoded(picture)).decode()
    for start in range(0, len(data), KITTY_CHUNK):
        end = start + KITTY_CHUNK
        yield f"\x1b_G{'' if start else 'a=T,f=100,'}q=2,m={int(end < len(data))};{data[start:end]}\x1b\\"


def _sixel(picture: Image) -> Iterator[str]:
    """Send a palette, and then bands of six rows, one colour at a time. A character holds one column of a band."""
    import numpy as np

    picture = picture.quantize()
    pixels = np.asarray(picture)
    yield f'\x1bP0;1q"1;1;{picture.width};{picture.height}'
    for colour, (red, green, blue) in enumerate(np.reshape(picture.getpalette() or [], (-1, 3)).tolist()):
        yield f"#{colour};2;{red * 100 // 255};{green * 100 // 255};{blue * 100 // 255}"
    for top in range(0, picture.height, 6):
        band = pixels[top : top + 6]
        for colour in np.unique(band):
            columns = (np.packbits(band == colour, axis=0, bitorder="little") + ord("?")).tobytes().decode()
            yield f"#{colour}" + re.sub(r"(.)\1{3,}", lambda run: f"!{len(run[0])}{run[1]}", columns) + "$"
        yield "-" if top + 6 < picture.height else "\x1b\\"
