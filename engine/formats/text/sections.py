"""Dividing a text into its boards. Several in one file each begin with a size line."""

from __future__ import annotations

import re
from typing import NamedTuple

from sapper.engine.errors import at_line
from sapper.engine.formats.decoding import FENCE
from sapper.engine.formats.reading import Line
from sapper.engine.formats.text.heading import Heading, size_line
from sapper.engine.formats.text.prose import LOOKED_AT, is_prose
from sapper.engine.limits import MAX_BOARD_LINES, MAX_BOARDS, MAX_SIDE, too_many_boards

MOST_PIECES = 2 * MAX_SIDE + 20
"""Marks in one row: its cells, each perhaps doubled, and its labels."""

LONGEST_RULE = 12 * MAX_SIDE
"""Characters, in a rule under the widest boxes."""
LONGEST_ROW = 40 * MAX_SIDE
"""Characters, in a row of emoji's names between spoiler bars."""

_SIDE = "(?:[1-9][0-9]?|[1-4][0-9]{2}|500)"


class Section(NamedTuple):
    heading: Heading
    lines: list[Line]


def sections(lines: list[Line]) -> list[Section]:
    """What is past the limits is refused here, before any slow work."""
    found = [Section(Heading(), [])]
    rows = 0
    for index, whole in enumerate(lines):
        line = _within_limits(whole, len(found[-1].lines))
        height = found[-1].heading.height
        is_due = rows >= height if height else rows == 0
        heading = _size_like_a_row(lines, index, is_due) if _could_be_row(line.text) else size_line(line)
        if heading is None:
            found[-1].lines.append(line)
            rows += _is_cells(line.text)
        elif rows:
            found.append(Section(heading, []))
            rows = 0
            if len(found) > MAX_BOARDS:
                raise too_many_boards()
        else:
            found[-1] = Section(_joined(found[-1].heading, heading), [*found[-1].lines, Line(line.number, FENCE)])
    if len(found) == 2 and not found[0].heading.line and not rows:  # the size came after the rows
        return [Section(found[1].heading, found[0].lines + found[1].lines)]
    return found


def _joined(earlier: Heading, later: Heading) -> Heading:
    """A title such as `Hard` may stand above the true size, or below it."""
    return earlier if earlier.line and later.preset_total is not None else later


def _is_cells(text: str) -> bool:
    """Not words, and not just the line under or over a title."""
    return bool(re.search(r"[^\s,;=~#*+|\u2500-\u257f-]|[*#-] [*#-]|[*#-],", text)) and not is_prose(text)


def _could_be_row(text: str) -> bool:
    """`3x3` and `2 * 2 * 1` are also rows, where x or * is a cell."""
    has_only_cells = re.fullmatch(r"[\W0-8xX]+|[0-9xX]+ [0-9xX ]+", text)  # the second is with a label
    return bool(has_only_cells) and not re.search(r"[0-9] ?[/:] ?[0-9]+\W*$|^# ", text)


def _size_like_a_row(lines: list[Line], index: int, is_due: bool) -> Heading | None:
    """Such a line is a size where one is due, if the lines below are unlike it, or are what it promises."""
    text = lines[index].text.strip(' \t,;"()[]')
    if not is_due or not re.fullmatch(rf"{_SIDE} ?[xX×*] ?{_SIDE}(?: ?[xX×* ] ?[0-9]{{1,6}})?", text):
        return None
    heading = size_line(lines[index])
    assert heading is not None and heading.height is not None
    following = lines[index + 1 : index + 2 * heading.height + 40]
    below = [line.text for line in following if line.text and not is_prose(line.text)]
    if not below:
        return None
    # Rows with blank cells differ in length, so there the line's own sign must be missing from them.
    has_blanks = len(set(map(len, below))) > 1 and not re.fullmatch(r"\s*\S+( +\S+)+\s*", below[0])
    shares_its_sign = any(set(each) & set(text) - set("012345678 ") for each in below)
    is_unlike = len(below[0]) != len(lines[index].text) and not (has_blanks and shares_its_sign)
    is_as_wide = len(below[0].replace(" ", "")) == heading.width
    is_as_tall = len(below) == heading.height and not shares_its_sign and "*" not in text
    return heading if is_as_wide or is_as_tall or is_unlike else None


def _within_limits(line: Line, lines_before: int) -> Line:
    """The line, cut short if it is a long remark."""
    if lines_before >= MAX_BOARD_LINES:
        raise at_line(line.number, f"too many lines for one board: sides run from 1 to {MAX_SIDE}")
    text = line.text
    if len(text) <= MOST_PIECES:
        return line
    if is_prose(text):
        return Line(line.number, text[:LOOKED_AT])
    is_a_rule = len(text) <= LONGEST_RULE and re.fullmatch(r"[-=_+|: \u2500-\u257f]+", text)
    pieces = re.findall(r":\w+:|-?[0-9]{1,2}|[A-Za-z]{1,4}|[^\s,;|\"'()\[\]]", text[:LONGEST_ROW])
    cells = max(len(pieces), *map(text.count, ",;\t"), text.count("|") // 2)
    if len(text.rstrip()) > LONGEST_ROW or (cells > MOST_PIECES and not is_a_rule):
        raise at_line(line.number, f"too many cells for one row: sides run from 1 to {MAX_SIDE}")
    return line
