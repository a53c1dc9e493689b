"""What lies around a board: its frame, its counters, and the desktop or page behind."""

import numpy as np
from PIL import Image, ImageDraw

from painter import icons, lettering
from painter.classic import bevel
from painter.decoys import decoy
from painter.dice import shifted
from painter.lettering import Pen, chatter


def framed(dice, fonts, board, side, skin, game, ruled):
    """The board in its window, and the board's corner in that. Only a `ruled` one may have its lines numbered."""
    is_classic = skin is not None and skin.family == "bevelled" and dice.chance(0.9 if skin.is_retro else 0.4)
    if is_classic:
        return _classic_window(dice, board, side, skin.closed, game)
    ground = _ground(dice, skin)
    border = round(side * dice.choice((0, dice.scale(0.1, 1.5), dice.scale(0.1, 1.5))))
    bands = [round(side * dice.uniform(1, 2.6)) * dice.chance(odds) for odds in (0.85, 0.35, 0.15)]
    header, footer, sidebar = bands[0], bands[1], 2 * bands[2]
    window = Image.new("RGB", (board.width + 2 * border + sidebar, board.height + 2 * border + header + footer), ground)
    corner = (border, border + header)
    if border and dice.chance(0.5):
        _rim(dice, window, corner, board.size, ground, border, skin)
    if skin and ruled and border > 0.6 * side and dice.chance(0.35):
        _rulers(dice, window, Pen(dice, fonts, side * dice.uniform(0.3, 0.5), ground), corner, skin, game.symbols.shape)
    texts = [lettering.counter(dice, game), lettering.timer(dice)] if game else []
    for top, height in sorted(((0, header), (window.height - footer, footer)), key=lambda _: dice.random()):
        if height:
            colour = _ground(dice, skin) if dice.chance(0.4) else ground
            window.paste(colour, (0, top, window.width, top + height))
            pen = Pen(dice, fonts, min(height * 0.4, side * dice.uniform(0.35, 0.8)), colour)
            _row(dice, window, pen, top + height / 2, texts + [chatter(dice)] * dice.chance(0.6))
            texts = []
    if sidebar:
        pen = Pen(dice, fonts, side * 0.4, ground)
        for y in range(header + side, header + board.height, dice.randint(side, 3 * side)):
            pen.label(texts.pop() if texts else chatter(dice)).put(window, window.width - sidebar + 3, y)
    window.paste(board, corner)
    return window, corner


def on_a_phone(dice, fonts, view, side, skin, game):
    """Put a view of a board between a phone's bars. Return the screen, and the view's top in that."""
    top, bottom = (round(side * dice.scale(0.5, 3)) * dice.chance(odds) for odds in (0.95, 0.7))
    screen = Image.new("RGB", (view.width, top + view.height + bottom))
    texts = [lettering.counter(dice, game), lettering.timer(dice), "☺"]
    for start, height in ((0, top), (screen.height - bottom, bottom)):
        ground = dice.choice((skin.grout, _ground(dice, skin), dice.colour()))
        screen.paste(ground, (0, start, screen.width, start + height))
        if height:
            _row(dice, screen, Pen(dice, fonts, height * dice.uniform(0.15, 0.35), ground), start + height / 2, texts)
        texts = ["☺"] * dice.randint(0, 5)
    screen.paste(view, (0, top))
    return screen, top


def backdrop(dice, fonts, size, side, skin):
    """A desktop or a page, with other windows, text and tables on it."""
    ground = _ground(dice, skin)
    image = Image.new("RGB", size, ground)
    if dice.chance(0.25):  # a photograph, more or less
        blots = dice.arrays().normal(ground, dice.scale(5, 60), (dice.randint(2, 30), dice.randint(2, 30), 3))
        image = Image.fromarray(blots.clip(0, 255).astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
    for _ in range(dice.randint(0, 2 + size[0] * size[1] // (300 * side**2))):
        left, top = dice.randrange(-side, size[0]), dice.randrange(-side, size[1])
        if dice.chance(0.2):
            image.paste(decoy(dice, fonts, round(side * dice.uniform(0.7, 1.5)))[0], (left, top))
            continue
        colour, height = _ground(dice, skin), side * dice.uniform(0.3, 0.7)
        box = (left, top, left + side * dice.randint(3, 20), top + side * dice.randint(1, 12))
        ImageDraw.Draw(image).rectangle(box, colour, dice.choice((None, dice.colour())))
        pen = Pen(dice, fonts, height, colour)
        for y in np.arange(top + height, box[3], pen.height * dice.uniform(1.7, 3))[:8]:
            pen.label(chatter(dice)).put(image, left + 3, y)
    return image


def strip(dice, fonts, size, height):
    """A piece of a header, with digits so high, and the marks of what is written on it."""
    ground = dice.colour()
    image = Image.new("RGB", size, ground)
    if dice.chance(0.2):
        blots = dice.arrays().normal(ground, dice.scale(4, 25), (dice.randint(2, 5), dice.randint(1, 6), 3))
        image = Image.fromarray(blots.clip(0, 255).astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
    middle = size[1] / 2 + dice.uniform(-1, 1) * max(size[1] - 1.1 * height, 0) / 2
    for _ in range(dice.choice((0, 0, 1, 2))):  # the edge of a frame, or of a row of cells
        top = middle + dice.choice((-1, 1)) * height * dice.uniform(1, 2)
        tile = (round(dice.scale(height, size[0] * 2)), round(dice.scale(1, size[1])))
        for left in range(-dice.randrange(tile[0]), size[0], tile[0]):
            top_left = (left, top if top > middle else top - tile[1])
            ImageDraw.Draw(image).rectangle(
                (top_left, tuple(np.add(top_left, tile))), dice.shade_of(ground, 5, 60), dice.colour()
            )
    pen = Pen(dice, fonts, height, ground)
    pen.icon_size, pen.space = height * dice.uniform(1, 3), height * dice.scale(0.35, 1.2)
    marks, left = [], dice.uniform(-0.5, 2) * height
    while left < size[0] - height:
        state = lettering.Count(mines := int(dice.scale(5, 300)), dice.randint(0, mines + 3))
        texts = {"counter": lettering.counter(dice, state), "timer": lettering.timer(dice), "chatter": chatter(dice)}
        kind = dice.among(counter=5, timer=2.5, chatter=2, display=0.4)
        label = (
            lettering.display(dice, f"{dice.randrange(999):03}", height * 1.1)
            if kind == "display"
            else pen.label(texts[kind])
        )
        _boxed(dice, image, pen, label, left, middle)
        if dice.chance(0.25):
            _field(dice, image, pen, label, left, middle)
        marks += label.put(image, left, middle)
        left += label.image.width + height * dice.uniform(1, 3)
    return image, marks


def _field(dice, image, pen, label, left, middle):
    """A sunken box close around the label's digits."""
    places = [left + mark.x for mark in label.marks if mark.character.isdigit()]
    if places:
        across, down = pen.height * dice.uniform(0.7, 1.8), pen.height * dice.uniform(0.65, 1.1)
        box = (places[0] - across, middle - down, places[-1] + across, middle + down)
        colour = dice.unlike(pen.ink, wish=dice.colour())
        ImageDraw.Draw(image).rounded_rectangle(box, down / 4, colour, dice.colour(), dice.randint(1, 3))


def _boxed(dice, image, pen, label, left, middle):
    """Now and then, a button or a field for the label to stand on."""
    if dice.chance(0.25):
        across, down = pen.height * dice.uniform(0.3, 1), pen.height * dice.uniform(0.75, 1.3)
        box = (left - across, middle - down, left + label.image.width + across, middle + down)
        outline = dice.choice((None, pen.ink, dice.colour()))
        radius = min(down * dice.random(), across + label.image.width / 2 - 2)
        ImageDraw.Draw(image).rounded_rectangle(box, radius, dice.shade_of(pen.ground, 5, 35), outline)


def _ground(dice, skin):
    """A colour against which the board's own edge can be seen."""
    if skin is None:
        return dice.colour()
    if skin.family in ("bare", "merged", "chequered"):
        wish = skin.grout if skin.family == "merged" and dice.chance(0.6) else None
        return wish or dice.unlike(skin.closed.colour, skin.open.colour, least=22, wish=dice.colour())
    return dice.choice((skin.grout, skin.grout, skin.open.colour, dice.colour(), dice.colour(), dice.colour()))


def _rim(dice, window, corner, size, ground, border, skin):
    width = dice.randint(1, max(border // 2, 1))
    room = width + dice.choice((0, 0, (border - width) // 2))
    box = (corner[0] - room, corner[1] - room, corner[0] + size[0] + room - 1, corner[1] + size[1] + room - 1)
    draw = ImageDraw.Draw(window)
    if dice.chance(0.4):
        bevel(draw, box, width, *dice.sample((shifted(ground, -60), shifted(ground, 60)), 2))
    else:
        draw.rectangle(box, dice.choice((None, skin and skin.grout)), _ground(dice, skin), width)


def _rulers(dice, window, pen, corner, skin, shape):
    """Names for the columns above the board, and for the rows beside it."""
    first, has_letters, away = dice.choice((0, 1)), dice.chance(0.4), dice.uniform(0.35, 0.55)
    for column in range(shape[1]):
        name = pen.label(chr(ord("A") + column % 26) if has_letters else str(column + first)).image
        icons.stamp(window, name, (corner[0] + (column + 0.5) * skin.width, corner[1] - away * skin.height))
    for row in range(shape[0]):
        name = pen.label(str(row + first)).image
        icons.stamp(window, name, (corner[0] - away * skin.width, corner[1] + (row + 0.5) * skin.height))


def _row(dice, window, pen, middle, texts):
    """Labels spread along a line, as many as fit; some are on buttons."""
    labels = [pen.label(text) for text in texts]
    while labels and sum(label.image.width + 3 * pen.height for label in labels) > window.width:
        labels.pop()
    dice.shuffle(labels)
    gap = (window.width - sum(label.image.width for label in labels)) / max(len(labels), 1)
    left = gap / 2
    for label in labels:
        _boxed(dice, window, pen, label, left, middle)
        label.put(window, left, middle)
        left += label.image.width + gap


def _classic_window(dice, board, side, tile, game):
    unit = side / 16
    border, header = round(dice.uniform(8, 14) * unit), round(dice.uniform(36, 48) * unit)
    rim = max(round(dice.uniform(1.5, 4) * unit), 1)
    light, shade = shifted(tile.colour, tile.light), shifted(tile.colour, tile.shade)
    window = Image.new("RGB", (board.width + 2 * border, board.height + 2 * border + header), tile.colour)
    draw = ImageDraw.Draw(window)
    right, bottom = window.width - 1, window.height - 1
    if dice.chance(0.8):
        bevel(draw, (0, 0, right, bottom), rim, light, shade)
    bevel(draw, (border - rim, border - rim, right - border + rim, header), rim, shade, light)
    bevel(draw, (border - rim, border + header - rim, right - border + rim, bottom - border + rim), rim, shade, light)
    middle, height = (border - rim + header) / 2, min(23 * unit, 0.8 * (header - border))
    dimming = dice.choice((1, 1, dice.uniform(0.5, 1)))
    counter, timer = (
        lettering.display(dice, f"{number:03}", height, dimming)
        for number in (game.mines - game.flags, dice.randrange(999))
    )
    counter.put(window, border + 4 * unit, middle)
    timer.put(window, right - border - 4 * unit - timer.image.width, middle)
    half = height / 2
    bevel(
        draw,
        [round(at) for at in (right / 2 - half, middle - half, right / 2 + half, middle + half)],
        rim,
        light,
        shade,
    )
    icons.stamp(
        window, icons.fitted(icons.icon(dice, "other", tile.colour, "built-in"), 1.4 * half), (right / 2, middle)
    )
    window.paste(board, (border, border + header))
    return window, (border, border + header)
