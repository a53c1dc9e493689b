"""Reading sapper's own text at once, without the reader of any text."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sapper.engine.formats.observation import Observation
from sapper.engine.formats.reading import Reading
from sapper.engine.formats.source import Source
from sapper.engine.limits import MAX_SIDE
from sapper.engine.position import CLOSED, KNOWN_MINE, Position


def read_own_text(source: Source) -> Reading | None:
    """Read sapper's own text at once, or return None if it could be read in any other way.

    What is read here, `text` would read alike.
    """
    text = source.binary[: (MAX_SIDE + 2) ** 2].decode("latin-1")
    match = re.fullmatch(r"(?:([0-9]{1,3}x[0-9]{1,3})(?:/([0-9]{1,12}))?\r?\n)?([0-8?F*\r\n]+)", text)
    if not match or len(text) < len(source.data) or CLOSED not in text:
        return None
    size, total, rows = match[1], match[2], match[3].rstrip("\r\n").splitlines()
    if len(set(map(len, rows))) > 1 or max(len(rows), len(rows[0])) > MAX_SIDE:
        return None
    position = Position(rows, None if total is None else int(total))
    edges = (rows[0], rows[-1], *("".join(row[end] for row in rows) for end in (0, -1)))
    could_be_labels = any(re.search("012|123", edge) for edge in edges)
    could_be_more = could_be_labels or rows[0].isdigit() or could_be_framed(rows)  # the digits could be a total
    is_plain = size == str(position.grid) or (size is None and not could_be_more)
    return Reading(Observation.of(position, is_sized=size is not None)) if is_plain else None


def could_be_framed(rows: Sequence[str]) -> bool:
    return any(set(rows[end]) == {KNOWN_MINE} for end in (0, -1))
