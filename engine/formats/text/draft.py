"""What the passes hand on: a draft while the board is still lines, and a table once it is cut into cells."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sapper.engine.errors import InputError
from sapper.engine.formats.reading import Line
from sapper.engine.labels import Labels, Numbering

BLANK = " "
"""The symbol of a cell with nothing written in it."""


class Columns(NamedTuple):
    """A line of column labels."""

    line: int
    number: int
    first_at: int
    pitch: int
    """Where the first label stands in its line, and how far it is to the next."""
    numbering: Numbering
    doubt: int

    @property
    def lettered(self) -> bool:
        return self.numbering.lettered


@dataclass(frozen=True)
class Draft:
    """One way to see a board's lines: those that are still taken for rows, and what was made of the others."""

    lines: tuple[Line, ...]
    doubt: int = 0
    notes: tuple[str, ...] = ()
    bare: tuple[Line, ...] = ()
    """Lines of bare numbers above the rows, which must turn out to be a size or a total."""
    columns: Columns | None = None
    empty_above: int = 0
    empty_below: int = 0
    """Empty lines that touch the rows. They may be rows of blank cells whose ends were trimmed."""
    is_under_a_title: bool = False
    """The line above the rows is a spreadsheet's row with words in it."""
    is_followed: bool = False
    """Something is written below the rows."""
    gap: int | None = None
    """An empty line among the rows that was passed over, though it may divide two boards."""
    numbered: bool = False
    row_numbering: Numbering | None = None
    left_wall: bool = False
    right_wall: bool = False
    shift: int = 0
    """How many characters were taken off the left of the first row."""
    exact: bool = False
    """The lines are the rows of a list, so each of their characters is meant."""

    def then(self, doubt: int = 0, note: str = "", **changes: Any) -> Draft:
        """The draft one step on."""
        return replace(self, doubt=self.doubt + doubt, notes=self.notes + (note,) * bool(note), **changes)

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]

    def with_texts(self, texts: list[str]) -> Draft:
        return self.then(lines=tuple(Line(line.number, text) for line, text in zip(self.lines, texts)))


@dataclass(frozen=True)
class Table:
    """One way to cut the board into cells, all rows of one length."""

    rows: list[list[str]]
    lines: tuple[Line, ...]
    """The lines that the cells came from."""
    total: int | None
    has_lone_number: bool
    """The total is a number alone on a line, as a counter would be."""
    sized: bool
    labels: Labels
    doubt: int
    notes: tuple[str, ...]
    unwritten: bool
    """Its only blank cells are those that no character stands for, such as the ends of short rows."""
    fault: InputError | None
    """What is wrong with the text if this table is not the answer: it was made by filling short rows up."""
    may_hide_blanks: bool
    """There is white space around it, though it has no blank cell."""
    caveat: str
    """Why its size must be confirmed before it is used; empty if there is no need."""


@dataclass
class Faults:
    """Why the ways that were tried led nowhere. If none is left, the fault of the likeliest way is reported."""

    found: list[tuple[tuple[int, int], InputError]] = field(default_factory=list)

    def add(self, doubt: int, error: InputError, cut: bool = False) -> None:
        """A way that got as far as an even `cut` is more likely what was meant than any that did not."""
        self.found.append(((not cut, doubt), error))

    def likeliest(self) -> InputError:
        nothing = InputError("no board found: expected rows such as 12?F, with 0-8 open, ? closed and F flagged")
        return min(self.found, key=lambda fault: fault[0])[1] if self.found else nothing
