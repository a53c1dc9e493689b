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

_FRAME = re.compile(r"[\s|:+=~#*_'./\\<>^\u0304\u0305\u2500-\u2595-]+")
_BOX_DRAWING = re.compile("[\u2500-\u257f\u0304\u0305]")
_SURELY_A_FRAME = re.compile(r"^\s*\+[-=]+(?:\+[-=]+)*\+\s*$|==|:-|-:|--\s*[|+]\s*--")
_A_NUMBER = re.compile("[0-9]|:(?:zero|one|two|three|four):")
_RUN = re.compile(r"[^\s|]{3}")
_BARE_NUMBERS = re.compile(r"[\s\"(\[]*[1-9][0-9]{0,5}(?:[\s,;/\"]+[0-9]{1,6}){0,2}[\s,;\")\]]*")


class Sorted(NamedTuple):
    line: Line
    role: Role
    """What the line is if it is not a row."""
    doubt: int = 0
    could_be_row: bool = True
    columns: Columns | None = None


class Looks(NamedTuple):
    """What the lines with numbers in them, most of which are rows, look like."""

    characters: set[str]
    lengths: set[int]
    run_together: bool

    def are_shared_by(self, text: str) -> bool:
        is_spaced_alike = self.run_together or not _RUN.search(text)
        return set(text) <= self.characters and len(text.rstrip()) in self.lengths and is_spaced_alike


def sort(lines: Sequence[Line]) -> list[Sorted]:
    wordy = [is_prose(line.text) for line in lines]
    looks = _looks([line.text for line, is_words in zip(lines, wordy) if not is_words and _A_NUMBER.search(line.text)])
    found = [_sorted(line, is_words, looks) for line, is_words in zip(lines, wordy)]
    for index, each in enumerate(found):
        for beside in (index - 1, index + 1):
            if each.columns and 0 <= beside < len(found) and ruler.is_tens(lines[beside], each.columns):
                found[beside] = Sorted(lines[beside], "labels", could_be_row=each.could_be_row)
    return found


def _looks(texts: list[str]) -> Looks:
    outermost = {char for text in texts for char in (text.strip()[0], text.strip()[-1])}
    is_walled = outermost in ({"#"}, {"*"}, {"+"})
    characters = set("".join(text.strip()[1:-1] + " " if is_walled else text for text in texts))
    with_runs = sum(bool(_RUN.search(text.strip()[4:] or text)) for text in texts)
    return Looks(characters, {len(text.rstrip()) for text in texts}, 3 * with_runs > len(texts))


def _sorted(line: Line, is_words: bool, looks: Looks) -> Sorted:
    text = line.text
    if not text.strip():
        return Sorted(line, "empty")
    is_numbers = _BARE_NUMBERS.fullmatch(text)
    columns = ruler.columns(line)
    if columns and not (is_numbers and columns.doubt and text[0].isdigit()):  # `4 5` is more likely a size
        could_be_row = not is_words and (columns.number < 3 or not columns.lettered)
        return Sorted(line, "labels", columns.doubt, could_be_row, columns)
    if is_words:
        return Sorted(line, "words", could_be_row=False)
    if is_numbers:
        return Sorted(line, "numbers", _numbers_doubt(text))
    if _BOX_DRAWING.search(text) and _FRAME.fullmatch(text):
        return Sorted(line, "frame", could_be_row=False)
    if _FRAME.fullmatch(text) and "." not in text.strip()[1:-1] and text.strip(". "):  # dots are only corners
        doubt = FAR_FETCHED if looks.are_shared_by(text) else 0 if _SURELY_A_FRAME.search(text) else UNLIKELY
        return Sorted(line, "frame", doubt)
    return Sorted(line, "aside", UNLIKELY) if _is_aside(text, looks) else Sorted(line, "row")


def _numbers_doubt(text: str) -> int:
    """Single digits with blanks beside them are more likely a row than a heading."""
    if not re.fullmatch(r"[\s,;]*[1-8](?:[\s,;]+[0-8])*[\s,;]*", text):
        return 0
    return UNLIKELY if re.search(r"^[,;\t]|[,;\t]$", text) else LIKELY if text != text.strip() else 0


def _is_aside(text: str, looks: Looks) -> bool:
    """A remark too short to have a word in it, such as `Hi` or `:(`."""
    if _A_NUMBER.search(text) or re.search(r":\w+:", text) or len(text.rstrip()) in looks.lengths:
        return False
    is_small = 2 * len(text.strip()) < min(looks.lengths, default=0)
    foreign = set(text.strip()) - looks.characters
    return len(foreign - set("?F* ")) > 1 or (is_small and foreign == set(text.strip()))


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
    has_a_row = any(each.role == "row" for each in found)
    for index, each in enumerate(found):
        if each.role == "words":
            starts = [] if has_a_row else starts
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
        is_followed=len(empty_below) < len(below),
    )


def _frame_doubt(end: list[Sorted], other_end: list[Sorted]) -> int | None:
    """`end` runs from the outside in. None if it has a line just like the rows, and no reason to call that a frame."""
    doubt = 0
    for index, each in enumerate(end):
        if each.role != "frame":
            continue
        before = end[index - 1] if index else None
        if any(inner.role == "words" for inner in end[index:]):
            continue  # it cannot be a row, with words between it and the others
        if not each.line.text.strip("| ") and any(_is_underlined(each, rule) for rule in end[index + 1 : index + 2]):
            continue
        if before and _is_underlined(before, each):
            doubt += min(each.doubt, SLIGHT)
        elif each.doubt < FAR_FETCHED or (before and before.role == "labels") or any(other.line.text == each.line.text for other in other_end):
            doubt += each.doubt
        else:
            return None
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
