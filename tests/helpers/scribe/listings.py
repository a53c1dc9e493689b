"""Boards as programming languages print them, and as programmers type them."""

import json
import pprint
import sys
from typing import NamedTuple

import numpy

from . import symbols
from .choices import maybe, pick, pick_name


class Syntax(NamedTuple):
    whole: str  # round the rows, which stand at the @
    between_rows: str
    row: str = "[@]"
    between_cells: str = ", "
    quote: str = "'"
    null: str = "None"

    def __call__(self, rows):
        return self.whole.replace("@", self.between_rows.join(map(self.literal, rows)))

    def literal(self, value):
        if isinstance(value, list):
            return self.row.replace("@", self.between_cells.join(map(self.literal, value)))
        if value is None:
            return self.null
        quote = '"' if self.quote and len(str(value)) > 1 and self.null != "None" else self.quote
        return quote + value + quote if isinstance(value, str) else str(value)


def numpy_printer(show, of_floats=False):
    def printed(rows):
        array = numpy.array(rows)
        if of_floats and not any(isinstance(cell, str) for row in rows for cell in row):
            array = array.astype(float)
        with numpy.printoptions(threshold=sys.maxsize):
            return show(array)

    return printed


PRINTERS = {
    "python": (10, repr),
    "python rows": (9, Syntax("@", "\n")),
    "python source": (10, Syntax("[\n    @,\n]", ",\n    ")),
    "python hanging": (3, Syntax("[@]", ",\n ", between_cells=",", quote='"')),
    "python tuples": (1, Syntax("(@)", ",\n ", "(@)")),
    "bare symbols": (2, Syntax("[\n  @\n]", ",\n  ", quote="")),
    "pprint": (6, pprint.pformat),
    "numpy print": (9, numpy_printer(str)),
    "numpy repr": (4, numpy_printer(repr)),
    "numpy floats": (2, numpy_printer(str, of_floats=True)),
    "json": (6, lambda rows: json.dumps(rows, ensure_ascii=False)),
    "json compact": (4, lambda rows: json.dumps(rows, separators=(",", ":"))),
    "json indented": (2, lambda rows: json.dumps(rows, indent=2)),
    "json by hand": (5, Syntax("[\n  @\n]", ",\n  ", quote='"', null="null")),
    "node": (4, Syntax("[\n  @\n]", ",\n  ", "[ @ ]", null="null")),
    "rust debug": (1, Syntax("[@]", ", ", quote='"')),
    "rust pretty": (0.5, Syntax("[\n    @,\n]", ",\n    ", "[\n        @,\n    ]", ",\n        ", quote='"')),
    "rust source": (2, Syntax("vec![\n    @,\n]", ",\n    ", "vec![@]", quote='"')),
    "java deepToString": (2, Syntax("[@]", ", ", quote="", null="null")),
    "java rows": (2, Syntax("@", "\n", quote="", null="null")),
    "java source": (3, Syntax("{\n    @\n}", ",\n    ", "{@}", null="null")),
    "go": (1, Syntax("[@]", " ", between_cells=" ", quote="", null="<nil>")),
    "matlab": (0.7, Syntax("[@]", ";\n ", "@", " ", null="NaN")),
    "ruby": (0.5, Syntax("[@]", ",\n ", quote='"', null="nil")),
    "yaml": (0.7, Syntax("- @", "\n- ", quote='"', null="null")),
}
# What stands round the list, by the first word of the printer's name. Each is a template for the board's facts.
JSON_OBJECTS = {
    '{{"board": {list}}}': 3,
    '{{"mines": {plain_total}, "board": {list}}}': 4,
    '{{"width": {w}, "height": {h}, "mines": {plain_total}, "grid": {list}}}': 4,
    '{{"rows": {h}, "cols": {w}, "numMines": {plain_total}, "cells": {list}}}': 2,
    '{{"id": {serial}, "field": {list}, "mine_count": {plain_total}, "time": {seconds}}}': 1,
    '{{"board": {list}, "columns": {w}, "rows": {h}, "totalMines": {plain_total}}}': 1,
    '{{"state": {list}, "moves": {move}, "flags": {flags}}}': 1,
}
SURROUNDS = {
    "json": JSON_OBJECTS,
    "python": {"board = {list}": 6, "grid = {list}": 2, "MINES = {plain_total}\nBOARD = {list}": 1},
    "pprint": {">>> pprint(board)\n{list}": 1},
    "numpy": {">>> board\n{list}": 2, "In [{move}]: game.state\nOut[{move}]:\n{list}": 1},
    "node": {"const board = {list};": 3, "let grid = {list}": 1},
    "rust": {"let board = {list};": 1},
    "java": {"var board = {list};": 1, "board[{h}][{w}] = {list};": 1},
    "matlab": {"B = {list};": 1},
    "yaml": {"board:\n{list}": 1, "mines: {plain_total}\nboard:\n{list}": 1},
}
ONLY_PRINTED = {"python rows", "java rows", "java deepToString"}


def chosen(random, style):
    printer = pick_name(random, PRINTERS)
    surrounds = None if printer in ONLY_PRINTED else SURROUNDS.get(printer.split()[0])
    if style["symbols"] in ("codes", "nulls"):
        values = "numbers"
    else:
        values = pick(random, {"strings": 5, "numbers": 2, "row strings": 2.5})
    is_narrow = all(len(symbol) == 1 for symbol in symbols.in_use(style))
    if values == "row strings" and not (is_narrow and getattr(PRINTERS[printer][1], "quote", True)):
        values = "strings"
    return {"listing": printer, "values": values, "surround": surrounds and maybe(random, 0.35, surrounds)}


def value(cell):
    if cell == "None":
        return None
    return int(cell) if cell.isascii() and cell.removeprefix("-").isdigit() else cell


def lines(cells, facts, style):
    if style["values"] == "row strings":
        cells = ["".join(row) for row in cells]
    elif style["values"] == "numbers":
        cells = [[value(cell) for cell in row] for row in cells]
    text = PRINTERS[style["listing"]][1](cells)
    return (style["surround"] or "{list}").format(list=text, **facts).split("\n")
