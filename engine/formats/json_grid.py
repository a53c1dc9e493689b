"""Grids in JSON: a list of rows, or an object that holds one, as sapper's own output does."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from sapper.engine.errors import InputError, at_line, quoted
from sapper.engine.formats.dialects import BLANK
from sapper.engine.formats.heading import Heading, size_line
from sapper.engine.formats.reading import Line, Options, Reading
from sapper.engine.formats.rows import Row, is_remark, split_cells
from sapper.engine.formats.symbols import interpret
from sapper.engine.layout import Layout
from sapper.engine.limits import MAX_JSON_DEPTH, MAX_JSON_VALUES, MAX_SIDE
from sapper.engine.position import Position

_GRID_KEYS = ("position", "layout", "board", "grid", "rows", "cells", "field")
_TOTAL_KEYS = ("totalmines", "minecount", "nummines", "mines", "total")
_SPACE = re.compile(r"\s*")


def looks_like(text: str) -> bool:
    return bool(re.match(r'\s*(\{|\[\s*["\[])', text))


def within(text: str) -> str | None:
    """The text from where JSON starts, past any title, with its line numbers kept. None if there is no JSON.

    Rows in quotes or brackets, one to a line, are left to the reader of text.
    """
    match = re.search(r'^[ \t]{0,80}(\{\s*["}]|\[\s*\[|\[\s*"(?=[^"\n]{2}))', text, re.MULTILINE)
    above = text[: match.start()].split("\n") if match else []
    if not match or not all(is_remark(line) for line in above if line.strip()):
        return None
    body = text[match.start() :]
    return "\n" * text.count("\n", 0, match.start()) + (body if '"' in body else body.replace("'", '"'))


def read(text: str, options: Options) -> Iterator[Reading]:
    """One board for each JSON value in the text."""
    _check_limits(text)
    decoder = json.JSONDecoder()
    end, line = 0, 1
    while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", end, start)
        try:
            value, end = decoder.raw_decode(text, start)
        except ValueError as error:
            raise at_line(getattr(error, "lineno", line), f"bad JSON: {getattr(error, 'msg', error)}") from None
        yield _board(value, line, options)
        line += text.count("\n", start, end)


def _check_limits(text: str) -> None:
    if sum(text.count(mark) for mark in ",[{") > MAX_JSON_VALUES or text.count('"') > 3 * MAX_JSON_VALUES:
        raise InputError(f"the JSON is too large: the limit is {MAX_JSON_VALUES:,} values")
    outside_strings = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    if len(outside_strings) > 8 * MAX_JSON_VALUES:
        raise InputError(f"the JSON is too large: the limit is {MAX_JSON_VALUES:,} values")
    depths = accumulate(1 if mark[0] in "[{" else -1 for mark in re.finditer(r"[][{}]", outside_strings))
    if any(not 0 <= depth <= MAX_JSON_DEPTH for depth in depths):
        raise InputError(f"the JSON's brackets do not match, or nest past the limit of {MAX_JSON_DEPTH}")


def _board(value: Any, line: int, options: Options) -> Reading:
    heading = Heading()
    if isinstance(value, dict):
        fields = {re.sub("[ _-]", "", key.lower()): each for key, each in value.items()}
        keys = [key for key in _GRID_KEYS if isinstance(fields.get(key), list)]
        if not keys:
            raise at_line(line, f"no grid in this JSON: expected a list of rows under {', '.join(_GRID_KEYS)}")
        key = "layout" if options.want == "layout" and "layout" in keys else keys[0]
        value, heading = fields[key], _heading(fields, line)
        if key == "layout":
            options = options._replace(want="layout")
            heading.first = fields["first"] if isinstance(fields.get("first"), str) else None
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_SIDE:
        raise at_line(line, f"expected a list of 1 to {MAX_SIDE} rows")
    rows = [Row(Line(line, ""), _cells(row, number)) for number, row in enumerate(value, 1)]
    for number, row in enumerate(rows, 1):
        if len(row.cells) != len(rows[0].cells):
            raise at_line(line, f"row {number}: expected {len(rows[0].cells)} cells like row 1, found {len(row.cells)}")
    return interpret(rows, heading, options)


def _heading(fields: dict[str, Any], line: int) -> Heading:
    def whole(*keys: str) -> int | None:
        for key in keys:
            value = fields.get(key)
            if isinstance(value, (int, float, str)):
                if not re.fullmatch(r"[0-9]{1,12}(\.0)?", str(value).strip()):
                    raise at_line(line, f"{key} should be a whole number, not {quoted(str(value))}")
                return int(float(value))
        return None

    width, height = whole("width", "columns", "cols"), whole("height", "rows")
    heading = size_line(Line(line, f"{width}x{height}")) or Heading()
    heading.total = whole(*_TOTAL_KEYS)
    return heading


def _cells(row: Any, number: int) -> list[str]:
    if isinstance(row, (str, list)) and len(row) > 8 * MAX_SIDE:
        raise InputError(f"row {number} is too long: sides run from 1 to {MAX_SIDE}")
    if isinstance(row, str):
        row = re.sub("[\ufe0f\u20e3]", "", row)
        pieces = split_cells(row)
        return pieces if len(pieces) > 1 and _even(row) else list(row)
    if isinstance(row, list) and all(cell is None or isinstance(cell, (str, int, float)) for cell in row):
        texts = ("" if cell is None else str(cell).removesuffix(".0") for cell in row)
        return [text.strip("\ufe0f\u20e3 ") or BLANK for text in texts]
    raise InputError(f"row {number}: expected a string, or a list of symbols")


def _even(row: str) -> bool:
    """Whether the row's spaces can only be separators, and not cells."""
    return bool(re.search("[,;|\t]", row) or re.fullmatch(r"\S( \S)+", row))


def write(board: Position | Layout) -> str:
    if isinstance(board, Layout):
        return json.dumps({"total_mines": len(board.mines), "layout": board.rows, "first": board.first_name})
    return json.dumps({"total_mines": board.total_mines, "position": board.rows})
