"""Making a cut into tables: each set of margins that gives it the size that is stated."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from sapper.engine.errors import InputError, at_line, quoted
from sapper.engine.formats.reading import Options
from sapper.engine.formats.text import sizes
from sapper.engine.formats.text.core import NO_MARGINS, Core, Margins, core_of
from sapper.engine.formats.text.cuts import Cut
from sapper.engine.formats.text.doubts import SLIGHT, STRANGE
from sapper.engine.formats.text.draft import BLANK, Draft, Faults, Table
from sapper.engine.formats.text.habits import is_symbol
from sapper.engine.formats.text.heading import Heading
from sapper.engine.formats.text.margins import margins_of
from sapper.engine.labels import file_labels
from sapper.engine.limits import MAX_SIDE

MOST_TABLES = 24
"""Of one cut. Where more ways than this are likely, the first few already make it a question."""


def tables(draft: Draft, cut: Cut, heading: Heading, options: Options, faults: Faults) -> Iterator[Table]:
    doubt = draft.doubt + cut.doubt
    if odd := _first_odd_cell(draft, cut):
        is_divided = all(len(row) > 1 for row in cut.rows)
        faults.add(doubt if is_divided else doubt + STRANGE, odd)
        return
    core = core_of(draft, cut, faults)
    if core is None:
        return
    ways = [
        (doubt + stated.doubt + margin_doubt, margins, stated)
        for stated in sizes.statements(draft, heading, options)
        for margin_doubt, margins in margins_of(draft, cut, core, stated, options)
    ]
    mismatch = sizes.mismatch(draft, heading, options, *core.size_with(core.written if core.has_blanks else NO_MARGINS))
    if not core.fault and (draft.bare or draft.columns or heading.line or options.size):
        faults.add(doubt + SLIGHT * bool(ways), mismatch, cut=not core.has_blanks and not ways)
    for table_doubt, margins, stated in sorted(ways, key=lambda way: way[0])[:MOST_TABLES]:
        width, height = core.size_with(margins)
        if max(width, height) > MAX_SIDE:
            too_large = f"a board of {width}x{height} is out of range: sides run from 1 to {MAX_SIDE}"
            faults.add(doubt, InputError(too_large), cut=True)
        elif not draft.bare or (stated.total or 0) < width * height:  # or the bare number was no total
            is_made_up = not core.has_blanks and core.is_trimmed and margins.right > 0 and not options.size
            table = _table(draft, cut, core, margins, stated, table_doubt)
            caveat = f"{str(mismatch).partition(';')[0]}, unless blank cells were trimmed off the ends of the lines"
            yield replace(table, fault=mismatch, caveat=caveat) if is_made_up else table


def _table(draft: Draft, cut: Cut, core: Core, margins: Margins, stated: sizes.Stated, doubt: int) -> Table:
    has_space_around = draft.empty_above + draft.empty_below > 0 or all(text[:1] == " " for text in draft.texts)
    is_loose = not (draft.right_wall or draft.exact or re.search("[,;|]", draft.texts[0]))
    return Table(
        _padded(core.rows, margins),
        draft.lines,
        stated.total,
        has_lone_number=len(draft.bare) == 1 and "taken as the mine total" in stated.note,
        sized=None not in (stated.width, stated.height),
        labels=file_labels(draft.columns.numbering if draft.columns else None, draft.row_numbering),
        doubt=doubt,
        notes=tuple(filter(None, (*draft.notes, stated.note, _note(core, margins, bool(cut.pitch))))),
        unwritten=core.unwritten,
        fault=core.fault,
        may_hide_blanks=is_loose and has_space_around and stated.width is None,
        caveat=_caveat(draft, core, margins, stated),
    )


def _first_odd_cell(draft: Draft, cut: Cut) -> InputError | None:
    odd = {piece for piece in set(chain.from_iterable(cut.rows)) if not is_symbol(piece)}
    for line, row in zip(draft.lines, cut.rows):
        if not odd.isdisjoint(row):
            piece = next(piece for piece in row if piece in odd)
            return at_line(line.number, f"{quoted(piece)} is not a cell here: separate every cell in the same way")
    return None


def _padded(rows: list[list[str]], margins: Margins) -> list[list[str]]:
    if not any(margins):
        return rows
    rows = [[BLANK] * margins.left + row + [BLANK] * margins.right for row in rows]
    empty = [BLANK] * len(rows[0])
    return [empty] * margins.top + rows + [empty] * margins.bottom


def _note(core: Core, margins: Margins, in_columns: bool) -> str:
    if not any(margins):
        return "the empty cells around the edge are left out" if any(core.written) and not in_columns else ""
    blank = [f"{count} at the {side}" for side, count in margins._asdict().items() if count]
    return f"there are whole lines of blank cells, {' and '.join(blank)}"


def _caveat(draft: Draft, core: Core, margins: Margins, stated: sizes.Stated) -> str:
    if draft.gap and stated.height is None:
        return f"line {draft.gap} is empty, and may divide two boards: give each a size line such as 9x9/10"
    if core.is_trimmed and margins.right and stated.width is None:
        if core.unwritten and core.fault:
            return f"{core.fault}; or blank cells may have been trimmed off the ends of the lines"
        return "blank cells may have been trimmed off the ends of the lines, so the board could be wider than it looks"
    if margins.bottom > core.written.bottom + draft.empty_below and stated.height is None:
        return "rows of blank cells may have been trimmed off the end, so the board could be taller than it looks"
    return ""
