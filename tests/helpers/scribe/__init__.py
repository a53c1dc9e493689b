"""Positions written as people and their programs write them, sharing no code with sapper: the text reader's examiner.

A reader may answer or ask, and is wrong only if it answers with another board or total. So texts that a careful
reader could see to be ambiguous are kept, and only those in which the truth has left no trace are left out:

- Trimming removed whole edge rows or columns of blanks, no size is stated, and what is left is a grid with no blank.
- Two kinds of cell share a symbol.
- A symbol goes against its universal meaning: `F` for closed, `?` for an open 0, a bomb for a flag, or `*` for a flag
  beside `?` (sapper's own notation for a known mine).
- Decoration is exactly an extra row or column of cells: a frame drawn with a cell's symbol, or, where a blank is a
  cell, a separator after the last cell, padding inside a frame of unseparated cells, or an empty table header.
- Blank cells were moved or made by a change to the white space, such as runs of spaces being collapsed.

Whatever marks a cell (`F`, `*`, `x`, `M`...) is a flag in `rows`. A count of the mines left is never the total.
"""

from typing import NamedTuple

from . import boards, grids, listings, pasting, symbols, words
from .choices import NoTrace


class Written(NamedTuple):
    text: str
    rows: list  # 0-8, ? closed, F flag
    total: int | None  # only if the text states it
    style: dict  # the choices made, for grouping failures


def written(random):
    board = boards.drawn(random)
    while True:
        try:
            return in_some_style(random, board)
        except NoTrace:
            continue


def in_some_style(random, board):
    form = listings if random.random() < 0.17 else grids
    style = {"board": board.kind, "wrong_flag": board.wrong_flag}
    style |= symbols.chosen(random, board, in_code=form is listings)
    style |= form.chosen(random, style)
    style |= words.chosen(random, board, style)
    style |= pasting.chosen(random, style)

    facts = words.facts(random, board, style)
    cells = symbols.cells(board.rows, style)
    if form is listings:
        lines = listings.lines(cells, facts, style)
    else:
        lines = grids.lines(cells, style)
        if style["trimmed"] and not words.states_size(style) and grids.loses_edges_unseen(cells, style):
            raise NoTrace

    above, below = words.remarks(facts, style)
    text = pasting.pasted(above, words.headed(lines, facts, style), below, style)
    return Written(text, board.rows, board.mines if words.states_total(style) else None, style)
