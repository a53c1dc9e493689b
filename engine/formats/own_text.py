"""Reading sapper's own text at once, without the reader of any text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from sapper.engine.formats.observation import Observation
from sapper.engine.formats.reading import Reading
from sapper.engine.formats.source import Source
from sapper.engine.limits import MAX_BOARDS, MAX_LINES, MAX_SIDE, MAX_TEXT_LENGTH
from sapper.engine.position import CLOSED, KNOWN_MINE, Position

_BOARD = re.compile(r"(?:([0-9]{1,3}x[0-9]{1,3})(?:/([0-9]{1,12}))?\r?\n)?([0-8?F*\r\n]+)")
_BETWEEN_BOARDS = re.compile(r"\n(?=[0-9]{1,3}x)")


def read_own_text(source: Source) -> list[Reading]:
    """Read sapper's own text at once, or return no boards if it could be read in any other way.

    What is read here, `text` would read alike.
    """
    if len(source.data) > MAX_TEXT_LENGTH or source.binary.count(b"\n") > MAX_LINES:
        return []
    texts = _BETWEEN_BOARDS.split(source.binary.decode("latin-1"))
    found = list(takewhile(bool, (read_own_board(text, needs_size=len(texts) > 1) for text in texts)))
    return list(filter(None, found)) if len(found) == len(texts) <= MAX_BOARDS else []


def read_own_board(text: str, needs_size: bool) -> Reading | None:
    match = _BOARD.fullmatch(text)
    if not match or CLOSED not in text or (needs_size and not match[1]):
        return None
    size, total, rows = match[1], match[2], match[3].rstrip("\r\n").splitlines()
    if len(set(map(len, rows))) > 1 or max(len(rows), len(rows[0])) > MAX_SIDE:
        return None
    position = Position(rows, None if total is None else int(total))
    if size is not None:
        return Reading(Observation.of(position)) if size == str(position.grid) else None
    edges = (rows[0], rows[-1], *("".join(row[end] for row in rows) for end in (0, -1)))
    could_be_labels = any(re.search("012|123", edge) for edge in edges)
    could_be_more = could_be_labels or rows[0].isdigit() or could_be_framed(rows)  # the digits could be a total
    return None if could_be_more else Reading(Observation.of(position, is_sized=False))


def could_be_framed(rows: Sequence[str]) -> bool:
    return any(set(rows[end]) == {KNOWN_MINE} for end in (0, -1))
