"""Grids of text, in every dialect. Several boards in one file each begin with a size line."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator

from sapper.engine.errors import InputError
from sapper.engine.formats.heading import Heading, size_line, take_remarks
from sapper.engine.formats.labels import squared
from sapper.engine.formats.reading import Line, Options, Reading
from sapper.engine.formats.rows import is_remark, sort_lines
from sapper.engine.formats.symbols import interpret
from sapper.engine.layout import Layout
from sapper.engine.position import Position

_SIDE = "(?:[1-8][0-8]?|[1-4][0-8]{2}|500)"


def read(lines: list[Line], options: Options) -> Iterator[Reading]:
    for heading, part in _parts(lines):
        yield read_grid(part, heading, options)


def read_grid(lines: list[Line], heading: Heading, options: Options) -> Reading:
    rows, remarks, lettered = sort_lines(lines)
    take_remarks(heading, remarks)
    rows = squared(rows, heading, lettered)
    gaps = {below.line.number - above.line.number for above, below in itertools.pairwise(rows)}
    reading = interpret(rows, heading, options)
    if heading.grid is None and len(gaps) > 1:
        if isinstance(reading.board, Layout):
            raise InputError("there are gaps between the rows: give each layout a size line, such as 9x9/10")
        return Reading(reading.board, (*reading.notes, "the rows on both sides of a gap are taken as one board"))
    return reading


def _parts(lines: list[Line]) -> list[tuple[Heading, list[Line]]]:
    parts = [(Heading(), list[Line]())]
    rows = 0
    for index, line in enumerate(lines):
        grid = parts[-1][0].grid
        heading = size_line(line, could_be_row=True)
        if heading is None and (rows >= grid.height if grid else rows == 0):
            heading = _size_like_a_row(lines, index)
        if heading is None:
            parts[-1][1].append(line)
            rows += bool(line.text.strip(", \t")) and not is_remark(line.text)
        elif rows:
            parts.append((heading, []))
            rows = 0
        else:
            parts[-1] = (heading, parts[-1][1])
    if len(parts) == 2 and parts[0][0].grid is None and not rows:  # the size came after the rows
        return [(parts[1][0], parts[0][1] + parts[1][1])]
    return parts


def _size_like_a_row(lines: list[Line], index: int) -> Heading | None:
    """`3x3` or `2x2x1` could also be a row, in a dialect that has x. The rows below it decide."""
    text = lines[index].text.strip().lower()
    heading = size_line(lines[index]) if re.fullmatch(rf"{_SIDE} ?x ?{_SIDE}( ?x ?[0-8]{{1,6}})?", text) else None
    if heading is None or heading.grid is None:
        return None
    below = [each.text.strip().lower() for each in lines[index + 1 : index + 2 * heading.grid.height + 9]]
    below = [each for each in below if each and not is_remark(each)]
    if below and len(below[0]) == len(text):
        as_promised = (heading.grid.width, heading.grid.height) == (len(below[0].replace(" ", "")), len(below))
        return (
            heading if as_promised or ("x" not in "".join(below[: heading.grid.height]) and " " not in text) else None
        )
    return heading if below else None


def write(board: Position | Layout) -> str:
    if isinstance(board, Layout):
        heading = [f"{board.level} {board.first_name or ''}".strip()]
    else:
        heading = [] if board.total_mines is None else [board.heading]
    return "\n".join([*heading, *board.rows])


def write_mine(position: Position) -> str:
    """JSMinesweeper's .mine, which has flags but no known mines."""
    if position.total_mines is None:
        raise InputError("a .mine file needs the mine total: add --mines N")
    rows = [row.replace("?", "H").replace("*", "F") for row in position.rows]
    return "\n".join([f"{position.grid}x{position.total_mines}", *rows])
