"""Painting a scene on the board of the player's own screenshot, or on a plain board for a position that was text.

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
MAGENTA, GREY, CLOSED_FILL, OPEN_FILL = "#e6009e", "#555555", "#a9afb8", "#f4f4f4"
UNIT = 96
"""Marks are drawn on a square of this many pixels and then scaled to the cell, which smooths their edges."""
LEAST_WIDTH, LONGEST_SIDE = 640, 6000
"""The picture is wide enough for its caption."""
LEAST_CELL, LARGEST_CELL = 44, 72
"""Cells fill that width as far as these sizes allow. Only on a huge board are they smaller."""

MOVE, CLUE, AS_READ = Mark("move"), Mark("clue"), Mark("1")
"""The first two are outlines around a cell. The last stands in the key for the small copy of any number."""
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


def picture(scene: Scene, screenshot: Screenshot | None) -> Image.Image:
    """Return the marked board with its labels, and under it the key and the paragraphs."""
    scene, unseen = scene.without_unseen_odds()
    grid = scene.position.grid
    across = max(grid.width, grid.height) + 2
    side = min(max(LEAST_WIDTH // across, LEAST_CELL), LARGEST_CELL, LONGEST_SIDE // across)
    canvas = Image.new("RGB", (max((grid.width + 2) * side, LEAST_WIDTH), (grid.height + 2) * side), WHITE)
    if screenshot:
        board = screenshot.image.crop(screenshot.board)
        canvas.paste(board.resize((grid.width * side, grid.height * side), Image.Resampling.LANCZOS), (side, side))
    else:
        for cell, symbol in enumerate(scene.position.symbols):
            canvas.paste(_plain_cell(symbol, side), _corner(grid, cell, side))
    for cell, mark in scene.marks.items():
        if mark.is_pointed_at:
            _stamp(canvas, CLUE, _corner(grid, cell, side), side)
    if scene.cell is not None:  # its outline lies outside the cell, so it is larger than any other mark
        (left, top), reach = _corner(grid, scene.cell, side), side // 4
        _stamp(canvas, MOVE, (left - reach, top - reach), side + 2 * reach)
    for cell, mark in scene.marks.items():
        if mark.kind not in NUMBERS or (screenshot and mark.is_pointed_at):
            _stamp(canvas, mark, _corner(grid, cell, side), side)
    _label(canvas, grid, side, scene.cell)
    return _with_caption(canvas, _key(scene, unseen, screenshot is not None), scene.paragraphs)


def _corner(grid: Grid, cell: Cell, side: int) -> tuple[int, int]:
    x, y = grid.xy(cell)
    return (x + 1) * side, (y + 1) * side


def _stamp(canvas: Image.Image, mark: Mark, corner: tuple[int, int], side: int) -> None:
    if shape := _shape(mark, side):
        canvas.paste(shape, corner, shape)


def _label(canvas: Image.Image, grid: Grid, side: int, move: Cell | None) -> None:
    """Name the columns and the rows at both their ends. Those of the move stand out."""
    draw, (columns, rows) = ImageDraw.Draw(canvas), grid.labels
    move_x, move_y = (None, None) if move is None else grid.xy(move)
    labels: list[tuple[float, float, str, bool]] = []
    labels += [(x, y, columns.label(x), x == move_x) for x in range(grid.width) for y in (-1.1, grid.height + 0.1)]
    labels += [(x, y, rows.label(y), y == move_y) for y in range(grid.height) for x in (-1.1, grid.width + 0.1)]
    for x, y, text, is_of_move in labels:
        middle = (x + 1.5) * side, (y + 1.5) * side
        if is_of_move:
            draw.circle(middle, side * 0.34, MAGENTA)
        draw.text(middle, text, WHITE if is_of_move else GREY, _font(max(side * 2 // 5, 1)), "mm")


def _key(scene: Scene, unseen: Key, is_screenshot: bool) -> Key:
    key = [(mark, meaning) for mark, meaning in scene.key() if mark.kind != KNOWN_MINE]
    key += [(mark, f"any other {meaning}") for mark, meaning in unseen]
    if scene.cell is not None:
        is_guess, is_conditional = scene.cell == scene.guess, scene.at(scene.cell).kind == SAFE_IF
        meaning = "best guess" if is_guess else "start here"
        meaning = scene.of_a_chance(meaning) if is_guess else scene.qualified(meaning) if is_conditional else meaning
        key.insert(0, (MOVE, meaning))
    if pointed_at := {mark.kind for mark in scene.marks.values() if mark.is_pointed_at}:
        key.append((CLUE, "look here"))
        if is_screenshot and pointed_at.intersection(NUMBERS):
            key.append((AS_READ, "number as read"))
    return key


def _with_caption(picture: Image.Image, key: Key, paragraphs: Sequence[str]) -> Image.Image:
    """Extend the picture downwards with the key to its marks, and then the paragraphs."""
    size = min(max(picture.width // 54, 18), 36)
    font, line_height, gap = _font(size), size * 3 // 2, size * 2 // 3
    entries: list[tuple[int, int, Mark | None, str]] = []
    x, y = gap, picture.height + gap
    for mark, meaning in key:
        width = line_height + round(font.getlength(f" {meaning}    "))
        if x > gap and x + width > picture.width:
            x, y = gap, y + line_height + 4
        entries += [(x, y, mark, ""), (x + line_height, y, None, f" {meaning}")]
        x += width
    y += line_height + gap if key else 0
    for paragraph in "\n".join(paragraphs).splitlines():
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
            _stamp(whole, sample, (x, y), line_height)
    return whole


def _wrapped(paragraph: str, font: ImageFont.FreeTypeFont, width: int) -> Iterator[str]:
    line = ""
    for word in paragraph.split():
        if line and font.getlength(f"{line} {word}") > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(size)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


@lru_cache(maxsize=512)
def _shape(mark: Mark, side: int) -> Image.Image | None:
    """Return a mark's shape on a clear background, or None if it has none."""
    tile = Image.new("RGBA", (UNIT, UNIT))
    draw = ImageDraw.Draw(tile)
    if mark == MOVE:
        _draw_outline(draw, corner=12, bands=((BLACK, 2), (WHITE, 3), (MAGENTA, 10), (WHITE, 3)))
    elif mark == CLUE:
        _draw_outline(draw, corner=30, bands=((BLACK, 2), (YELLOW, 6), (BLACK, 2)))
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
        draw.rounded_rectangle((5, 23, 90, 72), 14, BLUE if mark.kind == BEST_GUESS else BLACK, WHITE, 3)
        _write(draw, (48, 48), f"{mark.percent}%" if mark.percent else "+", 36, WHITE)
    elif mark.kind in NUMBERS:  # a small copy of the number as it was read lets the player spot a misreading
        _draw_badge(draw, mark.kind)
    else:
        return None
    return tile.resize((side, side), Image.Resampling.LANCZOS)


def _draw_outline(draw: ImageDraw.ImageDraw, corner: int, bands: Sequence[tuple[str, int]]) -> None:
    """Draw bands of these colours and widths, from the edge inwards."""
    inset = 0
    for colour, width in (*bands, ("#00000000", 0)):
        draw.rounded_rectangle((inset, inset, UNIT - 1 - inset, UNIT - 1 - inset), max(corner - inset, 0), colour)
        inset += width


def _draw_badge(draw: ImageDraw.ImageDraw, text: str) -> None:
    draw.rounded_rectangle((64, 54, 95, 95), 6, BLACK)
    _write(draw, (80, 75), text, 42, WHITE)


def _draw_safe(draw: ImageDraw.ImageDraw, is_certain: bool) -> None:
    """Draw a disc with a tick. On a condition, it is pale."""
    draw.ellipse((14, 14, 81, 81), WHITE, BLACK, 3)
    if is_certain:
        draw.ellipse((21, 21, 74, 74), GREEN)
    draw.line((32, 49, 43, 61, 64, 35), WHITE if is_certain else GREEN, 9, "curve")


def _draw_mine(draw: ImageDraw.ImageDraw, is_certain: bool) -> None:
    """Draw a cross. On a condition, it is pale."""
    for colour, width, end in (
        (BLACK, 26, 22),
        (WHITE if is_certain else RED, 20, 24),
        (RED if is_certain else WHITE, 12, 27),
    ):
        draw.line((end, end, UNIT - end, UNIT - end), colour, width)
        draw.line((end, UNIT - end, UNIT - end, end), colour, width)


@cache
def _plain_cell(symbol: str, side: int) -> Image.Image:
    tile = Image.new("RGB", (UNIT, UNIT), OPEN_FILL if symbol in NUMBERS else CLOSED_FILL)
    draw = ImageDraw.Draw(tile)
    draw.rectangle((0, 0, UNIT - 1, UNIT - 1), outline=WHITE, width=2)
    if symbol not in "0?":
        _write(draw, (48, 48), symbol, 60, BLACK if symbol in NUMBERS else RED)
    return tile.resize((side, side), Image.Resampling.LANCZOS)


def _write(draw: ImageDraw.ImageDraw, middle: tuple[int, int], text: str, size: int, colour: str) -> None:
    draw.text(middle, text, colour, _font(size), "mm", stroke_width=1)
