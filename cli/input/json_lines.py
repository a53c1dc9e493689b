"""Under `check --json`, a program may send one board a line, and is answered before it sends the next."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from sapper.cli.input import sources
from sapper.engine import formats
from sapper.engine.errors import InputError
from sapper.engine.formats.decoding import Source
from sapper.engine.limits import MAX_FILE_BYTES, MAX_JSON_VALUES


class JsonLine(NamedTuple):
    """This is one line, or one item of an array. It is answered by itself, even if it cannot be read."""

    place: str
    value: Any
    fault: str = ""
    """This says why the line has no value."""

    @property
    def id(self) -> dict[str, Any]:
        """Return the key to copy to the answer, if the line has it."""
        return {"id": self.value["id"]} if isinstance(self.value, dict) and "id" in self.value else {}

    @property
    def move(self) -> Any:
        """Return the move to judge, or None. An object is ignored, so that `review --move` can be piped in."""
        move = self.value.get("move") if isinstance(self.value, dict) else None
        return None if isinstance(move, dict) else move

    def read(self, options: formats.Options) -> list[formats.Reading]:
        from sapper.engine.formats.json_grid import board_in

        if self.fault:
            raise InputError(f"{self.place}: {self.fault}")
        try:
            return [board_in(self.value, options)]
        except InputError as error:
            raise InputError(f"{self.place}: {str(error).removeprefix('line 1: ')}") from None


def lines_or_content(source: str) -> Iterable[JsonLine] | bytes:
    """Return the source's lines of JSON. If it holds anything else, return its content, to be read as a whole."""
    start = b""
    if source == "-":
        start = sys.stdin.buffer.readline(MAX_FILE_BYTES + 1)
        if isinstance((first := _parsed(1, start)).value, dict):
            return chain([first], _as_they_come())
    data = sources.content(source, start)
    return _lines_in(data) or data


def _as_they_come() -> Iterator[JsonLine]:
    """Yield the rest of standard input. The limit on size applies to each line."""
    lines = iter(lambda: sys.stdin.buffer.readline(MAX_FILE_BYTES + 1), b"")
    for number, line in enumerate(lines, 2):
        if line.strip():
            yield _parsed(number, line)
        while len(line) > MAX_FILE_BYTES and not line.endswith(b"\n"):  # skip the rest of a line that is too long
            line = next(lines, b"")


def _lines_in(data: bytes) -> Iterable[JsonLine] | None:
    """Return the items of an array of objects, or the lines of a file in which each starts an object."""
    if not re.match(rb"\W{0,80}?\{", data):  # only a byte-order mark, spaces or a bracket come before the first object
        return None
    text = Source(data).text
    whole = _parsed(1, text).value
    if isinstance(whole, list):
        return (JsonLine(f"board {number} of the array", item) for number, item in enumerate(whole, 1))
    if isinstance(whole, dict):
        return [JsonLine("line 1", whole)]
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if all(line.lstrip().startswith("{") for _, line in lines) and not _parsed(*lines[0]).fault:
        return (_parsed(*each) for each in lines)
    return None


def _parsed(number: int, line: bytes | str) -> JsonLine:
    place = f"line {number}"
    if len(line) > MAX_FILE_BYTES:
        return JsonLine(place, None, f"this line is too long: the limit is {MAX_FILE_BYTES >> 20} MB")
    text = line if isinstance(line, str) else line.decode("utf-8-sig", "replace")
    if sum(map(text.count, ",[{")) > MAX_JSON_VALUES:  # decoding takes many times the text's size in memory
        return JsonLine(place, None, f"the JSON is too large: the limit is {MAX_JSON_VALUES:,} values")
    try:
        return JsonLine(place, json.loads(text))
    except (ValueError, RecursionError) as error:
        return JsonLine(place, None, f"bad JSON: {getattr(error, 'msg', error)}")
