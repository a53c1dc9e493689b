"""Read the mine counter, and give a total only if its digits and its meaning are both certain.

A counter may show the mines left, the flags placed, or the total, and a timer is always near. So a number counts only
with a label, and gives one total only where the flags on the board leave it one meaning. The classic red display needs
no label. Nor does a number that makes a usual level, but then each other bare number adds possible totals.
"""

from __future__ import annotations

import itertools
import re
from collections import Counter as Tally
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image

from sapper.engine.formats.legality import fitting_totals
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.picture import lettering
from sapper.engine.formats.picture.lattice import Array, Box, Lattice, overlap
from sapper.engine.formats.picture.lettering import FLAG_ICON, MINE_ICON, OTHER_ICON, UNSURE, TextLine
from sapper.engine.grid import Grid
from sapper.engine.position import FLAG, Position

REACH = 4.5
"""A counter is looked for within so many cells of the board."""
ZOOMS = (40, 20)
"""Text is looked for at so many pixels a cell. Digits of any usual height suit the network at one of them."""
REREADINGS = (13, 16, 20)
"""Each line is read again with digits of these heights. Two readings must agree, and the third must not differ."""
MOST_LINES, LONGEST_LINE = 16, 60
"""Bounds on the time: the lines that are read again, and their length in heights of a digit."""
MOST_SEARCHED = 60
"""A side of more cells than this is not searched, since that would take too long."""
USUAL_TOTALS = {(8, 8): 10, (9, 9): 10, (8, 10): 10, (16, 16): 40, (14, 18): 40, (16, 30): 99, (20, 24): 99}
"""The levels of Windows, GNOME and Google, by the shorter side and the longer."""
DENSITIES = (0.05, 0.45)
"""A number that would mine a share of the cells outside this range is more likely something else."""

Label = Literal["display", "left", "flags", "mines", "fraction", "bare fraction", "bare"]
_LABELS: dict[Label, str] = {
    "left": r"(?:mines|bombs|flags) ?(?:left?|remaining)|remaining(?: ?mines)?",
    "flags": f"{FLAG_ICON}|flags|flagged|marked",
    "mines": f"{MINE_ICON}|mines|bombs",
}
_NUMBER = re.compile(r"-?\d{1,3}")
_COLUMN_LABELS = re.compile(r"(?:\d+ ){3}\d")
"""Four numbers in a row name the board's columns, even if something beside them looks like a mine."""

# Each segment's rows and columns in a digit of 13 by 23: top, upper right, lower right, bottom,
# lower left, upper left, middle.
_SEGMENTS = {
    "a": (1, 4, 5, 8),
    "b": (5, 9, 9, 12),
    "c": (14, 18, 9, 12),
    "d": (19, 22, 5, 8),
    "e": (14, 18, 1, 4),
    "f": (5, 9, 1, 4),
    "g": (10, 13, 5, 8),
}
_DIGITS = dict(
    zip(["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg", "g"], "0123456789-")
)
DIMMEST = 70
"""A lit segment has at least this much red, even on a screen that is turned down."""
LEAST_GAP, LEAST_LIT = 0.33, 0.62
"""The step from off to on, and the dimmest lit segment, need these shares of the brightest. Below them, heavy
compression makes an 8 of a 0."""


class Meanings(NamedTuple):
    """The fields of an `Observation` that a counter fills in."""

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
        if self.label == "bare":  # it is believed only if it makes a usual level, which a timer seldom does
            is_usual = usual is not None and number >= 10 and usual - number in (0, flags.start)
            return Meanings((number,), number) if is_usual else None
        if self.label == "flags" and number in flags:  # it may count the flags that are placed
            return None
        return Meanings((number,) if self.label == "mines" and number >= 0 else (), number)


class Counters(NamedTuple):
    seen: tuple[Counter, ...]
    uncovered: int | None = None
    """After a loss, this counts the mines that are shown, less the flags that are struck out."""

    def counted(self, board: Observation) -> tuple[Observation, str]:
        """Add the counter to the board, if all that are seen agree, and say in a few words what was found."""
        sure_flags, grid = board.position.symbols.count(FLAG), board.grid
        flags = range(sure_flags, sure_flags + len(board.unsure) + 1)
        found = {}
        labelled = [counter for counter in self.seen if counter.label != "bare"]
        for counter in labelled or self.seen:
            if meanings := counter.meanings(flags, usual_total(grid)):
                rivals = [] if labelled else [other.number for other in self.seen if other != counter]
                totals = meanings.totals + tuple(number + more for number in rivals for more in (0, *flags))
                counted = replace(
                    board, totals=tuple(total for total in totals if total >= 0), mines_left=meanings.mines_left
                )
                found[replace(counted, cut_sides=()).possible_totals] = counter, counted
        if len(found) != 1:
            return board, "it is not certain what the counter counts" if labelled else "no mine counter could be read"
        [(totals, (counter, counted))] = found.items()
        fitting = fitting_totals(Position(board.position.rows), totals)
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
    seen = set()
    for line, strip in found[:MOST_LINES]:
        for counter in _agreed(picture, line, strip):
            is_display = counter.label == "bare" and _is_display(picture, line, board)
            seen.add(counter._replace(label="display") if is_display else counter)
    return tuple(sorted(seen))


def _is_display(picture: Image.Image, line: TextLine, board: Lattice) -> bool:
    """Say whether this is the classic counter in another font: three red digits above the board's left half."""
    if not re.fullmatch(r"0\d\d", line.text) or line.middle > board.y.start or line.right > board.x.middle:
        return False
    box = (line.left, line.middle - line.height / 2, line.right, line.middle + line.height / 2)
    red, green, blue = np.asarray(picture.crop(box), float).mean(axis=(0, 1))
    return bool(red > 2 * max(green, blue))


def _agreed(picture: Image.Image, line: TextLine, strip: Box) -> list[Counter]:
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
    phrase = re.sub(rf"[a-z][a-z{UNSURE}]{{3,}}[a-z]", lambda word: _respelled(word[0]), phrase)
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
        if _NUMBER.fullmatch(word) and {before, after} <= {"", UNSURE, OTHER_ICON, "MINES"}:
            yield Counter("bare", int(word))


def _respelled(word: str) -> str:
    """Correct one misread letter in a long label. A short one is too like other words, as `mines` is like `lines`."""
    return next(iter(get_close_matches(word, ["marked", "flagged", "remaining"], cutoff=0.82)), word)


def _labelled(earlier: str, before: str, after: str) -> str:
    """Return the word beside a label that it belongs to. A number that has a label of its own does not count."""

    def could_be_a_number(word: str) -> bool:
        return word != UNSURE and bool(re.fullmatch(rf"[-\d{UNSURE}]+", word))

    if not could_be_a_number(before) or (earlier and not could_be_a_number(earlier)):
        return after
    return "" if could_be_a_number(after) else before


def _strips(board: Lattice) -> list[Box]:
    """Return the boxes above, below and beside the board."""
    left, top, right, bottom = board.box()
    far_left, far_top, far_right, far_bottom = board.box(REACH)
    across = [(far_left, far_top, far_right, top), (far_left, bottom, far_right, far_bottom)]
    beside = [(far_left, top, left, bottom), (right, top, far_right, bottom)]
    return across * (board.x.cells <= MOST_SEARCHED) + beside * (board.y.cells <= MOST_SEARCHED)


def read_display(picture: Image.Image, board: Lattice) -> int | None:
    """Read the red seven-segment digits above the board's left half. Return None unless every segment is clear."""
    x, y = board
    left, top = max(int(x.start - x.pitch / 2), 0), max(int(y.start - 5 * y.pitch), 0)
    if y.start - top < y.pitch:
        return None
    above = picture.crop((left, top, int(x.middle), int(y.start)))
    box = _display(np.asarray(above).astype(np.int16), x.pitch, y.pitch)
    if box is None:
        return None
    places = round((box[2] - box[0]) / (box[3] - box[1]) * 23 / 13 * y.pitch / x.pitch)
    if not 2 <= places <= 5:
        return None
    red = np.asarray(above.crop(box).resize((13 * places, 23), Image.Resampling.BICUBIC), float)
    lit = red[..., 0] - red[..., 1:].mean(axis=2) / 2
    digits = np.hsplit(lit, places)
    glows = [{name: digit[a:b, c:d].mean() for name, (a, b, c, d) in _SEGMENTS.items()} for digit in digits]
    levels = sorted(glow for digit in glows for glow in digit.values())
    brightest_off, dimmest_on = max(itertools.pairwise(levels), key=lambda pair: pair[1] - pair[0])
    threshold, top = (brightest_off + dimmest_on) / 2, levels[-1]
    if top < DIMMEST or dimmest_on - brightest_off < LEAST_GAP * top or dimmest_on < LEAST_LIT * top:
        return None
    text = "".join(_DIGITS.get("".join(name for name in digit if digit[name] > threshold), "?") for digit in glows)
    # A counter that has run out of digits stays at its limit, and says nothing certain.
    return int(text) if text.removeprefix("-").isdigit() and text not in ("999", "-99") else None


def _display(pixels: Array, across: float, pitch: float) -> tuple[int, int, int, int] | None:
    """Find the box of black and red that holds the red digits nearest the board."""
    not_red = pixels[..., 1:].max(axis=2)
    redness = pixels[..., 0] - not_red
    frame = np.percentile(not_red[-round(2.5 * pitch) :], 70)
    inked = (not_red < 0.55 * frame) | ((redness > 25) & (not_red < 105))
    red = inked & (redness > 45) & (pixels[..., 0] > min(0.8 * frame, 150))
    rows = np.flatnonzero(red.sum(axis=1) > across / 4)
    if len(rows) == 0:
        return None
    band = slice(max(int(rows[-1] - pitch), 0), int(rows[-1]) + 1)
    columns = _run(inked[band].mean(axis=0) > 0.7, int(np.flatnonzero(red[band].any(axis=0))[0]) + 1)
    lines = _run(inked[:, columns[0] : columns[1]].sum(axis=1) > 0.7 * (columns[1] - columns[0]), int(rows[-1]) - 1)
    if not 0.8 * pitch < lines[1] - lines[0] < 3 * pitch or columns[1] == pixels.shape[1]:
        return None
    return columns[0], lines[0], columns[1], lines[1]


def _run(flags: Array, inside: int) -> tuple[int, int]:
    """Return where the run of true values around this index starts and stops."""
    gaps = np.flatnonzero(~flags)
    return int(gaps[gaps <= inside].max(initial=-1)) + 1, int(gaps[gaps > inside].min(initial=len(flags)))
