"""Painting a scene's board as lines of text."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain

import click

from sapper.cli import terminal
from sapper.cli.views.glyphs import GREY, glyph_of
from sapper.cli.views.scene import LEFT_OUT, Key, Mark, Scene
from sapper.engine.position import CLOSED

WIDE = 20
"""From this many columns, the rows are numbered on both sides."""
CLOSE_UP_CELL = 3
MOST_CLOSE_UP_ROWS = 24
"""With more than a screenful, a close-up would be no easier to take in than the board."""


def board(scene: Scene, heading: str = "") -> str:
    """Draw a board under a heading, which must start with its size and total. The key goes beside that if it fits."""
    grid, heading = scene.position.grid, heading or scene.position.heading
    is_crowded = terminal.is_terminal(sys.stdout) and 3 * grid.width + 4 > terminal.width()
    # Columns are saved by drawing the commonest odds as a closed cell of their colour.
    odds = Counter(mark for mark in scene.marks.values() if mark.percent and is_crowded)
    common = max(odds, key=odds.__getitem__, default=None)
    legend = key_line(scene.key(among=set(scene.cells) - {common} if common else None))
    if common:
        legend = (
            f"{legend}  {_cell(common, 0, terminal.in_colour(), True)} {scene.of_a_chance(f'is {common.percent}%')}"
        )
    lines, legend = _labelled(scene, range(grid.width), common), legend.strip()
    if legend and len(heading) + 5 + len(click.unstyle(legend)) >= terminal.width():
        return "\n".join([heading, *lines, f"Key: {legend}"])
    return "\n".join([f"{heading}     {legend}".rstrip(), *lines])


def side_by_side(titled: Mapping[str, Scene], columns: range) -> str:
    (title, scene), _ = titled.items()
    width = max(scene.position.grid.row_label_width + 1 + 2 * len(columns), len(title)) + 4
    left, right = ([title, *_labelled(scene, columns)] for title, scene in titled.items())
    return "\n".join(a + " " * (width - len(click.unstyle(a))) + b for a, b in zip(left, right))


def key_line(key: Key) -> str:
    return "  ".join(f"{_cell(mark, 0, terminal.in_colour())} {meaning}" for mark, meaning in key)


def _labelled(scene: Scene, columns: range, shortened: Mark | None = None) -> list[str]:
    """Draw these columns with their labels. A two-letter label is written downward, so that its column stays narrow."""
    grid, cells, in_colour = scene.position.grid, scene.cells, terminal.in_colour()
    indent = grid.row_label_width
    with_odds = {cell % grid.width for cell, mark in scene.marks.items() if mark.percent and mark != shortened}
    sizes = [2 if x in with_odds else 1 for x in columns]
    if indent + 1 + (max(sizes) + 1) * len(sizes) < terminal.width() or not terminal.is_terminal(sys.stdout):
        sizes = [max(sizes)] * len(sizes)
    both_sides = len(sizes) >= WIDE and 2 * indent + 3 + sum(sizes) + len(sizes) <= terminal.width()

    label = grid.labels.columns.label
    names = [label(x).rjust(len(label(columns[-1]))) for x in columns]
    lines = [
        " " * (indent + 2) + " ".join(letter.rjust(size) for letter, size in zip(letters, sizes)).rstrip()
        for letters in zip(*names)
    ]
    for y in range(grid.height):
        row = cells[grid.at(columns[0], y) : grid.at(columns[-1], y) + 1]
        drawn = "".join([_cell(mark, size + 1, in_colour, mark == shortened) for mark, size in zip(row, sizes)])
        number = grid.labels.rows.label(y)
        right = f"  {click.style(number, fg=GREY) if in_colour else number}" if both_sides else ""
        lines.append(f"{number:>{indent}} {drawn}{right}")
    return lines


@lru_cache(maxsize=1024)
def _cell(mark: Mark, size: int, in_colour: bool, is_shortened: bool = False, after: str = "") -> str:
    """Draw one cell. The padding is painted too, so that closed cells join up."""
    glyph = glyph_of(mark)
    text = glyph_of(Mark(CLOSED) if is_shortened else mark).text.rjust(size) + after
    if not in_colour:
        return text
    return click.style(text, glyph.foreground, glyph.background, glyph.bold or None, reverse=mark.is_pointed_at or None)


# A close-up draws only the lines near the scene's window, with the board's own labels.


def near_or_whole(scene: Scene, reaches: Sequence[int] = (2, 1), room: int = MOST_CLOSE_UP_ROWS) -> str:
    """Draw a close-up, with fewer lines around the window if there is room for only so many, or else the board."""
    close_ups = [close_up(scene, reach) for reach in reaches if fits_close_up(scene, reach)]
    fitting = [each for each in close_ups if len(each.splitlines()) <= room] or close_ups[-1:]
    return fitting[0] if fitting else board(scene)


def fits_close_up(scene: Scene, reach: int) -> bool:
    columns, rows = _lines_shown(scene, reach)
    width = len(columns) * CLOSE_UP_CELL + scene.position.grid.row_label_width
    return len(rows) <= MOST_CLOSE_UP_ROWS and width < terminal.width()


def close_up(scene: Scene, reach: int) -> str:
    grid, in_colour = scene.position.grid, terminal.in_colour()
    columns, rows = _lines_shown(scene, reach)
    shown = [[Mark(LEFT_OUT) if x is None or y is None else scene.at(grid.at(x, y)) for x in columns] for y in rows]
    indent = grid.row_label_width
    names = "".join(("" if x is None else grid.labels.columns.label(x)).rjust(2).ljust(CLOSE_UP_CELL) for x in columns)
    lines = [f"{'':{indent}} {names}"]
    for y, row in zip(rows, shown):
        cells = "".join(_cell(mark, CLOSE_UP_CELL - 1, in_colour, after=" ") for mark in row)
        lines.append(f"{'' if y is None else grid.labels.rows.label(y):>{indent}} {cells}")
    key = scene.key(among=chain.from_iterable(shown))
    if None in columns + rows:
        key.append((Mark(LEFT_OUT), "more of the board"))
    return "\n".join(line.rstrip() for line in [*lines, key_line(key)] if line)


def _lines_shown(scene: Scene, reach: int) -> tuple[list[int | None], list[int | None]]:
    grid = scene.position.grid
    xs, ys = zip(*map(grid.xy, scene.window))
    return _lines_near(xs, reach, grid.width), _lines_near(ys, reach, grid.height)


def _lines_near(places: Iterable[int], reach: int, length: int) -> list[int | None]:
    """Return the rows or columns within reach of these places, with None for each run that is left out.

    A run of one is shown, since that takes no more room.
    """
    near = {place + offset for place in set(places) for offset in range(-reach, reach + 1)} | {-1, length}
    lines: list[int | None] = []
    for line in range(length):
        if line in near or {line - 1, line + 1} <= near:
            lines.append(line)
        elif lines[-1:] != [None]:
            lines.append(None)
    return lines
