"""Painting a scene on the player's own screenshot, or on a plain board for a position that was text.

Each kind of mark has its own shape, with a light edge and a dark one. So it shows on any skin, and needs no colour.
"""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from sapper.cli.views.scene import BEST_GUESS, MINE, MINE_IF, SAFE, SAFE_IF, UNSURE, WRONG_FLAG, Key, Mark, Scene
from sapper.engine.formats.observation import Screenshot
from sapper.engine.grid import Cell, Grid
from sapper.engine.position import KNOWN_MINE, NUMBERS

BLACK, WHITE, GREEN, RED, YELLOW, BLUE = "#000000", "#ffffff", "#00875a", "#d52b1e", "#ffd400", "#0057d9"
PINK, CLOSED_FILL, OPEN_FILL = "#ff7ae0", "#a9afb8", "#f4f4f4"
UNIT = 96
"""Marks are drawn on a square of this many pixels and then scaled to the cell, which smooths their edges."""
PLAIN_CELL, PLAIN_WIDTH = 32, 480
"""A plain board has cells of this size unless it is huge, and leaves at least this width for the caption."""
MOST_PLAIN_SIDE = 6000

MOVE, CLUE = Mark("move"), Mark("clue")
"""Outlines around a cell, on top of its other mark."""
SIGNATURE = ("Software", "sapper")


def encoded(picture: Image.Image) -> bytes:
    """Return the picture as a PNG file that says where it came from."""
    data, text = io.BytesIO(), PngInfo()
    text.add_text(*SIGNATURE)
    picture.save(data, "PNG", pnginfo=text, compress_level=1)
    return data.getvalue()


def is_own(data: bytes) -> bool:
    """Return whether a file is one that `encoded` made."""
    return ("tEXt" + "\0".join(SIGNATURE)).encode() in data[:100]


def picture(scene: Scene, screenshot: Screenshot | None) -> tuple[Image.Image, Key]:
    """Return a copy of the screenshot, or else a plain board, with the marks inside their cells; and their key."""
    scene, unseen = scene.without_unseen_odds()
    grid = scene.position.grid
    key = [(mark, meaning) for mark, meaning in scene.key() if mark.kind != KNOWN_MINE]
    key += [(mark, f"any other {meaning}") for mark, meaning in unseen]
    if scene.cell is not None:
        key.insert(0, (MOVE, scene.qualified("best guess") if scene.cell == scene.guess else "start here"))
    if any(mark.is_pointed_at for mark in scene.marks.values()):
        key.append((CLUE, "look here"))
    if screenshot:
        key.append((Mark("1"), "number as read"))
    ground = screenshot or plain_board(grid, scene.position.symbols)
    marked = ground.image.copy()
    for cell, mark in enumerate(scene.cells):
        left, top, right, bottom = _box(ground, grid, cell)
        layers = {CLUE: mark.is_pointed_at, mark: screenshot or mark.kind not in NUMBERS, MOVE: cell == scene.cell}
        for layer, is_wanted in layers.items():
            if is_wanted and (shape := _shape(layer, (right - left, bottom - top))):
                marked.paste(shape, (left, top), shape)
    return marked, key


def plain_board(grid: Grid, symbols: str) -> Screenshot:
    """Draw a labelled board to put the marks on."""
    side = min(PLAIN_CELL, MOST_PLAIN_SIDE // (max(grid.width, grid.height) + 2))
    picture = Image.new("RGB", (max((grid.width + 2) * side, PLAIN_WIDTH), (grid.height + 2) * side), WHITE)
    screenshot = Screenshot(picture, (side, side, (grid.width + 1) * side, (grid.height + 1) * side))
    tiles = {symbol: _plain_cell(symbol).resize((side, side), Image.Resampling.LANCZOS) for symbol in set(symbols)}
    for cell, symbol in enumerate(symbols):
        picture.paste(tiles[symbol], _box(screenshot, grid, cell)[:2])
    draw, font = ImageDraw.Draw(picture), _font(side * 4 // 9)
    for x in range(grid.width):
        draw.text(((x + 1.5) * side, side / 2), grid.labels.columns.label(x), BLACK, font, "mm")
    for y in range(grid.height):
        draw.text((side / 2, (y + 1.5) * side), grid.labels.rows.label(y), BLACK, font, "mm")
    return screenshot


def with_caption(picture: Image.Image, key: Key, paragraphs: Sequence[str]) -> Image.Image:
    """Extend the picture downwards with the key to its marks, and then the paragraphs."""
    size = min(max(picture.width // 32, 13), 36)
    font, line_height, gap = _font(size), size * 3 // 2, size // 2
    entries: list[tuple[int, int, Mark | None, str]] = []
    x, y = gap, picture.height + gap
    for mark, meaning in key:
        width = line_height + round(font.getlength(f" {meaning}   "))
        if x > gap and x + width > picture.width:
            x, y = gap, y + line_height + 2
        entries += [(x, y, mark, ""), (x + line_height, y, None, f" {meaning}")]
        x += width
    y += (line_height + gap) * bool(key)
    for paragraph in "\n".join(paragraphs).split("\n"):
        for line in _wrapped(paragraph, font, picture.width - 2 * gap):
            entries.append((gap, y, None, line))
            y += line_height

    whole = Image.new("RGB", (picture.width, y + gap), WHITE)
    whole.paste(picture)
    draw = ImageDraw.Draw(whole)
    for x, y, sample, text in entries:
        draw.text((x, y + line_height / 2), text, BLACK, font, "lm")
        if sample:
            draw.rectangle((x, y, x + line_height - 1, y + line_height - 1), CLOSED_FILL)
            if shape := _shape(sample, (line_height, line_height)):
                whole.paste(shape, (x, y), shape)
    return whole


def _wrapped(paragraph: str, font: ImageFont.FreeTypeFont, width: int) -> Iterator[str]:
    line = ""
    for word in paragraph.split():
        if line and font.getlength(f"{line} {word}") > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line


def _box(screenshot: Screenshot, grid: Grid, cell: Cell) -> tuple[int, int, int, int]:
    (x, y), (left, top, right, bottom) = grid.xy(cell), screenshot.board
    width, height = (right - left) / grid.width, (bottom - top) / grid.height
    return (
        round(left + x * width),
        round(top + y * height),
        round(left + (x + 1) * width),
        round(top + (y + 1) * height),
    )


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(size)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


@lru_cache(maxsize=512)
def _shape(mark: Mark, size: tuple[int, int]) -> Image.Image | None:
    """Return a mark's shape on a clear background, or None if it has none."""
    tile = Image.new("RGBA", (UNIT, UNIT))
    draw = ImageDraw.Draw(tile)
    if mark == MOVE:
        _draw_outline(draw, YELLOW, corner=0)
    elif mark == CLUE:
        _draw_outline(draw, PINK, corner=32)
    elif mark.kind in (SAFE, WRONG_FLAG, SAFE_IF):
        _draw_safe(draw, is_certain=mark.kind != SAFE_IF)
        if mark.kind == WRONG_FLAG:
            _draw_badge(draw, "F")
    elif mark.kind in (MINE, MINE_IF):
        _draw_mine(draw, is_certain=mark.kind == MINE)
    elif mark.kind == UNSURE:
        draw.polygon((48, 6, 92, 88, 4, 88), YELLOW, BLACK, 5)
        _write(draw, (48, 60), "?", 52, BLACK)
    elif mark.percent or mark.kind == BEST_GUESS:
        draw.rounded_rectangle((8, 17, 87, 78), 14, BLUE if mark.kind == BEST_GUESS else BLACK, WHITE, 3)
        _write(draw, (48, 48), str(mark.percent or "+"), 58, WHITE)
    elif mark.kind in NUMBERS[1:]:  # a small copy of the number as it was read lets the player spot a misreading
        _draw_badge(draw, mark.kind)
    else:
        return None
    return tile.resize(size, Image.Resampling.LANCZOS)


def _draw_outline(draw: ImageDraw.ImageDraw, colour: str, corner: int) -> None:
    draw.rounded_rectangle((0, 0, UNIT - 1, UNIT - 1), corner, outline=BLACK, width=16)
    draw.rounded_rectangle((3, 3, UNIT - 4, UNIT - 4), max(corner - 3, 0), outline=colour, width=10)


def _draw_badge(draw: ImageDraw.ImageDraw, text: str) -> None:
    draw.rounded_rectangle((64, 54, 95, 95), 6, BLACK)
    _write(draw, (80, 75), text, 42, WHITE)


def _draw_safe(draw: ImageDraw.ImageDraw, is_certain: bool) -> None:
    """Draw a disc with a tick. On a condition, it is pale and has a question mark."""
    draw.ellipse((10, 10, 85, 85), WHITE, BLACK, 4)
    draw.ellipse((19, 19, 76, 76), GREEN if is_certain else WHITE, GREEN, 6)
    if is_certain:
        draw.line((31, 49, 43, 62, 65, 34), WHITE, 10, "curve")
    else:
        _write(draw, (48, 48), "?", 46, BLACK)


def _draw_mine(draw: ImageDraw.ImageDraw, is_certain: bool) -> None:
    """Draw a cross. On a condition, it is pale."""
    for colour, width, end in (
        (BLACK, 32, 16),
        (WHITE if is_certain else RED, 24, 19),
        (RED if is_certain else WHITE, 14, 22),
    ):
        draw.line((end, end, UNIT - end, UNIT - end), colour, width)
        draw.line((end, UNIT - end, UNIT - end, end), colour, width)


def _plain_cell(symbol: str) -> Image.Image:
    tile = Image.new("RGB", (UNIT, UNIT), OPEN_FILL if symbol in NUMBERS else CLOSED_FILL)
    draw = ImageDraw.Draw(tile)
    draw.rectangle((0, 0, UNIT - 1, UNIT - 1), outline=WHITE, width=2)
    if symbol not in "0?":
        _write(draw, (48, 48), symbol, 60, BLACK if symbol in NUMBERS else RED)
    return tile


def _write(draw: ImageDraw.ImageDraw, middle: tuple[int, int], text: str, size: int, colour: str) -> None:
    draw.text(middle, text, colour, _font(size), "mm", stroke_width=1)
