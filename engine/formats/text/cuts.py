"""Cutting the rows into cells, in each way that could apply. It knows no symbol's meaning."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from math import gcd
from typing import NamedTuple

from sapper.engine.formats.text.doubts import FAR_FETCHED, LIKELY, SLIGHT, STRANGE, UNLIKELY
from sapper.engine.formats.text.draft import BLANK, Draft
from sapper.engine.formats.text.habits import is_symbol

WIDEST_PITCH = 12
SEPARATORS = ("\t", ",", ";", "|", "&")

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_DIGIT_NAMES = {f":{name}:": str(digit) for digit, name in enumerate(_NAMES)}
_BRACKETED = r"\[[^\[\]]{0,4}\]|\[ ?\[\] ?\]|\([^()]{0,4}\)|\{[^{}]{0,4}\}|<[^<>]{1,4}>"
_PIECE = re.compile(rf"{_BRACKETED}|'[^']{{0,3}}'|\"[^\"]{{0,3}}\"|[^\s\[]+|\S")
_EACH_IN_BARS = r"(?: ?\|)?[^|]+(?:\|\|[^|]+){2,}(?:\| ?)?"
_CHAT_CELL = re.compile(r"<?a?(:\w{1,40}:)(?:[0-9]+>)?|([^\s|])")


class Cut(NamedTuple):
    rows: list[list[str]]
    """The rows may differ in length. They have every blank that is written, to the left and right too."""
    doubt: int = 0
    pitch: int = 0
    """For cells in fixed columns, the characters from one to the next; otherwise 0."""
    first_at: int = 0
    """For those, where the first column stands in the rows."""
    can_be_trimmed: bool = False
    """Blank cells at the ends of the lines are white space, which an editor may have taken off."""


def cuts(draft: Draft) -> Iterator[Cut]:
    texts = [line.text for line in draft.lines]
    whole = "".join(texts)
    if re.search(r":\w{1,40}:", whole) or is_spoilered(texts):
        yield Cut([[cell(name or mark) for name, mark in _CHAT_CELL.findall(text)] for text in texts])
    if is_spoilered(texts):
        return
    if all(re.fullmatch(_EACH_IN_BARS, text) for text in texts):
        inside = [re.sub(r"^ ?\|(?!\|)|(?<!\|)\| ?$", "", text) for text in texts]
        yield Cut([[cell(piece) for piece in text.split("||")] for text in inside])
        return
    for separator in SEPARATORS:
        if separator in whole and (separator in "\t,;|" or all(separator in text for text in texts)):
            yield Cut([[cell(piece) for piece in text.split(separator)] for text in texts], 0, 0, 0, separator == "\t")
    if "\t" in whole and draft.exact:
        return
    if re.fullmatch(rf"(?:\s*(?:{_BRACKETED}))+\s*", texts[0]):
        rows = [[cell(piece[1:-1]) for piece in re.findall(_BRACKETED, text)] for text in texts]
        if not any(re.sub(_BRACKETED, "", text).strip() for text in texts):
            yield Cut(rows)
            return
    if not any(_divides(separator, [text.replace("|>", "") for text in texts]) for separator in ",;|"):
        yield from _by_spaces(texts)
        yield from _by_columns(texts, draft.columns.pitch if draft.columns else 0)


def is_spoilered(texts: list[str]) -> bool:
    """Discord hides a whole board's cells, its mines among them, between double bars."""
    return any(
        re.search(r"\|\|(?:[💣💥]|<?a?:\w*(?:bomb|boom|mine|collision)\w*:[0-9]*>?)\|\|", text) for text in texts
    )


def cell(piece: str) -> str:
    """One cell's symbol, without its padding, quotes, brackets or emphasis."""
    piece = piece.strip()
    if len(piece) < 2:
        return piece or BLANK
    if piece[0] == piece[-1] in "\"'":
        return cell(piece[1:-1])
    if piece[0] + piece[-1] in ("[]", "()", "{}", "<>"):
        return piece[1:-1].strip() or "[]"
    if len(piece) > 4 and piece[:2] == piece[-2:] == "**":
        return piece[2:-2]
    if whole := re.fullmatch(r"(-?[0-9]+)\.0*", piece):
        return whole[1]
    return BLANK if piece == "&nbsp;" else _DIGIT_NAMES.get(piece, piece)


def _divides(separator: str, texts: list[str]) -> bool:
    """Whether this character is a separator for certain. A comma is now and then drawn for a cell."""
    counts = {text.count(separator) for text in texts if text.strip()}
    return counts != {0} and (separator != "," or len(counts) == 1)


def _by_spaces(texts: list[str]) -> Iterator[Cut]:
    """White space divides the cells, or is nothing at all. It is never a cell."""
    pieces = [_PIECE.findall(text) for text in texts]
    indents = {len(text) - len(text.lstrip()) for text in texts[1:]}
    gaps_by_row = [tuple(re.findall(r"(?<=\S)\s+(?=\S)", text)) for text in texts]
    gaps = set(chain.from_iterable(gaps_by_row))
    is_tidy = len(indents) <= 1 and len(gaps) <= 1
    if not gaps:
        yield Cut([list(text.strip()) for text in texts], 0 if is_tidy else UNLIKELY)
        return
    rows = [[cell(piece) for piece in row] for row in pieces]
    if any(len(piece) > 1 for row in pieces for piece in row):
        yield Cut(rows, 0 if is_tidy else SLIGHT)
        if all(gaps_by_row) or not "".join(texts).isascii():  # cells in groups, or digits padded to an emoji's width
            yield Cut([list("".join(text.split())) for text in texts], UNLIKELY + SLIGHT)
        return
    # Gaps of 1, 3 and 5 spaces that move from row to row are blank cells, even if each row has as many.
    hold_blanks = len(gaps) > 1 and len(set(gaps_by_row)) > 1 and all(gap.count(" ") % 2 for gap in gaps)
    if not hold_blanks:
        yield Cut(rows, 0 if is_tidy else UNLIKELY)


def _by_columns(texts: list[str], label_pitch: int) -> Iterator[Cut]:
    """The cells stand in fixed columns, so a space may be one."""
    if not any(" " in text for text in texts) and len(set(map(len, texts))) == 1 and not label_pitch:
        return  # nothing could be a blank
    if all(text.startswith("\t") for text in texts if text):  # an indent
        texts = [text[1:] for text in texts]
    if any("\t" in text for text in texts):
        return
    for lined_up in dict.fromkeys([tuple(texts), tuple(map(_as_displayed, texts))]):
        characters = [{at: char for at, char in enumerate(text) if char not in " \0"} for text in lined_up]
        yield from _on_a_lattice(lined_up, characters, label_pitch)
        yield from _in_pairs(lined_up)
        spans = [list(_PIECE.finditer(text.replace("\0", " "))) for text in lined_up]
        pieces = {span[0] for row in spans for span in row}
        if any(len(piece) > 1 for piece in pieces) and all(is_symbol(cell(piece)) for piece in pieces):
            for lean in (0, 1, 2):  # aligned to the left, the middle or the right
                placed = [{s.start() + (len(s[0]) - 1) * lean // 2: cell(s[0]) for s in row} for row in spans]
                yield from (cut for cut in _on_a_lattice(lined_up, placed, label_pitch) if cut.pitch > 1)


def _in_pairs(texts: tuple[str, ...]) -> Iterator[Cut]:
    """Two characters a cell with nothing between, as in `## 1 2##`."""
    indent = min(len(text) - len(text.lstrip()) for text in texts if text.strip()) % 2
    for first_at in (indent, 1 - indent):
        pairs = [[text[at : at + 2] for at in range(first_at, len(text), 2)] for text in texts]
        distinct = {pair for row in pairs for pair in row}
        doubled = {cell(pair) for pair in distinct if len(pair.strip()) == 2}
        single = {pair.strip() for pair in distinct if len(pair.strip()) == 1}
        is_whole = not any(text[:first_at].strip() for text in texts) and not distinct & {"10", "11", "12"}
        if doubled and single and is_whole and single.isdisjoint("".join(doubled)) and all(map(is_symbol, doubled)):
            yield Cut([list(map(cell, row)) for row in pairs], SLIGHT, 2, first_at, can_be_trimmed=True)


def _as_displayed(text: str) -> str:
    """With a filler after each character that is two columns wide, as emoji are."""
    if text.isascii():
        return text
    return "".join(char + "\0" if unicodedata.east_asian_width(char) in "WF" else char for char in text)


def _on_a_lattice(texts: tuple[str, ...], placed: list[dict[int, str]], label_pitch: int) -> Iterator[Cut]:
    """The widest pitch that has every cell on it. A narrower one needs the cells to have lined up by chance."""
    places = {at for row in placed for at in row}
    if not places:
        return
    leftmost = min(places)
    widest = gcd(*(at - leftmost for at in places))
    written = sum(map(len, placed))
    odd = sum(at % 2 for row in placed for at in row)
    if widest == 1 and written > FAR_FETCHED and min(odd, written - odd) < written / STRANGE:
        return  # nearly all are spaced out, so the few that are not belong to some other line
    has_gaps = any(len(row) <= (max(row) - min(row)) // (widest or 1) for row in placed if row)
    for pitch in [each for each in range(min(widest or 2, WIDEST_PITCH), 0, -1) if widest % each == 0]:
        if pitch not in (widest, label_pitch) and not has_gaps and written > 2 * len(placed):
            continue  # rows that are full at the widest pitch are not so by chance
        doubt = 0 if widest in (0, pitch) else min(written // 2, 2 * FAR_FETCHED)
        if pitch == 1 and not any(at + 1 in row for row in placed for at in row):
            doubt = max(doubt, min(written // 3, STRANGE))
        if label_pitch and widest % label_pitch == 0:
            doubt = 0 if pitch == label_pitch else doubt + LIKELY
        first_at = leftmost % pitch
        rows = [[row.get(at, BLANK) for at in range(first_at, len(text), pitch)] for text, row in zip(texts, placed)]
        yield Cut(rows, doubt, pitch, first_at, can_be_trimmed=True)
