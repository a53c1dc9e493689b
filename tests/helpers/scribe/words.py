"""Headings and remarks. All are true of the board, and a template states the total only if it has a field for it."""

from .choices import maybe, pick
from .labels import letters

# fmt: off
BARE_HEADINGS = {
    "{w}x{h}/{plain_total}": 8, "{w}x{h}x{plain_total}": 6, "{w}x{h}": 4, "{h} {w}": 5, "{w} {h}": 2,
    "{h} {w} {plain_total}": 6, "{w} {h} {plain_total}": 3, "{w},{h},{plain_total}": 1, "{plain_total}": 3,
    "{h} {w}\n{plain_total}": 2, "{h}\n{w}": 0.7, "{w}\n{h}\n{plain_total}": 0.7, "{w}x{h} {plain_total}": 1,
    "{w}x{h}:{plain_total}": 0.3, "{w}*{h}/{plain_total}": 0.3, "{w}x{h}n{plain_total}": 0.2,
}
WORDED_HEADINGS = {
    "Mines: {total}": 12, "mines: {total}": 4, "{total} mines": 7, "mines={total}": 2, "Total mines: {total}": 4,
    "# mines: {total}": 1.5, "#mines {total}": 0.7, "Bombs: {total}": 2, "Number of mines: {total}": 2,
    "MINES {total}": 0.7, "💣 {total}": 0.7, "Mine count = {total}": 0.7, "({total} mines)": 1,
    "{w}x{h}, {total} mines": 7, "{h}x{w}, {total} mines": 1, "{w} x {h} with {total} mines": 2,
    "{w}×{h}, {total} mines": 1.5, "{w} by {h}, {total} bombs": 0.7, "Minesweeper {w}x{h} ({total} mines)": 2,
    "Puzzle {move}: {w}x{h}/{total}": 1, "Custom {w}x{h}/{total} (stuck)": 1, "Board {w}x{h}": 1.5,
    "Size: {h} x {w}": 1, "{h} rows, {w} columns, {total} mines": 1.5, "// {w}x{h}, {total} mines": 0.7,
    "width: {w}\nheight: {h}\nmines: {total}": 3, "rows: {h}\ncolumns: {w}\nmines: {total}": 2,
    "rows={h} cols={w} mines={total}": 1.5, "Size: {w}x{h}\nMines: {total}": 2, "Rows: {h}  Cols: {w}": 0.7,
    "seed: {serial}\nsize: {w}x{h}\nmines: {total}": 0.7, "W={w} H={h} M={total}": 0.3,
    "Mines: {total}  Flags: {flags}": 2.5, "Mines: {total} | Flags: {flags} | Time: {seconds}s": 1.5,
    "Time: {seconds}   Total mines: {total}   Remaining: {left}": 0.7, "{total} mines, {flags} flagged": 1,
    "{total} mines in total, {left} left": 0.7, "Stuck here, {total} mines": 1.5, "There are {total} mines.": 1.5,
    "Find the {total} mines.": 0.7, "This board has {total} mines in total.": 0.7,
    "=== MINESWEEPER ({total} mines) ===": 0.5, "**Mines:** {total}": 0.5,
}
OPENINGS = {
    "Is there a safe move here?": 5, "I'm stuck, any ideas?": 5, "Help please!!": 2, "Current board:": 5, "Board:": 3,
    "Hi all,\n\nBeen staring at this for {move} minutes. What am I missing?": 2, "Is this a 50/50?": 3,
    "MINESWEEPER": 2, "=== Minesweeper ===": 2, "Minesweeper\n-----------": 1, "*** MINESWEEPER v1.2 ***": 0.5,
    "# my game": 2, "# puzzle {move}": 2, "// saved 2024-03-{day:02} 14:{move:02}": 1, "; level {move}": 0.3,
    "Game #{serial}": 1.5, "Move {move}": 1.5, "Turn {move}:": 1, "Seed: {serial}": 1, "$ python minesweeper.py": 1,
    "[14:{move:02}] sam_{day}: no guess mode, can't find it 😭": 0.7, "Day {day}, best time {seconds}s": 0.5,
    "On 3 May 2024, Alex wrote:": 0.4, "Hilfe, wo geht es weiter?": 0.3, "help": 0.7, "Hmm...": 0.4,
}
CLOSINGS = {
    "Thanks!": 4, "Any help appreciated.": 3, "Do I have to guess?": 3, "Enter your move (row col): ": 3,
    "Your move (e.g. A1): ": 2, "> ": 1, "Commands: r x y to reveal, f x y to flag, q to quit": 1, "thx": 0.7,
    "Edit: fixed row {row}": 1, "--\nSent from my phone": 0.4, "???": 0.2, "1) Reveal  2) Flag  3) Quit": 0.7,
    "https://minesweeper.example/game/{serial}": 0.7, "# end": 0.4,
    "Set/unset mines marks or claim a cell as free:": 0.3,
}
DECOYS = {
    "The {number} at {cell} has {number} {mines} next to it": 3, "The {number} at {cell} has {number} {mines}": 2,
    "I know the {number} in row {row} touches {number} {mines}, but where?": 2, "Time: {seconds}": 2,
    "{number} {mines} around {cell}, right?": 1, "Flags: {flags}": 1.5, "Score: {serial}": 0.7,
    "Flags placed: {flags}  Moves: {move}": 1, "I tried looking for a 1-2-1 pattern": 1, "3BV: {move}": 0.4,
    "Lost my last game with 2 mines to go": 1, "I usually play with 99 mines": 0.5, "{closed} cells closed": 0.7,
    "Last move: {row} {column}": 0.7, "Is it one of those 2x2 guesses?": 0.4, "Mines hit: 0": 0.4,
}
# With no flag on the board, these would give the total after all.
COUNTERS = {
    "mines left: {left}": 3, "Mines remaining: {left}": 3, "{left} mines left": 2, "{left} mines to go": 0.7,
    "Remaining mines: {left}": 1, "Mines left: {left}   Time: {seconds}": 1, "I have found {flags} mines so far": 1,
    "Flags left: {left}": 1, "The counter says {left}": 0.5, "{flags} mines flagged": 0.7,
    "Unflagged mines: {left}": 0.4,
}
# fmt: on
LEGENDS = {"{legend}": 3, "({legend})": 2, "Legend: {legend}": 2, "# {legend}": 0.5}
MEANINGS = {
    "closed": ["closed", "unknown", "hidden", "unopened", "covered", "unrevealed"],
    "zero": ["empty", "zero", "no mines around"],
    "flag": ["flag", "flagged", "my flags"],
}
THOUSANDS = {",": 6, "": 3, ".": 1, " ": 0.7, "\u202f": 0.3, "'": 0.3, "_": 0.3}


def chosen(random, board, style):
    heading, place = None, "above"
    if not style.get("surround") and random.random() < (0.9 if board.mines >= 1000 else 0.45):
        is_bare = "listing" not in style and random.random() < 0.35
        heading = pick(random, BARE_HEADINGS if is_bare else WORDED_HEADINGS)
        place = pick(random, {"above": 8, "above, apart": 2, "below": 1 - is_bare, "below, apart": 1 - is_bare})
    choices = {"heading": heading, "heading_place": heading and place}
    choices["thousands"] = pick(random, THOUSANDS) if board.mines >= 1000 else ""

    numbered = DECOYS | COUNTERS if style["flag"] else DECOYS
    for side, usual in (("above", OPENINGS), ("below", CLOSINGS)):
        remarks = random.choices([usual, numbered, LEGENDS], [5, 4, 1.3])[0]
        choices[f"remark_{side}"] = maybe(random, 0.2, remarks)
    return choices | {"remarks_apart": random.random() < 0.55}


def stated(style):
    return (style["heading"] or "") + (style.get("surround") or "")


def states_total(style):
    return "total}" in stated(style)


def states_size(style):
    return "{w}" in stated(style)


def facts(random, board, style):
    """What the templates' fields stand for."""
    shown, width = "".join(board.rows), len(board.rows[0])
    index = random.choice([index for index, cell in enumerate(shown) if cell in "12345678"])
    y, x = divmod(index, width)
    return {
        "w": width,
        "h": len(board.rows),
        "total": f"{board.mines:,}".replace(",", style["thousands"]),
        "plain_total": board.mines,
        "flags": shown.count("F"),
        "left": board.mines - shown.count("F"),
        "closed": shown.count("?") + shown.count("F"),
        "number": shown[index],
        "mines": "mine" if shown[index] == "1" else "mines",
        "cell": f"{letters(x)}{y + 1}",
        "row": y + 1,
        "column": x + 1,
        "legend": legend(random, style),
        "day": random.randint(1, 28),
        "move": random.randint(2, 59),
        "seconds": random.randint(3, 400),
        "serial": random.randint(100, 999_999),
    }


def legend(random, style):
    entry = random.choice(["{} = {}", "{}={}", "{} is {}", "'{}' means {}", "{}: {}"])
    entries = [
        entry.format(style[kind].strip() or "blank", random.choice(meanings))
        for kind, meanings in MEANINGS.items()
        if style[kind] not in (None, "0")
    ]
    return ", ".join(entries)


def filled(template, facts):
    return template.format(**facts).split("\n") if template else []


def headed(lines, facts, style):
    if not style["heading"]:
        return lines
    heading = filled(style["heading"], facts)
    gap = [""] if "apart" in style["heading_place"] else []
    return heading + gap + lines if "above" in style["heading_place"] else lines + gap + heading


def remarks(facts, style):
    above, below = filled(style["remark_above"], facts), filled(style["remark_below"], facts)
    gap = [""] if style["remarks_apart"] else []
    return above and above + gap, below and gap + below
