"""Telling words from cells."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from sapper.engine.errors import at_line
from sapper.engine.formats.decoding import FENCE
from sapper.engine.formats.reading import Line
from sapper.engine.formats.text.habits import LETTERS, is_symbol

LOOKED_AT = 400
"""Characters of a line that are searched for words. A remark shows itself well before that."""

WORD = re.compile(r"[^\W\d_]{3,}")
_NO_WORDS = re.compile(r"\b(?:row|line) ?[0-9]+\b|:\w{1,40}:|\b(?:none|null|nan|nil)\b|&nbsp;")
_SHORT_REMARK = (
    r"\W*(?:3BV|ID|No\.|Hi|OK|PS|50[/-]50)\b"
    r"|\W*[A-Za-z] ?= ?[0-9]+\W+[A-Za-z] ?="  # W=9 H=9
    r"|💣:? [1-9][0-9]* *$"
    r"|\W*[0-9]{3}\W+(?::[)(]|[\U0001f600-\U0001f64f])\W+[0-9]{3}\W*$"  # a counter, a face and a timer
)
_WORDS_OF_CELL_LETTERS = {
    "bomb",
    "the",
    "hmm",
    "for",
    "you",
    "how",
    "one",
    "see",
    "too",
    "but",
    "fun",
    "map",
    "top",
    "out",
}


def is_prose(text: str) -> bool:
    """Whether the line has words in it. Cells that happen to be letters, as in `xxFxx`, do not make a word."""
    if text == FENCE:
        return True
    if not WORD.search(text, 0, LOOKED_AT):
        return bool(re.match(_SHORT_REMARK, text))
    if len(text) > LOOKED_AT:  # half of `:one:` or of `None` must not pass for a word
        text = re.sub(r"\w{1,40}$", "", text[:LOOKED_AT])
    text = text.lower()
    pieces = re.split("[,;|\t]", text)
    if len(pieces) > 2 and all(is_symbol(piece.strip(" \"'[]()") or " ") for piece in pieces[:-1]):
        return False
    return any(_is_word(word) for word in WORD.findall(_NO_WORDS.sub("", text)))


def _is_word(letters: str) -> bool:
    """A row has few kinds of letter, and nearly always the usual ones."""
    distinct = set(letters)
    unusual = len(distinct - LETTERS)
    return unusual > 1 or len(distinct) + unusual > 3 + (not unusual) or letters in _WORDS_OF_CELL_LETTERS


def check_no_rows(remarks: Sequence[Line], symbols: Collection[str], width: int) -> None:
    """Passing over a row that has a word in it would shift the board, and call the wrong cells safe."""
    cells = {*"012345678", *"".join(symbols).strip()}
    suspects = [remark for remark in remarks if width > 2 and _has_a_row(remark.text.strip(), cells, width)]
    mostly_cells = [remark for remark in remarks if re.search(r"(?:[^\w\s]\s*|[0-8]\s*){12}", remark.text[:LOOKED_AT])]
    if len(mostly_cells) > 2 and len({len(remark.text) for remark in mostly_cells}) < 3:
        suspects += mostly_cells
    if " " in symbols:  # where most cells are blank, a spreadsheet's row with one bad cell looks like a title
        suspects += [remark for remark in remarks if re.match(r"[0-8]?([,;\t]).*\1", remark.text)]
    if suspects:
        raise at_line(suspects[0].number, "this looks like a row, but it has words in it")


def _has_a_row(text: str, cells: set[str], width: int) -> bool:
    if re.match("#{1,3} [A-Za-z]", text):
        return False  # a title in Markdown
    if len(text) == width and _is_mistyped(text, cells):
        return True
    text = re.sub(r"[0-9]+ ?x ?[0-9]+(?= [a-z]{2}|/)", "", text)
    words = r"[^\W\d_]{2,}" if cells.isdisjoint(LETTERS) else r"\b[A-Za-z]*[g-ln-tv-z][A-Za-z]+"
    for index, piece in enumerate(re.split(words, text)):
        written = re.sub(r"[\s,;|:()\[\]\"']", "", piece)
        is_a_value = index > 0 and piece.strip(" :#=.").isdigit()  # as in `Score: 12345`
        is_cells = written and set(written) <= cells and not is_a_value and not _is_decoration(piece, text)
        if is_cells and _is_about_a_row(written, width):
            return True
    return False


def _is_mistyped(text: str, cells: set[str]) -> bool:
    signs = [char for char in text if not char.isalpha()]
    return 3 * len(signs) > len(text) and set(signs) <= cells and not text[0].isupper()


def _is_about_a_row(written: str, width: int) -> bool:
    """A row may have a label on each side. Digits alone may be a number, and a run of one sign a flourish."""
    if written.isdigit():
        return len(written) == width > 4
    return len(written) == width if len(set(written)) == 1 else width <= len(written) <= width + 4


def _is_decoration(piece: str, text: str) -> bool:
    """The same signs on both sides of a title, or signs that end a sentence, as in `help???`."""
    signs = piece.strip()
    return (text.startswith(signs) and text.endswith(signs)) or (text.endswith(piece) and piece[0] not in " \t:")
