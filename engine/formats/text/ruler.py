"""Lines that label the columns: `A B C`, `0 1 2`, `col1,col2`, or digits written downward over two lines."""

from __future__ import annotations

import re
from itertools import pairwise
from string import ascii_lowercase

from sapper.engine.formats.reading import Line
from sapper.engine.formats.text.doubts import UNLIKELY
from sapper.engine.formats.text.draft import Columns
from sapper.engine.labels import Numbering, column_name
from sapper.engine.limits import MAX_SIDE

_CORNER = r"^[\s|,;\"']*(?:[a-z]{1,3} ?[\\/] ?[a-z]{1,3}|row|index|idx|[xy#\\/+*.])(?=[\s|,;\"'])"
_HAS_A_CORNER = (
    r"[a-z].*[a-z]|[0-9].*9"  # among letters, or numbers that no row has, its first mark is no cell
    r"|^[\s|\"]*(?:[\\/+]|[xy#*.](?:  |\t)|[xy#*.]\W*(?:0\W*1\W*2|1\W*2\W*3))"  # or it is set apart, or a count follows
)
_PREFIX = r"(?<![a-z])(?:column|col|c|v)[ _]?(?=[0-9])"
_BETWEEN = r"[\s|,;:&\"'()\[\]*]"


def columns(line: Line) -> Columns | None:
    """The labels, if this line counts along and holds nothing else."""
    text = line.text.lower()
    is_cornered = re.search(_HAS_A_CORNER, text)
    text = _blanked(r"\*\*", _blanked(_PREFIX, _blanked(_CORNER, text) if is_cornered else text))
    if not re.fullmatch(r"[\s|,;:&\"'()\[\]a-z0-9]+", text):
        return None
    labels = list(re.finditer("[a-z0-9]+", text))
    if count := _run_together("".join(label[0] for label in labels)):
        pitch = labels[1].end() - labels[0].end() if len(labels) > 2 else 1
        first_at = labels[0].end() - 1 if len(labels) > 2 else labels[0].start()
        return Columns(line.number, count, first_at, pitch, Numbering.starting(labels[0][0][0]), 0)
    if len(labels) == 1:
        labels = list(re.finditer("[a-z0-9]", text))
    elif len(labels) > 3 and labels[0][0] == labels[1][0] == "0":  # a 0 in the corner
        labels = labels[1:]
    names = [label[0] for label in labels]
    if not names or not counts_along(names):
        return None
    steps = [after.end() - before.end() for before, after in pairwise(labels[:9])]
    is_lettered = names[0].isalpha()
    if not is_lettered and len(set(steps)) > 1 and len(names) < 9 and not re.search("[,;|\t]", text):
        return None  # uneven, so these are numbers among blank cells
    # Three or more numbers that count along a whole edge are never real ones, since the last sits in a corner.
    is_plain = is_lettered or len(names) > (4 if steps[:1] == [1] else 2)
    doubt = 0 if is_plain and names[0] in ("a", "0", "1", "00", "01") else UNLIKELY
    return Columns(
        line.number, len(names), labels[0].end() - 1, steps[0] if steps else 1, Numbering.starting(names[0]), doubt
    )


def _run_together(marks: str) -> int:
    """How many labels these are, if they count on into two characters, as in `8 91011`; otherwise 0."""
    if not marks.startswith(("012345678910", "12345678910", ascii_lowercase + "aa")):
        return 0
    start, at = int(marks[0] == "1"), 0
    for count in range(MAX_SIDE + 1):
        if at == len(marks):
            return count
        name = column_name(count).lower() if marks[0] == "a" else str(start + count)
        if not marks.startswith(name, at):
            break
        at += len(name)
    return 0


def counts_along(names: list[str]) -> bool:
    """Whether these run a, b, c or 1, 2, 3, from anywhere, perhaps by their last characters only."""
    if names[0].isdigit() and len(names[0]) <= 3:
        expected = [str(int(names[0]) + index) for index in range(len(names))]
        stripped = [name.lstrip("0") or "0" for name in names]
        in_base_36 = [name if int(name) < 10 else chr(ord("a") + int(name) - 10) for name in expected]
        return len(names) > 1 and stripped in (expected, [name[-1] for name in expected], in_base_36)
    if len(names[0]) > 1 or not names[0].isalpha() or (names[0] != "a" and len(names) < 4):
        return False
    expected = [column_name(ord(names[0]) - ord("a") + index).lower() for index in range(len(names))]
    return names in (expected, [name[-1] for name in expected])


def is_tens(line: Line, units: Columns) -> bool:
    """Whether this line has the first characters of labels that are written downward."""
    marks = re.sub(_BETWEEN, "", line.text.lower())
    if units.lettered:
        return units.number > 26 and marks == "".join(column_name(x)[0] for x in range(26, units.number)).lower()
    for start in (0, 1):
        tens = "".join(str(number // 10 % 10) for number in range(start, start + units.number))
        each_once = "".join(dict.fromkeys(tens))
        if units.number > 8 and marks.strip("0") and marks in (tens, tens.lstrip("0"), each_once, each_once[1:]):
            return True
    return False


def _blanked(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda found: " " * len(found[0]), text)
