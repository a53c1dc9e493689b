"""Squaring a grid up: taking off its row and column numbers, and checking that what is left is even."""

from __future__ import annotations

import re

from sapper.engine.errors import at_line
from sapper.engine.formats.dialects import BLANK
from sapper.engine.formats.frames import unframed, unpadded
from sapper.engine.formats.heading import Heading
from sapper.engine.formats.rows import Row

_SET_APART = re.compile(r"[\s|]*\w{1,3}(?:\s*[:)].*|\. .*|\s*\|[^|]*\|?\s*|\s{2,}\S+(?: \S+)*\s*)")


def squared(rows: list[Row], heading: Heading, lettered: int) -> list[Row]:
    """Rows of equal length that hold only cells.

    Three or more numbers that count along a whole edge can never be real ones, since the last sits in a
    corner; so they are labels. Fewer than that are labels only if something else says so.
    """
    trimmed = unpadded(rows)
    for cut in map(_spelled_out, (trimmed, rows)):
        if heading.grid and {(len(row.cells), len(cut)) for row in cut} == {(heading.grid.width, heading.grid.height)}:
            return cut
    if trimmed != rows and any(re.search("[,;|]", row.line.text) for row in rows):
        heading.notes.append("the empty cells around the edge are left out")
    rows = trimmed
    numbered = len(rows) > 1 and _is_column_numbers(rows[0].cells, rows[1:])
    if numbered:
        top, *rows = rows
        if len(rows) > 1 and rows[-1].cells == top.cells and _counts([row.cells[0] for row in rows[:-1]]):
            rows.pop()
    columns = lettered or (heading.grid.width if heading.grid else 0) or (len(rows[0].cells) - 1) * numbered
    labelled = _has_row_labels(rows, columns)
    if labelled:
        twice = all(len(row.cells) > 2 and row.cells[-1] == row.cells[0] for row in rows)
        twice = twice and (len(rows) > 2 or columns == len(rows[0].cells) - 2)
        rows = [Row(row.line, row.cells[1 : -1 if twice else None]) for row in rows]
    if numbered or (labelled and not lettered):
        heading.notes.append("the numbers along the edge are taken as labels")
    _check_spacing(rows)
    rows = unframed(_spelled_out(rows))
    for row in rows:
        if len(row.cells) != len(rows[0].cells):
            expected = f"{len(rows[0].cells)} cells like line {rows[0].line.number}"
            raise at_line(row.line.number, f"expected {expected}, found {len(row.cells)}")
    if lettered not in (0, len(rows[0].cells)):
        raise at_line(rows[0].line.number, f"there are {lettered} column letters, but {len(rows[0].cells)} cells")
    return rows


def _spelled_out(rows: list[Row]) -> list[Row]:
    return [Row(row.line, list(row.cells[0])) if len(row.cells) == 1 else row for row in rows]


def _counts(labels: list[str]) -> bool:
    """Whether these run 1, 2, 3 or 0, 1, 2 (perhaps by last digit only), or the same backward, or a, b, c."""
    if not all(label.isascii() and label.isalnum() and len(label) <= 3 for label in labels):
        return False
    if labels[0] in "aA":
        return [label.lower() for label in labels] == [chr(ord("a") + index) for index in range(len(labels))]
    numbers = [int(label) if label.isdigit() else -1 for label in labels]
    for start in (0, 1):
        run = list(range(start, start + len(labels)))
        if numbers in (run, [number % 10 for number in run]) or (len(run) > 3 and numbers == run[::-1]):
            return True
    return False


def _is_column_numbers(top: list[str], rest: list[Row]) -> bool:
    labels = list(top[0]) if len(top) == 1 else top
    below = rest[0].cells
    if len(below) > 1 and _counts([row.cells[0] for row in rest if row.cells != top] or [BLANK]):
        width = len(below[1]) if len(below) == 2 else len(below) - 1
        cornered = len(labels) == width + 1 and (width > 3 or labels[0] == BLANK)
        if (len(labels) in (width, width - 1) and _counts(labels)) or (cornered and _counts(labels[1:])):
            return True
    return len(labels) > (4 if len(top) == 1 else 2) and _counts(labels)


def _has_row_labels(rows: list[Row], columns: int) -> bool:
    if min(len(row.cells) for row in rows) < 2 or not _counts([row.cells[0] for row in rows]):
        return False
    width = len(rows[0].cells)
    run_together = width <= 3 and all(len(row.cells[1]) > 1 for row in rows)
    set_apart = width > 2 and all(_SET_APART.fullmatch(row.line.text[:2000]) for row in rows)
    return len(rows) > 2 or rows[0].cells[0] in "aA" or run_together or set_apart or 0 < columns < width


def _check_spacing(rows: list[Row]) -> None:
    """If spaces stand for empty cells, splitting at them would slide the other cells to the left."""
    top, *rest = rows
    if rest and len(top.cells) > 1 and "".join(top.cells).isdigit() and all(len(row.cells) == 1 for row in rest):
        raise at_line(rows[0].line.number, "this is not spaced like the other rows: write a size as 9x9/10")
    spaced = [row for row in rows if not re.search("[,;\t]|[|].*[|].*[|]", row.line.text)]
    if any(cell in ("0", ".", "-", "_") for row in rows for cell in row.cells):
        return
    for row in spaced:
        gaps = {len(gap) for gap in re.findall(" +", row.line.text.strip(" |"))[-len(row.cells) + 1 or None :]}
        if len(row.cells) > 2 and max(gaps, default=0) - min(gaps, default=0) > 1:
            raise at_line(row.line.number, "the gaps are uneven: if a space stands for an empty cell, write 0")
