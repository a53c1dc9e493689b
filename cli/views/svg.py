"""Painting a scene as SVG."""

from __future__ import annotations

import textwrap
from html import escape

from rich.color import Color

from sapper.cli.terminal import visible
from sapper.cli.views.glyphs import TILE, glyph_of
from sapper.cli.views.scene import Mark, Scene
from sapper.engine.position import CLOSED

SIDE = 28
LINE = 20
_OPEN, _CLOSED, _TEXT = "#f4f4f4", "#b8bcc2", "#202124"


def picture(scene: Scene) -> str:
    grid = scene.position.grid
    columns, rows = grid.labels
    width = max((grid.width + 2) * SIDE, 520)
    parts = [_label(SIDE, SIDE - 6, scene.position.heading, 'font-weight="bold" text-anchor="start"')]
    parts += [_label(SIDE * (x + 1.5), 2 * SIDE - 8, columns.label(x), 'font-size="12"') for x in range(grid.width)]
    parts += [_label(SIDE / 2, SIDE * (y + 2.66), rows.label(y), 'font-size="12"') for y in range(grid.height)]
    parts += [
        _cell(SIDE * (cell % grid.width + 1), SIDE * (cell // grid.width + 2), mark)
        for cell, mark in enumerate(scene.cells)
    ]
    x, y = SIDE, SIDE * (grid.height + 2) + 10
    for mark, meaning in scene.key():
        if x + SIDE + 8 * len(meaning) > width:
            x, y = SIDE, y + SIDE + 4
        parts += [_cell(x, y, mark), _label(x + SIDE + 6, y + 19, meaning, 'text-anchor="start"')]
        x += SIDE + 22 + 8 * len(meaning)
    y += SIDE if x > SIDE else 0
    for paragraph in "\n".join(scene.paragraphs).split("\n"):
        left = SIDE + 8 * (len(paragraph) - len(paragraph.lstrip()))
        for line in textwrap.wrap(paragraph.lstrip(), max((width - SIDE - left) // 8, 20), break_on_hyphens=False):
            y += LINE
            parts.append(_label(left, y, line, 'text-anchor="start"'))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y + LINE}" viewBox="0 0 {width} {y + LINE}" '
        f'font-family="sans-serif" font-size="14" text-anchor="middle" fill="{_TEXT}">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def _label(x: float, y: float, text: str, attributes: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" {attributes}>{escape(visible(text))}</text>'


def _cell(x: int, y: int, mark: Mark) -> str:
    glyph = glyph_of(mark)
    background = _OPEN if glyph.background is None else _CLOSED if glyph.background == TILE else _rgb(glyph.background)
    square = f'<rect x="{x + 1}" y="{y + 1}" width="{SIDE - 1}" height="{SIDE - 1}" rx="2" fill="{background}"'
    square += f' stroke="{_TEXT}" stroke-width="2"/>' if mark.is_pointed_at else "/>"
    if mark.kind in ("0", CLOSED) and not mark.percent:
        return square
    foreground = _TEXT if glyph.foreground is None else _rgb(glyph.foreground)
    style = 'font-size="12"' if mark.percent else 'font-size="17" font-weight="bold"'
    return square + _label(x + SIDE / 2, y + 20, glyph.text, f'fill="{foreground}" {style}')


def _rgb(colour: int) -> str:
    return Color.from_ansi(colour).get_truecolor().hex
