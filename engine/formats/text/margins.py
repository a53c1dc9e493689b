"""Making a split into a rectangle of the size that is stated, by deciding which blanks at its edges are cells.

White space at an edge may be cells, an indent or a spreadsheet's padding, and an editor may have trimmed some away.
So each side has a range of margins, and a table is made for each of a few that differ.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import chain, product, takewhile
from typing import NamedTuple

from sapper.engine.errors import InputError, at_line, quoted
from sapper.engine.formats.reading import Options
from sapper.engine.formats.symbols import BLANK, ZERO, is_cell
from sapper.engine.formats.text.cells import Split
from sapper.engine.formats.text.heading import Heading, Size, stated_sizes
from sapper.engine.formats.text.rows import Block
from sapper.engine.limits import MAX_SIDE
from sapper.engine.position import CLOSED

TAB_STOP = 8


@dataclass(frozen=True, eq=False)
class Rectangle:
    """One way to see the board as a rectangle of symbols."""

    rows: list[list[str]]
    block: Block
    size: Size
    """What the text or the user states."""
    drops_blank_cells: bool
    """Blank cells that are written at an edge were taken for padding."""
    fault: InputError | None
    """Short rows were filled up with blanks. This is the error to give unless that makes a faultless game."""
    question: str
    """Why the user must confirm the table's size, if that is so."""


class _Margins(NamedTuple):
    """The number of whole lines of blank cells on each side."""

    left: int
    right: int
    top: int
    bottom: int


class _Core(NamedTuple):
    """The smallest rectangle that holds every cell which is not blank."""

    rows: list[list[str]]
    around: _Margins
    """The split has these lines of blanks around the core."""
    has_blanks: bool
    is_trimmed: bool
    """Blank cells may have been taken off the ends of the lines."""
    fault: InputError | None


class _Side(NamedTuple):
    """How many whole lines of blank cells one side may have."""

    written: int = 0
    """So many are plainly written as cells."""
    most: int = 0
    """The white space has room for this many."""
    is_trimmed: bool = False
    """Any number more may have been trimmed away."""
    least: int = 0

    @staticmethod
    def exactly(count: int) -> _Side:
        return _Side(count, count, least=count)

    def allows(self, count: int) -> bool:
        return self.least <= count <= self.most or (count > 0 and self.is_trimmed)

    def samples(self) -> list[int]:
        """Return a few margins that stand for them all. If several fit the game, that is enough to ask."""
        some = dict.fromkeys([self.written, 0, self.written + 1, self.most - 1, self.most, self.most + 1])
        return [count for count in some if self.allows(count)]


def tables(block: Block, split: Split, heading: Heading, options: Options) -> list[Rectangle]:
    """Return the tables that this split can make, or raise the reason why it makes none."""
    _check_cells(block, split)
    core = _core(block, split)
    if block.gap and core.has_blanks:
        return []  # where a blank is a cell, an empty line is a row
    left, right = _left_and_right(block, split, core)
    top, bottom = _top_and_bottom(block, split, core)
    sides = (left, right, top, bottom)
    width, height = len(core.rows[0]), len(core.rows)

    found = []
    for size in stated_sizes(heading, block, options):
        for across, down in product(_pairs(left, right, width, size.width), _pairs(top, bottom, height, size.height)):
            margins = _Margins(*across, *down)
            rows = _padded(core.rows, margins)
            has_room = not block.numbers or (size.total or 0) < len(rows) * len(rows[0])
            if has_room and _could_be_cells(margins, sides, core, split, size):
                drops_cells = any(count < side.written for side, count in zip(sides, margins))
                question = _question(block, split, size, sides, margins)
                found.append(Rectangle(rows, block, size, drops_cells, core.fault, question))
    if not found:
        raise core.fault or _wrong_size(block, heading, options, width, height)
    return found


def _core(block: Block, split: Split) -> _Core:
    rows, fault = _filled(block, split)
    down = [y for y, row in enumerate(rows) if row.count(BLANK) < len(row)]
    across = [x for x, column in enumerate(zip(*rows)) if column.count(BLANK) < len(column)]
    if not down:  # every cell is blank, so only an outer bar has anything beyond it
        outside = int(split.separator == "|" and len(rows[0]) > 2)
        down, across = [0, len(rows) - 1], [outside, len(rows[0]) - 1 - outside]
    inside = [row[across[0] : across[-1] + 1] for row in rows[down[0] : down[-1] + 1]]
    around = _Margins(across[0], len(rows[0]) - 1 - across[-1], down[0], len(rows) - 1 - down[-1])
    is_trimmed = _may_be_trimmed(block, split, fault)
    return _Core(inside, around, any(BLANK in row for row in inside), is_trimmed, fault)


def _could_be_cells(margins: _Margins, sides: tuple[_Side, ...], core: _Core, split: Split, size: Size) -> bool:
    # Around a core with no blank in it, a margin needs some sign that a blank is a cell at all.
    if core.has_blanks or not any(margins):
        return True
    if {CLOSED, ZERO} <= set(chain.from_iterable(core.rows)):  # which leaves nothing for a blank to mean
        return False
    if split.separator in (",", ";", "\t") and size.width is None:  # a sheet has padding on every side or on none
        written = core.around if core.is_trimmed else [side.most for side in sides]
        return any(written) and all(count >= blanks for count, blanks in zip(margins, written))
    return not core.is_trimmed or bool(margins.left or core.around.top or core.around.bottom)


def _check_cells(block: Block, split: Split) -> None:
    unknown = {piece for piece in set(chain.from_iterable(split.rows)) if not is_cell(piece)}
    for line, row in zip(block.lines, split.rows):
        if piece := next((piece for piece in row if piece in unknown), None) if unknown else None:
            if re.search(r"\([0-9]+, ?[0-9]+\)", line.text):
                raise at_line(line.number, "this lists cells by their coordinates: write them as rows, such as 12?F")
            raise at_line(line.number, f"{quoted(piece)} is not a cell here: separate every cell in the same way")


def _filled(block: Block, split: Split) -> tuple[list[list[str]], InputError | None]:
    """Fill short rows up with blanks, if trimming could have made them short. Also return the error for them."""
    lengths = [len(row) for row in split.rows]
    width = max(lengths)
    is_spare = [bool(split.separator) and not block.is_exact and row.count(BLANK) == len(row) > 1 for row in split.rows]
    if any(is_spare) and not all(is_spare):  # a line of separators alone says nothing by its length
        width = max(length for length, spare in zip(lengths, is_spare) if not spare)
        lengths = [width if spare else length for length, spare in zip(lengths, is_spare)]
    rows = [row[:width] + [BLANK] * (width - len(row)) for row in split.rows]
    if not width:
        raise at_line(block.lines[0].number, "no board found: the rows are empty")
    if len(set(lengths)) == 1:
        return rows, None
    usual = max(lengths, key=lengths.count)
    line, length = next((line, length) for line, length in zip(block.lines, lengths) if length != usual)
    like = block.lines[lengths.index(usual)]
    error = at_line(line.number, f"expected {usual} cells like line {like.number}, found {length}")
    can_end_in_blanks = split.pitch or split.separator == "\t" or any(BLANK in row for row in split.rows)
    if not can_end_in_blanks or block.is_exact or (block.right_wall and not split.pitch):
        raise error
    return rows, error


def _may_be_trimmed(block: Block, split: Split, fault: InputError | None) -> bool:
    """Tell whether blank cells could have been taken off the ends of the lines."""
    if block.right_wall or block.is_exact:
        return False
    ends_in_white_space = any(text[-1:].isspace() for text in (*block.texts, *block.above[:1], *block.below[:1]))
    return fault is not None or (bool(split.pitch or split.separator == "\t") and not ends_in_white_space)


def _left_and_right(block: Block, split: Split, core: _Core) -> tuple[_Side, _Side]:
    left, right, has_blanks, trimmed = core.around.left, core.around.right, core.has_blanks, core.is_trimmed
    if block.is_exact:
        return _Side.exactly(left), _Side.exactly(right)
    if split.separator == "|":
        return _beside_bars(block, left, right, has_blanks)
    if not split.pitch:
        return _Side(left * has_blanks, left), _Side(right * has_blanks, right, trimmed)
    # Spaces on the left may be an indent. Inside a wall, one of them may be padding.
    left_side = _Side(max(left - (split.first_at == 0), 0) * (block.left_wall and has_blanks), left)
    if (columns := block.columns) and columns.pitch == split.pitch:
        indent = round((columns.first_at - block.cut - split.first_at) / split.pitch)
        if 0 <= indent <= left:
            left_side = _Side.exactly(left - indent) if has_blanks else _Side(0, left - indent)
    spare = (len(block.texts[0]) - split.first_at - 1) % split.pitch
    padding = (block.right_wall and not spare) * (1 + bool(block.row_numbering))
    lost_tab = split.pitch == TAB_STOP == spare + 1  # a last, empty cell has no tab of its own
    return left_side, _Side(max(right - padding, 0) * has_blanks, right + lost_tab, trimmed)


def _beside_bars(block: Block, left: int, right: int, has_blanks: bool) -> tuple[_Side, _Side]:
    # An outer bar is the frame, unless the space beyond it could be a blank cell.
    before, first, *_ = f"{block.texts[0]}|".split("|")
    is_labelled = block.row_numbering is not None
    is_frame_left = (right > 0 or is_labelled) and (not before or len(before) + 1 < len(first))
    is_frame_right = left > 0 and is_frame_left and not is_labelled
    inner_left, inner_right = max(left - 1, 0), max(right - 1, 0)
    return (
        _Side(inner_left * has_blanks, inner_left if is_frame_left else left),
        _Side(inner_right * has_blanks, inner_right if is_frame_right else right),
    )


def _top_and_bottom(block: Block, split: Split, core: _Core) -> tuple[_Side, _Side]:
    length = min(len(text) for text in block.texts)
    tabs = block.texts[0].count("\t")

    def is_written_row(text: str) -> bool:
        return text.count("\t") == tabs > 0 if split.separator else split.pitch > 0 and len(text) >= max(length - 1, 1)

    def side(rows: int, empty_lines: tuple[str, ...], is_the_end: bool) -> _Side:
        if block.is_exact or block.row_numbering:
            return _Side.exactly(rows)
        if core.is_trimmed:
            return _Side(rows, rows + len(empty_lines), is_the_end)
        most = rows + len(list(takewhile(is_written_row, empty_lines)))
        return _Side(most * core.has_blanks, most)

    starts_bare = block.starts_the_text and not block.texts[0][:1].isspace()
    return side(core.around.top, block.above, starts_bare), side(core.around.bottom, block.below, block.ends_the_text)


def _pairs(one: _Side, other: _Side, core: int, stated: int | None) -> list[tuple[int, int]]:
    """Return margins for two facing sides. If a length is stated, they make up just that."""
    if stated is None:
        return list(product(one.samples(), other.samples()))
    spare = stated - core
    pairs = [(count, spare - count) for count in range(spare + 1) if one.allows(count) and other.allows(spare - count)]
    # What was trimmed from the start of a text is the last resort.
    pairs = [pair for pair in pairs if pair[0] <= one.most] or pairs
    pairs.sort(key=lambda pair: pair[0] < one.written or pair[1] < other.written)
    return list(dict.fromkeys([*pairs[:3], min(pairs), max(pairs)])) if pairs else []


def _padded(rows: list[list[str]], margins: _Margins) -> list[list[str]]:
    left, right, top, bottom = margins
    width, height = left + len(rows[0]) + right, top + len(rows) + bottom
    if max(width, height) > MAX_SIDE:
        raise InputError(f"a board of {width}x{height} is out of range: sides run from 1 to {MAX_SIDE}")
    rows = [[BLANK] * left + row + [BLANK] * right for row in rows]
    return [[BLANK] * width] * top + rows + [[BLANK] * width] * bottom


def _question(block: Block, split: Split, size: Size, sides: tuple[_Side, ...], margins: _Margins) -> str:
    _, is_widened, *is_lengthened = (count > side.most for side, count in zip(sides, margins))
    if block.gap and size.height is None:
        return f"line {block.gap} is empty, and may divide two boards: give each a size line such as 9x9/10"
    if is_widened and size.width is None:
        return "blank cells may have been trimmed off the ends of the lines, so the board could be wider than it looks"
    if any(is_lengthened) and size.height is None:
        return "rows of blank cells may have been trimmed off the text, so the board could be taller than it looks"
    if split.is_narrowed:
        return "the spaces between the cells could be blank cells too"
    return ""


class WrongSize(InputError):
    """The rows make a rectangle, but not of the size that is stated."""


def _wrong_size(block: Block, heading: Heading, options: Options, width: int, height: int) -> WrongSize:
    made = f"the rows make {width}x{height}"
    if block.columns and block.columns.width != width:
        kind = "letters" if block.columns.numbering.lettered else "numbers"
        line, cause = block.lines[0].number, f"there are {block.columns.width} column {kind}, but {width} cells"
    elif options.size and (options.size.width, options.size.height) != (width, height):
        return WrongSize(f"{options.spelled('size', str(options.size))} was given, but {made}")
    elif block.numbers:
        line, cause = block.numbers[-1].number, f"these numbers are neither a row nor the size and total: {made}"
    else:
        said = f"{heading.width}x{heading.height}"
        if None in (heading.width, heading.height):
            said = f"{heading.width} columns" if heading.width else f"{heading.height} rows"
        option = options.spelled("size", f"{width}x{height}")
        line, cause = heading.line, f"this says {said}, but {made}; if no cell is missing, add {option}"
    return WrongSize(cause, f"line {line}")
