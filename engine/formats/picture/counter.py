"""The mine total, from a counter whose digits and meaning are both certain.

A counter may show the mines left, the flags placed, or the total, and a timer is always near. So a number counts only
with a label, and only where the flags on the board leave it one meaning.
"""

from __future__ import annotations

import re
from collections import Counter as Tally
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from PIL import Image

from sapper.engine.formats.picture import lettering
from sapper.engine.formats.picture.lattice import Box, Lattice, overlap
from sapper.engine.formats.picture.lettering import FLAG_ICON, MINE_ICON, UNSURE, Line
from sapper.engine.formats.picture.segments import read_display
from sapper.engine.position import FLAG, Position

REACH = 4.5
"""Cells beyond the board in which a counter is looked for."""
ZOOMS = (40, 20)
"""Pixels a cell at which text is looked for. Digits of any usual height are in the network's range at one of them."""
REREADINGS = (13, 16, 20)
"""Pixels of a digit's height at which a line is then read. Two must agree, and the third must not differ."""
MOST_LINES, LONGEST_LINE = 16, 60
"""How many are read again, and their most length in heights, which bound the time."""
MOST_SEARCHED = 60
"""Cells along a side. A longer one would take more time than its counter is worth."""
USUAL_TOTALS = {(8, 8): 10, (9, 9): 10, (8, 10): 10, (16, 16): 40, (14, 18): 40, (16, 30): 99, (20, 24): 99}
"""By the shorter side and the longer: the levels of Windows, GNOME and Google."""
DENSITIES = (0.05, 0.45)
"""Shares of mined cells, outside which a number is more likely something else."""

Label = Literal["display", "left", "flags", "mines", "fraction", "bare fraction"]
_LABELS: dict[Label, str] = {
    "left": r"(?:mines|bombs|flags) ?(?:left?|remaining)|remaining(?: ?mines)?",
    "flags": f"{FLAG_ICON}|flags|flagged|marked",
    "mines": f"{MINE_ICON}|mines|bombs",
}
_NUMBER = re.compile(r"-?\d{1,3}")


class Counter(NamedTuple):
    label: Label
    number: int
    out_of: int = 0
    """The second number of a fraction."""

    def __str__(self) -> str:
        return f"{self.number}/{self.out_of}" if self.out_of else str(self.number)

    def total(self, position: Position) -> int | None:
        """None where the counter could mean two things."""
        flags, number = position.symbols.count(FLAG), self.number
        sides = (position.grid.width, position.grid.height)
        usual = USUAL_TOTALS.get((min(sides), max(sides)))
        if self.label == "bare fraction" and flags == 0 and self.out_of != usual:  # many things start at 0
            return None
        if self.out_of:
            return self.out_of if flags in (number, self.out_of - number) else None
        if self.label in ("display", "left"):
            return number + flags
        if self.label == "flags":  # those left, unless it is just those placed
            return None if number == flags else number + flags
        if flags == 0 or number < flags or number + flags == usual:  # the mines left, or else all of them
            return number + flags
        return number if number == usual else None


class Counters(NamedTuple):
    """All that the picture shows."""

    seen: tuple[Counter, ...]
    uncovered: int | None = None
    """After a loss: the mines that it shows, less the flags that it strikes out."""

    def total(self, position: Position, legal: Callable[[Position], bool]) -> tuple[int | None, str]:
        """The total if the counters agree on one, with a few words on how."""
        flags = position.symbols.count(FLAG)
        totals = {total: each for each in self.seen if (total := each.total(position)) is not None}
        if len(totals) != 1:
            return None, "it is not certain what the counter counts" if self.seen else "no mine counter could be read"
        [(total, counter)] = totals.items()
        is_likely = DENSITIES[0] < total / position.grid.size < DENSITIES[1]
        if total < 0 or not (counter.label == "display" or (is_likely and legal(Position(position.rows, total)))):
            return None, f"the counter seems to show {counter}, which does not fit the board"
        if self.uncovered is not None and self.uncovered + flags != total:
            return None, "the game is lost, and may no longer show its flags"
        if counter.out_of or total != counter.number + flags:
            return total, f"the counter shows {counter}, so the total is {total}"
        return total, f"the counter shows {counter}, so with {flags} flagged the total is {total}"


def counters(picture: Image.Image, board: Lattice) -> tuple[Counter, ...]:
    shown = read_display(picture, board)
    if shown is not None:
        return (Counter("display", shown),)
    found = [
        (line, strip)
        for zoom in ZOOMS
        for strip in _strips(board)
        for line in lettering.lines(picture, strip, zoom / min(board.pitches))
        if re.search(rf"[\d/{FLAG_ICON}{MINE_ICON}]", line.text) and line.right - line.left < LONGEST_LINE * line.height
    ]
    seen = {counter for line, strip in found[:MOST_LINES] for counter in _agreed(picture, line, strip)}
    return tuple(sorted(seen))


def _agreed(picture: Image.Image, line: Line, strip: Box) -> list[Counter]:
    box = overlap(line.box(), strip)  # the board's own numbers and flags are no counter
    sightings = Tally(
        counter
        for height in REREADINGS
        for again in lettering.lines(picture, box, height / line.height)
        for counter in counters_in(again.text)
    )
    labels = [counter.label for counter in sightings]
    return [counter for counter, times in sightings.items() if times > 1 and labels.count(counter.label) == 1]


def counters_in(phrase: str) -> Iterator[Counter]:
    fraction = re.search(rf"(?<![\d{UNSURE}/])(?<!\d[:.])(\d{{1,3}}) ?/ ?(\d{{1,3}})(?![\d{UNSURE}/:.])", phrase)
    if fraction and int(fraction[2]):
        before, after = phrase[: fraction.start()], phrase[fraction.end() :]
        labels = "|".join(_LABELS.values())
        if re.search(rf"(?:{labels})[ :]*$", before):
            yield Counter("fraction", int(fraction[1]), int(fraction[2]))
        elif not re.search(rf"[a-z{UNSURE}][ :]*$", before) and not re.match(" ?[a-z]", after):  # as in `Level 3/20`
            yield Counter("bare fraction", int(fraction[1]), int(fraction[2]))
    if "/" in phrase:
        return
    for label, pattern in _LABELS.items():
        phrase = re.sub(rf"(?:{pattern})(?![a-z]) ?:?", f" {label.upper()} ", phrase)
    words = ["", "", *phrase.split(), ""]
    for earlier, before, word, after in zip(words, words[1:], words[2:], words[3:]):
        for label in _LABELS:
            number = _labelled(earlier, before, after) if word == label.upper() else ""
            if _NUMBER.fullmatch(number):
                yield Counter(label, int(number))


def _labelled(earlier: str, before: str, after: str) -> str:
    """Which of the words around a label it belongs to. One that has a label of its own does not count."""

    def could_be_a_number(word: str) -> bool:
        return word != UNSURE and bool(re.fullmatch(rf"[-\d{UNSURE}]+", word))

    if not could_be_a_number(before) or (earlier and not could_be_a_number(earlier)):
        return after
    return "" if could_be_a_number(after) else before


def _strips(board: Lattice) -> list[Box]:
    """Above, below and beside the board."""
    left, top, right, bottom = board.box()
    far_left, far_top, far_right, far_bottom = board.box(REACH)
    across = [(far_left, far_top, far_right, top), (far_left, bottom, far_right, far_bottom)]
    beside = [(far_left, top, left, bottom), (right, top, far_right, bottom)]
    return across * (board.x.cells <= MOST_SEARCHED) + beside * (board.y.cells <= MOST_SEARCHED)
