"""Splitting the rows into cells: at a separator, by brackets, at white space or in fixed columns."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from math import gcd
from typing import NamedTuple
from unicodedata import east_asian_width

from sapper.engine.formats.symbols import BLANK, is_cell
from sapper.engine.formats.text.rows import Block

WIDEST_PITCH = 12
FEW_CELLS = 16
"""Fewer cells than this may stand in every second column by chance."""

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_NAMED_DIGITS = {f":{name}:": str(digit) for digit, name in enumerate(_NAMES)}
_BRACKETED = r"\[[^\[\]]{0,6}\]|\[ ?\[\] ?\]|\([^()]{0,6}\)|\{[^{}]{0,6}\}|<[^<>]{1,6}>"
_PIECE = re.compile(rf"{_BRACKETED}|'[^']{{0,3}}'|\"[^\"]{{0,3}}\"|[^\s\[]+|\S")
_CHAT_CELL = re.compile(r"<?a?(:\w{1,40}:)(?:[0-9]+>)?|([^\s|])")


class Split(NamedTuple):
    """One way to split a block. The rows may differ in length, and have every blank cell that is written."""

    rows: list[list[str]]
    separator: str = ""
    pitch: int = 0
    """For cells in fixed columns, this is the number of characters from one to the next."""
    first_at: int = 0
    """For cells in fixed columns, this is where the first column stands in the lines."""
    is_narrowed: bool = False
    """A wider pitch fits the cells too, so every second column of this split is blank."""


def splits(block: Block) -> Iterator[Split]:
    """Yield the splits of the first kind that fits. Only white space can be taken in several ways."""
    texts = block.texts
    whole = "".join(texts)
    if has_spoilers(whole) or (re.search(r":\w+:", whole) and not re.search("[,;\t]|[^|][|][^|]", whole)):
        yield Split([[_cell(name or mark) for name, mark in _CHAT_CELL.findall(text)] for text in texts])
    elif in_bars := _each_in_bars(texts):
        yield Split(in_bars, "||")
    elif separator := _separator(texts):
        yield Split([[_cell(piece) for piece in _pieces(text, separator)] for text in texts], separator)
        if separator in "\t&" and not block.is_exact:  # a tab may be an indent, and `&` a flag
            yield from _by_white_space(texts)
    elif not re.sub(_BRACKETED, "", whole).strip() and re.sub(r"\[\]|\s", "", whole):
        yield Split([[_cell(piece) for piece in re.findall(_BRACKETED, text)] for text in texts], "[]")
    else:
        yield from _by_white_space(texts)
        yield from _in_columns(texts)


def has_spoilers(text: str) -> bool:
    # Discord hides a layout's cells, its mines among them, between double bars.
    return bool(re.search(r"\|\|(?:[💣💥]|<?a?:\w*(?:bomb|boom|mine|collision)\w*:[0-9]*>?)\|\|", text))


def _each_in_bars(texts: list[str]) -> list[list[str]] | None:
    """Return the cells if each has two bars of its own, as in `|1||2||3|`. A frame may stand around them."""
    rows = [re.sub(r"^ *\|(?: ?\|(?!\|))?|(?:(?<!\|)\| ?)?\| *$", "", text).split("||") for text in texts]
    are_cells = all(len(row) > 2 and all(piece and "|" not in piece.replace("|>", "") for piece in row) for row in rows)
    return [list(map(_cell, row)) for row in rows] if are_cells else None


def _separator(texts: list[str]) -> str:
    """Return the character that divides the cells. A comma or an `&` in only a few rows is a cell instead."""
    texts = [text.replace("|>", "") for text in texts if text.strip()]
    counts = {mark: sum(mark in text for text in texts) for mark in ("\t", ";", ",", "|", "&")}
    inner = [mark for mark in counts if any(mark in text.strip() for text in texts)]
    usual = [mark for mark in [*inner, *counts] if 2 * counts[mark] > len(texts) or (mark == "\t" and counts[mark])]
    return usual[0] if usual else ""


def _pieces(text: str, separator: str) -> list[str]:
    return re.split(r"\|(?!>)", text) if separator == "|" else text.split(separator)


def _cell(piece: str) -> str:
    """Return one cell's symbol, without its padding, quotes, brackets or emphasis."""
    piece = piece.strip()
    if len(piece) < 2:
        return piece or BLANK
    if piece[0] == piece[-1] in "\"'":
        return _cell(piece[1:-1])
    if piece[0] + piece[-1] in ("[]", "()", "{}", "<>"):
        return piece[1:-1].strip() or (piece if piece == "[]" else BLANK)
    if len(piece) > 4 and piece[:2] == piece[-2:] == "**":
        return piece[2:-2]
    if whole := re.fullmatch(r"(-?[0-9]+)\.0*", piece):
        return whole[1]
    return BLANK if piece == "&nbsp;" else _NAMED_DIGITS.get(piece, piece)


def _by_white_space(texts: list[str]) -> Iterator[Split]:
    """Take white space as no cell. It divides the cells, or else each other character is a cell."""
    rows = [[_cell(piece) for piece in _PIECE.findall(text)] for text in texts]
    are_cells = all(map(is_cell, set(chain.from_iterable(rows))))
    gaps = {tuple(map(len, re.findall(r"(?<=\S)\s+(?=\S)", text))) for text in texts}
    if gaps == {()}:
        if are_cells and len({len(text.strip()) for text in texts}) > 1:  # each row is one code
            yield Split(rows)
        yield Split([list(text.strip()) for text in texts])
        return
    # Gaps of 1, 3 and 5 spaces that move from row to row hold blank cells, even if each row has as many.
    widths = set(chain.from_iterable(gaps))
    pieces = " ".join(texts).split(" ")  # a tab has no one width, so it stays in its piece
    are_narrow = all(len(piece) == 1 and east_asian_width(piece) != "W" for piece in pieces if piece)
    if not (are_narrow and len(gaps) > 1 and len(widths) > 1 and gcd(*(width + 1 for width in widths)) > 1):
        yield Split(rows)
    is_grouped = len(texts) > 1 and len({tuple(map(len, text.split())) for text in texts}) == 1
    if not are_cells and all(re.fullmatch(r"(?: +[0-9]|-[0-9])+ *", text) for text in texts):  # as in ` 0 1-1-1`
        yield Split([re.findall("-?[0-9]", text) for text in texts])
    elif not are_cells and (is_grouped or not "".join(texts).isascii()):  # digits may be padded to an emoji's width
        yield Split([list("".join(text.split())) for text in texts])


def _in_columns(texts: list[str]) -> Iterator[Split]:
    """Take the cells as standing in fixed columns, so that a space may be a cell."""
    if " " not in "".join(texts) and len(set(map(len, texts))) == 1:
        yield Split([list(text) for text in texts], pitch=1)
        return
    if all(re.fullmatch("(?:[0-9]+(?: [0-9]+){0,2})? ?", text) for text in texts) and len(texts) > 1:
        return  # these are lines of bare numbers, such as a list of coordinates
    pieces = [list(_PIECE.finditer(text)) for text in texts]
    distinct = {piece[0] for row in pieces for piece in row}
    longest = max(map(len, distinct), default=1)
    if longest > 1 and all(is_cell(_cell(piece)) for piece in distinct):
        for lean in (0, 1, 2):  # long symbols are aligned to the left, the middle or the right
            placed = [{p.start() + (len(p[0]) - 1) * lean // 2: _cell(p[0]) for p in row} for row in pieces]
            if found := [split for split in _at_a_pitch(texts, placed) if split.pitch > longest]:
                yield from found
                if sum(map(len, pieces)) >= FEW_CELLS:
                    return
    yield from _at_a_pitch(texts, [{mark.start(): mark[0] for mark in re.finditer("[^ ]", text)} for text in texts])


def _at_a_pitch(texts: list[str], placed: list[dict[int, str]]) -> Iterator[Split]:
    """Yield the split at the widest pitch that has every cell on it, and narrower ones if that could be chance."""
    places = set(chain.from_iterable(placed))
    if not places:
        return
    leftmost = min(places)
    widest = gcd(*(at - leftmost for at in places))
    cells = [cell for row in placed for cell in row.values()]
    has_gaps = len(cells) < len(placed) * ((max(places) - leftmost) // (widest or 1) + 1)
    could_be_chance = len(cells) < FEW_CELLS if has_gaps else len(cells) < 6 and "".join(cells).isdigit()
    for pitch in range(min(widest or 2, WIDEST_PITCH), 0, -1):
        if pitch == (widest or 1) or (widest % pitch == 0 and could_be_chance):
            first_at = leftmost % pitch
            rows = [
                [row.get(at, BLANK) for at in range(first_at, len(text), pitch)] for text, row in zip(texts, placed)
            ]
            yield Split(rows, "", pitch, first_at, is_narrowed=pitch < widest)
