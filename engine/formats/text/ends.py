"""Accounting for the lines above and below the rows. A line that could also be a row gives two drafts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

from sapper.engine.errors import at_line
from sapper.engine.formats.reading import Line
from sapper.engine.formats.text import between
from sapper.engine.formats.text.doubts import FAR_FETCHED, SLIGHT, UNLIKELY
from sapper.engine.formats.text.draft import Draft, Faults
from sapper.engine.formats.text.roles import Role, Sorted

MOST_STARTS = 6
"""Places at which the rows are tried as starting, and as ending. A grid has only so many trimmings."""


def drafts(found: list[Sorted], faults: Faults) -> Iterator[Draft]:
    """Each way to take lines off both ends, and from between the rows."""
    top = _starts(found, ("empty", "words", "labels", "frame", "numbers", "aside"))
    bottom = _starts(found[::-1], ("empty", "words", "labels", "frame", "aside"))
    for taken_above, taken_below in product(top, bottom):
        stop = len(found) - taken_below
        above, body, below = found[:taken_above], found[taken_above:stop], found[stop:]
        if not any(each.line.text.strip() for each in body):
            continue
        draft = _with_ends(above, below)
        words = [each.line for each in body if each.role == "words" and not re.match(r"\s*(#|//)", each.line.text)]
        if words:
            cause = "there is text between the rows; give each board a size line, such as 9x9/10"
            faults.add(0, at_line(words[0].number, cause))
        elif draft is not None:
            yield from between.drafts(draft, [each for each in body if each.role != "words"])


def _starts(found: list[Sorted], roles: tuple[Role, ...]) -> list[int]:
    """How many lines may be taken off this end, for the next to be the outermost row."""
    starts: list[int] = []
    has_a_row = any(each.role == "row" for each in found)
    for index, each in enumerate(found):
        if each.role == "words":
            starts = [] if has_a_row else starts
        elif each.role == "empty":
            if each.line.text and (index == 0 or found[index - 1].line.text != each.line.text):
                starts.append(index)  # spaces or tabs may be a row of blank cells
        elif each.role == "frame" and index > 0 and found[index - 1].line.text == each.line.text:
            break  # of two such lines, neither is a frame
        elif each.could_be_row:
            starts.append(index)
        if each.role not in roles or len(starts) == MOST_STARTS:
            break
    return starts


def _with_ends(above: list[Sorted], below: list[Sorted]) -> Draft | None:
    """The draft that is left once these lines are taken off, still without its rows. None if they cannot be."""
    rulers = [each.columns for each in (*above, *below) if each.columns]
    if len({columns.number for columns in rulers}) > 1:
        return None
    roles = [each.role for each in above]
    if "labels" in roles and "numbers" in roles[roles.index("labels") :]:
        return None  # a heading stands above the labels
    top_frame, bottom_frame = _frame_doubt(above, below), _frame_doubt(below[::-1], above)
    if top_frame is None or bottom_frame is None:
        return None
    # A frame is one thing, though it has a top and a bottom. So is a set of labels.
    doubt = max(top_frame, bottom_frame)
    doubt += max((each.doubt for each in (*above, *below) if each.role == "labels"), default=0)
    doubt += sum(each.doubt for each in (*above, *below) if each.role in ("aside", "numbers"))
    empty_above, empty_below = _touching_empties(above), _touching_empties(below[::-1])
    doubt += UNLIKELY * any(each.text for each in (*empty_above[:1], *empty_below[:1]))
    notes = [
        f"line {each.line.number} is taken as {'a frame' if each.role == 'frame' else 'a remark'}"
        for each in (*above, *below)
        if each.role in ("frame", "aside") and each.doubt
    ]
    if rulers and not rulers[0].lettered:
        notes.append(f"the numbers on line {rulers[0].line} are taken as labels")
    return Draft(
        (),
        doubt,
        tuple(notes),
        bare=tuple(each.line for each in above if each.role == "numbers"),
        columns=rulers[0] if rulers else None,
        empty_above=len(empty_above),
        empty_below=len(empty_below),
        is_under_a_title=any(re.search("[a-z].*[,;\t]$", each.line.text) for each in above[-1:]),
        is_followed=len(empty_below) < len(below),
    )


def _frame_doubt(end: list[Sorted], other_end: list[Sorted]) -> int | None:
    """`end` runs from the outside in. None if it has a line just like the rows, and no reason to call that a frame."""
    doubt = 0
    for index, each in enumerate(end):
        if each.role != "frame":
            continue
        before = end[index - 1] if index else None
        is_beyond_words = any(inner.role == "words" for inner in end[index:])
        is_header = any(_is_underlined(each, rule) for rule in end[index + 1 : index + 2])
        if is_beyond_words or is_header:
            continue
        has_its_twin = any(other.line.text == each.line.text for other in other_end)
        if each.doubt == FAR_FETCHED and not has_its_twin and not (before and _is_set_off(before, each)):
            return None
        doubt += min(each.doubt, SLIGHT) if before and _is_underlined(before, each) else each.doubt
    return doubt


def _is_set_off(before: Sorted, rule: Sorted) -> bool:
    is_a_title = before.role == "words" and rule.line.text.strip() == "-" * len(before.line.text.strip())
    return is_a_title or before.role == "labels" or _is_underlined(before, rule)


def _is_underlined(before: Sorted, rule: Sorted) -> bool:
    """Labels often have a rule under them. A Markdown table must have one, under a header that may be empty."""
    if "|" in rule.line.text and "-" in rule.line.text:
        return before.role == "labels" or not before.line.text.strip("| ")
    return before.role == "labels" and rule.doubt < FAR_FETCHED


def _touching_empties(end: list[Sorted]) -> list[Line]:
    """The empty lines next to the rows, nearest first."""
    empties = []
    for each in reversed(end):
        if each.role != "empty":
            break
        empties.append(each.line)
    return empties
