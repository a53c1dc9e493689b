"""What is said of a board's size and total, by its heading, by lines of bare numbers and by the user."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.reading import Options
from sapper.engine.formats.text import ruler
from sapper.engine.formats.text.doubts import LIKELY, SLIGHT, UNLIKELY
from sapper.engine.formats.text.draft import Draft
from sapper.engine.formats.text.heading import Heading


class Stated(NamedTuple):
    width: int | None = None
    height: int | None = None
    total: int | None = None
    doubt: int = 0
    note: str = ""


def statements(draft: Draft, heading: Heading, options: Options) -> Iterator[Stated]:
    """Each way to take all that is said together."""
    labelled = Stated(width=draft.columns.number if draft.columns else None)
    for in_words in _in_words(heading, options):
        for in_numbers in _in_bare_numbers(draft):
            if joined := _joined(in_words, in_numbers, labelled):
                yield joined if joined.total is not None else joined._replace(total=heading.preset_total)


def mismatch(draft: Draft, heading: Heading, options: Options, width: int, height: int) -> InputError:
    """The error for rows that fit nothing that is said."""
    made = f"the rows make {width}x{height}"
    if draft.columns and draft.columns.number != width:
        kind = "letters" if draft.columns.lettered else "numbers"
        return at_line(draft.lines[0].number, f"there are {draft.columns.number} column {kind}, but {width} cells")
    if options.size and (options.size.width, options.size.height) != (width, height):
        return InputError(f"--size says {options.size}, but {made}")
    if draft.bare:
        return at_line(draft.bare[-1].number, f"these numbers are neither a row nor the size and total: {made}")
    said = f"{heading.width}x{heading.height}"
    if None in (heading.width, heading.height):
        said = f"{heading.width} columns" if heading.width else f"{heading.height} rows"
    return at_line(heading.line, f"this says {said}, but {made}; if no cell is missing, add --size {width}x{height}")


def _in_words(heading: Heading, options: Options) -> Iterator[Stated]:
    if options.size:
        yield Stated(options.size.width, options.size.height, heading.total)
        return
    yield Stated(heading.width, heading.height, heading.total)
    if heading.either_way and heading.width != heading.height:
        note = f"the size on line {heading.line} is taken as rows by columns"
        yield Stated(heading.height, heading.width, heading.total, SLIGHT, note)
    if options.cropped and heading.line:  # the size may be the whole board's
        yield Stated(total=heading.total, doubt=UNLIKELY)


def _in_bare_numbers(draft: Draft) -> list[Stated]:
    """`rows columns`, `rows columns mines`, or a total alone; on one line or on several."""
    if not draft.bare:
        return [Stated()]
    written = " ".join(line.text for line in draft.bare)
    numbers = [int(number) for number in re.findall("[0-9]+", written)]
    where = f"line {draft.bare[0].number}" if len(draft.bare) == 1 else f"lines {draft.bare[0].number} on"
    as_size, as_total = f"{where} is taken as the size", f"{where} is taken as the mine total"
    as_both = f"{as_size} and the mine total"
    found = []
    if re.fullmatch(r"(?:[0-9]+\s+[0-9]+\s+)?[1-9][0-9]{0,2},[0-9]{3}\s*", written):
        numbers[-2:] = [1000 * numbers[-2] + numbers[-1]]
    match numbers:
        case [one]:
            found = [Stated(None, None, one, LIKELY, as_total), Stated(None, one, None, LIKELY, as_size)]
            if draft.columns and ruler.is_tens(draft.bare[0], draft.columns):  # and has lost its indent
                found.append(Stated(None, None, None, LIKELY, f"{where} is taken as the labels' tens"))
        case [one, other]:
            found = [Stated(other, one, None, 0, as_size), Stated(one, other, None, 0, as_size)]
            found.append(Stated(one, one, other, UNLIKELY, as_both))
        case [one, other, total]:
            found = [Stated(other, one, total, 0, as_both), Stated(one, other, total, 0, as_both)]
    return found


def _joined(*parts: Stated) -> Stated | None:
    """None if they disagree."""
    values = []
    for field in zip(*(part[:3] for part in parts)):
        known = set(field) - {None}
        if len(known) > 1:
            return None
        values.append(known.pop() if known else None)
    width, height, total = values
    note = "; ".join(part.note for part in parts if part.note)
    return Stated(width, height, total, sum(part.doubt for part in parts), note)
