"""puzz.link's paper puzzles, `?mines/WIDTH/HEIGHT/CELLS`: a digit is a clue, and g to z are 1 to 20 closed cells."""

from __future__ import annotations

import re

from sapper.engine.errors import InputError, quoted
from sapper.engine.grid import Grid
from sapper.engine.position import CLOSED, NUMBERS, Position

_LINK = r"\?mines(?:_edit|_play)?/(?:[a-z:]+/)*([0-9]{1,9})/([0-9]{1,9})/([^\s/)>\"']*)"


def looks_like(text: str) -> bool:
    return "?mines" in text and bool(re.search(_LINK, text))


def read(text: str) -> Position:
    match = re.search(_LINK, text)
    if not match:
        raise InputError("expected a link such as https://puzz.link/p?mines/4/3/g100g200g100")
    grid = Grid(int(match[1]), int(match[2]))
    symbols = ""
    for code in match[3]:
        if code not in NUMBERS and not "g" <= code <= "z":
            raise InputError(f"{quoted(code)} in the link is no number from 0 to 8, and sapper takes no other clue")
        symbols += code if code in NUMBERS else CLOSED * (ord(code) - ord("f"))
    if len(symbols) != grid.size:
        raise InputError(f"the link's cells do not fill its {grid} board exactly: is the link whole?")
    return Position(grid.rows(symbols))
