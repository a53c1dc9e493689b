"""Boards that sapper drew, pasted back with whatever was printed around them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from sapper.engine.errors import at_line
from sapper.engine.formats import grids
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.judge import counts_fit
from sapper.engine.formats.reading import Line, Options, Reading
from sapper.engine.grid import column_name
from sapper.engine.position import Position

# The glyphs of a drawing, beside the numbers 1 to 8. Two digits are a closed cell's odds.
BLANK_TEXT, CLOSED_TEXT, FLAG_TEXT, MINE_TEXT = ".", "#", "F", "*"
FORCED_SAFE_TEXT, FORCED_MINE_TEXT, WRONG_FLAG_TEXT, BEST_GUESS_TEXT, EXPLODED_TEXT = "o", "!", "X", "+", "@"
PLAYED_TEXT = ">"

_MEANINGS = {BLANK_TEXT: "0", FLAG_TEXT: "F", WRONG_FLAG_TEXT: "F", MINE_TEXT: "*"}
_MEANINGS |= {digit: digit for digit in "12345678"}
_MEANINGS |= dict.fromkeys([CLOSED_TEXT, FORCED_SAFE_TEXT, FORCED_MINE_TEXT, BEST_GUESS_TEXT, EXPLODED_TEXT], "?")
_MEANINGS |= {PLAYED_TEXT: "?"} | {f"{odds:02}": "?" for odds in range(1, 100)}
_HEADING = re.compile(r"\s*([0-9]{1,3})x([0-9]{1,3})(?:/([0-9]{1,12}))?(\s+\S.*)?\s*")
_OUR_WORDS = (
    r"^ cropped |  (?:seed |first |before move |mines left )"
    r"|  \S+ (?:safe|mine|wrong flag|best guess|blew up|known mine|is)\b"
)


def recognises(source: Source) -> bool:
    return bool(_drawings(source.lines))


def read(source: Source, options: Options) -> Iterable[Reading]:
    """A drawing that has lost its heading or its labels, or whose closed cells the user names, is a grid of text."""
    return (options.closed is None and _drawings(source.lines)) or grids.read(source, options)


def _drawings(lines: list[Line]) -> list[Reading]:
    """Every drawing in these lines; none if they hold something else."""
    lines = [line for line in lines if line.text.strip()]
    readings = []
    for index, line in enumerate(lines):
        if match := _HEADING.fullmatch(line.text[:300]):
            width, height = int(match[1]), int(match[2])
            start = index + (3 if width > 26 else 2)
            letters = lines[start - 1].text.split() if start <= len(lines) else []
            if 0 < width == len(letters) and letters == [column_name(x)[-1] for x in range(width)]:
                rows = _rows(lines[start : start + height], width)
                below = "".join(each.text for each in lines[start + height : start + height + 1])
                if len(rows) == height > 0 and _is_ours(rows, match, below):
                    readings.append(Reading(_position(rows, match)))
                elif readings:
                    raise at_line(line.number, f"the board under this heading is not {width}x{height}")
    return readings


def _is_ours(rows: list[list[str]], heading: re.Match[str], below: str) -> bool:
    """Other programs label their boards alike, but mean other things by `.`, `*` or `X`. A drawing with marks has
    sapper's own words by it, and one with none must be a position that can be."""
    if re.search(_OUR_WORDS, heading[4] or "") or re.match(r"\s*(?:Key: \S+ [a-z]|Impossible: )", below):
        return True
    is_unmarked = all(_MEANINGS[glyph] == glyph != "*" or glyph in "#." for row in rows for glyph in row)
    return not heading[4] and is_unmarked and counts_fit(_position(rows, heading))


def _rows(lines: list[Line], width: int) -> list[list[str]]:
    """The numbered rows of glyphs that these lines start with."""
    rows = []
    for number, line in enumerate(lines, 1):
        label, *cells = line.text.split()
        cells, rest = cells[:width], cells[width:]
        if (
            label != str(number)
            or rest not in ([], [label])
            or len(cells) < width
            or not _MEANINGS.keys() >= set(cells)
        ):
            break
        rows.append(cells)
    return rows


def _position(rows: list[list[str]], heading: re.Match[str]) -> Position:
    """The mines shown after a loss were closed when the move was made."""
    lost = any(EXPLODED_TEXT in row for row in rows)
    meanings = _MEANINGS | {MINE_TEXT: "?"} if lost else _MEANINGS
    cropped = re.match(r"\s+cropped ([a-z,]+)", heading[4] or "")
    total = None if heading[3] is None else int(heading[3])
    symbols = ["".join(meanings[cell] for cell in row) for row in rows]
    return Position(symbols, total, cropped[1].split(",") if cropped else ())
