"""Lists as Python, NumPy, Rust, Java or JSON print them: a list of lists of cells, or a list of strings."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from typing import NamedTuple

from sapper.engine.errors import at_line
from sapper.engine.formats.decoding import plain
from sapper.engine.formats.reading import Line
from sapper.engine.limits import MAX_JSON_DEPTH, MAX_SIDE

_STRING = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_CONSTRUCTOR = r"(?:vec!|&|new \w+\[\] ?|[A-Za-z.:]+(?=\())?"
_SPACE = r"(?:[\s,;]|(?://|#) ?[A-Za-z0-9 ]*\n)*"
_CELLS = rf"""(?:{_STRING}|[^][(){{}}'"])*"""
_ROW = rf"{_CONSTRUCTOR}[\[({{]({_CELLS})[\])}}]"
_STRING_ROW = rf"({_STRING})(?:\.\w+\(\))?"
_START = rf"[\[({{]\s*(?:{_CONSTRUCTOR}[\[({{]|[\"'][^\"'\n]{{2}})"
_RUST_TYPE = r"\[\[\w+; ?[0-9]+\]; ?[0-9]+\]"
_CALL = r"\b(?:np\.\w+|Some)\(([^()]{1,12})\)"

MOST_TRIED = 8
"""Opening brackets that may come before a list's own, as in `print(np.array([[`."""


class Listed(NamedTuple):
    rows: list[Line]
    """Each is a string's characters, or a list's cells with tabs between."""
    around: list[Line]
    """The text above the list, and for the last one below it too."""


def lists_in(lines: list[Line]) -> list[Listed]:
    """Every list of rows in these lines. Rows that are each in brackets of their own make no list."""
    text = "\n".join(line.text for line in lines)
    if (
        text.count("[") == 1 and "]" in text and ";" in text.partition("[")[2].partition("]")[0]
    ):  # as MATLAB and Julia have it
        text = re.sub(
            r"\[([^][]*)\]", lambda rows: "[[" + re.sub(r";(\s*)", r"]\1[", rows[1].rstrip("; \n")) + "]]", text
        )
    if re.match(rf"(?:\s*\[){{{MAX_JSON_DEPTH + 1}}}", text):
        raise at_line(lines[0].number, f"the lists nest past the limit of {MAX_JSON_DEPTH}")
    if not any(bracket in text for bracket in "[({") or not re.search(_START, text):
        return []
    text = re.sub(_CALL, r"\1", re.sub(_RUST_TYPE, "", text))
    found: list[Listed] = []
    done = tried = line = 0  # `line` is the index of the line that `done` is in
    for bracket in re.finditer(f"(?={_START})", text):
        if bracket.start() < done:
            continue
        first = line + text.count("\n", done, bracket.start())
        rows, end = _rows(text, bracket.start() + 1, lines[first].number)
        if rows:
            found.append(Listed(rows, _lines(text[done : bracket.start()], lines[line].number)))
            line, done = line + text.count("\n", done, end), end
        elif (tried := tried + 1) > MOST_TRIED:
            break
    if found:
        found[-1].around.extend(_lines(text[done:], lines[line].number))
    return found


def _rows(text: str, start: int, number: int) -> tuple[list[Line], int]:
    """The rows of the list whose bracket ends at `start`, and where it ends. No rows if it is no such list."""
    for pattern in (_ROW, _STRING_ROW):
        row, rows, at, line = re.compile(f"({_SPACE})(?:{pattern})"), [], start, number
        while found := row.match(text, at):
            line += found[1].count("\n")
            rows.append(Line(line, _cells(found[2], line) if pattern == _ROW else _unquoted(found[2])))
            line, at = line + found[2].count("\n"), found.end()
            if len(rows) > MAX_SIDE:
                raise at_line(line, f"the list has too many rows: sides run from 1 to {MAX_SIDE}")
        closing = re.compile(rf"{_SPACE}[\])}}]").match(text, at)
        is_one_row = pattern == _STRING_ROW and any(len(row.text) < 2 or row.text == "[]" for row in rows)
        is_codes = pattern == _STRING_ROW and any(re.fullmatch(r"-[0-9]", row.text) for row in rows)
        is_a_call = len(rows) == 1 and text[start - 1] == "("
        if rows and closing and not is_a_call and not is_one_row and not is_codes:
            return rows, closing.end()
        if rows and re.compile(r"[\s,]*\.\.\.").match(text, at):
            raise at_line(line, "the list is cut short with '...': print all of it")
    return [], start


def _cells(written: str, line: int) -> str:
    pieces = re.findall(rf"{_STRING}|[^\s,]+", written)
    if "..." in pieces:
        raise at_line(line, "the list is cut short with '...': print all of it")
    if "," in re.sub(_STRING, "", written) and '"' not in written and "'" not in written:
        pieces = written.rstrip().removesuffix(",").split(",") if "\n" in written else written.split(",")
        pieces = pieces[:-1] if len(pieces) > 1 and not pieces[-1] else pieces
    return "\t".join(_unquoted(piece.strip()) for piece in pieces)


def _unquoted(piece: str) -> str:
    if piece[:1] == '"':
        with suppress(ValueError):
            return plain(json.loads(piece))
    return piece[1:-1] if len(piece) > 1 and piece[0] == piece[-1] in "\"'" else piece


def _lines(text: str, number: int) -> list[Line]:
    return [Line(number + index, each) for index, each in enumerate(text.split("\n")) if each.strip()]
