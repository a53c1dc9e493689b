"""Reading grids in JSON: a list of rows, or an object that holds one, as sapper's own output does."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, cast

from sapper.engine.errors import InputError, at_line, attempt, quoted
from sapper.engine.formats.own_text import read_own_board
from sapper.engine.formats.reading import Options, Reading, SentKeys
from sapper.engine.formats.source import FENCE, Line, Source, has_words, plain
from sapper.engine.formats.text import read_rows
from sapper.engine.formats.text.heading import Heading, cut_sides, take_part, take_remarks
from sapper.engine.limits import MAX_BOARDS, MAX_JSON_DEPTH, MAX_JSON_VALUES, MAX_LINE_LENGTH, MAX_SIDE, too_many_boards
from sapper.engine.position import SIDES, SYMBOLS, sides_of

# Keys are compared in lower case, without spaces, dashes and underscores.
_USUAL_GRID_KEYS = ("position", "layout", "board", "grid", "rows", "cells", "field")
_GRID_KEYS = (*_USUAL_GRID_KEYS, "boardmine", "minefield", "puzzle", "state", "view", "map", "matrix", "tiles", "data")
_MASK_KEYS = ("revealed", "flagged", "flags", "mask", "visible", "opened", "open", "hidden", "covered")
_TOTAL_KEYS = ("totalmines", "minestotal", "total")
_COUNT_KEYS = ("minecount", "nummines", "nmines", "mines", "bombs")
"""Beside flags, any of these may be the mines that are left."""
_WIDTH_KEYS = ("width", "columns", "cols", "ncols", "numcols", "w")
_HEIGHT_KEYS = ("height", "rows", "nrows", "numrows", "h")
_PART_KEYS = ("cropped", "iscropped", "partial", "ispartial", "ispart")
_REMARK_KEYS = ("note", "notes", "comment", "description", "title")
_NEXT = re.compile(r'[{\[]|[^\s;](?:(?!\[?\{\s*").)*')
"""The start of a value, or a remark up to the end of its line or to an object."""
DECODER = json.JSONDecoder(parse_float=Decimal)
"""An `id` is copied to the answer, so its digits are kept as they are."""
BAD_JSON = (ValueError, ArithmeticError, RecursionError)
_NO_GRID = f"no grid in this JSON: expected a list of rows under {', '.join(_USUAL_GRID_KEYS)}"
_OBJECT = r"""[ \t]{0,80}(?:[\w ]{1,40}= ?)?(?=(?:\[\s*)?\{\s*(?:"[^"\n]*"\s*:|'[^'\n]*'\s*:|\}))"""


def recognises(source: Source) -> bool:
    """Look for an object or an array of objects, perhaps under a title.

    Any other list is left to the reader of text, unless it is too long for that.
    """
    if len(source.text) > MAX_LINE_LENGTH and re.match(r"""\s*(\{|\[\s*["'\[])""", source.text):
        return True
    if re.match(r"\s*\[", source.text) and re.search(r',\s*\{\s*"\w+"\s*:', source.text):  # lists and objects are mixed
        return True
    return _has_board(source.text) or ("{" in source.text and _object_starts(source.lines) is not None)


def _has_board(text: str) -> bool:
    return "{" in text and bool(re.search(r'"(?:position|layout|board|grid)"\s*:\s*\[', text))


def read(source: Source, options: Options) -> Iterator[Reading | InputError]:
    """Yield one board for each JSON value in the text, or for each object of an array. Other lines are remarks."""
    text, title = source.text, list[Line]()
    if len(text) <= MAX_LINE_LENGTH or not re.match(r"\s*[{\[]", text):
        title = source.lines[: _object_starts(source.lines) or 0]
        body = [line.text.replace(FENCE, "") for line in source.lines[len(title) :]]
        text = "\n" * len(title) + re.sub(f"^{_OBJECT}", "", "\n".join(body))
    if '"' not in text:  # as Python prints it
        text = text.replace("'", '"').replace("None", "null")
    _check_limits(text)
    items = list(_values_and_remarks(text))
    places = [index for index, item in enumerate(items) if not isinstance(item, Line)]
    for before, index, after in zip([-1, *places], places, [*places[1:], len(items)]):
        line, value = items[index]
        # A remark speaks of the board on its line, or else of the next. The first and the last speak of them all.
        above = [each for each in items[before + 1 : index] if before < 0 or each[0] > items[before][0]]
        beside = [each for each in items[index + 1 : after] if each[0] == line]
        around = {*items[: places[0]], *above, *beside, *items[places[-1] + 1 :]}
        yield from boards_in(value, options, line, [*title, *sorted(cast(set[Line], around))])


def _values_and_remarks(text: str) -> Iterator[Line | tuple[int, Any]]:
    """Yield each remark, and each value with its line. After bad JSON, go on at the next line that starts an object."""
    end, line = 0, 1
    while found := _NEXT.search(text, end):
        start, line = found.start(), line + text.count("\n", end, found.start())
        if _is_remark(found[0]):
            end = found.end()
            yield Line(line, found[0])
            continue
        try:
            value, end = DECODER.raw_decode(text, start)
        except BAD_JSON as error:
            end = text.find("\n{", start) % (len(text) + 1)
            value = bad_json(error, line + text.count("\n", start, min(getattr(error, "pos", start), end)))
        yield line, value
        line += text.count("\n", start, end)


def _is_remark(text: str) -> bool:
    return not re.search(r"^[{\[]|\[.*,", text) and (has_words(text) or not re.search("[0-9]", text))


def bad_json(error: Exception, line: int) -> InputError:
    if isinstance(error, RecursionError):
        return at_line(line, f"the JSON nests past the limit of {MAX_JSON_DEPTH}")
    return at_line(line, f"bad JSON: {getattr(error, 'msg', 'a number is too large')}")


def boards_in(value: Any, options: Options, line: int, remarks: Sequence[Line]) -> Iterator[Reading | InputError]:
    """Yield the board in one value, or in each item if it is an array of objects."""
    if isinstance(value, InputError):
        yield value
    elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
        for number, each in enumerate(value, 1):
            yield board_in(each, options, f"board {number} of the array", remarks)
    else:
        yield board_in(value, options, f"line {line}", remarks)


def _object_starts(lines: list[Line]) -> int | None:
    """Return the index of the line on which an object starts, if only words stand above it."""
    for index, line in enumerate(lines):
        if re.match(_OBJECT, "\n".join(each.text for each in lines[index : index + 4])) or _has_board(line.text):
            return index
        if line.text.strip(" =-~") and not has_words(line.text) and not re.search("[0-9] ?x ?[0-9]", line.text):
            return None
    return None


def _check_limits(text: str) -> None:
    # Decoding takes many times the text's size in memory, so what can be told from the text is told first.
    if sum(text.count(mark) for mark in ",[{") > MAX_JSON_VALUES:
        raise InputError(f"the JSON is too large: the limit is {MAX_JSON_VALUES:,} values")
    if text.count("}\n{") >= MAX_BOARDS:
        raise too_many_boards()
    if re.match(rf"(?:\s*\[){{{MAX_JSON_DEPTH + 1}}}", text):
        raise InputError(f"the JSON nests past the limit of {MAX_JSON_DEPTH}")
    if len(text) <= MAX_LINE_LENGTH:
        return
    keys = "|".join("[ _-]?".join(key) for key in _GRID_KEYS)
    grid = re.match(r"\s*(?=\[)", text) or re.search(rf'"(?:{keys})"\s*:\s*(?=\[)', text, re.IGNORECASE)
    if not grid:
        raise InputError(_NO_GRID, "line 1")
    long_row = rf'\[\s*(?:\[(?:[^][,]*,){{{MAX_SIDE + 1}}}|"[0-9?F*#.]{{{MAX_SIDE + 1}}})'
    row = r'\s*(?:"[^"]*"|\[[^][]*\]|[-0-9.]+)\s*,'
    if re.compile(rf"\[(?:{row}){{{MAX_SIDE}}}|{long_row}").match(text, grid.end()):
        raise InputError(f"the board is too large: sides run from 1 to {MAX_SIDE}")


def board_in(value: Any, options: Options, place: str, remarks: Sequence[Line] = ()) -> Reading | InputError:
    """Read the board in a list of rows, or in an object that has one. Either result has the place and any `id`."""
    keys = value if isinstance(value, dict) else {}
    copied = {"id": keys["id"]} if "id" in keys else {}
    found = attempt(_board, value, options, remarks)
    if isinstance(found, InputError):
        found.place, found.details = place, copied
        return found
    move = None if isinstance(keys.get("move"), dict) else keys.get("move")  # `review --move` prints an object there
    return found._replace(sent=SentKeys(place, copied, move))


def _board(value: Any, options: Options, remarks: Sequence[Line]) -> Reading:
    heading, is_own = Heading(), False
    if isinstance(value, dict):
        fields = _by_plain_key(value)
        keys = [key for key in _GRID_KEYS if isinstance(fields.get(key), list)]
        if not keys:
            raise InputError(_NO_GRID)
        key = "layout" if options.want == "layout" and "layout" in keys else keys[0]
        value, heading, is_own = fields[key], _heading(value), key == "position"
        take_part(heading, [fields[key] for key in _REMARK_KEYS if isinstance(fields.get(key), str)])
        if masks := [mask for mask in _MASK_KEYS if isinstance(fields.get(mask), list) and fields[mask]]:
            raise InputError(f"{masks[0]} is kept apart from {key}: write the two as one grid, as a player sees it")
        if key == "layout":
            options = options._replace(want="layout")
            heading.first = None if fields.get("first") is None else str(fields["first"])
    take_remarks(heading, remarks)
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_SIDE:
        raise InputError(f"expected a list of 1 to {MAX_SIDE} rows")
    rows = [Line(1, _row_text(row, number)) for number, row in enumerate(value, 1)]
    for number, row in enumerate(value, 1):
        if len(row) != len(value[0]) and (isinstance(row, list) or re.fullmatch(r"[!-+\--:<-{]*", row)):
            raise InputError(f"row {number}: expected {len(value[0])} cells like row 1, found {len(row)}")
    if (
        is_own
        and options.format is None
        and options.closed is None
        and set("".join(r.text for r in rows)) <= set(SYMBOLS)
    ):
        options = options._replace(format="text", want="position")
        if options.size is None and (reading := _read_at_once(rows, heading)):
            return reading
    return read_rows(rows, heading, options)


def _read_at_once(rows: list[Line], heading: Heading) -> Reading | None:
    """Read sapper's own rows, with a total and no more, the quick way. That halves the time of a program's line."""
    if heading.total is None or heading != Heading(total=heading.total, line=heading.line):
        return None
    size_line = f"{len(rows[0].text)}x{len(rows)}/{heading.total}"
    return read_own_board("\n".join([size_line, *(row.text for row in rows)]), needs_size=True)


def _by_plain_key(value: dict[str, Any]) -> dict[str, Any]:
    return {re.sub("[_ -]", "", key.lower()): each for key, each in value.items()}


def _heading(value: dict[str, Any]) -> Heading:
    fields, written = _by_plain_key(value), _by_plain_key({key: key for key in value})

    def whole(keys: tuple[str, ...]) -> int | None:
        for key in keys:
            number = fields.get(key)
            if isinstance(number, (int, float, Decimal, str)):
                if not re.fullmatch(r"[0-9]{1,12}(\.0)?", str(number).strip()):
                    raise InputError(f"{written[key]} should be a whole number, not {quoted(str(number))}")
                return int(float(number))
        return None

    inner = [_by_plain_key(each) for each in fields.values() if isinstance(each, dict)]
    cut = [
        side for each in (fields, *inner) for key in _PART_KEYS if each.get(key) for side in cut_sides(str(each[key]))
    ]
    is_part = fields.get("whole") is False or isinstance(fields.get("walls"), list)
    cropped = sides_of(cut or [side for side in SIDES if is_part and side not in str(fields.get("walls"))])
    heading = Heading(whole(_WIDTH_KEYS), whole(_HEIGHT_KEYS), line=1, cropped=cropped)
    total = whole(_TOTAL_KEYS)
    heading.total, heading.may_be_mines_left = (whole(_COUNT_KEYS), True) if total is None else (total, False)
    return heading


def _row_text(row: Any, number: int) -> str:
    if isinstance(row, (str, list)) and len(row) > 8 * MAX_SIDE:
        raise InputError(f"row {number} is too long: sides run from 1 to {MAX_SIDE}")
    if isinstance(row, str):
        return plain(row)
    if isinstance(row, list) and all(cell is None or isinstance(cell, (str, int, float, Decimal)) for cell in row):
        cells = ["null" if cell is None else str(int(cell) if isinstance(cell, bool) else cell) for cell in row]
        return plain("\t".join(cell.replace("\t", " ") for cell in cells))
    raise InputError(f"row {number}: expected a string, or a list of symbols")
