"""The first pass: dividing a text into its boards. Several in one file each begin with a size line."""

from __future__ import annotations

import re
from typing import NamedTuple

from sapper.engine.errors import at_line
from sapper.engine.formats.reading import Line
from sapper.engine.formats.text.heading import Heading, size_line
from sapper.engine.formats.text.prose import is_prose
from sapper.engine.limits import MAX_BOARD_LINES, MAX_BOARDS, MAX_SIDE, too_many_boards

WIDEST_CELL = 40
"""Characters that a cell may take up, as an emoji's name between spoiler bars does."""


class Section(NamedTuple):
    heading: Heading
    lines: list[Line]


def sections(lines: list[Line]) -> list[Section]:
    """What is past the limits is refused here, before any slow work."""
    x_is_a_cell = any(_has_x_among_cells(line.text) for line in lines)
    found = [Section(Heading(), [])]
    rows = 0
    for index, line in enumerate(lines):
        heading = size_line(line)
        if heading and x_is_a_cell and _could_be_row(line.text):
            is_due = rows >= (found[-1].heading.height or MAX_SIDE) or (rows == 0 and not found[-1].heading.line)
            heading = heading if is_due and _rows_follow(lines, index, heading) else None
        if heading is None:
            found[-1].lines.append(line)
            rows += _is_cells(line.text)
            _check_limits(found[-1], rows, line)
        elif rows:
            found.append(Section(heading, []))
            rows = 0
            if len(found) > MAX_BOARDS:
                raise too_many_boards()
        else:
            found[-1] = Section(_joined(found[-1].heading, heading), [*found[-1].lines, Line(line.number, "size")])
    if len(found) == 2 and not found[0].heading.line and not rows:  # the size came after the rows
        return [Section(found[1].heading, found[0].lines + found[1].lines)]
    return found


def _joined(earlier: Heading, later: Heading) -> Heading:
    """A title such as `Hard` may stand above the true size, or below it."""
    return earlier if earlier.line and later.preset_total is not None else later


def _is_cells(text: str) -> bool:
    """Not words, and not just the line under or over a title."""
    return bool(re.search(r"[^\s,;=~#*+|\u2500-\u257f-]|[*#-] [*#-]|[*#-][*#,-]*,", text)) and not is_prose(text)


def _could_be_row(text: str) -> bool:
    """`3x3` and `2 x 2 x 1` are also rows, in a dialect that has x."""
    return bool(re.fullmatch(r"[0-8x×]+|[0-8x×](?: +[0-8x×])+", text.strip(), re.IGNORECASE))  # noqa: RUF001


def _has_x_among_cells(text: str) -> bool:
    if not re.search("[xX×]", text) or is_prose(text):  # noqa: RUF001
        return False
    return not re.fullmatch(r"\W*[1-9][0-9]* ?. ?[1-9][0-9]*(?: ?[/x×] ?[0-9]+)?\W*", text)  # noqa: RUF001


def _rows_follow(lines: list[Line], index: int, heading: Heading) -> bool:
    """Whether the lines below are unlike this one, or are just as many as it promises."""
    following = lines[index + 1 : index + 2 * (heading.height or 0) + 9]
    below = [line.text for line in following if line.text.strip() and not is_prose(line.text)]
    if not below:
        return False
    return len(below) == heading.height or len(below[0]) != len(lines[index].text)


def _check_limits(section: Section, rows: int, line: Line) -> None:
    if rows > MAX_BOARD_LINES or len(line.text) > WIDEST_CELL * MAX_SIDE:
        if not is_prose(line.text):
            raise at_line(line.number, f"the board is too large: sides run from 1 to {MAX_SIDE}")
