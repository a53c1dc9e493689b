"""How many lines of blank cells there may be on each side of a core, each count with its doubt.

Blanks at an edge may be cells, indentation or a spreadsheet's padding; and trimming may have taken some away.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from sapper.engine.formats.reading import Options
from sapper.engine.formats.text import sizes
from sapper.engine.formats.text.core import Core, Margins
from sapper.engine.formats.text.cuts import Cut
from sapper.engine.formats.text.doubts import FAR_FETCHED, LIKELY, SLIGHT, STRANGE, UNLIKELY
from sapper.engine.formats.text.draft import Draft
from sapper.engine.limits import MAX_SIDE
from sapper.engine.position import CLOSED

MOST_PAIRS = 24
"""Ways to share out a stated size between two sides. The first few already make it a question."""
TAB_STOP = 8
LONG_EDGE = 3
"""An edge of this many cells is seldom all numbers, unless blank zeros lie beyond it."""

Choices = dict[int, int]
"""For one side: each number of blank lines of cells that it could have, with its doubt."""


def margins_of(
    draft: Draft, cut: Cut, core: Core, stated: sizes.Stated, options: Options
) -> Iterator[tuple[int, Margins]]:
    """Each set of margins that gives the stated size, with its doubt."""
    spare_width = None if stated.width is None else stated.width - len(core.rows[0])
    spare_height = None if stated.height is None else stated.height - len(core.rows)
    lefts, rights = _left(draft, cut, core), _right(draft, cut, core)
    if cut.pitch and spare_width:  # so some cells are blank, though the core has none
        core = core._replace(has_blanks=True)
    tops = _above_or_below(draft, core, core.written.top, draft.empty_above, draft.is_under_a_title)
    bottoms = _above_or_below(draft, core, core.written.bottom, draft.empty_below, False)
    if core.is_trimmed and spare_width is not None:
        rights = {spare_width - left: 0 for left in lefts if left <= spare_width}
    is_at_the_end = not (draft.numbered or draft.left_wall or draft.is_followed)
    if core.is_trimmed and is_at_the_end and (core.has_blanks or options.size):  # a text's last empty lines get lost
        lost = [max(bottoms) + 1] if spare_height is None else [spare_height - top for top in tops]
        bottoms = {count: SLIGHT for count in lost if count >= 0} | bottoms
    down, across = _pairs(tops, bottoms, spare_height), _pairs(lefts, rights, spare_width)
    for (top, bottom), (left, right) in product(down, across):
        margins = Margins(top, right, bottom, left)
        doubts = (tops[top], rights[right], bottoms[bottom], lefts[left])
        if cut.pitch and not core.has_blanks and left:  # once blanks are cells, empty lines may well be rows
            yield lefts[left] + rights[right] + SLIGHT * bool(top or bottom), margins
        elif cut.pitch or core.has_blanks:
            yield sum(doubts), margins
        else:  # a spreadsheet's padding goes on every side or on none
            yield STRANGE if any(margins) and margins != core.written else max(doubts), margins


def _pairs(one: Choices, other: Choices, spare: int | None) -> list[tuple[int, int]]:
    """The margins of two facing sides. With no size to meet, a few of each are enough to raise the question."""
    if spare is not None:
        return [(count, spare - count) for count in one if spare - count in other][:MOST_PAIRS]
    few = [sorted({*sorted(side, key=side.__getitem__)[:3], min(side), max(side)}) for side in (one, other)]
    return list(product(few[0], few[1]))


def _above_or_below(draft: Draft, core: Core, written: int, empty_lines: int, is_by_words: bool) -> Choices:
    choices = {written: 0}
    if written and not draft.numbered and not draft.exact:
        # Between a title and the rows, a spreadsheet often has an empty row.
        choices = {0: UNLIKELY, written - 1: LIKELY if is_by_words and core.has_blanks else UNLIKELY} | choices
    if core.is_trimmed:
        doubt = SLIGHT if core.has_blanks else UNLIKELY
        choices |= {written + more: doubt for more in range(1, min(empty_lines, MAX_SIDE) + 1)}
    return choices


def _left(draft: Draft, cut: Cut, core: Core) -> Choices:
    written = core.written.left
    if draft.exact or not written:
        return {written: 0}
    if not cut.pitch:
        return {0: UNLIKELY, written: 0}
    if (labelled := _under_the_labels(draft, cut, written)) is not None:
        return dict.fromkeys(range(written + 1), UNLIKELY) | {labelled: 0}
    if not core.has_blanks and not (draft.left_wall and written > 1):
        is_one_space = written * cut.pitch == 1  # which is an odd indent
        is_ours = any(CLOSED in row for row in core.rows)  # and so more likely a scrap that was typed
        is_long = len(core.rows) >= (LONG_EDGE if is_ours else LONG_EDGE - 1)
        doubt = LIKELY if is_long or draft.left_wall or is_one_space else UNLIKELY
        return dict.fromkeys(range(written, 0, -1), doubt) | {0: 0}
    if draft.left_wall:
        return dict.fromkeys(range(written), STRANGE) | {written - 1: _padding_doubt(draft, cut.first_at), written: 0}
    could_be_an_indent = written * cut.pitch > 1
    return dict.fromkeys(range(written, -1, -1), SLIGHT) | {0: 0 if could_be_an_indent else SLIGHT, written: 0}


def _under_the_labels(draft: Draft, cut: Cut, written: int) -> int | None:
    """How many of the blanks on the left stand under column labels, if the labels line up with the cells."""
    if draft.columns is None or draft.columns.pitch != cut.pitch:
        return None
    indent, askew = divmod(draft.columns.first_at - draft.shift - cut.first_at + cut.pitch // 3, cut.pitch)
    return written - indent if 0 <= indent <= written and askew <= 2 * (cut.pitch // 3) else None


def _right(draft: Draft, cut: Cut, core: Core) -> Choices:
    written = core.written.right
    if core.is_trimmed:
        return {0: 0, 1: SLIGHT} if core.has_blanks else {0: 0}
    if draft.exact or (not written and cut.pitch != TAB_STOP):
        return {written: 0}
    if not cut.pitch:  # some programs end each row with a separator
        return {0: UNLIKELY, written - 1: UNLIKELY, written: 0}
    if not core.has_blanks and not (draft.right_wall and written > 1 and not draft.numbered):
        doubt = LIKELY if len(core.rows) >= LONG_EDGE or draft.right_wall else UNLIKELY
        return dict.fromkeys(range(written, 0, -1), doubt) | {0: 0}
    past_the_last = (len(draft.lines[0].text) - cut.first_at - 1) % cut.pitch
    if cut.pitch == TAB_STOP == past_the_last + 1 and not draft.right_wall:  # a last, empty cell has no tab of its own
        return {written: 0, written + 1: SLIGHT}
    padding = _padding_doubt(draft, past_the_last) if draft.right_wall else UNLIKELY
    return dict.fromkeys(range(written), STRANGE) | {max(written - 1, 0): padding} | {written: 0}


def _padding_doubt(draft: Draft, spare: int) -> int:
    """The doubt that the blank next to a wall is only padding, given the `spare` spaces that are there anyway."""
    is_tight = any(
        (draft.left_wall and not line.text.startswith(" ")) or (draft.right_wall and not line.text.endswith(" "))
        for line in draft.lines
    )
    return UNLIKELY if spare else FAR_FETCHED if is_tight and not draft.numbered else SLIGHT
