"""What editors, terminals, chat and forums do to a text on its way."""

import re

from . import symbols
from .choices import maybe, pick

FENCES = {
    ("```", "```"): 12,
    ("```text", "```"): 3,
    ("~~~", "~~~"): 0.5,
    ("[code]", "[/code]"): 1.5,
    ("<pre>", "</pre>"): 0.7,
    ('"""', '"""'): 1,
    ('board = """', '"""'): 1,
}
PREFIXES = {"    ": 8, "  ": 4, " ": 2, "> ": 4, ">": 0.5, "> > ": 0.4, "// ": 0.4}


def coloured(line):
    return re.sub(
        r"(?<![\d-])[1-8](?![\d\ufe0f])", lambda digit: f"\x1b[3{int(digit[0]) % 7 + 1}m{digit[0]}\x1b[0m", line
    )


CHANGES = {
    "double spacing": lambda lines: [spaced for line in lines for spaced in (line, "")][:-1],
    "no-break spaces": lambda lines: [line.replace(" ", "\xa0") for line in lines],
    "tabs expanded": lambda lines: [line.expandtabs(8) for line in lines],
    "backticks": lambda lines: [line and f"`{line}`" for line in lines],
    "colours": lambda lines: [coloured(line) for line in lines],
    "curly quotes": lambda lines: [re.sub(r'"([^"]*)"', r"“\1”", line) for line in lines],
    "spaces collapsed": lambda lines: [" ".join(line.split()) for line in lines],
    "hard breaks": lambda lines: [line + "  " for line in lines],
    "padded to 80": lambda lines: [line.ljust(80) for line in lines],
    "first indent lost": lambda lines: [lines[0].lstrip(), *lines[1:]],
    "tab indent": lambda lines: ["\t" + line for line in lines],
    "markdown escapes": lambda lines: [re.sub(r"[*_]", r"\\\g<0>", line) for line in lines],
}
# fmt: off
ANY_TEXT = {
    "double spacing": 2, "no-break spaces": 1.5, "tabs expanded": 2, "backticks": 0.7, "colours": 0.7,
    "curly quotes": 1,
}
# These would move blank cells, or make new ones.
WITHOUT_BLANKS = {
    "spaces collapsed": 2.5, "hard breaks": 1.5, "padded to 80": 0.7, "first indent lost": 3, "tab indent": 1,
    "markdown escapes": 0.4,
}
# fmt: on


def chosen(random, style):
    return {
        "change": maybe(random, 0.1, ANY_TEXT if symbols.has_blank(style) else ANY_TEXT | WITHOUT_BLANKS),
        "prefix": maybe(random, 0.13, PREFIXES),
        "fence": maybe(random, 0.13, FENCES),
        "trimmed": random.random() < 0.45,
        "blank_lines_before": pick(random, {0: 88, 1: 10, 2: 2}),
        "line_ends_after": pick(random, {1: 68, 0: 20, 2: 10, 3: 2}),
        "newline": pick(random, {"\n": 87, "\r\n": 13}),
        "byte_order_mark": random.random() < 0.01,
    }


def pasted(above, lines, below, style):
    if style["change"]:
        lines = CHANGES[style["change"]](lines)
    prefix = style["prefix"] or ""
    if style["fence"]:
        lines = [style["fence"][0], *lines, style["fence"][1]]
    lines = [*[""] * style["blank_lines_before"], *above, *(prefix + line for line in lines), *below]
    if style["trimmed"]:
        lines = [line.rstrip() for line in lines]
    text = style["newline"].join(lines) + style["newline"] * style["line_ends_after"]
    return "\ufeff" + text if style["byte_order_mark"] else text
