"""What the words around a grid say of it: its size, its mine total and its first cell."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.reading import Line
from sapper.engine.grid import Grid, column_name
from sapper.engine.level import PRESETS

_NUMBER = "([0-9]{1,12})"
_SIZE = re.compile(
    rf"(?:{_NUMBER} ?x ?{_NUMBER}(?: ?[/x] ?{_NUMBER})?|({'|'.join(PRESETS)}))(?: ([a-z]{{1,2}}[0-9]{{1,3}}))?"
)
_WORD_FIRST = r"(?:^|[,;(] ?|\d )(?:total[ _]?|number of )?(?:mines|bombs|mine[ _]?(?:count|total)|total) ?[:=, ] ?"
_NUMBER_FIRST = r"(?:^|[,;(:-] ?|\d |with |has |are )"
_CLAUSE_END = r"(?= ?$| ?[,;)]|\.$)"
_TOTAL = re.compile(
    rf"(?:{_WORD_FIRST}{_NUMBER}|{_NUMBER_FIRST}{_NUMBER} (?:mine|bomb)s?(?: (?:in )?total)?){_CLAUSE_END}"
)
_COUNTER = re.compile(r"\b(?:left|remaining|to go|found|flagged|counter)\b")
_FIRST = re.compile(rf"first_bloc {_NUMBER},{_NUMBER}")


@dataclass
class Heading:
    grid: Grid | None = None
    total: int | None = None
    first: str | None = None
    notes: list[str] = field(default_factory=list)

    def check_size(self, grid: Grid) -> None:
        if self.grid not in (None, grid):
            raise InputError(f"the heading says {self.grid}, but the rows make {grid}")


def _plain(text: str) -> str:
    return " ".join(text[:200].lower().split()).strip("#/*\"',;| ")


def size_line(line: Line, could_be_row: bool = False) -> Heading | None:
    """The heading, if this line is one: `30x16/99`, `30x16x99`, `9x9/10 C3` or a preset's name."""
    match = _SIZE.fullmatch(_plain(line.text)) if len(line.text.strip(", ")) < 200 else None
    if not match or (could_be_row and re.fullmatch(r"[0-8x]+( [0-8x]+)*", match[0])):
        return None
    width, height, total, preset, first = match.groups()
    if preset:
        return Heading(PRESETS[preset].grid, PRESETS[preset].mines, first)
    try:
        return Heading(Grid(int(width), int(height)), None if total is None else int(total), first)
    except InputError as error:
        raise at_line(line.number, str(error)) from None


def take_remarks(heading: Heading, remarks: list[Line]) -> None:
    """Add a total written as `mines: 10` or `10 mines`. A count in the middle of a sentence is not one."""
    stated = heading.total is not None
    for line in remarks:
        text = _plain(line.text).replace('"', "").replace("*", "")
        if first := _FIRST.fullmatch(text):
            heading.first = f"{column_name(min(int(first[2]), 999))}{int(first[1]) + 1}"
        elif _COUNTER.search(text) and re.search(r"\d", text) and re.search("mine|bomb", text):
            if not stated:
                heading.notes.append(f"line {line.number} may be the counter, so it is not taken as the total")
        elif (match := _TOTAL.search(text)) and not (stated and match.start()):
            total = int(match[1] or match[2])
            if heading.total not in (None, total):
                raise at_line(line.number, f"this says {total} mines, but another line says {heading.total}")
            heading.total = total
