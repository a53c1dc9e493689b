"""The labels of the rows and columns decide what each cell is called."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from sapper.engine.errors import InputError, quoted
from sapper.engine.limits import MAX_SIDE

_LETTERS_FIRST = re.compile(r"(?P<letters>[A-Z]{1,3})[ ,]*(?P<digits>[0-9]{1,9})")
_DIGITS_FIRST = re.compile(r"(?P<digits>[0-9]{1,9})[ ,]*(?P<letters>[A-Z]{1,3})")
_TWO_NUMBERS = re.compile(r"([0-9]{1,9})[ ,]+([0-9]{1,9})")


@lru_cache(maxsize=MAX_SIDE)
def column_name(x: int) -> str:
    """Return A, B, ... Z, AA, AB, ... as in a spreadsheet."""
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


class Numbering(NamedTuple):
    """A numbering labels the rows, or the columns. Letters count too: A is 1."""

    lettered: bool = False
    first: int = 1
    step: int = 1
    """-1 for rows that are counted from the bottom."""

    @staticmethod
    def starting(first: str, second: str | None = None) -> Numbering:
        counts_down = second is not None and _value(second) == _value(first) - 1
        return Numbering(first.isalpha(), _value(first), -1 if counts_down else 1)

    def label(self, index: int) -> str:
        value = self.first + index * self.step
        return column_name(value - 1) if self.lettered and value > 0 else str(value)

    def index_of(self, label: str) -> int:
        return (_value(label) - self.first) * self.step


class Labels(NamedTuple):
    """The default is sapper's own way: lettered columns, and rows counted from 1 at the top."""

    columns: Numbering = Numbering(lettered=True)
    rows: Numbering = Numbering()

    def start_inside(self, height: int) -> bool:
        """Tell whether the labels of so many rows start in the middle of a larger board."""
        return self.columns.first > 1 or min(self.rows.first, self.rows.first + (height - 1) * self.rows.step) > 1

    def name(self, x: int, y: int) -> str:
        # A name is a letter and then a number, such as D4. With two numbers or two letters, it is like r4c3.
        column, row = self.columns.label(x), self.rows.label(y)
        if self.columns.lettered == self.rows.lettered:
            return f"r{row}c{column}"
        return column + row if self.columns.lettered else row + column

    def coordinates(self, name: str) -> tuple[int, int]:
        """Return the x and y of a name, which may lie off the board. `D4`, `4d`, `d 4` and `d,4` are all the same."""
        text = " ".join(name.upper().split())
        if self.columns.lettered == self.rows.lettered:
            label = "[A-Z]{1,3}?" if self.rows.lettered else "[0-9]{1,9}"
            if match := re.fullmatch(rf"R ?({label})[ ,]*C ?({label})", text):
                return self.columns.index_of(match[2]), self.rows.index_of(match[1])
        elif match := _LETTERS_FIRST.fullmatch(text) or _DIGITS_FIRST.fullmatch(text):
            column, row = ("letters", "digits") if self.columns.lettered else ("digits", "letters")
            return self.columns.index_of(match[column]), self.rows.index_of(match[row])
        if self != OWN_LABELS:
            raise InputError(f"{quoted(name)} is not a cell by this file's labels: its first is {self.name(0, 0)}")
        return _from_two_numbers(name, text)


OWN_LABELS = Labels()


def file_labels(columns: Numbering | None, rows: Numbering | None) -> Labels:
    """Choose the labels for a file that has these, so that no name can be taken for another of the file's cells."""
    rows = rows or Numbering()
    if columns is None:
        return Labels(Numbering(lettered=not rows.lettered), rows)
    # Where both count from 1, a name such as C2 can mean only the third column of row 2.
    return OWN_LABELS if columns == rows == Numbering() else Labels(columns, rows)


def _value(label: str) -> int:
    if label.isdigit():
        return int(label)
    value = 0
    for letter in label.upper():
        value = value * 26 + ord(letter) - ord("A") + 1
    return value


def _from_two_numbers(name: str, text: str) -> tuple[int, int]:
    # Two numbers are a cell only if it does not matter which is the row.
    if match := _TWO_NUMBERS.fullmatch(text):
        a, b = int(match[1]), int(match[2])
        if a == b:
            return a - 1, b - 1
        if a and b:
            raise InputError(
                f"{quoted(name)} could be column-row or row-column: "
                f"type {column_name(a - 1)}{b} or {column_name(b - 1)}{a}"
            )
    raise InputError(f"{quoted(name)} is not a cell: expected a column letter and a row number, such as D4")
