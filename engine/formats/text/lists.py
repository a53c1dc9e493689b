"""Finding lists of rows as programs print them: in Python, NumPy, Rust, Java, MATLAB, JSON and their like.

One pattern serves for them all. `ast.literal_eval` would read only Python's, and not NumPy's or one with bare symbols.
"""

from __future__ import annotations

import ast
import json
import re
from contextlib import suppress
from typing import NamedTuple

from sapper.engine.errors import at_line
from sapper.engine.formats.source import Line, plain
from sapper.engine.limits import MAX_JSON_DEPTH, MAX_SIDE

_STRING = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_GAP = r"(?:[\s,;]|(?://|#)[ A-Za-z][^][{}\n]*\n)*"
"""Commas, white space and comments may stand between the rows."""
_ROW = rf"""(?:vec!|&|new \w+\[\] ?|[A-Za-z.:]+(?=\())?[\[({{]((?:{_STRING}|[^][(){{}}'"])*)[\])}}]"""
_STRING_ROW = rf"({_STRING})(?:\.\w+\(\))?"
_LIST = rf"[\[({{](?:(?P<lists>(?:{_GAP}{_ROW})+)|(?P<strings>(?:{_GAP}{_STRING_ROW})+)){_GAP}[\])}}]"
_CUT_SHORT = r"[^\s.],? \.\.\.,? [^\s.].{0,200}\]|\],?\n *\.\.\.,?\n *\["
"""NumPy prints `...` in place of the middle of a large array."""
_PLACE = r"[0-9]+[\t,] ?[0-9]+|[A-Za-z][0-9]+"
"""A short list of these, among other text, names some cells: it is an example of an answer."""
_RUST_TYPE = r"\[\[\w+; ?[0-9]+\]; ?[0-9]+\]"
_WRAPPED_CELL = r"\b(?:np\.\w+|Some)\(([^()]{1,12})\)"


class ListText(NamedTuple):
    rows: list[Line]
    """Each row is the characters of a string, or the items of a list with tabs between them."""
    around: list[Line]
    """The lines above the list. The last list has those below it too."""


def lists_in(lines: list[Line]) -> list[ListText]:
    """Return every list of rows. Rows that are each in brackets of their own, with none around them, make no list."""
    text = "\n".join(line.text for line in lines)
    if not re.search(r"[\[({]", text):
        return []
    if re.match(rf"(?:\s*\[){{{MAX_JSON_DEPTH + 1}}}", text):
        raise at_line(lines[0].number, f"the lists nest past the limit of {MAX_JSON_DEPTH}")
    if "[[" in text and (cut := re.search(_CUT_SHORT, text)):
        raise at_line(lines[text.count("\n", 0, cut.start())].number, "the list is cut short: print all of it")
    text = re.sub(_WRAPPED_CELL, r"\1", re.sub(_RUST_TYPE, "", _matrix_as_list(text)))
    found: list[ListText] = []
    done, index = 0, 0  # the text is used up to `done`, which is in the line of this index
    for match in re.finditer(_LIST, text):
        first = index + text.count("\n", done, match.start())
        rows = _rows(match, lines[first].number)
        if rows and not (all(re.fullmatch(_PLACE, row.text) for row in rows) and len(match[0]) < len(text) / 2):
            found.append(ListText(rows, _lines(text[done : match.start()], lines[index].number)))
            done, index = match.end(), first + match[0].count("\n")
    if found:
        found[-1].around.extend(_lines(text[done:], lines[index].number))
    return found


def _matrix_as_list(text: str) -> str:
    """Rewrite `[0 1; 0 1]`, as MATLAB and Julia have it, as `[[0 1] [0 1]]`."""
    before, _, rest = text.partition("[")
    inside, bracket, after = rest.partition("]")
    if not bracket or ";" not in inside or "[" in rest:
        return text
    return before + "[[" + re.sub(r";(\s*)", r"]\1[", inside.rstrip("; \n")) + "]]" + after


def _rows(match: re.Match[str], number: int) -> list[Line]:
    """Return the rows of a list that starts on the line of this number. A call or a single row of cells has none."""
    rows = []
    for row in re.finditer(f"({_GAP}){_ROW if match['lists'] else _STRING_ROW}", match["lists"] or match["strings"]):
        number += row[1].count("\n")
        if match["lists"] and re.fullmatch(r"  +\S(?: \S)+ *|\S(?: \S)+  +", row[2]):
            raise at_line(number, "this list may have blank cells between its spaces: print it with commas")
        rows.append(Line(number, _items(row[2]) if match["lists"] else _unquoted(row[2])))
        number += row[2].count("\n")
        if len(rows) > MAX_SIDE:
            raise at_line(number, f"the list has too many rows: sides run from 1 to {MAX_SIDE}")
    is_a_call = len(rows) == 1 and match[0].startswith("(")
    are_cells = match["strings"] and any(re.fullmatch(r".?|\[\]|-[0-9]|:\w+:|\|>", row.text) for row in rows)
    return [] if is_a_call or are_cells else rows


def _items(written: str) -> str:
    """Return a row's items with tabs between them. Among bare symbols and commas, an item may be blank."""
    if "," in written and '"' not in written and "'" not in written:
        items = re.sub(r",(?:\s*\n\s*)?$", "", written).split(",")
    else:
        items = re.findall(rf"{_STRING}|[^\s,]+", written)
    return "\t".join(_unquoted(item.strip()) for item in items)


def _unquoted(item: str) -> str:
    if "\\u" in item or "\\x" in item:  # JSON escapes an emoji in two halves, which only its own reader joins
        with suppress(ValueError, SyntaxError):
            return plain(json.loads(item) if item.startswith('"') else str(ast.literal_eval(item)))
    return item[1:-1] if len(item) > 1 and item[0] == item[-1] in "\"'" else item


def _lines(text: str, number: int) -> list[Line]:
    return [Line(number + index, each) for index, each in enumerate(text.split("\n")) if each.strip()]
