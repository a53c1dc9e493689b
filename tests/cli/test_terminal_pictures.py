"""Pictures in the terminal, which is played by a pty that never answers."""

import base64
import io
import os
import re
import select
import struct
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from sapper.cli import pictures

import painter
from conftest import SAPPER

fcntl, pty, termios = (pytest.importorskip(name, reason="Windows has no pty") for name in ("fcntl", "pty", "termios"))

KEYS = "é typed ahead\n".encode()
WINDOW = (40, 100, 900, 600)
"""Rows, columns, and then the width and the height in pixels."""


def printed(size=WINDOW, **variables):
    """Check a screenshot. Nothing may be asked of the terminal, and keys that were typed ahead must still wait."""
    Path("shot.png").write_bytes(painter.saved(painter.window(["01??????", "02F?????", "01??????"], 1)))
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", *size))
    os.write(ours, KEYS)
    unset = (*pictures.MULTIPLEXERS, "TERM_PROGRAM", "LINES", "COLUMNS")
    variables = {name: value for name, value in os.environ.items() if name not in unset} | variables
    output = b""
    with subprocess.Popen([*SAPPER, "check", "shot.png"], stdin=theirs, stdout=theirs, env=variables) as process:
        os.set_blocking(ours, False)
        while True:
            has_ended = process.poll() is not None
            try:
                output += os.read(ours, 1 << 16)
            except BlockingIOError:
                if has_ended:
                    break
                select.select([ours], [], [], 0.05)
    os.set_blocking(theirs, False)
    assert (process.returncode, os.read(theirs, 100)) == (0, KEYS)
    os.close(ours)
    os.close(theirs)
    assert not re.search(rb"\x1b\[[0-9;>?]*[cnt]|a=q", output)
    return output.decode()


@pytest.mark.parametrize(
    ("size", "variables"),
    [
        (WINDOW, {"TERM": "xterm-256color"}),
        (WINDOW, {"TERM": "xterm-256color", "TERM_PROGRAM": "Apple_Terminal"}),
        (WINDOW, {"TERM": "alacritty", "TERM_PROGRAM": "WezTerm"}),
        (WINDOW, {"TERM": "xterm-kitty", "TMUX": "a socket"}),
        ((40, 100, 0, 0), {"TERM": "xterm-256color", "TERM_PROGRAM": "iTerm.app"}),
        ((0, 0, 0, 0), {"TERM": "xterm-kitty"}),
    ],
)
def test_a_terminal_that_may_not_show_pictures_gets_the_line_about_the_flag(size, variables):
    output = printed(size, **variables)
    assert "--picture" in output
    assert not re.search(r"\x1b[^[]|(\r\n *){3}", output)


def from_kitty(output):
    chunks = re.findall(r"\x1b_G(?:a=T,f=100,)?q=2,m=(.);(.{1,4096}?)\x1b\\", output)
    assert [more for more, _ in chunks] == ["1"] * (len(chunks) - 1) + ["0"]
    return Image.open(io.BytesIO(base64.b64decode("".join(data for _, data in chunks))))


def from_sixel(output):
    width, height, data = re.search(r'\x1bP0;1q"1;1;(\d+);(\d+)(.*)\x1b\\', output).groups()
    picture, palette = Image.new("RGB", (int(width), int(height))), {}
    for number, *shares in re.findall(r"#(\d+);2;(\d+);(\d+);(\d+)", data):
        palette[number] = tuple(int(share) * 255 // 100 for share in shares)
    for band, passes in enumerate(re.sub(r"!(\d+)(.)", lambda run: run[2] * int(run[1]), data).split("-")):
        for number, columns in re.findall(r"#(\d+)([?-~]+)\$", passes):
            for column in re.finditer("[^?]", columns):
                for row in range(6):
                    if ord(column[0]) - ord("?") >> row & 1:
                        picture.putpixel((column.start(), 6 * band + row), palette[number])
    return picture


def test_both_protocols_give_the_same_picture_and_it_fits_the_window():
    kitty, foot = printed(TERM="xterm-kitty"), printed(TERM="foot")
    assert "--picture" not in kitty + foot
    one, other = from_kitty(kitty), from_sixel(foot)
    assert one.size == other.size
    assert (one.width <= 900, 300 < one.height <= 400) == (True, True)
    assert max(ImageStat.Stat(ImageChops.difference(one, other)).mean) < 3


def test_a_very_wide_terminal_gets_its_picture():
    assert from_kitty(printed((200, 600, 4800, 3200), TERM="xterm-kitty")).width >= 600
