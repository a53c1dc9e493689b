"""Boards in links and IDs: `b=...&m=...` layouts, JSMinesweeper's positions and puzz.link's puzzles."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from string import ascii_letters, digits

from sapper.engine.errors import InputError, attempt, quoted
from sapper.engine.formats import mbf, tatham
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.source import Line, Source, has_words
from sapper.engine.grid import Grid
from sapper.engine.layout import Layout
from sapper.engine.position import CLOSED, FLAG, NUMBERS, Position

# In `b=...&m=...`, b is the size, and m has the mines as base-32 digits of five cells each.

_BASE32 = "0123456789abcdefghijklmnopqrstuv"
_SIZES = {"1": Grid(9, 9), "2": Grid(16, 16), "3": Grid(30, 16)}
# The query may come after a #, where a URL parser would not look.
_SIZE = r"""(?i)(?<![^?&#;\s<("'])b=([0-9]{1,6})(?![0-9])"""
_MINES = r"(?i)(?<![^?&#;])m=(\w*)"


def is_layout_link(text: str) -> bool:
    return "=" in text and bool(re.search(_SIZE, text))


def read_layout_link(text: str) -> Layout:
    size, mines = re.search(_SIZE, text), re.search(_MINES, text)
    if not size or not mines:
        raise InputError("expected b=SIZE&m=MINES; in a shell, put quotes around a link, for the sake of its &")
    b, m = size[1], mines[1].lower()
    if len(b) == 1 and b not in _SIZES:
        raise InputError(f"b={b} is no size: expected 1, 2, 3, or the width and then the height")
    grid = _SIZES.get(b) or Grid(int(b[: len(b) // 2]), int(b[len(b) // 2 :]))
    if strange := set(m) - set(_BASE32):
        raise InputError(f"{quoted(min(strange))} in m= is not a base-32 digit")
    if len(m) != (expected := -(-grid.size // 5)):
        raise InputError(f"a board of {grid} has {expected} characters after m=, not {len(m)}: is the link whole?")
    bits = "".join(f"{_BASE32.index(digit):05b}" for digit in m)
    if "1" in bits[grid.size :]:
        raise InputError(f"the link has a mine past the end of its {grid} board")
    return Layout(grid, frozenset(cell for cell, bit in enumerate(bits) if bit == "1"))


def write_layout_link(layout: Layout) -> str:
    grid = layout.grid
    places = len(str(max(grid.width, grid.height, 10)))
    b = next((b for b, size in _SIZES.items() if size == grid), f"{grid.width:0{places}}{grid.height:0{places}}")
    bits = "".join(layout.rows).translate(str.maketrans("*.", "10")) + "0000"
    return f"b={b}&m=" + "".join(_BASE32[int(bits[start : start + 5], 2)] for start in range(0, grid.size, 5))


# JSMinesweeper's `?analysis=...` has a position as runs of equal cells, in base 62.

_BASE62 = ascii_letters + digits
# Each kind of cell owns a slice of the alphabet, and writes the length of a run in that slice.
_ALPHABET = "abcdefghij klmnopq rstuv wxyzA BCDE FGH IJK L M NOPQ RSTUVWXYZ0 12345678 9"
_SLICES = dict(zip("012345678IHFO", _ALPHABET.split()))
_KIND = {digit: kind for kind, own in _SLICES.items() for digit in own}
_CODE = r"(?<![^?&\s])analysis=([a-zA-Z0-9]*)"


def is_share_link(text: str) -> bool:
    return "analysis=" in text and bool(re.search(_CODE, text))


def read_share_link(text: str) -> Position:
    match = re.search(_CODE, text)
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


# In puzz.link's `?mines/WIDTH/HEIGHT/CELLS`, a digit is a clue, and g to z are 1 to 20 closed cells.

_PUZZLE = r"""\?mines(?:_edit|_play)?/(?:[a-z:]+/)*([0-9]{1,9})/([0-9]{1,9})/([^\s/)>"']*)"""


def is_puzzle_link(text: str) -> bool:
    return "?mines" in text and bool(re.search(_PUZZLE, text))


def read_puzzle_link(text: str) -> Position:
    # A `.` is a clue whose number is hidden. Sapper has no such symbol, so it takes the cell as closed.
    match = re.search(_PUZZLE, text)
    if not match:
        raise InputError("expected a link such as https://puzz.link/p?mines/4/3/g100g200g100")
    grid = Grid(int(match[1]), int(match[2]))
    symbols = ""
    for code in match[3].replace(".", "g"):
        if code not in NUMBERS and not "g" <= code <= "z":
            raise InputError(f"{quoted(code)} in the link is no number from 0 to 8, and sapper takes no other clue")
        symbols += code if code in NUMBERS else CLOSED * (ord(code) - ord("f"))
    if match[3].endswith(".") and len(symbols) == grid.size + 1:  # this stop ends a sentence
        symbols = symbols[:-1]
    if len(symbols) != grid.size:
        raise InputError(f"the link's cells do not fill its {grid} board exactly: is the link whole?")
    return Position(grid.rows(symbols))


_PUZZLE_CELLS = {".": CLOSED, "-": CLOSED} | {number: number for number in NUMBERS}


def _is_puzzle_file(source: Source) -> bool:
    return "pzprv3" in source.text[:15]


def _read_puzzle_file(text: str) -> Position:
    """Read puzz.link's file: the kind, the height, the width, the clues, and the player's marks, with `#` a mine."""
    words = text.replace("/", " ").split()
    if words[1:2] != ["mines"] or not re.fullmatch("[0-9]{1,9} [0-9]{1,9}", " ".join(words[2:4])):
        raise InputError("expected a pzprv3 file of Minesweeper, whose first lines are pzprv3, mines and the two sides")
    grid = Grid(int(words[3]), int(words[2]))
    clues, marks = words[4 : 4 + grid.size], words[4 + grid.size :] + ["."] * grid.size
    if len(clues) < grid.size or not _PUZZLE_CELLS.keys() >= set(clues):
        raise InputError(f"expected the {grid.size} cells of a {grid} puzzle in this pzprv3 file, each . or 0 to 8")
    symbols = (FLAG if (clue, mark) == (".", "#") else _PUZZLE_CELLS[clue] for clue, mark in zip(clues, marks))
    return Position(grid.rows("".join(symbols)))


# A file may list several links and IDs, of any kinds.

LineReader = Callable[[str], Position | Layout]
_READERS: dict[str, tuple[Callable[[str], bool], LineReader]] = {
    "share-link": (is_share_link, read_share_link),
    "puzz-link": (is_puzzle_link, read_puzzle_link),
    "link": (is_layout_link, read_layout_link),
    "tatham": (tatham.looks_like, tatham.read),
    "mbf-hex": (mbf.is_hex, mbf.read_hex),
}


def reader_of(text: str) -> LineReader | None:
    """Return the reader of a link or an ID, or None if the text is neither."""
    return next((reader for is_such, reader in _READERS.values() if is_such(text)), None)


def recognises(source: Source) -> bool:
    return _is_puzzle_file(source) or bool(_links_in(source, None))


def read(source: Source, options: Options) -> Iterator[Reading | InputError]:
    if options.format == "pzprv3" or (options.format is None and _is_puzzle_file(source)):
        yield Reading.of(_read_puzzle_file(source.text))
        return
    for line, reader in _links_in(source, _READERS[options.format][1] if options.format else None):
        found = attempt(reader, line.text, place=f"line {line.number}")
        yield found if isinstance(found, InputError) else Reading.of(found)


def _links_in(source: Source, named: LineReader | None) -> list[tuple[Line, LineReader]]:
    """Return each link and ID with its reader. If a grid is there too they only say where it came from: return none."""
    lines = [Line(line.number, line.text.strip()) for line in tatham.from_save_file(source.lines)]
    found = []
    for line in mbf.unwrapped_hex(lines):
        reader = reader_of(line.text)
        if reader or (line.text and not has_words(line.text)):
            if not (chosen := named or reader):
                return []
            found.append((line, chosen))
    return found
