"""Keeping remarks and rows apart, where a line has something of both."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from sapper.engine.errors import at_line
from sapper.engine.formats.lines import SEARCHED
from sapper.engine.formats.reading import Line
from sapper.engine.formats.symbols import BLANK, CLUES

_NAME_OF_A_VALUE = r"[a-z ]{0,20}\b(?:mines|bombs|flags|left|remaining|time|score|seed|moves|level)\b:? *"
_SIDE_NOTE = re.compile(r"(?<=\S)\s+(?:<-+|<=+|←|//|(?<=  )# (?=[a-z]*[aeiou])) ?[A-Za-z]{3}.*")


def without_side_notes(lines: list[Line]) -> list[Line]:
    """A row may have an arrow or a comment mark after it, and then a few words."""
    return [Line(number, _SIDE_NOTE.sub("", text)) for number, text in lines]


def with_values_joined(lines: list[Line]) -> list[Line]:
    """Join a number to the word above it, as with `Mines:` or `Time`, so that it is not taken for a total by itself."""
    joined = lines[:1]
    for line in lines[1:]:
        if re.fullmatch(r"\s*[1-9][0-9]{0,2}\s*", line.text) and re.fullmatch(_NAME_OF_A_VALUE, joined[-1].text, re.I):
            joined[-1] = Line(line.number, f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined


def check_no_row_among(remarks: Iterable[Line], symbols: Collection[str], width: int) -> None:
    """Refuse a remark that could be a row with a word in it. To drop a row would call the wrong cells safe."""
    cells = {*symbols, *CLUES, "0"}
    for number, text in remarks:
        text = text[:SEARCHED].strip(" ")
        if width > 2 and (_is_row_with_a_bad_cell(text, cells, width) or _holds_a_row(text, cells, width)):
            raise at_line(number, "this looks like a row, but it has words in it")


def _is_row_with_a_bad_cell(text: str, cells: set[str], width: int) -> bool:
    """Tell whether the line splits into about as many pieces as a row, and enough of those are cells."""
    for separator in (",", ";", "\t", "|", None):
        pieces = [piece.strip(' "') or BLANK for piece in text.strip("|").split(separator)]
        if pieces[0] not in cells:  # a spreadsheet's title has empty cells after it
            pieces = [piece for piece in pieces if piece != BLANK]
        if len(pieces) >= width and 3 * sum(piece in cells for piece in pieces) >= 2 * len(pieces):
            return True
    signs = [character for character in text if not character.isalpha()]
    is_run_together = len(text) == width and not text[0].isupper() and BLANK not in text
    return is_run_together and 3 * len(signs) > width and cells.issuperset(signs)


def _holds_a_row(text: str, cells: set[str], width: int) -> bool:
    """Tell whether a whole row stands before or after the words, as in `Row: ?2??`."""
    pieces = text.split()
    is_decorated = pieces[0] == pieces[-1] or re.match("#{1,3} [A-Za-z]", text)  # as in `*** Title ***`
    stretches = [stretch.strip(":|") for stretch in re.split(r"\S*[^\W\d_]{3}\S*", text)]
    for written in (re.sub(r"[\s,;|\[\]\"']", "", stretch) for stretch in stretches):
        is_a_number = re.fullmatch("#?[0-9]+|[0-9]+x[0-9x]+", written)  # as in `Score: 12345`
        if width <= len(written) <= width + 2 and cells.issuperset(written) and not is_a_number:
            return not is_decorated
    return False
