"""Dividing a text into its boards. Where there are several, each stands under its own size."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import NamedTuple

from sapper.engine.errors import at_line
from sapper.engine.formats.source import FENCE, SEARCHED, Line, has_words
from sapper.engine.formats.text.cells import WIDEST_PITCH
from sapper.engine.formats.text.heading import Heading, size_line, take_part
from sapper.engine.limits import MAX_BOARD_LINES, MAX_BOARDS, MAX_SIDE, too_many_boards

MOST_PIECES = 2 * MAX_SIDE + 20
"""A row has at most this many marks: its cells, each perhaps doubled, and its labels."""
LONGEST_ROW = 40 * MAX_SIDE
"""A row of emoji's names between spoiler bars can have this many characters."""

MARK = r":\w+:|-?[0-9]{1,2}|[A-Za-z]{1,4}|[-=_\u2500-\u257f]{1,12}|[^\s,;|\"'()\[\]]"
_SIDE = "(?:[1-9][0-9]?|[1-4][0-9][0-9]|500)"
_BARE_SIZE = rf'[\s"(\[]*{_SIDE} ?[xX×*] ?{_SIDE}(?: ?[xX×* ] ?[0-9]{{1,6}})?[\s,;")\]]*'
_ROWS_AND_COLUMNS = re.compile(r"\s*([0-9]{1,3}) +([0-9]{1,3})(?: +([0-9]{1,6}))?\s*")


class BoardText(NamedTuple):
    heading: Heading
    lines: list[Line]


def boards_in(lines: list[Line]) -> list[BoardText]:
    """Start a new board at each size line. What is past the limits is refused here, before any slow work."""
    if contest := _contest_boards(lines):
        return contest
    boards = [BoardText(Heading(), [])]
    rows = 0  # the lines of this board that are, or could be, rows
    has_cells = False
    for index, line in enumerate(lines):
        heading, so_far = boards[-1]
        line = _within_limits(line, len(so_far))
        size = _size_at(lines, index, is_due=rows >= heading.height if heading.height else not has_cells)
        if size is None:
            so_far.append(line)
            rows += bool(line.text.strip()) and not has_words(line.text)
            has_cells = has_cells or _has_cells(line.text)
        elif has_cells:
            take_part(size, takewhile(_is_between_boards, (each.text for each in reversed(so_far))))
            boards.append(BoardText(size, []))
            rows, has_cells = 0, False
            if len(boards) > MAX_BOARDS:
                raise too_many_boards()
        else:  # a title such as `Hard` may stand above or below the true size
            is_title = heading.line and size.preset_total is not None
            boards[-1] = BoardText(heading if is_title else size, [*so_far, Line(line.number, FENCE)])
    if len(boards) == 2 and not boards[0].heading.line and not has_cells:  # the size came after the rows
        return [BoardText(boards[1].heading, [*boards[0].lines, Line(0, FENCE), *boards[1].lines])]
    return boards


def _is_between_boards(text: str) -> bool:
    """Tell whether the line could speak of the board below it as well as of the one above."""
    return has_words(text) or not text.strip()


def _contest_boards(lines: list[Line]) -> list[BoardText]:
    """Divide a file of the kind that programming contests use, or return no boards if it is not one.

    Each board has a line `rows columns`, and then just that many rows. A count of the boards may come first, and a line
    `0 0` last.
    """
    written = [line for line in lines if line.text]
    count = written.pop(0).text.strip() if written and written[0].text.strip().isdecimal() else None
    has_end_mark = bool(written) and written[-1].text.split() == ["0", "0"]
    written = written[:-1] if has_end_mark else written
    boards: list[BoardText] = []
    start = 0
    while start < len(written):
        size = _ROWS_AND_COLUMNS.fullmatch(written[start].text)
        if not size:
            return []
        height, width, total = int(size[1]), int(size[2]), int(size[3]) if size[3] else None
        rows = written[start + 1 : start + 1 + height]
        if not rows or len(rows) < height or not _is_a_row_under(size[0], rows[0].text, width):
            return []
        heading = Heading(width, height, line=written[start].number, total=total)
        boards.append(BoardText(heading, [_within_limits(row, 0) for row in rows]))
        if len(boards) > MAX_BOARDS:
            raise too_many_boards()
        start += 1 + height
    is_contest = len(boards) > 1 or has_end_mark or count is not None
    return boards if is_contest and count in (None, str(len(boards))) else []


def _is_a_row_under(size: str, row: str, width: int) -> bool:
    # The row must be as wide as the size says. It must not look like the size, or that could be a row too.
    return width in (len(row), len(row.split())) and len(row.split()) != len(size.split())


def _size_at(lines: list[Line], index: int, is_due: bool) -> Heading | None:
    """Return the size that this line gives, if it is a size line.

    Where `x` or `*` is a cell, `3x3` and `2 * 2` are rows too. Such a line is a size only where one is due. If it is
    written like the rows and no other board has a size, it is left among them, to be read both ways.
    """
    text = lines[index].text
    could_be_row = re.fullmatch(r"[\W0-8xX]+|\s*[0-9]+ [\W0-9xX]+", text)
    if not could_be_row or re.search(r"^# |[0-9][/:][0-9]+\W*$", text):
        return size_line(lines[index])
    if not is_due or not re.fullmatch(_BARE_SIZE, text):
        return None
    below = [line.text for line in lines[index + 1 : index + 40] if line.text.strip() and not has_words(line.text)]
    is_like_the_rows = set(text) & set("xX×*") & set("*".join(below)) and len(text) in map(len, below)
    is_alone = sum(bool(re.fullmatch(_BARE_SIZE, line.text)) for line in lines[max(index - 40, 0) : index + 40]) == 1
    return None if not below or (is_like_the_rows and is_alone) else size_line(lines[index])


def _has_cells(text: str) -> bool:
    """Tell whether the line is more than words, or than the line under a title."""
    return bool(re.search(r"[^\s,;=~#*+|\u2500-\u257f-]|[*#-] [*#-]|[*#-],", text)) and not has_words(text)


def _within_limits(line: Line, lines_before: int) -> Line:
    """Refuse a line that no board could have. Cut a long remark short."""
    if lines_before >= MAX_BOARD_LINES:
        raise at_line(line.number, f"too many lines for one board: sides run from 1 to {MAX_SIDE}")
    text = line.text
    if len(text) <= SEARCHED:
        return line
    if has_words(text):
        return Line(line.number, text[:SEARCHED])
    marks = re.findall(MARK, text[:LONGEST_ROW])
    cells = max(len(marks), *map(text.count, ",;\t"), text.rstrip().count(" ") // WIDEST_PITCH * 2)
    if len(text.rstrip()) > LONGEST_ROW or cells > MOST_PIECES:
        raise at_line(line.number, f"too many cells for one row: sides run from 1 to {MAX_SIDE}")
    return line
