"""Reading boards that sapper drew, pasted back with whatever was printed around them."""

from __future__ import annotations

import re
from dataclasses import replace

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.reading import Line, Reading
from sapper.engine.labels import Labels, Numbering, file_labels
from sapper.engine.legality import counts_fit
from sapper.engine.observation import Observation
from sapper.engine.position import Position

# The glyphs of a drawing, beside the numbers 1 to 8. Two digits are a closed cell's odds.
BLANK_TEXT, CLOSED_TEXT, FLAG_TEXT, MINE_TEXT = ".", "#", "F", "*"
FORCED_SAFE_TEXT, FORCED_MINE_TEXT, WRONG_FLAG_TEXT, BEST_GUESS_TEXT, EXPLODED_TEXT = "o", "!", "X", "+", "@"
PLAYED_TEXT, SAFE_IF_TEXT, MINE_IF_TEXT, UNSURE_TEXT = ">", "s", "m", "~"

_MEANINGS = {BLANK_TEXT: "0", FLAG_TEXT: "F", WRONG_FLAG_TEXT: "F", MINE_TEXT: "*"}
_MEANINGS |= {digit: digit for digit in "12345678"}
_MEANINGS |= dict.fromkeys([CLOSED_TEXT, FORCED_SAFE_TEXT, FORCED_MINE_TEXT, BEST_GUESS_TEXT, EXPLODED_TEXT], "?")
_MEANINGS |= dict.fromkeys([PLAYED_TEXT, SAFE_IF_TEXT, MINE_IF_TEXT, UNSURE_TEXT], "?")
_MEANINGS |= {f"{odds:02}": "?" for odds in range(1, 100)}
_HEADING = re.compile(r"\s*([0-9]{1,3})x([0-9]{1,3})(?:/([0-9]{1,12}))?(\s+\S.*)?\s*")
_OUR_WORDS = (
    r"^ cropped |  (?:seed |first |before move |mines left )"
    r"|  \S+ (?:safe|mine|wrong flag|best guess|blew up|known mine|unsure|is)\b"
)


def read(lines: list[Line]) -> list[Reading | InputError]:
    """Return every drawing in these lines. There are none if the lines hold something else."""
    lines = [line for line in lines if line.text.strip()]
    readings: list[Reading | InputError] = []
    for index, line in enumerate(lines):
        if match := _HEADING.fullmatch(line.text[:300]):
            width, height = int(match[1]), int(match[2])
            if not (found := _column_labels(lines[index + 1 : index + 4], width)):
                continue
            columns, start = found[0], index + 1 + found[1]
            numbering, rows = _rows(lines[start : start + height], width)
            below = "".join(each.text for each in lines[start + height : start + height + 1])
            if len(rows) == height > 0 and _is_ours(rows, match, below):
                above = [] if readings else [each.text for each in lines[:index]]
                readings.append(Reading(_observation(_position(rows, match), file_labels(columns, numbering), above)))
            elif readings:
                readings.append(at_line(line.number, f"the board under this heading is not {width}x{height}"))
    return readings


def _observation(position: Position, labels: Labels, above: list[str]) -> Observation:
    """Sapper prints a size over every grid, so a size alone does not say that the board is whole."""
    from sapper.engine.formats.text.heading import Heading, take_part

    grid, total = position.grid, position.total_mines
    heading = Heading() if total is None else Heading(grid.width, grid.height, total=total)
    take_part(heading, above)
    is_part = heading.is_part or bool(heading.cropped) or labels.start_inside(grid.height)
    return replace(Observation.of(position, is_sized=False), labels=labels, looks_like_part=is_part)


def _column_labels(lines: list[Line], width: int) -> tuple[Numbering, int] | None:
    """Return the columns' labels, and the number of lines that they take. A long label is written downward."""
    marks = [line.text.split() for line in lines]
    for depth in range(1, len(marks) + 1):
        first = "".join(line[0] for line in marks[:depth] if len(line) == width)
        if re.fullmatch("[A-Z]{1,3}|[0-9]{1,3}", first):
            numbering = Numbering.starting(first)
            labels = [numbering.label(x).rjust(depth) for x in range(width)]
            if marks[:depth] == [" ".join(line).split() for line in zip(*labels)]:
                return numbering, depth
    return None


def _is_ours(rows: list[list[str]], heading: re.Match[str], below: str) -> bool:
    """Other programs label their boards alike, but mean other things by `.`, `*` or `X`. A drawing with marks has
    sapper's own words by it, and one with none must be a position that can be."""
    if re.search(_OUR_WORDS, heading[4] or "") or re.match(r"\s*(?:Key: \S+ [a-z]|Impossible[:,] )", below):
        return True
    is_unmarked = all(_MEANINGS[glyph] == glyph != "*" or glyph in "#." for row in rows for glyph in row)
    return not heading[4] and is_unmarked and counts_fit(_position(rows, heading))


def _rows(lines: list[Line], width: int) -> tuple[Numbering, list[list[str]]]:
    """Return the labelled rows of glyphs that these lines start with, and their numbering."""
    labels = [line.text.split()[0] for line in lines[:2]]
    if not labels or not all(re.fullmatch("[A-Z]{1,3}|[0-9]{1,3}", label) for label in labels):
        return Numbering(), []
    numbering, rows = Numbering.starting(*labels), []
    for y, line in enumerate(lines):
        label, *cells = line.text.split()
        cells, rest = cells[:width], cells[width:]
        is_labelled = label == numbering.label(y) and rest in ([], [label])
        if not is_labelled or len(cells) < width or not _MEANINGS.keys() >= set(cells):
            break
        rows.append(cells)
    return numbering, rows


def _position(rows: list[list[str]], heading: re.Match[str]) -> Position:
    """The mines shown after a loss were closed when the move was made."""
    lost = any(EXPLODED_TEXT in row for row in rows)
    meanings = _MEANINGS | {MINE_TEXT: "?"} if lost else _MEANINGS
    cropped = re.match(r"\s+cropped ([a-z,]+)", heading[4] or "")
    total = None if heading[3] is None else int(heading[3])
    symbols = ["".join(meanings[cell] for cell in row) for row in rows]
    return Position(symbols, total, cropped[1].split(",") if cropped else ())
