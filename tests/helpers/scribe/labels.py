"""The names of rows and columns."""

from string import ascii_uppercase

from .choices import pick, pick_name


def letters(index):
    """A to Z and then AA, as a spreadsheet counts."""
    return (letters(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


# Each gives the name of one index out of a count.
SERIES = {
    "from 0": lambda index, count: str(index),
    "from 1": lambda index, count: str(index + 1),
    "down to 1": lambda index, count: str(count - index),
    "from 00": lambda index, count: f"{index:02}",
    "from 01": lambda index, count: f"{index + 1:02}",
    "hex": lambda index, count: f"{index:X}",
    "A": lambda index, count: letters(index),
    "a": lambda index, count: letters(index).lower(),
    "c1": lambda index, count: f"c{index + 1}",
    "r1": lambda index, count: f"r{index + 1}",
    "Row 0": lambda index, count: f"Row {index}",
    "[,1]": lambda index, count: f"[,{index + 1}]",
    "[1,]": lambda index, count: f"[{index + 1},]",
}
# Columns and rows.
# fmt: off
PAIRS = {
    ("from 0", "from 0"): 24, ("from 1", "from 1"): 22, ("A", "from 1"): 18, ("a", "from 1"): 6, ("from 1", "A"): 8,
    ("from 0", "a"): 1, ("A", "from 0"): 2, ("A", "A"): 1, ("a", "down to 1"): 2, ("from 00", "from 00"): 1.5,
    ("from 01", "from 01"): 1.5, ("hex", "hex"): 0.7, ("c1", "r1"): 0.7, ("[,1]", "[1,]"): 0.7,
    ("A", None): 2, ("from 0", None): 1.5, ("from 1", None): 1.5,
    (None, "from 1"): 2.5, (None, "from 0"): 2, (None, "A"): 1, (None, "Row 0"): 0.7,
}
# What comes between a row's name and its cells, and between its cells and the name again.
GAPS = {
    "space": (30, " ", " "), "two spaces": (18, "  ", "  "), "three spaces": (5, "   ", "   "),
    "bar": (18, " | ", " | "), "tight bar": (10, "|", "|"), "bar after": (5, "| ", " |"), "line": (3, " │ ", " │ "),
    "colon": (8, ": ", " :"), "bracket": (1.5, ") ", " ("), "dot": (1, ". ", "  "), "tab": (2, "\t", "\t"),
    "arrow": (0.5, " > ", " < "),
}
# fmt: on


def chosen(random):
    columns, rows = pick(random, PAIRS) if random.random() < 0.36 else (None, None)
    style = {"column_labels": columns, "row_labels": rows}
    if columns:
        style["column_sides"] = pick(random, {"top": 88, "both": 8, "bottom": 4})
        style["long_labels"] = pick(random, {"widen": 5, "two lines": 2, "last digit": 2, "overflow": 2})
        style["label_rule"] = pick(random, {None: 65, "-": 22, "_": 3, "=": 2, "─": 3, "dashes": 3, "blank line": 2})
    if rows:
        style["row_sides"] = pick(random, {"left": 88, "both": 9, "right": 3})
        style["label_gap"] = pick_name(random, GAPS)
        style["label_align"] = pick(random, {"right": 7, "left": 2, "ragged": 1})
    if columns and rows:
        style["corner"] = pick(random, {"": 92, "\\": 2, "y\\x": 1.5, "/": 1, "#": 1.5, "row": 1, "+": 1})
    return style


def names(series, count):
    return [SERIES[series](index, count) for index in range(count)] if series else []


def header_rows(column_names, style):
    """The columns' names as one or two rows of cells."""
    if not column_names:
        return []
    if all(name.isdigit() for name in column_names) and len(column_names[-1]) == 2:
        tens, units = [name[:-1] or " " for name in column_names], [name[-1] for name in column_names]
        if style["long_labels"] == "two lines":
            return [tens, units]
        if style["long_labels"] == "last digit":
            return [units]
    return [column_names]
