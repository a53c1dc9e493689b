"""Finding the rows of one board among its lines, and taking the labels and the frame off them.

A line that could be a row is never just dropped. If it could also be a frame, labels or a size, each way is handed on.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, product
from math import gcd
from typing import NamedTuple

from sapper.engine.errors import at_line
from sapper.engine.formats.source import Line, has_words
from sapper.engine.formats.symbols import usual_meanings
from sapper.engine.formats.text.labels import ColumnLabels, RowLabels, column_labels, is_tens, row_labels
from sapper.engine.labels import Numbering
from sapper.engine.limits import MAX_SIDE
from sapper.engine.position import CLOSED, FLAG

MOST_TAKEN = 7
"""At most this many lines of numbers, labels or frame stand at one end of the rows."""
WIDEST_SPACING = 3
"""Rows that are spaced out stand at most this many lines apart."""

_ONE_BOARD = "Leave only rows such as 12?F, or give each board a size line such as 9x9/10"
_STROKE = re.compile(r"[-=_~#*\u0304\u0305\u2500-\u2595]")
_RULE = re.compile(r"[\s|:+=~#*_'/\\<>^\u0304\u0305\u2500-\u2590\u2594\u2595-]+|\s*\.[-=_]{2,}\.\s*")
_ONLY_A_RULE = re.compile(r"[\u2500-\u257f\u0304\u0305]|^\s*\+[-=]+(?:\+[-=]+)*\+\s*$|:-|-:|--\+--|--- ?\| ?---")
BARE_NUMBERS = re.compile(r"[\s\"(\[]{0,8}[1-9][0-9]{0,5}(?:(?:[\s,;/\"]+| ?[xX×*] ?)[0-9]{1,6}){0,2}[\s,;\")\]]*")
_DIGIT = re.compile("[0-9]|:(?:zero|one|two|three|four):")
_BRACKETS = ("[]", "()", "{}", "<>", '""', "''", "▌▐", "▐▌")
_FRAME_SIDES = "#*+:!=~█▓▒░"
_PREFIX_MARKS = "#*;%/-+$"


@dataclass(frozen=True)
class Block:
    """The lines that are taken for a board's rows, with what was learnt from the text around them."""

    lines: tuple[Line, ...]
    numbers: tuple[Line, ...] = ()
    """The lines of bare numbers that stood above the rows. They must turn out to be a size or a total."""
    columns: ColumnLabels | None = None
    row_numbering: Numbering | None = None
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()
    """The empty lines that touch the rows, nearest first. They may be rows of blank cells."""
    starts_the_text: bool = False
    ends_the_text: bool = False
    has_rules: bool = False
    left_wall: bool = False
    right_wall: bool = False
    """A frame, a bracket or a label shows where each row ends."""
    cut: int = 0
    """So many characters were taken off the left of the first row."""
    is_exact: bool = False
    """The lines are the rows of a list, so each of their characters is meant."""
    guess: str = ""
    """What was taken off the rows on weak evidence, if anything was."""
    gap: int | None = None
    """An empty line among the rows that was passed over, though it may divide two boards."""

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]

    def narrowed(self, texts: list[str], cut: int, left: bool, right: bool) -> Block:
        """Return the block without what stood at the sides of its rows. No empty line can then be a row."""
        lines = tuple(Line(line.number, text) for line, text in zip(self.lines, texts))
        block = replace(self, lines=lines, above=(), below=(), starts_the_text=False, ends_the_text=False)
        return replace(block, cut=self.cut + cut, left_wall=self.left_wall or left, right_wall=self.right_wall or right)


class _RowStyle:
    """How the lines with numbers in them are written. Most are rows, so the other lines are compared to them."""

    def __init__(self, texts: list[str]) -> None:
        texts = [text for text in texts if not has_words(text)]
        self.lines_with = Counter(character for text in set(texts) for character in set(text))
        with_digits = [text for text in texts if _DIGIT.search(text)]
        rows = [text for text in with_digits if not BARE_NUMBERS.fullmatch(text) and not column_labels(text)]
        rows = rows or with_digits
        self.lengths = {len(text.rstrip()) for text in rows}

        unlabelled = [re.sub(r"^\s*\w{1,3}[:.)]?\s", "", text).strip() for text in rows]
        ends = {character for text in unlabelled for character in text[:1] + text[-1:]}
        self.frame = min(ends) if len(ends) == 1 and min(ends) in _FRAME_SIDES else ""
        self.characters = set("".join(text[1:-1] if self.frame else text for text in unlabelled)) | {" ", "\t"}
        self.pieces = {piece for text in unlabelled for piece in re.split(r"[\s|,;]", text)}
        self.has_bars = bool(rows) and all("|" in text for text in unlabelled)
        self.is_run_together = any(len(piece) > 2 for piece in self.pieces)

    def is_shared_by(self, text: str) -> bool:
        """Tell whether the line is written like the rows. It may have a cell too few or too many."""
        if not self.lengths:
            return not _is_only_a_rule(text)
        is_spaced_alike = self.is_run_together or all(piece in self.pieces for piece in re.findall(r"[^\s|]{2,}", text))
        is_near_in_length = len(text.rstrip()) <= max(self.lengths) + 2 or len(self.lengths) > 1
        lacks_bars = self.has_bars and "|" not in text
        return set(text) <= self.characters and is_spaced_alike and is_near_in_length and not lacks_bars

    def could_be_mistyped(self, rule: str) -> bool:
        """Tell whether a line that looks like a rule is more likely a row, even if its length is wrong."""
        mark, length = rule.strip(" \t|")[0], len(rule.rstrip())
        if mark in "#*" and mark != self.frame:
            return length <= max(self.lengths, default=length) + 2
        return self.is_shared_by(rule) or (length < min(self.lengths, default=0) and mark in self.characters)

    def is_aside(self, text: str) -> bool:
        """Tell whether the line is a remark too short to have a word, such as `>` or `:(`."""
        is_short = len(text.strip()) <= 3 and len(text.rstrip()) < max(self.lengths, default=0) and text[0] != " "
        return is_short and all(self.lines_with[mark] == 1 and not mark.isalnum() for mark in text.strip())


class _End(NamedTuple):
    """One way to account for the lines at one end of the text, up to the outermost row."""

    length: int = 0
    """So many lines come before that row."""
    taken: int = 0
    """So many of them, since the last remark, were taken for numbers, labels or a rule."""
    columns: ColumnLabels | None = None
    numbers: tuple[Line, ...] = ()
    rule: str = ""
    """The innermost rule, if there is one: a line such as `-----` or `+---+`."""
    needs_row_labels: bool = False
    """A line that is written like the rows was taken for a frame. Only its lack of a label can show that it is one."""


def blocks_in(lines: list[Line]) -> list[Block]:
    """Return each way to tell the rows from what stands around them."""
    style = _RowStyle([line.text for line in lines])
    blocks: list[Block] = []
    interrupted = None
    for top, bottom in product(_ends(lines, style, is_top=True), _ends(lines[::-1], style, is_top=False)):
        stop = len(lines) - bottom.length
        body = [line for line in lines[top.length : stop] if not is_comment(line.text)]
        if remark := next((line for line in body if has_words(line.text)), None):
            interrupted = remark
            continue
        if not body or (top.columns and bottom.columns and top.columns.width != bottom.columns.width):
            continue
        above, below = _empty_lines(lines[: top.length][::-1]), _empty_lines(lines[stop:])
        block = Block((), top.numbers, top.columns or bottom.columns, None, above, below)
        block = replace(block, starts_the_text=top.length == 0, ends_the_text=len(below) == bottom.length)
        block = replace(block, has_rules=bool(top.rule or bottom.rule), guess=_guess(lines, top, bottom, style))
        for rows in _without_spacers(block, body, style):
            blocks += _without_row_labels(rows, top.needs_row_labels or bottom.needs_row_labels)
    if interrupted and not blocks:
        raise at_line(interrupted.number, f"there is text between the rows, or between two boards. {_ONE_BOARD}")
    # Labels along two sides are never there by chance.
    labelled = [each for each in blocks if each.row_numbering and each.columns and each.columns.width > 2]
    blocks = [each for each in labelled if len(each.lines) > 2] or blocks
    return [inner for block in blocks for inner in _without_walls(block)]


def _guess(lines: list[Line], top: _End, bottom: _End, style: _RowStyle) -> str:
    """Say which line was taken off an end although it could well be a row, or return an empty string."""
    if any(re.fullmatch(r"[\s,;]*[1-8](?:[\s,;]+[0-8])*[\s,;]*[,;\t]", line.text) for line in top.numbers):
        return "the digits beside empty cells are taken as a heading"
    is_under_a_title = top.rule and top.length > 1 and has_words(lines[top.length - 2].text)
    is_borne_out = is_under_a_title or top.columns or bottom.columns or (top.rule and bottom.rule)
    rule = (top.rule or bottom.rule).rstrip()
    if not is_borne_out and len(rule) in style.lengths and len(set(rule) - {" "}) == 1 and not _is_only_a_rule(rule):
        return f"the line of {rule[-1]!r} is taken as a frame"
    return ""


def is_comment(text: str) -> bool:
    return bool(re.match(r"\s*(#|//)", text)) and has_words(text)


def _empty_lines(lines: list[Line]) -> tuple[str, ...]:
    count = next((index for index, line in enumerate(lines) if line.text.strip()), len(lines))
    return tuple(line.text for line in lines[:count])


def _ends(lines: list[Line], style: _RowStyle, is_top: bool) -> list[_End]:
    """Go inward from one end, and return each place where the rows could start."""
    found: list[_End] = []
    ways = [_End()]
    for index, line in enumerate(lines):
        text, outer = line.text, lines[index - 1].text if index else ""
        if not text.strip():
            continue
        labels = column_labels(text)
        is_remark = has_words(text) and not labels
        if is_remark or style.is_aside(text):
            if not is_remark and len(style.lengths) > 1:  # where lines are trimmed, it could be a short row
                found += [way._replace(length=index) for way in ways]
            ways = [way._replace(taken=0, rule="") for way in ways]
            continue
        is_underline = _is_underline(text, outer) and not column_labels(outer)
        could_be_row = not _is_only_a_rule(text)
        could_be_row &= not is_underline or (style.is_shared_by(text) and len(text.rstrip()) in style.lengths)
        if could_be_row and not _is_empty_cells(outer):  # those stay with the rows, for `margins` to judge
            found += [way._replace(length=index) for way in ways]
        if not _is_empty_cells(text):
            beside = [each.text for each in lines[max(index - 2, 0) : index + 3]]
            ways = [after for way in ways for after in _past(way, line, labels, beside, style, is_top)]
            if _is_rule(text) and text in (outer, *(each.text for each in lines[index + 1 : index + 2])):
                ways = [] if could_be_row else ways  # of two such lines, neither is a frame
            elif is_underline:
                ways = [way._replace(needs_row_labels=False, rule="") for way in ways]
        if not ways:
            break
    return found


def _past(
    way: _End, line: Line, labels: ColumnLabels | None, beside: list[str], style: _RowStyle, is_top: bool
) -> Iterator[_End]:
    """Yield each way to take this line for something other than a row."""
    if way.taken == MOST_TAKEN:
        return
    way, text = way._replace(taken=way.taken + 1), line.text
    if any((units := column_labels(other)) and is_tens(text, units) for other in beside if other != text):
        could_be_zeros = text.strip(" |").startswith("0")
        yield way._replace(needs_row_labels=way.needs_row_labels or could_be_zeros)
        if could_be_zeros or not re.match(".{0,7}[1-9]", text):  # any further to the left, they could be a total
            return
    if labels and not way.columns:
        yield way._replace(columns=labels)
    if is_top and not way.columns and BARE_NUMBERS.fullmatch(text):
        yield way._replace(numbers=(*way.numbers, line))
    if _is_rule(text):
        is_like_a_row = style.could_be_mistyped(text) and not _is_only_a_rule(text)
        yield way._replace(rule=text, needs_row_labels=way.needs_row_labels or is_like_a_row)


def _is_empty_cells(text: str) -> bool:
    return bool(text.strip()) and not text.strip(",; ")


def _is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text) and _STROKE.search(text))


def _is_only_a_rule(text: str) -> bool:
    """Tell whether the line is a rule that no row of cells could be."""
    return bool(_ONLY_A_RULE.search(text)) and _is_rule(text)


def _is_underline(text: str, title: str) -> bool:
    is_title = bool(re.fullmatch("[A-Z][A-Za-z ]{3,}", title.strip())) and has_words(title)
    return is_title and text.strip() in (mark * len(title.strip()) for mark in "-=")


def _without_spacers(block: Block, body: list[Line], style: _RowStyle) -> Iterator[Block]:
    """Yield each way to take the empty lines and the rules out from between the rows."""
    for spaced in _without_empty_lines(replace(block, lines=tuple(body))):
        lines = list(spaced.lines)
        rules = [line for line in lines[1:-1] if _is_inner_rule(line.text, style)]
        if not any(_is_only_a_rule(rule.text) for rule in rules):
            yield spaced
        has_header = len(lines) > 2 and re.fullmatch(r"\s*\|(?:-\|)+", lines[1].text)
        if not rules and has_header and lines[0].text != lines[1].text:
            rules = [lines[1]]  # Markdown's rule under a first row can look just like a row
        if rules:
            yield replace(spaced, lines=_between(lines, set(rules)), has_rules=True)


def _without_empty_lines(block: Block) -> Iterator[Block]:
    # Empty lines between the rows may be rows of blank cells, spacing after every row, or the end of a board.
    written = [index for index, line in enumerate(block.lines) if line.text.strip()]
    step = gcd(*written) if 0 < gcd(*written) <= WIDEST_SPACING else 1
    yield block
    if step > 1:
        above, below = block.above[step - 1 :: step], block.below[step - 1 :: step]
        yield replace(block, lines=block.lines[::step], above=above, below=below)
    if gaps := [line.number for line in block.lines[::step] if not line.text.strip()]:
        yield replace(block, lines=tuple(block.lines[index] for index in written), gap=gaps[0])


def _is_inner_rule(text: str, style: _RowStyle) -> bool:
    is_ruled = _is_rule(text) and re.search(r"--|==|__|-[+|]-|[\u2500-\u257f]|:-", text)
    return bool(is_ruled) and (_is_only_a_rule(text) or not style.is_shared_by(text))


def _between(lines: list[Line], rules: set[Line]) -> tuple[Line, ...]:
    """Return the rows between the rules. A box that is several lines tall has its cell on one of them."""
    bands = [list(band) for is_rule, band in groupby(lines, rules.__contains__) if not is_rule]
    written = [[line for line in band if line.text.strip("| ")] for band in bands]
    if len(set(map(len, bands))) == 1 and max(map(len, written)) == 1:
        return tuple((cells or band)[0] for cells, band in zip(written, bands))
    return tuple(line for band in bands for line in band)


def _without_row_labels(block: Block, needs_labels: bool) -> Iterator[Block]:
    """Yield the block without its row labels, and as it is unless those are certain."""
    columns = block.columns
    labelled = replace(block, lines=tuple(line for line in block.lines if line.text.strip(" \t,;|")), gap=None)
    are_certain = False
    for labels in row_labels(labelled.texts) if 0 < len(labelled.lines) <= MAX_SIDE else ():
        is_certain = _are_certain(labels, block)
        if is_certain or (len(labels.rows) > 2 and not labels.is_joined) or columns:
            inner = labelled.narrowed(labels.rows, labels.cut or 0, False, labels.on_the_right)
            if columns and labels.cut is None:  # ragged rows cannot all line up with the column labels
                inner = replace(inner, columns=columns._replace(pitch=0))
            guess = "" if is_certain else "the numbers down the side are taken as labels"
            yield replace(inner, row_numbering=labels.numbering, guess=guess)
        are_certain |= is_certain and len(labels.rows) > 2
    if are_certain or needs_labels or (columns and columns.could_be_cells):
        return
    is_long = columns and columns.width > (2 if "," in block.texts[0] else 3) and columns.numbering.first < 2
    if not columns or columns.numbering.lettered or is_long:
        yield block
    elif columns.width > 2:
        yield replace(block, guess="the numbers along the edge are taken as labels")


def _are_certain(labels: RowLabels, block: Block) -> bool:
    # Numbers that count down a whole edge are never real ones, if there are enough: the last is in a corner.
    if block.columns:
        return block.columns.numbering.lettered or block.columns.width > 2 or not labels.is_joined
    is_long = len(labels.rows) > (4 if labels.is_joined else 3)
    return is_long or (len(labels.rows) > 1 and (labels.is_set_apart or labels.numbering.lettered))


def _without_walls(block: Block) -> Iterator[Block]:
    """Yield the block without the frame's sides, the brackets or the prefix that all of its rows share.

    Those marks could also be cells, so the block is yielded as it is too. Bars between cells are left for `cells`.
    """
    texts = [re.sub(r"""(?<=["'\])}]) ?[,;+]$""", "", text.rstrip()) for text in block.texts]
    lefts, rights = {text.lstrip()[:1] for text in texts}, {text[-1:] for text in texts}
    left, right = (min(marks) if len(marks) == 1 else "" for marks in (lefts, rights))
    insides = "".join(text.strip()[1:-1] for text in texts)
    has_inner_bars = "|" in insides.replace("|>", "")
    if "|" in (left, right) and not has_inner_bars and (left == right or block.row_numbering or block.has_rules):
        yield from _without_walls(_inside(block, texts, left == "|", right == "|"))
        return
    yield block
    if left + right in _BRACKETS:
        yield _inside(block, texts, True, True)
    elif left == right != "" and left in _FRAME_SIDES and left not in insides:
        guess = "" if block.has_rules else f"the {left!r} on each side is taken as a frame"
        yield replace(_inside(block, texts, True, True), guess=block.guess or guess)
    elif left and left in _PREFIX_MARKS and len(texts) > 1 and not block.row_numbering:
        yield from _without_prefix(block, left)


def _without_prefix(block: Block, mark: str) -> Iterator[Block]:
    """Take off a comment mark or a prompt that could also be a column of cells. `lines` has taken off the others."""
    parts = [re.split(rf"(?<={re.escape(mark)})(?!{re.escape(mark)})", text, maxsplit=1) for text in block.texts]
    prefixes, rests = {prefix.strip() for prefix, _ in parts}, [rest for _, rest in parts]
    is_also_a_cell = mark in "".join(rests)
    if len(prefixes) > 1 or (is_also_a_cell and not (mark == "#" and all(rest.startswith(" ") for rest in rests))):
        return
    is_plain = not is_also_a_cell and (CLOSED in "".join(rests) or usual_meanings(mark) in ((), (FLAG,)))
    # The star of a comment is indented, and a bullet stands apart from cells that run together.
    is_plain &= parts[0][0] != "*" or all(re.fullmatch(r" \S{2,}\s*", rest) for rest in rests)
    guess = "" if is_plain else f"the {mark!r} before each row is taken as a comment mark"
    yield replace(block.narrowed(rests, len(parts[0][0]), True, False), guess=block.guess or guess)


def _inside(block: Block, stripped: list[str], left: bool, right: bool) -> Block:
    starts = [len(text) - len(text.lstrip()) + 1 if left else 0 for text in stripped]
    texts = [text[:-1] for text in stripped] if right else block.texts
    return block.narrowed([text[start:] for text, start in zip(texts, starts)], starts[0], left, right)
