"""Game IDs of Simon Tatham's Mines: `WxH:X,Y,m` and a bitmap in hex, masked against spoilers."""

from __future__ import annotations

import hashlib
import re

from sapper.engine.errors import InputError
from sapper.engine.formats.source import Line
from sapper.engine.grid import Grid
from sapper.engine.layout import Layout

_ID = r"(?:^|[#\s<(\"'])([0-9]{1,12})x([0-9]{1,12})[a-z0-9]{0,20}([:#])(?=[0-9a-z])([0-9a-z,]+)"
_DESCRIPTION = r"(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu]?)([0-9a-f]+)"


def _find(text: str) -> re.Match[str] | None:
    return re.search(_ID, text.lower().replace("%3a", ":").replace("%2c", ",").replace("%23", "#"))


def looks_like(text: str) -> bool:
    return bool(_find(text))


def from_save_file(lines: list[Line]) -> list[Line]:
    """Return a save file's game ID as one line. Return any other lines as they are."""
    if not lines or not lines[0].text.startswith("SAVEFILE"):
        return lines
    fields = {line.text.split(":")[0].strip(): Line(line.number, line.text.split(":")[-1]) for line in lines}
    if "PARAMS" not in fields or "DESC" not in fields:
        raise InputError("this save file has no PARAMS and DESC lines")
    return [Line(fields["DESC"].number, f"{fields['PARAMS'].text}:{fields['DESC'].text}")]


def read(text: str) -> Layout:
    found = _find(text)
    if not found:
        raise InputError("expected a game ID such as 4x3:3,0,ma84")
    if found[3] == "#" or found[4].startswith("r"):
        raise InputError("this holds only a seed, not the mines: copy the game ID after the first click")
    grid = Grid(int(found[1]), int(found[2]))
    match = re.fullmatch(_DESCRIPTION, found[4].rstrip(","))
    if not match or len(match[4]) != -(-grid.size // 4):
        raise InputError(f"a game ID for {grid} ends in {-(-grid.size // 4)} hex digits: is it whole?")
    x, y, masked, digits = match.groups()
    if x and not grid.holds(int(x), int(y)):
        raise InputError(f"the first click, {x},{y}, is outside the {grid} board")
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if masked == "m":
        data = _mask_front(_mask_back(data, grid.size))
    bits = f"{int.from_bytes(data, 'big'):0{8 * len(data)}b}"
    mines = frozenset(cell for cell in range(grid.size) if bits[cell] == "1")
    return Layout(grid, mines, grid.at(int(x), int(y)) if x else None)


def write(layout: Layout) -> str:
    grid = layout.grid
    length = -(-grid.size // 8)
    bits = "".join(layout.rows).translate(str.maketrans("*.", "10")).ljust(8 * length, "0")
    data = _mask_back(_mask_front(int(bits, 2).to_bytes(length, "big")), grid.size)
    first = "" if layout.first is None else "{},{},".format(*grid.xy(layout.first))
    return f"{grid}:{first}m{data.hex()[: -(-grid.size // 4)]}"


def _mask_front(data: bytes) -> bytes:
    half = len(data) // 2
    return _masked(data[:half], data[half:]) + data[half:]


def _mask_back(data: bytes, cells: int) -> bytes:
    half = len(data) // 2
    back = _masked(data[half:], data[:half])
    return data[:half] + back[:-1] + bytes([back[-1] & 0xFF << -cells % 8])  # the padding stays clear


def _masked(target: bytes, seed: bytes) -> bytes:
    blocks = (hashlib.sha1(seed + str(count).encode()).digest() for count in range(len(target) // 20 + 1))
    return bytes(a ^ b for a, b in zip(target, b"".join(blocks)))
