"""Telling a line of words from a row of cells."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from sapper.engine.errors import at_line
from sapper.engine.formats.decoding import FENCE
from sapper.engine.formats.reading import Line
from sapper.engine.formats.text.symbols import BLANK, CELL_LETTERS, CLUES, is_cell

SEARCHED = 400
"""Only this many characters of a line are searched for words. A remark shows itself well before that."""

_LETTERS = re.compile(r"[^\W\d_]{3,}")
_NOT_WORDS = re.compile(
    r"\b(?:row|line) ?[0-9]+\b"  # a row's label
    r"|:\w{1,40}:|\b(?:none|null|nan|nil)\b|&nbsp;"  # a cell
    r"|#(?:div/0|value|ref|num|null)!|#name\?"  # a spreadsheet's error, which stands in place of a cell
)
_SHORT_REMARK = re.compile(
    r"\W*(?:3BV|ID|No\.|Hi|OK|PS|Hmm|50[/-]50)\b"
    r"|\W*[A-Za-z] ?= ?[0-9]+\W+[A-Za-z] ?="  # W=9 H=9
    r"|\W*[A-Za-z] =\s*$|In \[[0-9]+\]"  # code
    r"|💣:? [1-9][0-9,.' _]*$"
    r"|\W*[0-9]{3}\W+(?::[)(]|[\U0001f600-\U0001f64f])\W+[0-9]{3}\W*$"  # a counter, a face and a timer
)


def has_words(text: str) -> bool:
    """Tell whether the line is a remark. Cells that happen to be letters, as in `xxFxx`, do not make a word."""
    if text == FENCE or _SHORT_REMARK.match(text):
        return True
    if not _LETTERS.search(text, 0, SEARCHED):
        return False
    if len(text) > SEARCHED:  # half of `:one:` or of `None` must not pass for a word
        text = re.sub(r"\w{1,40}$", "", text[:SEARCHED])
    pieces = re.split("[,;|\t]", text)
    if len(pieces) > 2 and all(is_cell(piece.strip(" \"'[]()") or BLANK) for piece in pieces[:-1]):
        return False
    return any(map(_is_word, _LETTERS.findall(_NOT_WORDS.sub("", text.lower()))))


def _is_word(letters: str) -> bool:
    """A row has few kinds of letter, and at most one that is not usual for a cell."""
    kinds = set(letters)
    unusual = len(kinds - CELL_LETTERS)
    return unusual > 1 or len(kinds) > (2 if unusual else 4) or letters == "bomb"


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
