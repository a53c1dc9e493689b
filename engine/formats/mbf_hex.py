"""MBF's bytes as pairs of hex digits."""

from __future__ import annotations

import re

from sapper.engine.errors import InputError
from sapper.engine.formats import mbf
from sapper.engine.formats.reading import Line
from sapper.engine.layout import Layout


def looks_like(text: str) -> bool:
    """Digits could be a row of cells, so they count only in spaced pairs, or if they make a whole board."""
    pairs = set(text.split())
    spaced = len(pairs) > 3 and all(re.fullmatch("[0-9a-fA-F]{2}", pair) for pair in pairs)
    return spaced or _is_whole(text)


def unwrapped(lines: list[Line]) -> list[Line]:
    """Spaced hex that is wrapped over several lines, as one line; any other lines as they are."""
    written = [line for line in lines if line.text]
    if len(written) > 1 and " " in written[0].text and _is_whole(whole := " ".join(line.text for line in written)):
        return [Line(written[0].number, whole)]
    return lines


def _is_whole(text: str) -> bool:
    try:
        return mbf.looks_like(bytes.fromhex(text))
    except ValueError:
        return False


def read(text: str) -> Layout:
    try:
        data = bytes.fromhex(text)
    except ValueError:
        raise InputError("expected pairs of hex digits") from None
    return mbf.layout_in(data)


def write(layout: Layout) -> str:
    return mbf.write(layout).hex(" ")
