"""A cut made rectangular, and parted into its core and the blank margins that are written around that."""

from __future__ import annotations

from typing import NamedTuple

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.text.cuts import Cut
from sapper.engine.formats.text.doubts import SLIGHT
from sapper.engine.formats.text.draft import BLANK, Draft, Faults


class Margins(NamedTuple):
    top: int
    right: int
    bottom: int
    left: int


NO_MARGINS = Margins(0, 0, 0, 0)


class Core(NamedTuple):
    """The smallest box around the cells that are not blank."""

    rows: list[list[str]]
    written: Margins
    has_blanks: bool
    is_trimmed: bool
    """The lines may have lost blank cells from their ends."""
    unwritten: bool
    """No blank inside it is written: any that it has are the missing ends of short rows."""
    fault: InputError | None
    """The first row that is short, if one is."""

    def size_with(self, margins: Margins) -> tuple[int, int]:
        return len(self.rows[0]) + margins.left + margins.right, len(self.rows) + margins.top + margins.bottom


def core_of(draft: Draft, cut: Cut, faults: Faults) -> Core | None:
    """Short rows are filled with blanks only where trimming could have made them short."""
    rows = cut.rows
    width = max(map(len, rows))
    if not cut.pitch and not draft.exact:  # a line of separators alone says nothing by its length
        rows = [[BLANK] * width if len(row) > 1 and set(row) == {BLANK} else row for row in rows]
    elif cut.pitch > 2:  # nor does one of spaces, whose last cell may have none
        rows = [[BLANK] * width if row == [BLANK] * (width - 1) != [] else row for row in rows]
    short = {index for index, row in enumerate(rows) if len(row) < width}
    ends_in_blank = any(row[-1:] == [BLANK] and line.text for line, row in zip(draft.lines, rows))
    has_open_ends = not (draft.right_wall or draft.exact)
    could_have_blanks = cut.can_be_trimmed or any(BLANK in row for row in rows)
    is_trimmed = has_open_ends and not ends_in_blank and (cut.can_be_trimmed or bool(short))
    # A paste that was stripped as a whole has lost the blanks before its first cell, and after its last.
    is_stripped = has_open_ends and ends_in_blank and cut.can_be_trimmed and short <= {0, len(rows) - 1}
    is_stripped &= all(set(rows[index]) - {BLANK} for index in short)
    fault = _uneven(draft, cut) if short else None
    if fault:
        faults.add(draft.doubt + cut.doubt + SLIGHT * bool(cut.pitch), fault)
        if not (is_stripped or (is_trimmed and could_have_blanks)):
            return None
    filled = [row + [BLANK] * (width - len(row)) for row in rows]
    if is_stripped and 0 in short:
        if rows[0][0] == BLANK:
            return None
        filled[0] = [BLANK] * (width - len(rows[0])) + rows[0]

    used_rows = [y for y, row in enumerate(filled) if row.count(BLANK) < width]
    used_columns = [x for x, column in enumerate(zip(*filled)) if column.count(BLANK) < len(rows)]
    if not used_rows:
        return None
    top, bottom, left, right = used_rows[0], used_rows[-1] + 1, used_columns[0], used_columns[-1] + 1
    inside = [row[left:right] for row in filled[top:bottom]]
    has_rows_of_spaces = bool(cut.pitch) and any(set(row) == {BLANK} for row in rows)
    has_blanks = has_rows_of_spaces or any(BLANK in row for row in inside)
    rows_with_blanks = sum(BLANK in row[left:right] for row in rows if set(row) != {BLANK})
    is_written = has_rows_of_spaces or rows_with_blanks > (1 if short and cut.pitch == 1 else 0)  # one may be a heading
    written = Margins(top, width - right, len(rows) - bottom, left)
    return Core(inside, written, has_blanks, is_trimmed, not is_written, fault)


def _uneven(draft: Draft, cut: Cut) -> InputError:
    lengths = [len(row) for row in cut.rows]
    usual = max(lengths, key=lengths.count)
    model = draft.lines[lengths.index(usual)]
    line, found = next((line, length) for line, length in zip(draft.lines, lengths) if length != usual)
    return at_line(line.number, f"expected {usual} cells like line {model.number}, found {found}")
