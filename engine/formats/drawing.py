"""Boards that sapper drew, pasted back with whatever was printed around them."""

from __future__ import annotations

import re

from sapper.engine.errors import at_line
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.reading import Line, Reading
from sapper.engine.grid import column_name
from sapper.engine.position import Position

# The glyphs of a drawing, beside the numbers 1 to 8. Two digits are a closed cell's odds.
BLANK_TEXT, CLOSED_TEXT, FLAG_TEXT, MINE_TEXT = ".", "#", "F", "*"
FORCED_SAFE_TEXT, FORCED_MINE_TEXT, WRONG_FLAG_TEXT, BEST_GUESS_TEXT, EXPLODED_TEXT = "o", "!", "X", "+", "@"

_MEANINGS = {BLANK_TEXT: "0", FLAG_TEXT: "F", WRONG_FLAG_TEXT: "F", MINE_TEXT: "*"} | {
    digit: digit for digit in "12345678"
}
_MEANINGS |= dict.fromkeys([CLOSED_TEXT, FORCED_SAFE_TEXT, FORCED_MINE_TEXT, BEST_GUESS_TEXT, EXPLODED_TEXT], "?")
_MEANINGS |= {f"{odds:02}": "?" for odds in range(1, 100)}
_HEADING = re.compile(r"\s*([0-9]{1,3})x([0-9]{1,3})(?:/([0-9]{1,12}))?(\s+\S.*)?\s*")


def recognises(source: Source) -> bool:
    return bool(read(source.lines))


def read(lines: list[Line]) -> list[Reading]:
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
                if len(rows) == height > 0 and (match[4] or lines[start].text.lstrip().startswith("1  ")):
                    readings.append(Reading(_position(rows, match)))
                elif readings:
                    raise at_line(line.number, f"the board under this heading is not {width}x{height}")
    return readings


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
