"""Under `check --json`, a program may send one board a line, and is answered before it sends the next."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, BinaryIO

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.source import Line, decode
from sapper.engine.limits import MAX_FILE_BYTES, MAX_JSON_VALUES

_COMMENT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:#|//|$)")
"""A blank line counts as one too."""
MOST_COMMENTS = 100


def start_of(stream: BinaryIO) -> bytes:
    """Read up to the end of the first line that is no comment."""
    lines = [stream.readline(MAX_FILE_BYTES + 1)]
    while lines[-1] and _COMMENT.match(lines[-1]) and len(lines) < MOST_COMMENTS and len(lines[-1]) < 1000:
        lines.append(stream.readline(MAX_FILE_BYTES + 1))
    return b"".join(lines)


def starts_a_stream(start: bytes) -> bool:
    last = start.rstrip().rpartition(b"\n")[2]
    return b"{" in last[:80] and isinstance(_value(1, last), dict)


def in_file(data: bytes, options: Options) -> Iterator[Reading | InputError] | None:
    """Read an array of objects, or a file with one on each line. Return None for anything else.

    Unlike the usual reader, this sets no limit on the number of boards.
    """
    if b"{" not in data or not re.match(rb"\W{0,80}?[{#/]", data):
        return None
    from sapper.engine.formats import json_grid

    text = decode(data).encode()
    if isinstance(whole := _value(1, text), list):
        return json_grid.boards_in(whole, options, 1, ())
    lines = io.BytesIO(text)
    start = start_of(lines)
    has_one_a_line = text.rstrip().endswith(b"}") and all(
        _COMMENT.match(line) or line.lstrip().startswith(b"{") for line in text.splitlines()
    )
    return read(start, lines, options) if has_one_a_line and starts_a_stream(start) else None


def read(start: bytes, rest: BinaryIO, options: Options) -> Iterator[Reading | InputError]:
    """Yield each line's board. A comment at the top speaks of every board, and a later one of the next."""
    from sapper.engine.formats import json_grid

    later = iter(lambda: rest.readline(MAX_FILE_BYTES + 1), b"")
    title: list[Line] | None = None
    comments: list[Line] = []
    for number, line in enumerate(chain(io.BytesIO(start), later), 1):
        if _COMMENT.match(line):
            comments = [*comments[-MOST_COMMENTS:], Line(number, line[:1000].decode(errors="replace").strip())]
        else:
            title = comments if title is None else title
            value = _value(number, line)
            is_bad = isinstance(value, InputError)
            yield value if is_bad else json_grid.board_in(value, options, f"line {number}", sorted({*title, *comments}))
            comments = []
        while len(line) > MAX_FILE_BYTES and not line.endswith(b"\n"):  # skip the rest of a line that is too long
            line = next(later, b"")
    if last := next((each for each in comments if re.search(r"\b(?:crop|part)", each.text.lower())), None):
        yield at_line(last.number, "the boards above were answered before this came: put it above them")


def _value(number: int, line: bytes) -> Any:
    """Return the line's JSON, or an InputError."""
    from sapper.engine.formats import json_grid

    if len(line) > MAX_FILE_BYTES:
        return at_line(number, f"this line is too long: the limit is {MAX_FILE_BYTES >> 20} MB")
    if sum(map(line.count, b",[{")) > MAX_JSON_VALUES:  # decoding takes many times the text's size in memory
        return at_line(number, f"the JSON is too large: the limit is {MAX_JSON_VALUES:,} values")
    try:
        return json_grid.DECODER.decode(line.decode("utf-8-sig", "replace"))
    except json_grid.BAD_JSON as error:
        return json_grid.bad_json(error, number)
