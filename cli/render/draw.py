"""This module draws a labelled board as lines of text. `sapper.engine.formats.drawing` reads them back."""

from __future__ import annotations

import sys
from functools import lru_cache

import click

from sapper.cli import terminal
from sapper.cli.render.glyphs import GREY, Glyph, Key, key, key_with_condition, without_commonest_odds
from sapper.engine.grid import Grid

WIDE = 20
"""From this many columns, the rows are numbered on both sides."""


def board(heading: str, grid: Grid, glyphs: list[Glyph], condition: str = "") -> str:
    """Draw a board under a heading, which must start with its size and total.

    The key goes beside that if there is room.
    """
    more: Key = []
    if terminal.is_terminal(sys.stdout) and 3 * grid.width + 4 > terminal.width():
        glyphs, more = without_commonest_odds(glyphs)
    legend = "  ".join(
        f"{painted(glyph)} {meaning}" for glyph, meaning in key_with_condition(key(glyphs) + more, condition)
    )
    lines = labelled(grid, glyphs, range(grid.width))
    if legend and len(heading) + 5 + len(click.unstyle(legend)) >= terminal.width():
        return "\n".join([heading, *lines, f"Key: {legend}"])
    return "\n".join([f"{heading}     {legend}".rstrip(), *lines])


def labelled(grid: Grid, glyphs: list[Glyph], columns: range) -> list[str]:
    """Draw these columns with their labels. A two-letter label is written downward, so that its column stays narrow."""
    indent = grid.row_label_width
    sizes = [max(len(glyph.text) for glyph in glyphs[x :: grid.width]) for x in columns]
    if indent + 1 + (max(sizes) + 1) * len(sizes) < terminal.width() or not terminal.is_terminal(sys.stdout):
        sizes = [max(sizes)] * len(sizes)
    both_sides = len(sizes) >= WIDE and 2 * indent + 3 + sum(sizes) + len(sizes) <= terminal.width()
    colour = terminal.in_colour()

    label = grid.labels.columns.label
    names = [label(x).rjust(len(label(columns[-1]))) for x in columns]
    lines = [
        " " * (indent + 2) + " ".join(letter.rjust(size) for letter, size in zip(letters, sizes)).rstrip()
        for letters in zip(*names)
    ]
    for y in range(grid.height):
        row = glyphs[grid.at(columns[0], y) : grid.at(columns[-1], y) + 1]
        cells = "".join([_cell(glyph, size + 1, colour) for glyph, size in zip(row, sizes)])
        number = grid.labels.rows.label(y)
        right = f"  {painted(Glyph(number, GREY))}" if both_sides else ""
        lines.append(f"{number:>{indent}} {cells}{right}")
    return lines


def side_by_side(grid: Grid, titles: list[str], boards: list[list[Glyph]], columns: range) -> str:
    width = max(grid.row_label_width + 1 + 2 * len(columns), len(titles[0])) + 4
    left, right = ([title, *labelled(grid, glyphs, columns)] for title, glyphs in zip(titles, boards))
    return "\n".join(a + " " * (width - len(click.unstyle(a))) + b for a, b in zip(left, right))


def painted(glyph: Glyph) -> str:
    return _cell(glyph, 0, terminal.in_colour())


@lru_cache(maxsize=1024)
def _cell(glyph: Glyph, size: int, colour: bool) -> str:
    """Draw one cell. The padding is painted too, so that closed cells join up."""
    codes = ["1"] * glyph.bold + ["7"] * glyph.pointed_at
    codes += [
        f"{lead};5;{value}" for lead, value in ((38, glyph.foreground), (48, glyph.background)) if value is not None
    ]
    text = glyph.text.rjust(size)
    return f"\x1b[{';'.join(codes)}m{text}\x1b[0m" if colour and codes else text


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
