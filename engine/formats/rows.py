"""Finding the grid in a piece of text: which lines are its rows, and where their cells divide."""

from __future__ import annotations

import re
from string import ascii_lowercase
from typing import NamedTuple

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.dialects import BLANK, SYMBOLS
from sapper.engine.formats.reading import Line

_WORD = re.compile(r"[^\W\d_]{3,}")
_RULE = re.compile(r"[\s|:+=~\u2500-\u257f-]+")
_DASHES = re.compile(r"[\s|]*(-{3,}|_{3,})[\s|]*")
_COLUMN_LETTERS = re.compile(r"[\s|,;\"#]*a[a-z\s|,;\"]*", re.IGNORECASE)
_PUNCTUATION = str.maketrans("", "", "[]{}\"'\\")


class Row(NamedTuple):
    line: Line
    cells: list[str]


class Sorted(NamedTuple):
    rows: list[Row]
    remarks: list[Line]
    lettered: int
    """How many columns were labelled with letters."""


def is_remark(text: str) -> bool:
    """Whether the line has words in it. Cell symbols that happen to be letters do not make a word."""
    return text.lstrip().startswith("//") or any(
        sum(letter not in SYMBOLS for letter in word.lower()) >= 2 or word.lower() in ("bomb", "bombs", "the")
        for word in _WORD.findall(text[:300])
    )


def sort_lines(lines: list[Line]) -> Sorted:
    """Rows, and the remarks above and below them. Blank lines, frames and column letters are dropped."""
    rows: list[Row] = []
    remarks: list[Line] = []
    lettered = 0
    for line in lines:
        if not line.text.strip() or _is_rule(line.text):
            continue
        if _COLUMN_LETTERS.fullmatch(line.text) and _in_letter_order(line.text):
            labels = re.findall("[A-Za-z]+", line.text)
            lettered = max(lettered, len(labels) if len(labels) > 1 else len(labels[0]))
        elif is_remark(line.text):
            remarks.append(line)
        else:
            rows.append(Row(line, split_cells(line.text)))
    rows = _without_dashed_rules(rows)
    if not rows:
        raise InputError("no board found: expected rows such as 12?F, with 0-8 open, ? closed and F flagged")
    for remark in remarks:
        _check_not_a_row(remark, rows)
    return Sorted(rows, remarks, lettered)


def split_cells(text: str) -> list[str]:
    """The pieces between separators; an empty one is a blank. Cells that run together stay as one piece."""
    text = text.translate(_PUNCTUATION).strip(" ")
    if text.strip().startswith("|"):
        text = text.strip()[1:]
    if text.rstrip().endswith("|"):
        text = text.rstrip()[:-1]
    text = re.sub(r"^(\s*\w{1,3})(?:[:)]|\.(?= +\S))", r"\1 ", text)
    separator = "[|,;]" if re.search("[|,;]", text) else "\t"
    return [cell for piece in re.split(separator, text) for cell in piece.split() or [BLANK]]


def _is_rule(text: str) -> bool:
    """A frame's top or bottom, or a table's ruler. Dashes alone may be cells, and are left for later."""
    return bool(_RULE.fullmatch(text) and re.search(r"[:+=~\u2500-\u257f]|--\s*\|\s*--", text))


def _in_letter_order(text: str) -> bool:
    """A B C, or Z AA AB, or the A A A B that heads two-letter names written downward."""
    return ascii_lowercase.startswith("".join(dict.fromkeys(re.findall("[a-z]", text.lower()))))


def _without_dashed_rules(rows: list[Row]) -> list[Row]:
    """A run of dashes at the top or bottom is a rule when it cannot be a row like the others."""
    inner = [row for row in rows if not _DASHES.fullmatch(row.line.text)]
    if len(inner) == len(rows) or not inner:
        return rows
    alike = all(len(row.cells) == 1 for row in inner)
    width = len(inner[0].cells[0]) if alike else None
    return [
        row
        for row in rows
        if len(row.cells[0]) == width
        or not _DASHES.fullmatch(row.line.text)
        or (alike and inner[0].line < row.line < inner[-1].line)
    ]


def _check_not_a_row(remark: Line, rows: list[Row]) -> None:
    """Passing over a mistyped row would shift the board, and call the wrong cells safe."""
    if re.match(r"\s*[1-9][0-9]* ?x ?[0-9]+\b.*mines", remark.text, re.IGNORECASE) and remark < rows[0].line:
        return
    pieces, model = split_cells(remark.text.lower()), rows[0].cells
    cells = list(pieces[0]) if len(model) == 1 else pieces
    width = len(model[0]) if len(model) == 1 else len(model)
    symbols = [cell for cell in cells[:width] if cell in SYMBOLS and cell != BLANK]
    mistyped = len(pieces) == len(model) and 2 * len(symbols) >= width and not re.search("mine|bomb", pieces[0])
    whole_width = len(cells) == width or len(model) > 1
    if (
        width > 2
        and whole_width
        and (mistyped or len(symbols) == width)
        and not re.fullmatch("#+|[a-z]+", "".join(symbols))
    ):
        raise at_line(remark.number, "this looks like a row, but it has words in it")
    if rows[0].line < remark < rows[-1].line and not remark.text.lstrip().startswith(("#", "//")):
        raise at_line(remark.number, "there is text between the rows; give each board a size line, such as 9x9/10")
