"""Pictures of positions in the classic look, to be read back."""

import io

from PIL import Image, ImageDraw

FACE, SHADOW = (192, 192, 192), (128, 128, 128)
INKS = dict(zip("12345678", ["#00f", "#008000", "#f00", "#000080", "#800000", "#008080", "#000", "#808080"]))
# Digits as thick strokes through these points: near the classic ones, but not the reader's own bitmaps.
STROKES = {
    "1": [(6, 6, 8, 4, 8, 11), (5, 11, 11, 11)],
    "2": [(4, 5, 5, 4, 10, 4, 11, 5, 11, 6, 4, 10, 4, 11, 12, 11)],
    "3": [(3, 4, 11, 4, 11, 11, 3, 11), (6, 7, 11, 7)],
    "4": [(6, 3, 4, 7, 12, 7), (10, 3, 10, 12)],
    "5": [(12, 4, 4, 4, 4, 7, 11, 7, 11, 11, 3, 11)],
    "6": [(11, 4, 4, 4, 4, 11, 11, 11, 11, 7, 4, 7)],
    "7": [(3, 4, 11, 4, 11, 6, 8, 12)],
    "8": [(4, 4, 11, 4, 11, 11, 4, 11, 4, 4), (4, 7, 11, 7)],
}
SEGMENTS = dict(
    zip("0123456789-", ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg", "g"])
)
BARS = {
    "a": (3, 1, 9, 3), "b": (9, 3, 11, 10), "c": (9, 12, 11, 19), "d": (3, 19, 9, 21),
    "e": (1, 12, 3, 19), "f": (1, 3, 3, 10), "g": (3, 10, 9, 12),
}  # fmt: skip


def tile(symbol):
    """A number, `?`, `F`, `Q` a question mark, or after a loss `*` a mine, `@` the one hit, `X` a wrong flag."""
    image = Image.new("RGB", (16, 16), "red" if symbol == "@" else FACE)
    draw = ImageDraw.Draw(image)
    if symbol in "?FQ":
        bevel(draw, (0, 0, 15, 15), 2, "white", SHADOW)
    else:
        draw.line((15, 0, 0, 0, 0, 15), SHADOW)
    for stroke in STROKES.get(symbol, []):
        for dx, dy in ((-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)):
            points = [(x + dx, y + dy - (y < 6)) for x, y in zip(stroke[::2], stroke[1::2])]
            draw.line([(min(max(x, 3), 12), min(max(y, 3), 12)) for x, y in points], INKS[symbol])
    if symbol == "F":
        draw.polygon((8, 3, 8, 7, 4, 5), "red")
        draw.line((8, 8, 8, 10), "black")
        draw.polygon((6, 10, 9, 10, 11, 12, 4, 12), "black")
    if symbol == "Q":
        draw.line((5, 5, 7, 3, 10, 5, 8, 8, 8, 9), "black", 2)
        draw.rectangle((7, 11, 8, 12), "black")
    if symbol in "*@X":
        draw.ellipse((4, 4, 12, 12), "black")
        draw.line((2, 8, 14, 8), "black")
        draw.line((8, 2, 8, 14), "black")
        draw.rectangle((6, 6, 7, 7), "white")
    if symbol == "X":
        draw.line((3, 3, 13, 13), "red", 2)
        draw.line((3, 13, 13, 3), "red", 2)
    return image


def bevel(draw, box, width, light, dark):
    for inset in range(width):
        left, top, right, bottom = box[0] + inset, box[1] + inset, box[2] - inset, box[3] - inset
        draw.line((left, bottom - 1, left, top, right - 1, top), light)
        draw.line((left + 1, bottom, right, bottom, right, top + 1), dark)


def window(rows, counter=None):
    width, height = 16 * len(rows[0]) + 24, 16 * len(rows) + 67
    image = Image.new("RGB", (width, height), FACE)
    draw = ImageDraw.Draw(image)
    bevel(draw, (0, 0, width - 1, height - 1), 3, "white", SHADOW)
    bevel(draw, (9, 9, width - 10, 45), 2, SHADOW, "white")
    bevel(draw, (9, 52, width - 10, height - 10), 3, SHADOW, "white")
    draw.ellipse((width // 2 - 8, 19, width // 2 + 8, 35), "yellow", "black")
    for left, text in () if counter is None else ((17, f"{counter:03}"), (width - 56, "147")):
        draw.rectangle((left, 16, left + 38, 38), "black")
        for place, digit in enumerate(text):
            for name, (a, b, c, d) in sorted(BARS.items(), key=lambda bar: bar[0] in SEGMENTS[digit]):
                x = left + 13 * place
                draw.rectangle((x + a, 16 + b, x + c, 16 + d), "red" if name in SEGMENTS[digit] else "#400000")
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            image.paste(tile(symbol), (12 + 16 * x, 55 + 16 * y))
    return image


def on_a_page(image):
    page = Image.new("RGB", (image.width + 260, image.height + 150), "white")
    draw = ImageDraw.Draw(page)
    draw.rectangle((0, 0, page.width, 30), "#35363a")
    for y in range(45, page.height, 19):  # a table, whose lines are evenly spaced too
        draw.rectangle((image.width + 120, y, page.width - 10, y + 19), "#ccc", "#888")
        draw.text((image.width + 125, y + 3), f"Best time {y}", "black")
    page.paste(image, (53, 71))
    return page


def saved(image, pitch=16, quality=None, resample=Image.Resampling.BICUBIC):
    image = image.resize((round(image.width * pitch / 16), round(image.height * pitch / 16)), resample)
    data = io.BytesIO()
    image.save(data, "JPEG", quality=quality) if quality else image.save(data, "PNG", compress_level=1)
    return data.getvalue()
