"""`b=...&m=...` links: the size, then the mines as base-32 digits of five cells each."""

from __future__ import annotations

import re

from sapper.engine.errors import InputError, quoted
from sapper.engine.grid import Grid
from sapper.engine.layout import Layout

_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_SIZES = {"1": Grid(9, 9), "2": Grid(16, 16), "3": Grid(30, 16)}
# The query may come after a #, where a URL parser would not look.
_SIZE = re.compile(r"(?:^|[?&#;\s<(\"'])b=([0-9]{1,6})(?![0-9])", re.IGNORECASE)
_MINES = re.compile(r"(?:^|[?&#;])m=(\w*)", re.IGNORECASE)


def looks_like(text: str) -> bool:
    return bool(_SIZE.search(text))


def read(text: str) -> Layout:
    size, mines = _SIZE.search(text), _MINES.search(text)
    if not size or not mines:
        raise InputError("expected b=SIZE&m=MINES; in a shell, put quotes around a link, for the sake of its &")
    b, m = size[1], mines[1].lower()
    if len(b) == 1 and b not in _SIZES:
        raise InputError(f"b={b} is no size: expected 1, 2, 3, or the width and then the height")
    grid = _SIZES.get(b) or Grid(int(b[: len(b) // 2]), int(b[len(b) // 2 :]))
    if strange := set(m) - set(_DIGITS):
        raise InputError(f"{quoted(min(strange))} in m= is not a base-32 digit")
    if len(m) != (expected := -(-grid.size // 5)):
        raise InputError(f"a {grid} board has {expected} characters after m=, not {len(m)}: is the link whole?")
    bits = "".join(f"{_DIGITS.index(digit):05b}" for digit in m)
    if "1" in bits[grid.size :]:
        raise InputError(f"the link has a mine past the end of its {grid} board")
    return Layout(grid, frozenset(cell for cell, bit in enumerate(bits) if bit == "1"))


def write(layout: Layout) -> str:
    grid = layout.grid
    places = len(str(max(grid.width, grid.height, 10)))
    b = next((b for b, size in _SIZES.items() if size == grid), f"{grid.width:0{places}}{grid.height:0{places}}")
    bits = "".join(layout.rows).translate(str.maketrans("*.", "10")) + "0000"
    return f"b={b}&m=" + "".join(_DIGITS[int(bits[start : start + 5], 2)] for start in range(0, grid.size, 5))
