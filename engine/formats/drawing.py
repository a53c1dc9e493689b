"""Reading boards that sapper drew, pasted back with whatever was printed around them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, compress, islice

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.legality import counts_fit
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.registry import FORMATS
from sapper.engine.formats.source import Line, Source
from sapper.engine.labels import Labels, Numbering, file_labels
from sapper.engine.limits import MAX_SIDE
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, SIDES, Position

_MEANINGS = {".": "0", "F": FLAG, "X": FLAG, "*": KNOWN_MINE} | {digit: digit for digit in "12345678"}
_MEANINGS |= dict.fromkeys([*"#o!+@>sm~", *(f"{odds:02}" for odds in range(1, 100))], CLOSED)
"""What each glyph of `cli/views/glyphs.py` stands for. Two digits are a closed cell's odds."""
LEFT_OUT, EXPLODED = "~", "@"
_CLOSE_UP_KEY = (
    r"(?:\s*(?:> played|o safe|[!*] mine|X wrong flag|\+ best guess|@ blew up|~ more of the board"
    r"|# closed|F flag|\. open, with no mine around it))+\s*"
)
_HEADING = re.compile(r"\s*([0-9]{1,3})x([0-9]{1,3})(?:/([0-9]{1,12}))?(\s+\S.*)?\s*")
_OUR_WORDS = (
    r"^ cropped |  (?:seed |first |before move |mines left )"
    r"|  \S+ (?:safe|mine|wrong flag|best guess|blew up|known mine|unsure|is)\b"
)


def recognises(source: Source) -> bool:
    return any(_drawings(source.lines))


def read(source: Source, options: Options) -> Iterable[Reading | InputError]:
    """Read a drawing that has lost its labels, or whose closed cells the user names, as a grid of text."""
    drawings = list(_drawings(source.lines)) if options.closed is None else []
    return drawings or FORMATS["text"].read(source, options)


def _drawings(lines: list[Line]) -> Iterator[Reading | InputError]:
    lines = [line for line in lines if line.text.strip()]
    end = 0
    for index, line in enumerate(lines):
        if index < end:
            continue
        if match := _HEADING.fullmatch(line.text[:300]):
            width, height = int(match[1]), int(match[2])
            if not (found := _column_labels(lines[index + 1 : index + 4], width)):
                continue
            columns, start = found[0], index + 1 + found[1]
            numbering, rows = _rows(lines[start : start + height], width)
            below = "".join(each.text for each in lines[start + height : start + height + 1])
            if len(rows) == height > 0 and _is_ours(rows, match, below):
                above = [] if end else [each.text for each in lines[:index]]
                yield Reading(_observation(_position(rows, match), file_labels(columns, numbering), above))
                end = start + height
            elif end:
                yield at_line(line.number, f"the board under this heading is not {width}x{height}")
        elif close_up := _close_up(line.text.split(), islice(lines, index + 1, None)):
            yield Reading(close_up)
            end = index + 1
    if not end and (first := _close_up_without_letters(lines)):
        yield at_line(first.number, "this close-up has lost its column letters: paste the line above it too")


def _close_up_without_letters(lines: list[Line]) -> Line | None:
    """Return its first row. As a grid of text it would lose its cut sides, or have them taken for cells."""
    pieces = {line: line.text.split() for line in lines}
    rows = {line: cells for line, (label, *cells) in pieces.items() if label.isdigit() and _MEANINGS.keys() >= {*cells}}
    gaps = {tuple(x for x, glyph in enumerate(cells) if glyph == LEFT_OUT) for cells in rows.values()}
    is_cut = any(gaps) or any(len(each) > 2 and {*each} == {LEFT_OUT} for each in pieces.values())
    return next(iter(rows)) if is_cut and len(gaps) == 1 < len(rows) and "#" in chain(*rows.values()) else None


def _close_up(names: list[str], below: Iterable[Line]) -> Observation | None:
    """Read the close-up under these column labels, if there is one. Its sides are cut where lines were left out.

    Nothing is known of the cells that were left out in its middle. They may be open, so none is ever named as a move.
    """
    if not all(re.fullmatch("[A-Z]{1,2}", name) for name in names):
        return None
    xs = [Numbering.starting(name).first for name in names]
    rows: dict[int, list[str]] = {}
    has_gaps = has_key = is_right_cut = is_bottom_cut = False
    for line in below:
        label, *glyphs = line.text.split()
        cells = [glyph for glyph in glyphs if glyph != LEFT_OUT]
        if label == LEFT_OUT and not cells:
            has_gaps = is_bottom_cut = True
        elif re.fullmatch("[0-9]{1,3}", label) and len(cells) == len(xs) and _MEANINGS.keys() >= set(cells):
            rows[int(label)] = cells
            has_gaps, is_right_cut, is_bottom_cut = has_gaps or cells != glyphs, glyphs[-1] == LEFT_OUT, False
        else:
            has_key = bool(re.fullmatch(_CLOSE_UP_KEY, line.text))
            break
    ys = list(rows)
    if not (rows and (has_gaps or has_key)) or xs != sorted(set(xs)) or ys != sorted(ys) or max(xs + ys) > MAX_SIDE:
        return None
    shown = {(x, y): glyph for y, row in rows.items() for x, glyph in zip(xs, row)}
    glyph_rows = [[shown.get((x, y), LEFT_OUT) for x in range(xs[0], xs[-1] + 1)] for y in range(ys[0], ys[-1] + 1)]
    is_cut = ys[0] > 1, is_right_cut, is_bottom_cut or not has_key, xs[0] > 1  # a paste with no key may be cut short
    labels = Labels(Numbering(True, xs[0]), Numbering(False, ys[0]))
    position = Position(_symbols(glyph_rows), None, list(compress(SIDES, is_cut)), labels=labels)
    unsure = frozenset(cell for cell, glyph in enumerate(chain(*glyph_rows)) if glyph == LEFT_OUT)
    return replace(Observation.of(position), unsure=unsure)


def _observation(position: Position, labels: Labels, above: list[str]) -> Observation:
    # Sapper prints a size over every grid, so a size alone does not say that the board is whole.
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
    # Other programs label their boards alike, but mean other things by `.`, `*` or `X`. A drawing with marks has
    # sapper's own words by it, and one with none must be a position that can be.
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
    cropped = re.match(r"\s+cropped ([a-z,]+)", heading[4] or "")
    return Position(
        _symbols(rows), None if heading[3] is None else int(heading[3]), cropped[1].split(",") if cropped else ()
    )


def _symbols(rows: list[list[str]]) -> list[str]:
    """Return the position's rows. The mines that are shown after a loss were closed when the move was made."""
    meanings = _MEANINGS | {"*": CLOSED} if any(EXPLODED in row for row in rows) else _MEANINGS
    return ["".join(meanings[glyph] for glyph in row) for row in rows]
