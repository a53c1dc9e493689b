"""The mine total, from a counter whose digits and meaning are both certain.

A counter may show the mines left, the flags placed, or the total, and a timer is always near. So a number counts only
with a label, and only where the flags on the board leave it one meaning.
"""

from __future__ import annotations

import re
from collections import Counter as Tally
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from PIL import Image

from sapper.engine.formats.picture import lettering
from sapper.engine.formats.picture.lattice import Box, Lattice, overlap
from sapper.engine.formats.picture.lettering import FLAG_ICON, MINE_ICON, UNSURE, Line
from sapper.engine.formats.picture.segments import read_display
from sapper.engine.grid import Grid
from sapper.engine.legality import counts_fit
from sapper.engine.observation import Observation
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
_COLUMN_LABELS = re.compile(r"(?:\d+ ){3}\d")
"""Four numbers in a row name the board's columns, even if something beside them looks like a mine."""


class Meanings(NamedTuple):
    """These are the fields of an `Observation` that a counter fills in."""

    totals: tuple[int, ...]
    mines_left: int | None


class Counter(NamedTuple):
    label: Label
    number: int
    out_of: int = 0
    """The second number of a fraction."""

    def __str__(self) -> str:
        return f"{self.number}/{self.out_of}" if self.out_of else str(self.number)

    def meanings(self, flags: range, usual: int | None) -> Meanings | None:
        """Say what the counter can mean beside so many flags. Return None if it may say nothing of the mines."""
        number = self.number
        if self.label == "bare fraction" and 0 in flags and self.out_of != usual:  # many things start at 0
            return None
        if self.out_of:
            return Meanings((self.out_of,), None) if number in flags or self.out_of - number in flags else None
        if self.label == "flags" and number in flags:  # it may count the flags that are placed
            return None
        return Meanings((number,) if self.label == "mines" and number >= 0 else (), number)


class Counters(NamedTuple):
    """All that the picture shows."""

    seen: tuple[Counter, ...]
    uncovered: int | None = None
    """After a loss: the mines that it shows, less the flags that it strikes out."""

    def counted(self, board: Observation) -> tuple[Observation, str]:
        """Add the counter to the board, if all that are seen agree, and say in a few words what was found."""
        sure_flags, grid = board.position.symbols.count(FLAG), board.grid
        flags = range(sure_flags, sure_flags + len(board.unsure) + 1)
        found = {}
        for counter in self.seen:
            if meanings := counter.meanings(flags, usual_total(grid)):
                counted = replace(board, totals=meanings.totals, mines_left=meanings.mines_left)
                found[replace(counted, cut_sides=()).possible_totals] = counter, counted
        if len(found) != 1:
            return board, "it is not certain what the counter counts" if self.seen else "no mine counter could be read"
        [(totals, (counter, counted))] = found.items()
        rows = board.position.rows
        fitting = [total for total in totals if counts_fit(Position(rows, total))]
        is_likely = any(DENSITIES[0] < total / grid.size < DENSITIES[1] for total in fitting)
        if not totals or not (counter.label == "display" or is_likely):
            return board, f"the counter seems to show {counter}, which does not fit the board"
        if self.uncovered is not None and self.uncovered + sure_flags not in totals:
            return board, "the game is lost, and may no longer show its flags"
        return counted, f"the counter shows {counter}"


def usual_total(grid: Grid) -> int | None:
    return USUAL_TOTALS.get((min(grid.width, grid.height), max(grid.width, grid.height)))


def shows_usual_level(board: Observation) -> bool:
    """Say whether the size and the counter, with the flags as they most likely are, make a usual level."""
    with_flags = () if board.mines_left is None else (board.mines_left + board.likeliest.symbols.count(FLAG),)
    return usual_total(board.grid) in board.totals + with_flags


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
    if "/" in phrase or _COLUMN_LABELS.search(phrase):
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
