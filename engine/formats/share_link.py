"""JSMinesweeper's `?analysis=...` links: a position as runs of equal cells, in base 62."""

from __future__ import annotations

import re
from itertools import groupby
from string import ascii_letters, digits

from sapper.engine.errors import InputError
from sapper.engine.grid import Grid
from sapper.engine.position import Position

_BASE62 = ascii_letters + digits
# Each kind of cell owns a slice of the alphabet, and writes the length of a run in that slice.
_SLICES = dict(
    zip(
        "012345678IHFO",
        [
            "abcdefghij",
            "klmnopq",
            "rstuv",
            "wxyzA",
            "BCDE",
            "FGH",
            "IJK",
            "L",
            "M",
            "NOPQ",
            "RSTUVWXYZ0",
            "12345678",
            "9",
        ],
    )
)
_KIND = {digit: kind for kind, own in _SLICES.items() for digit in own}
_CODE = re.compile(r"(?:^|[?&])analysis=([a-zA-Z0-9]*)")


def looks_like(text: str) -> bool:
    return bool(_CODE.search(text))


def read(text: str) -> Position:
    match = _CODE.search(text)
    if not match or len(match[1]) < 9:
        raise InputError("expected analysis= and then a position's code: is the link whole?")
    code = match[1]
    grid = Grid(_number(code[:2], _BASE62), _number(code[2:4], _BASE62))
    kinds: list[str] = []
    for kind, run in groupby(code[8:], _KIND.__getitem__):
        written = "".join(run)
        length = len(written) if len(_SLICES[kind]) == 1 else _number(written[:20], _SLICES[kind])
        kinds += kind * min(length, grid.size + 1 - len(kinds))
    if len(kinds) != grid.size:
        raise InputError(f"the link's cells do not fill its {grid} board exactly: is the link whole?")
    # The numbers are stored without the mines at F (flagged) and I (not flagged).
    symbols = [
        str(int(kind) + sum(kinds[near] in "FI" for near in around)) if kind.isdigit() else "F" if kind in "FO" else "?"
        for kind, around in zip(kinds, grid.neighbours)
    ]
    if any(len(symbol) > 1 or symbol == "9" for symbol in symbols):
        raise InputError("the link has a number above 8")
    return Position(grid.rows("".join(symbols)), _number(code[4:8], _BASE62))


def _number(written: str, alphabet: str) -> int:
    value = 0
    for digit in written:
        value = value * len(alphabet) + alphabet.index(digit)
    return value
