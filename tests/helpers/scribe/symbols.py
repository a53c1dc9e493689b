# ruff: noqa: RUF001
"""What stands for a closed cell, an open 0, a flag and a number."""

from .choices import NoTrace, pick

BLANK = " "

# fmt: off
CLOSED = {
    "?": 16, "#": 16, ".": 13, "-": 10, "*": 7, "X": 6, "x": 5, "_": 6, BLANK: 7, "■": 4, "□": 2.5, "█": 1.5,
    "H": 1.5, "U": 1, "·": 1, "░": 0.7, "▒": 0.5, "▓": 0.5, "+": 0.7, "~": 0.7, "o": 0.6, "O": 0.6, "@": 0.4,
    "u": 0.4, "C": 0.3, "=": 0.3, "%": 0.2, "•": 0.4, "◼": 0.3, "▢": 0.3, "☐": 0.3, "▪": 0.2, "●": 0.2,
    "[]": 0.6, "##": 0.3, "??": 0.2, "--": 0.2, "⬜": 0.6, "⬛": 0.4,
}
ZERO = {"0": 52, BLANK: 20, ".": 17, "-": 4, "_": 3, "·": 1.5, "/": 0.6, "□": 0.5, "o": 0.3, "O": 0.3, "~": 0.2}
FLAG = {
    "F": 50, "*": 8, "!": 7, "f": 5, "P": 4, "M": 4, "X": 4, "x": 3, "⚑": 4, "🚩": 3, "m": 1, "@": 1, "⚐": 0.7,
    ">": 0.6, "^": 0.6, "+": 0.6, "▶": 0.4, "¶": 0.3, "►": 0.3, "†": 0.2, "$": 0.2, "&": 0.2, "|>": 0.2, "✗": 0.2,
}
PUZZLE_CLOSED = {".": 40, BLANK: 22, "-": 14, "_": 9, "?": 8, "·": 3, "x": 2, "□": 2}

# Closed, 0 and flag, as known programs have them.
DIALECTS = {
    ("?", "0", "F"): 6, ("H", "0", "F"): 3, ("x", ".", "*"): 2, ("?", "0", "x"): 2, ("U", "0", "F"): 1,
    (".", "0", "!"): 1, ("-", "0", "m"): 1, ("#", ".", "F"): 4, ("E", "B", "F"): 1, (".", "/", "*"): 1,
}
# Closed and flag.
CODES = {
    ("-1", "-2"): 8, ("-1", "9"): 4, ("10", "11"): 4, ("9", "-1"): 2, ("11", "9"): 1, ("-2", "-1"): 2,
    ("-2", "-3"): 1, ("9", "10"): 2, ("-1", "10"): 1, ("-1", "F"): 1, ("99", "-1"): 0.3, ("-9", "-5"): 0.3,
}
NULLS = {("None", "F"): 3, ("None", "-1"): 2}
NUMERALS = {
    "plain": "012345678",
    "keycaps": [f"{n}\ufe0f\u20e3" for n in range(9)],
    "full width": "０１２３４５６７８",
    "circled": "⓪①②③④⑤⑥⑦⑧",
    "shortcodes": [":zero:", ":one:", ":two:", ":three:", ":four:", ":five:", ":six:", ":seven:", ":eight:"],
}
# For each kind of numeral but plain: the closed cells, other 0s and flags that go with it.
COMPANIONS = {
    "keycaps": (
        ["⬜", "⬜", "⬜\ufe0f", "🟦", "⬛", "🟩", "🔲", "❓"], ["⬛", "🟦", "⬜", "▫\ufe0f"], ["🚩", "🚩", "⛳"],
    ),
    "full width": (["■", "□", "？", "＃"], ["・", "□", "\u3000"], ["Ｆ", "▲", "旗"]),
    "circled": (["■", "□"], ["·"], ["⚑"]),
    "shortcodes": ([":white_large_square:", ":blue_square:"], [":black_large_square:"], [":triangular_flag_on_post:"]),
}
# fmt: on


def chosen(random, board, in_code):
    families = {"mixed": 70, "dialect": 15, "codes": 5, "keycaps": 4, "full width": 0.6, "circled": 0.2}
    families |= {"codes": 70, "nulls": 10, "keycaps": 0.5} if in_code else {"shortcodes": 0.4}
    family = pick(random, families)
    is_puzzle = board.kind == "puzzle"
    if family == "mixed":
        closed = pick(random, PUZZLE_CLOSED if is_puzzle and random.random() < 0.7 else CLOSED)
        zero, flag = pick(random, ZERO), pick(random, FLAG)
    elif family == "dialect":
        closed, zero, flag = pick(random, DIALECTS)
    elif family in ("codes", "nulls"):
        zero, (closed, flag) = "0", pick(random, CODES if family == "codes" else NULLS)
    else:
        closed, zero, flag = map(random.choice, COMPANIONS[family])
        zero = random.choice([zero, NUMERALS[family][0]])
    numerals = family if family in NUMERALS else "plain"
    if is_puzzle and random.random() < 0.95:
        zero = NUMERALS[numerals][0]

    looks = {symbol.casefold().rstrip("\ufe0f") for symbol in (closed, zero, flag)}
    if len(looks) < 3 or (closed, flag) == ("?", "*"):
        raise NoTrace
    shown = "".join(board.rows)
    return {
        "symbols": family,
        "numerals": numerals,
        "closed": closed,
        "zero": zero if "0" in shown else None,
        "flag": flag if "F" in shown else None,
    }


def in_use(style):
    return [style[kind] for kind in ("closed", "zero", "flag") if style[kind]]


def has_blank(style):
    return any(symbol.isspace() for symbol in in_use(style))


def cells(rows, style):
    symbol_for = dict(zip("012345678", NUMERALS[style["numerals"]]))
    symbol_for |= {"?": style["closed"], "0": style["zero"], "F": style["flag"]}
    return [[symbol_for[cell] for cell in row] for row in rows]
