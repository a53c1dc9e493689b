"""Grids that are not Minesweeper: sudoku, chess, a spreadsheet, a crossword, a calendar, keys, hexagons."""

from PIL import Image, ImageDraw

from painter import icons
from painter.dice import mixed
from painter.fonts import pictogram
from painter.games import game
from painter.lettering import Pen, chatter


def decoy(dice, fonts, side):
    """The picture, and its columns and rows."""
    paint = dice.choice(
        (_sudoku, _sudoku, _chess, _spreadsheet, _spreadsheet, _crossword, _calendar, _keys, _honeycomb)
    )
    return paint(dice, fonts, side)


def _paper(dice):
    return dice.choice((icons.WHITE, icons.WHITE, dice.colour()))


def _table(texts, size, pen, ground, line, gap=0):
    """`ground(column, row)` is a cell's colour."""
    (width, height), columns, rows = size, len(texts[0]), len(texts)
    image = Image.new("RGB", (columns * width, rows * height), line or ground(0, 0))
    labels = {text: pen.label(text) for text in sorted({text for row in texts for text in row if text})}
    for y, row in enumerate(texts):
        for x, text in enumerate(row):
            inset = max(gap, 1) if line else 0
            image.paste(ground(x, y), (x * width + inset, y * height + inset, (x + 1) * width, (y + 1) * height))
            if text:
                labels[text].put(image, (x + 0.5) * width - labels[text].image.width / 2, (y + 0.5) * height)
    return image, columns, rows


def _sudoku(dice, fonts, side):
    paper, filled = _paper(dice), dice.uniform(0.25, 0.95)
    digits = dice.sample("123456789", 9)
    texts = [[digits[(3 * y + y // 3 + x) % 9] * dice.chance(filled) for x in range(9)] for y in range(9)]
    shaded = dice.shade_of(paper, 8, 40) if dice.chance(0.4) else paper
    by_box = dice.chance(0.5)

    def ground(x, y):
        return shaded if ((x // 3 + y // 3) % 2 if by_box else texts[y][x]) else paper

    pen = Pen(dice, fonts, side * dice.uniform(0.35, 0.65), paper)
    image, *_ = _table(texts, (side, side), pen, ground, mixed(paper, pen.ink, dice.uniform(0.2, 1)))
    for at in range(0, 10 * side, 3 * side):
        ImageDraw.Draw(image).line((at, 0, at, image.height), pen.ink, max(side // 12, 2))
        ImageDraw.Draw(image).line((0, at, image.width, at), pen.ink, max(side // 12, 2))
    return image, 9, 9


def _chess(dice, fonts, side):
    light = mixed(dice.colour(), icons.WHITE, 0.7)
    dark = mixed(dice.colour(), icons.BLACK, dice.uniform(0.1, 0.9))
    dark = dice.unlike(light, least=45, wish=dark)
    pen = Pen(dice, fonts, side / 2, light)
    image, *_ = _table([[""] * 8] * 8, (side, side), pen, lambda x, y: dark if (x + y) % 2 else light, None)
    is_draughts = fonts == "built-in" or dice.chance(0.25)
    for _ in range(dice.choice((0, 8, 20, 40))):
        ink = dice.choice((icons.BLACK, icons.WHITE))
        shape = icons.pips(dice, 1, ink) if is_draughts else pictogram("symbola", dice.choice("♔♕♖♗♘♙♚♛♜♝♞♟"))
        piece = icons.fitted(icons.inked(shape.getchannel("A"), ink), 0.8 * side)
        icons.stamp(image, piece, [(dice.randrange(8) + 0.5) * side for _ in "xy"])
    return image, 8, 8


def _spreadsheet(dice, fonts, side):
    paper, filled = _paper(dice), dice.choice((0, 0.1, 0.5, 1))
    width = round(side * dice.choice((1, dice.uniform(1, 4))))
    most = dice.choice((9, 9, 99, 99 if width < 2 * side else 9999))
    columns, rows = dice.randint(5, 14), dice.randint(8, 20)
    values = [str(dice.randint(0, most)) for _ in range(20)]
    texts = [[dice.choice(values) * dice.chance(filled) for _ in range(columns)] for _ in range(rows)]
    heading = paper
    if dice.chance(0.7):
        heading = dice.shade_of(paper, 8, 50)
        texts = [["", *"ABCDEFGHIJKLMN"[:columns]]] + [[str(y), *row] for y, row in enumerate(texts, 1)]
    pen = Pen(dice, fonts, side * dice.uniform(0.35, 0.55), paper)
    return _table(texts, (width, side), pen, lambda x, y: paper if x and y else heading, dice.shade_of(paper, 15, 120))


def _crossword(dice, fonts, side):
    size, filled = dice.randint(7, 15), dice.choice((0, 0.5, 1))
    blocks = {(dice.randrange(size), dice.randrange(size)) for _ in range(size * size // 5)}
    texts = [
        [dice.choice("ABCDEFGHIKLMNOPRSTUW") * ((x, y) not in blocks and dice.chance(filled)) for x in range(size)]
        for y in range(size)
    ]
    pen = Pen(dice, fonts, side / 2, icons.WHITE)
    return _table(texts, (side, side), pen, lambda *at: icons.BLACK if at in blocks else icons.WHITE, icons.BLACK)


def _calendar(dice, fonts, side):
    paper, first = _paper(dice), dice.randrange(7)
    days = [str(day) if 1 <= day <= 31 else "" for day in range(-first, 42 - first)]
    texts = [list("MTWTFSS")] + [days[start : start + 7] for start in range(0, 42, 7)]
    pen = Pen(dice, fonts, side * 0.4, paper)
    return _table(texts, (side, side), pen, lambda *_: paper, dice.choice((None, dice.shade_of(paper, 15, 90))))


def _keys(dice, fonts, side):
    """A keyboard, or a wall of icons."""
    face, columns = dice.colour(), dice.randint(4, 12)
    texts = [[chatter(dice)[0] for _ in range(columns)] for _ in range(dice.randint(4, 8))]
    pen = Pen(dice, fonts, side * 0.35, face)
    return _table(texts, (side, side), pen, lambda *_: face, dice.unlike(face, least=20), side // 8)


def _honeycomb(dice, fonts, side):
    """Minesweeper on hexagons, whose numbers mean something else."""
    columns, rows = dice.randint(7, 14), dice.randint(7, 14)
    ground, opened = dice.colour(), dice.colour()
    closed, line = dice.unlike(opened, least=20), dice.choice((None, dice.colour()))
    pen = Pen(dice, fonts, side * dice.uniform(0.3, 0.55), opened)
    labels = {digit: pen.label(digit).image for digit in "12345678"}
    is_upright = dice.chance(0.5)
    size = (columns * side, round(rows * side * 0.866)) if is_upright else (round(rows * side * 0.866), columns * side)
    image = Image.new("RGB", size, ground)
    radius = side * dice.uniform(0.48, 0.58)
    for row, symbols in enumerate(game(dice, columns, rows).symbols):
        for column, symbol in enumerate(symbols):
            middle = ((column + 0.5 + row % 2 / 2) * side, (row + 0.5) * side * 0.866)[:: 1 if is_upright else -1]
            fill = opened if symbol.isdigit() else closed
            ImageDraw.Draw(image).regular_polygon((*middle, radius), 6, 30 * is_upright, fill, line)
            if symbol in labels:
                icons.stamp(image, labels[symbol], middle)
    return (image, columns, rows) if is_upright else (image, rows, columns)
