"""Writes replays as other programs do. It shares no code with the readers.

A tape is a list of (kind, milliseconds, x, y), with RAWVF's names for the kinds, and x and y in cells.
"""

import math
import struct
from functools import partial

from sapper.engine import Layout

NAME = b"Ada Quill"
"""The player, whom nothing may print."""
CODES = {
    kind: code for code, kind in enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"], 1)
}
GESTURES = {"open": ["lc", "lr"], "flag": ["rc", "rr"], "chord": ["lc", "rc", "lr", "rr"], "middle": ["mc", "mr"]}
STEP = 100
"""Milliseconds from one event to the next."""

LAYOUT = Layout.from_rows([".*......", *["........"] * 5, ".......*", "********"])
"""D4 opens all but A1, so that is a 3BV of 2. B2 shows a 1."""
WIN = "open D4, mv flag B1, open B2, chord A2"


def tape(grid, script):
    """From a script such as `open A1, rc B2, lc rr lr C1`: gestures or kinds, then a cell or `off`."""
    events = []
    for line in script.split(","):
        *words, place = line.split()
        x, y = (grid.width, grid.height) if place == "off" else grid.xy(grid.cell(place))
        for kind in (kind for word in words for kind in GESTURES.get(word, [word])):
            events.append((kind, STEP * len(events), x, y))
    return events


def number(value, size):
    return value.to_bytes(size, "big")


def in_pixels(events, size):
    """Each event is at its cell's last pixel across and first pixel down, so that a slip either way shows."""
    return [(kind, time, (x + 1) * size - 1, y * size) for kind, time, x, y in events]


def places(grid, cells, origin=0):
    return number(len(cells), 2) + bytes(side + origin for cell in sorted(cells) for side in grid.xy(cell))


def board(layout, origin=0):
    return bytes([layout.grid.width, layout.grid.height]) + places(layout.grid, layout.mines, origin)


def avf(
    layout,
    events,
    marks=False,
    bbbv=0,
    thousandths=False,
    lucky=False,
    version=52,
    filler=b"\x0c\x05\x0a\x09\x03",
    **codes,
):
    grid = layout.grid
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11} | codes
    preset = {"8x8/10": 3, "16x16/40": 4, "30x16/99": 5}.get(str(layout.level))
    data = bytes([0, 10, lucky, 0, 0] if thousandths else [version, 7, 17, 3, 30])
    data += bytes([preset]) if preset else bytes([6, grid.width - 1, grid.height - 1]) + number(len(layout.mines), 2)
    data += bytes(side + 1 for mine in sorted(layout.mines) for side in reversed(grid.xy(mine)))
    data += b"\x04\x07[\x09" + bytes((byte - 45) % 256 for byte in NAME) + bytes([17 if marks else 127, 56])
    data += b"[%d|1.2.2020.10:00:00:0000|1.10:00:09:0000|B%dT9,00]" % ((preset or 6) - 3, bbbv) + filler
    for kind, time, x, y in in_pixels(events, 16):
        seconds = time // 1000 + 1
        data += bytes([codes[kind], x >> 8, seconds & 255, x & 255, time % 1000 // 10, y >> 8, seconds >> 8, y & 255])
    data += b"\1\0\0\0\0\0\0\0" * 2 + b"0100\x0dcs="
    if thousandths:
        data += bytes(0x50 + time % 10 for _, time, _, _ in events)
    return data + bytes(range(130, 146)) + b"\rRealTime: 8.00\rSkin: 3.1\r" + NAME + b"\rMinesweeper Arbiter"


def rmv(layout, events, version=2, marks=False, mode=0, end=17, early_flags=()):
    size, left, top = (16, 12, 56) if version == 1 else (24, 0, 0)
    stream = b"\0" + number(1_600_000_000, 4) if version == 1 else b""
    for kind, time, x, y in in_pixels(events[1:] if events[0][0] == "lc" else events, size):
        stream += bytes([CODES[kind]]) + number(time, 3) + struct.pack(">xhh", x + left, y + top)
        stream += b"\x09\0\0\x0b\0\0" + b"\x1c\x02\x1f" * (version == 2)  # a cell is held and let go; a short move
    properties = bytes([marks, 0, mode, 3])
    sections = [
        *[b"\nNAME:" + NAME + b"#\n"] * (version == 1),
        b"Vienna Minesweeper",
        b"\0\1" + bytes([len(NAME)]) + NAME,
        bytes(4) + board(layout),
        places(layout.grid, early_flags) if early_flags else b"",
        *([properties] if version == 1 else [properties + bytes([0, 0, size]), b"\0\1\4skin\3old"]),
        stream + bytes([end]) + number(events[-1][1], 3),
        bytes(range(18)),
    ]
    lengths = struct.pack(">6HIH", *map(len, sections))
    start = b"*rmv" + number(version, 2) + b"\1\5" * (version == 2)
    rest = lengths + b"".join(sections)
    return start + number(len(start) + 4 + len(rest), 4) + rest


def evf(layout, events, version=4, mode=0, won=False, converted=False, size=20):
    grid = layout.grid
    data = bytes([version, 0x80 * won + 0x08 * converted]) + b"\x80" * (version >= 3)
    data += struct.pack(">BBHBHH", grid.height, grid.width, len(layout.mines), size, mode, 0)
    bits = "".join("01"[cell in layout.mines] for cell in range(grid.size))
    bitmap = bytes(int(bits[start : start + 8].ljust(8, "0"), 2) for start in range(0, grid.size, 8))
    if version < 4:
        data += bytes(3) + b"Meta\0" + NAME + b"\0\0\x001\x002\0NZ\0" + b"device\0" * (version >= 2) + bitmap
        for kind, time, x, y in in_pixels(events, size):
            data += bytes([CODES[kind]]) + number(time, 3) + number(x, 2) + number(y, 2)
        return data + (b"\xff" if converted else bytes(33))
    data += bytes(4) + b"NZ" + bytes(16) + b"Meta\0" + b"Converter\0utf-8\0" * converted + NAME + b"\0\0\0"
    data += b"\0\3a\0b" + bitmap + b"\0\1path\0"
    then = last_x = last_y = 0
    for kind, time, x, y in in_pixels(events, size):
        while time - then > 255:
            pause = min(time - then, 65535)
            data, then = data + b"\xff" + number(pause, 2), then + pause
        data += struct.pack(">BBhh", CODES[kind], time - then, x - last_x, y - last_y)
        then, last_x, last_y = time, x, y
    return data + b"\x52\0" * won + b"\0\0\4abcd"


def samples(events):
    """Each event as the state of the left, right and middle buttons after it."""
    down = dict.fromkeys("lrm", 0)
    for kind, time, x, y in in_pixels(events, 16):
        if kind != "mv":
            down[kind[0]] = int(kind[1] == "c")
        yield *down.values(), time, x, y


def shuffled(value, key, size):
    first, second = key**0.5, (key + 1000) ** 0.5
    third, fourth = (first + 1000) ** 0.5, (second + 1000) ** 0.5
    waves = [math.cos(third + 1000), math.sin(second**0.5), math.cos(third), math.sin(first**0.5 + 1000)]
    digits = "".join(f"{abs(wave):.8f}"[2:] for wave in [*waves, math.cos(fourth), math.sin(fourth)][:size])
    order = [place for digit in "0123456789" for place in range(8 * size) if digits[place] == digit]
    return sum(1 << place for bit, place in enumerate(order) if value >> bit & 1).to_bytes(size, "little")


def mvf(layout, events, year=7, marks=False, mode=1, key=40321):
    """The year is 5 or 8 for 0.97, and None for the 0.97 that has no header."""
    is_097 = year not in (6, 7)
    data = (b"\x11Minesweeper Clone\t2004-200%d" % year).ljust(74 if is_097 else 71) if year else bytes(7)
    data += bytes([1, 2, 7, 215, 10, 0, 0, 4, mode]) + bytes(13 if is_097 else 3) + bytes([marks]) + board(layout, 1)
    data += bytes([len(NAME)]) + NAME + number(key, 2) + number(len(events), 3)
    for left, right, middle, time, x, y in samples(events):
        if is_097:
            value = y << 3 | x << 12 | time % 1000 // 10 << 21 | time // 1000 << 28
        else:
            value = y + 32 << 3 | x + 32 << 14 | time << 25
        data += shuffled(value | right | middle << 1 | left << 2, key, 5 if is_097 else 6)
    return data + bytes(range(30))


def old_mvf(layout, events, release=96, marks=False):
    data = board(layout) + bytes([marks, 0])
    for left, right, middle, time, x, y in samples(events):
        data += struct.pack(">BBBHHx", time // 1000, time % 1000 // 10, left + 2 * middle + 4 * right, x, y)
    seconds, milliseconds = divmod(events[-1][1], 1000)
    data += b"\x26\5\0\1\xba\0" + number(seconds, 2) + bytes([milliseconds // 10])
    return data + NAME.ljust(100) * (release >= 76) + (b"\0%s\0" % bytes(range(20)) if release > 76 else b"0123456789")


def rawvf(layout, events, marks=False, size=16, **header):
    grid = layout.grid
    header = {"Width": grid.width, "Height": grid.height, "Mines": len(layout.mines), "SquareSize": size} | header
    lines = ["RawVF_Version: Rev6", f"Player: {NAME.decode()}", f"Marks: {'On' if marks else 'Off'}"]
    lines += [f"{key}: {value}" for key, value in header.items() if value is not None]
    lines += ["Board:", *(row.replace(".", "0") for row in layout.rows), "Events:", "0.000 start"]
    for kind, time, x, y in in_pixels(events, size):
        lines += [f"{time / 1000:.3f} {kind} {x // size + 1} {y // size + 1} ({x} {y})", "pressed 1 1"]
    return "\n".join([*lines, ""]).encode()


WRITERS = {
    "avf": avf,
    "avf-freesweeper": partial(avf, thousandths=True),
    **{f"rmv-{version}": partial(rmv, version=version) for version in (1, 2)},
    **{f"evf-{version}": partial(evf, version=version) for version in range(5)},
    **{f"evf-{version}-converted": partial(evf, version=version, converted=True) for version in (3, 4)},
    **{f"mvf-{year}": partial(mvf, year=year) for year in (5, 6, 7, 8, None)},
    **{f"mvf-0.{release}": partial(old_mvf, release=release) for release in (75, 76, 96)},
    "rawvf": rawvf,
    "rawvf-64": partial(rawvf, size=64, Mines=None),
}
"""Every form of every format. Each name starts with the format's."""
