"""What gets between a board and its screenshot: pointers, pen strokes, a solver's hints, a window on top."""

import math

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from painter import icons
from painter.fonts import typeface
from painter.games import around
from painter.lettering import Pen, chatter


def mark_up(dice, fonts, board, symbols, pointers):
    """Draws on the board. Returns the cells, as (row, column), that can no longer be seen at all."""
    cell = (board.width // symbols.shape[1], board.height // symbols.shape[0])
    layer = Image.new("RGBA", board.size)
    closed = [(row, column) for row, line in enumerate(symbols) for column, each in enumerate(line) if each == "?"]
    if closed and dice.chance(0.14):
        _hints(dice, fonts, layer, cell, dice.sample(closed, min(int(dice.scale(1, 14)), len(closed))))
    if dice.chance(0.1):
        _cursor(dice, board, layer, _box(cell, *map(dice.randrange, symbols.shape)))
    for _ in range(dice.randint(1, 3) * dice.chance(0.1)):
        _stroke(dice, layer, cell)
    for _ in range(sum(dice.chance(0.25) for _ in range(pointers))):
        pointer = icons.fitted(icons.pointer(dice), cell[1] * dice.scale(0.3, 1.25))
        icons.stamp(layer, pointer, (dice.uniform(0, board.width), dice.uniform(0, board.height)))
    board.paste(layer, mask=layer)
    covered = _window(dice, fonts, board, cell, symbols.shape) if dice.chance(0.025) else []
    for draw, odds in ((_annotations, 0.35), (_buttons, 0.25)):
        if dice.varies(odds):
            layer = Image.new("RGBA", board.size)
            draw(dice, fonts, layer, cell, symbols)
            board.paste(layer, mask=layer)
            covered += _hidden_by(layer, symbols.shape)
    return covered


def _hidden_by(layer, shape):
    """List the cells whose middles are mostly painted over."""
    rows, columns = shape
    opaque = layer.getchannel("A").point(lambda level: 255 * (level > 200))
    shares = np.asarray(opaque.resize((8 * columns, 8 * rows), Image.Resampling.BOX)).reshape(rows, 8, columns, 8) / 255
    return [tuple(cell) for cell in np.argwhere(shares[:, 2:6, :, 2:6].mean(axis=(1, 3)) > 0.55)]


def _annotations(dice, fonts, layer, cell, symbols):
    """Draw what someone who asks for help draws, in thick bright strokes."""
    draw, side = ImageDraw.Draw(layer), cell[0]
    frontier = np.argwhere((around(symbols == "?") > 0) & (around(np.char.isdigit(symbols)) > 0)).tolist()
    for _ in range(dice.randint(1, 3) * bool(frontier)):
        kind = dice.among(ring=4, box=4, arrow=2, dot=2, cross=1.5, tick=1, halo=1, letter=1.5)
        ink = dice.choice((icons.RED, icons.RED, dice.vivid(), dice.vivid(), icons.BLACK, icons.WHITE))
        width, spread = max(round(side * dice.scale(0.04, 0.16)), 1), dice.choice((0.02, 0.08))
        for row, column in dice.choices(frontier, k=dice.randint(1, 4)):
            x, y = (column + dice.gauss(0.5, spread)) * cell[0], (row + dice.gauss(0.5, spread)) * cell[1]
            reach, is_closed = side * dice.uniform(0.4, 0.68), symbols[row, column] == "?"
            more = [length * dice.choice((0, 0, 0, 0, 1, 2)) for length in cell]
            box, arm = (x - reach, y - reach, x + reach + more[0], y + reach + more[1]), reach * 0.6
            if kind in ("ring", "halo"):
                draw.ellipse(box, (*dice.vivid(), 80) if kind == "halo" else None, ink, width)
            elif kind == "box":
                draw.rectangle(box, None, ink, width)
            elif kind == "arrow":
                heading = dice.uniform(0, 7)
                for turn, length in ((0, side * dice.uniform(1, 3)), (0.5, reach), (-0.5, reach)):
                    end = (x + length * math.cos(heading + turn), y + length * math.sin(heading + turn))
                    draw.line((x, y, *end), ink, width)
            elif kind == "dot" and is_closed:
                draw.ellipse((x - width, y - width, x + width, y + width), ink)
            elif kind == "cross" and is_closed:
                draw.line((x - arm, y - arm, x + arm, y + arm, x, y, x - arm, y + arm, x + arm, y - arm), ink, width)
            elif kind == "tick" and is_closed:
                draw.line((x - arm, y, x - arm / 3, y + arm, x + arm, y - arm), ink, width)
            elif kind == "letter" and is_closed:
                letter = typeface(dice, "built-in", 0).mask(dice.choice("??ACDEXYabc"), max(reach, 6))
                icons.stamp(layer, icons.inked(letter, ink), (x, y))


def _buttons(dice, fonts, layer, cell, _):
    """Draw a phone's round buttons, which float over the cells alone or on a bar."""
    draw, size = ImageDraw.Draw(layer), cell[0] * dice.scale(0.7, 2.2)
    count, ground = dice.randint(1, 4), dice.colour()
    x, y = dice.uniform(0, layer.width - size), layer.height * dice.uniform(0.3, 1)
    if dice.chance(0.6):
        bar = (x - 0.6 * size, y - 0.6 * size, x + (1.2 * count - 0.6) * size, y + 0.6 * size)
        draw.rounded_rectangle(bar, size * dice.uniform(0.1, 0.5), (*ground, dice.choice((255, 255, 225))))
    for middle in x + 1.2 * size * np.arange(count):
        face = dice.choice((ground, dice.colour()))
        draw.ellipse((middle - size / 2, y - size / 2, middle + size / 2, y + size / 2), face)
        icon = icons.icon(dice, dice.among(flag=2, mine=2, other=3), face, fonts)
        icons.stamp(layer, icons.fitted(icon, size * dice.uniform(0.4, 0.6)), (middle, y))


def _box(cell, row, column, inset=0):
    width, height = cell
    return (
        (column + inset) * width,
        (row + inset) * height,
        (column + 1 - inset) * width - 1,
        (row + 1 - inset) * height - 1,
    )


def _hints(dice, fonts, layer, cell, cells):
    draw = ImageDraw.Draw(layer)
    inks = [dice.choice(((255, 0, 0), (0, 200, 0), (255, 200, 0), dice.vivid())) for _ in range(2)]
    kinds = dice.sample(("tint", "tint", "outline", "square", "dot", "odds"), dice.choice((1, 1, 2)))
    opacity, inset = dice.randint(50, 190), dice.uniform(0.22, 0.38)
    pen = Pen(dice, fonts, cell[1] * dice.uniform(0.25, 0.36), dice.colour())
    for row, column in cells:
        ink, other = dice.sample(inks, 2)
        if "tint" in kinds:
            draw.rectangle(_box(cell, row, column), (*ink, opacity))
        if "outline" in kinds:
            draw.rectangle(_box(cell, row, column), None, ink, max(cell[0] // 10, 1))
        if "square" in kinds:
            draw.rectangle(_box(cell, row, column, inset), other)
        if "dot" in kinds:
            draw.ellipse(_box(cell, row, column, inset + 0.08), other)
        if "odds" in kinds:
            odds = pen.label(str(dice.randint(10, 99))).image
            icons.stamp(layer, odds, ((column + 0.5) * cell[0], (row + 0.5) * cell[1]))


def _cursor(dice, board, layer, box):
    kind = dice.among(outline=3, glow=3, inverted=1)
    if kind == "inverted":
        box = (*box[:2], box[2] + 1, box[3] + 1)
        board.paste(ImageOps.invert(board.crop(box)), box)
    elif kind == "glow":
        ImageDraw.Draw(layer).rectangle(box, (*dice.choice((icons.WHITE, dice.vivid())), dice.randint(25, 110)))
    else:
        ImageDraw.Draw(layer).rectangle(box, None, dice.vivid(), max((box[2] - box[0]) // dice.randint(8, 20), 1))


def _stroke(dice, layer, cell):
    """A ring around some cells, or a wandering line."""
    side = cell[0]
    x, y = dice.uniform(0, layer.width), dice.uniform(0, layer.height)
    if dice.chance(0.6):
        wide, high = side * dice.scale(0.6, 3), side * dice.scale(0.6, 3)
        angles = [step / 4 for step in range(28)]
        points = [(x + wide * math.cos(a) * (1 + a / 50), y + high * math.sin(a) * (1 + a / 50)) for a in angles]
    else:
        heading, points = dice.uniform(0, 7), []
        for _ in range(dice.randint(4, 16)):
            heading += dice.gauss(0, 0.25)
            x, y = x + side / 2 * math.cos(heading), y + side / 2 * math.sin(heading)
            points.append((x, y))
    is_highlighter = dice.chance(0.2)
    ink = (*dice.choice((icons.RED, dice.vivid())), 90 if is_highlighter else 255)
    width = max(round(side * (0.5 if is_highlighter else dice.scale(0.05, 0.2))), 1)
    ImageDraw.Draw(layer).line(points, ink, width, "curve")


def _window(dice, fonts, board, cell, shape):
    wide, high = (dice.uniform(1.2, count / 2) for count in shape[::-1])
    left, top = dice.uniform(0, shape[1] - wide), dice.uniform(0, shape[0] - high)
    ground = dice.colour()
    window = Image.new("RGB", (round(wide * cell[0]), round(high * cell[1])), ground)
    Pen(dice, fonts, cell[1] * 0.5, ground).label(chatter(dice)).put(window, 4, window.height / 2)
    board.paste(ImageOps.expand(window, 1, dice.colour()), (round(left * cell[0]), round(top * cell[1])))
    return [
        (row, column)
        for row in range(shape[0])
        for column in range(shape[1])
        if top - 0.15 < row < top + high - 0.85 and left - 0.15 < column < left + wide - 0.85
    ]
