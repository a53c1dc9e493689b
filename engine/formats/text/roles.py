"""What each line could be, if it is not a row: words, column labels, a frame, bare numbers or empty."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sapper.engine.formats.reading import Line
from sapper.engine.formats.text import ruler
from sapper.engine.formats.text.doubts import FAR_FETCHED, LIKELY, UNLIKELY
from sapper.engine.formats.text.draft import Columns
from sapper.engine.formats.text.prose import is_prose

Role = Literal["empty", "words", "labels", "frame", "numbers", "aside", "row"]

LONGEST_ASIDE = 5
"""Characters. A longer line has a word in it, or is a row."""

_FRAME = re.compile(r"[\s|:+=~#*_'./\\<>^\u0304\u0305\u2500-\u2595-]+")
_BOX_DRAWING = re.compile("[\u2500-\u257f\u0304\u0305]")
_SURELY_A_FRAME = re.compile(r"^\s*\+[-=]+(?:\+[-=]+)*\+\s*$|==|:-|-:|--\s*[|+]\s*--")
_A_NUMBER = re.compile("[0-9]|:(?:zero|one|two|three|four):")
_RUN = re.compile(r"[^\s|]{3}")
_BARE_NUMBERS = re.compile(r"[\s\"(\[]{0,8}[1-9][0-9]{0,5}(?:[\s,;/\"]+[0-9]{1,6}){0,2}[\s,;\")\]]*")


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
    lengths: Counter[int]
    run_together: bool
    is_walled: bool

    def are_shared_by(self, text: str) -> bool:
        """A row with a cell too few or too many is still like the rows."""
        is_spaced_alike = self.run_together or (not _RUN.search(text) and text.strip() != "--")
        is_near_length = len(text.rstrip()) <= max(self.lengths, default=0) + 2
        return set(text) <= self.characters and is_near_length and is_spaced_alike


def sort(lines: Sequence[Line]) -> list[Sorted]:
    wordy = [is_prose(line.text) for line in lines]
    looks = _looks([line.text for line, is_words in zip(lines, wordy) if not is_words and _A_NUMBER.search(line.text)])
    found = [_sorted(line, is_words, looks) for line, is_words in zip(lines, wordy)]
    frames = {each.line.text for each in found if each.role == "frame" and not looks.is_walled}
    if len(frames) > 1 and len(set("".join(frames)) - {" "}) == 1 and "#" in min(frames):  # no frame is uneven
        found = [each._replace(doubt=FAR_FETCHED) if each.role == "frame" else each for each in found]
    for index, each in enumerate(found):
        for beside in range(max(index - 2, 0), min(index + 3, len(found))):
            if each.columns and beside != index and _is_tens(lines[beside], each.columns):
                found[beside] = Sorted(lines[beside], "labels", could_be_row=each.could_be_row)
    return found


def _is_tens(line: Line, units: Columns) -> bool:
    """They stand over the tenth label and on. Any further to the left, they could be a total."""
    return re.match(r"[^1-9a-zA-Z]{8}", line.text) is not None and ruler.is_tens(line, units)


def _looks(texts: list[str]) -> Looks:
    outermost = {char for text in texts for char in (text.strip()[0], text.strip()[-1])}
    is_walled = outermost in ({"#"}, {"*"}, {"+"})
    characters = set("".join(text.strip()[1:-1] + " " if is_walled else text for text in texts))
    with_runs = sum(bool(_RUN.search(re.sub(r"^\s*\w{1,3}[:.)]?\s", "", text))) for text in texts)
    return Looks(characters, Counter(len(text.rstrip()) for text in texts), 3 * with_runs > len(texts), is_walled)


def _sorted(line: Line, is_words: bool, looks: Looks) -> Sorted:
    text = line.text
    if not text.strip():
        return Sorted(line, "empty")
    is_numbers = _BARE_NUMBERS.fullmatch(text)
    columns = ruler.columns(line)
    is_as_long_as_a_row = text.isdigit() and looks.lengths[len(text)] > 2
    # `4 5` and `12` are more likely a size and a total than labels.
    if columns and not (is_numbers and columns.doubt and text[0].isdigit() and not is_as_long_as_a_row):
        could_be_row = not is_words and (columns.number < 3 or not columns.lettered)
        return Sorted(line, "labels", columns.doubt, could_be_row, columns)
    if is_words:
        return Sorted(line, "words", could_be_row=False)
    if is_numbers:
        return Sorted(line, "numbers", _numbers_doubt(text))
    if _BOX_DRAWING.search(text) and _FRAME.fullmatch(text):
        return Sorted(line, "frame", could_be_row=False)
    has_dots = "." in text and not re.fullmatch(r"\s*\.[-=_]{2,}\.\s*", text)  # a frame has them only for corners
    if _FRAME.fullmatch(text) and not has_dots and text.strip() not in ("*", "**"):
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
    is_short = len(text.strip()) <= LONGEST_ASIDE
    return (is_short and len(foreign - set("?F* ")) > 1) or (is_small and foreign == set(text.strip()))
