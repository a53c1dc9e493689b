"""The second pass: accounting for the lines that are not rows, above, below and between them.

Each is words, column labels, a frame, bare numbers or empty. A line that could also be a row gives two drafts.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from sapper.engine.errors import at_line
from sapper.engine.formats.reading import Line
from sapper.engine.formats.text import ruler
from sapper.engine.formats.text.doubts import FAR_FETCHED, LIKELY, SLIGHT, UNLIKELY
from sapper.engine.formats.text.draft import Columns, Draft, Faults
from sapper.engine.formats.text.prose import is_prose

Role = Literal["empty", "words", "labels", "frame", "numbers", "aside", "row"]

MOST_STARTS = 6
"""Places at which the rows are tried as starting, and as ending. A grid has only so many trimmings."""

_FRAME = re.compile(r"[\s|:+=~#*_'./\\<>^¯‾\u0304\u0305\u2500-\u2595-]+")
_ONLY_A_FRAME = re.compile(r"[\u2500-\u257f\u0304\u0305]|\+-{2,}\+-{2,}\+|-\+-+\+-+\+-+\+-+\+.*\+$")
_SURELY_A_FRAME = re.compile(r"^\s*\+[-=]+(?:\+[-=]+)*\+\s*$|==|:-|-:|--\s*[|+]\s*--")
_BARE_NUMBERS = re.compile(r"[\s\"(\[]*[1-9][0-9]{0,5}(?:[\s,;/\"]+[0-9]{1,6}){0,2}[\s,;\")\]]*")


class Sorted(NamedTuple):
    line: Line
    role: Role
    """What the line is if it is not a row."""
    doubt: int = 0
    could_be_row: bool = True
    columns: Columns | None = None


def sort(lines: Sequence[Line]) -> list[Sorted]:
    wordy = [is_prose(line.text) for line in lines]
    numbered = [line.text for line, is_words in zip(lines, wordy) if not is_words and re.search("[0-9]", line.text)]
    walls = {text.strip()[0] for text in numbered} & {text.strip()[-1] for text in numbered} & set("#*+")
    is_walled = len(walls) == 1 and all(text.strip()[0] == text.strip()[-1] in walls for text in numbered)
    in_rows = set("".join(text.strip()[1:-1] + " " if is_walled else text for text in numbered))
    lengths = {len(text.rstrip()) for text in numbered}
    found = [_sorted(line, is_words, in_rows, lengths) for line, is_words in zip(lines, wordy)]
    for index, each in enumerate(found):
        for beside in (index - 1, index + 1) if each.columns else ():
            if each.columns and 0 <= beside < len(found) and ruler.is_tens(lines[beside], each.columns):
                found[beside] = Sorted(lines[beside], "labels", could_be_row=each.could_be_row)
    return found


def _sorted(line: Line, is_words: bool, in_rows: set[str], lengths: set[int]) -> Sorted:
    text = line.text
    if not text.strip():
        return Sorted(line, "empty")
    is_numbers = _BARE_NUMBERS.fullmatch(text)
    if (columns := ruler.columns(line)) and not (is_numbers and columns.doubt >= UNLIKELY and text[0].isdigit()):
        could_be_row = not is_words and (columns.number < 3 or not columns.lettered)
        return Sorted(line, "labels", columns.doubt, could_be_row, columns)
    if is_words:
        return Sorted(line, "words", could_be_row=False)
    if is_numbers:
        has_blank_cells = re.search(r"^[\s,;]*[1-8](?:[\s,;]+[0-8])*[\s,;]*$", text) and re.search(
            r"^[,;\t]|[,;\t]$", text
        )
        return Sorted(line, "numbers", UNLIKELY if has_blank_cells else 0)
    is_like_the_rows = set(text) <= in_rows and len(text.rstrip()) in lengths
    if _FRAME.fullmatch(text):
        doubt = FAR_FETCHED if is_like_the_rows else 0 if _SURELY_A_FRAME.search(text) else UNLIKELY
        is_dots = (
            "." in text and "-" not in text.strip(" .") or "." in text.strip()[1:-1]
        )  # dots are only a frame's corners
        return Sorted(line, "row" if is_dots else "frame", doubt, not re.search("[\u2500-\u257f]", text))
    if not re.search("[0-9]", text) and len(text.rstrip()) not in lengths and not set(text) <= in_rows:
        is_aside = len(set(text) - in_rows - set("?F*")) > 1  # such as `Hi` or `:(`
        is_aside |= set(text.strip()).isdisjoint(in_rows) and 2 * len(text.strip()) < min(lengths, default=0)
        return Sorted(line, "aside" if is_aside else "row", UNLIKELY)
    return Sorted(line, "row")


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
            yield from _between(draft, [each for each in body if each.role != "words"])


def _starts(found: list[Sorted], roles: tuple[Role, ...]) -> list[int]:
    """How many lines may be taken off this end, for the next to be the outermost row."""
    starts: list[int] = []
    for index, each in enumerate(found):
        if each.role == "words":
            starts = []
        elif each.role == "empty":
            if each.line.text and not (index and found[index - 1].role == "empty" and found[index - 1].line.text):
                starts.append(index)  # spaces or tabs may be a row of blank cells
        elif each.could_be_row:
            starts.append(index)
        is_repeated = index > 0 and each.role == "frame" and found[index - 1].line.text == each.line.text
        if each.role not in roles or is_repeated or len(starts) == MOST_STARTS:
            break
    return starts


def _with_ends(above: list[Sorted], below: list[Sorted]) -> Draft | None:
    """The draft that is left once these lines are taken off, still without its rows. None if they cannot be."""
    rulers = [each.columns for each in (*above, *below) if each.columns]
    if len({columns.number for columns in rulers}) > 1:
        return None
    frame_doubts = [_frame_doubt(end, other) for end, other in ((above, below), (below[::-1], above))]
    if FAR_FETCHED in frame_doubts:
        return None
    # A frame is one thing, however many lines it has. So is a set of labels.
    doubt = max(frame_doubts) + max((each.doubt for each in (*above, *below) if each.role == "labels"), default=0)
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
    )


def _frame_doubt(end: list[Sorted], other_end: list[Sorted]) -> int:
    """`end` runs from the outside in. A line just like the rows is a frame only with a reason beyond its looks."""
    doubt = 0
    for index, each in enumerate(end):
        if each.role != "frame":
            continue
        before = end[index - 1] if index else None
        if any(inner.role == "words" for inner in end[index:]):
            continue  # it cannot be a row, with words between it and the others
        if before and _is_underlined(before, each):
            doubt = max(doubt, min(each.doubt, SLIGHT))
        elif each.doubt == FAR_FETCHED and any(other.line.text == each.line.text for other in other_end):
            doubt = max(doubt, FAR_FETCHED - 1)
        else:
            doubt = max(doubt, each.doubt)
    return doubt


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


def _between(draft: Draft, body: list[Sorted]) -> Iterator[Draft]:
    """Rules and empty lines between the rows: as rows, as spacing after every row, or as they come."""
    body = [each for each in body if each.could_be_row or each.role != "frame"]
    spacers = body[1::2]
    is_spaced = len(body) % 2 and spacers and all(each.role in ("frame", "empty") for each in spacers)
    if is_spaced and len({each.line.text.strip().replace("=", "-") for each in spacers}) == 1:
        yield _keeping(draft, body[::2], SLIGHT * (spacers[0].doubt == FAR_FETCHED) * _spacing_doubt(spacers))
        yield _keeping(draft, body, LIKELY * (len(spacers) - 1))
        return
    yield _keeping(draft, body)
    is_rule = [each.role == "frame" and each.doubt < FAR_FETCHED and _is_ruled(each.line.text) for each in body]
    rows = [each for each, dropped in zip(body, is_rule) if not dropped]
    if any(is_rule[1:-1]) and not is_rule[0] and not is_rule[-1]:
        doubt = max(each.doubt for each, dropped in zip(body, is_rule) if dropped)
        yield _keeping(draft, rows, doubt)
    written = [each for each in body if each.role != "empty"]
    if len(written) < len(body) and body[0].role != "empty" != body[-1].role:
        gaps = {after.line.number - before.line.number for before, after in zip(written, written[1:])}
        gap = next(each.line.number for each in body if each.role == "empty")
        yield _keeping(draft, written, UNLIKELY + SLIGHT).then(gap=gap if len(gaps) > 1 else None)


def _is_ruled(text: str) -> bool:
    return bool(re.search("--|==|__|-[+:]|[+:]-|-[|]-", text))


def _spacing_doubt(spacers: list[Sorted]) -> int:
    """Lines just like the rows are more likely rows, until there are many of them."""
    return max(FAR_FETCHED - LIKELY * len(spacers), 0)


def _keeping(draft: Draft, rows: list[Sorted], doubt: int = 0) -> Draft:
    return draft.then(doubt, lines=tuple(each.line for each in rows))
