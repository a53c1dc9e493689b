"""When the total is unknown, this module says which counts on the player's mine counter would give a safe cell."""

from __future__ import annotations

from sapper.engine.level import PRESETS
from sapper.engine.position import FLAG, KNOWN_MINE, Position
from sapper.solver.words import phrases


def advice(position: Position, totals: list[int] | None, how: str) -> str:
    """Advise on a whole board whose numbers alone give no safe cell.

    `totals` are the mine totals that would give one.
    """
    marked = position.symbols.count(FLAG) + position.symbols.count(KNOWN_MINE)
    option = _option(position, marked, how)
    if totals is None:
        return f"The mine total may settle it, and would give the odds: {option}."
    if not totals:
        return f"No mine total would change that, so it is a true guess. For the odds, {option}."
    if min(totals) < marked:  # a counter below zero is no help, and the marks may be a lost game's mines
        option = _option(position, 0, how)
        when = f"the board has {_ranges(totals)} {'mine' if totals == [1] else 'mines'} in all"
    else:
        when = f"your mine counter shows {_ranges([total - marked for total in totals])}"
    return f"Some cell is safe if {when}; with any other count, none is. For the cell or the odds, {option}."


def _option(position: Position, marked: int, how: str) -> str:
    presets = "".join(f" ({name} has {level.mines})" for name, level in PRESETS.items() if level.grid == position.grid)
    return f"{how}{presets}" + (f", where N is the counter plus {marked}" if marked else "")


def _ranges(counts: list[int]) -> str:
    """Write numbers as in `2, 3 or 7 to 12`. If there are very many, the later ones are left to the JSON."""
    runs: list[list[int]] = []
    for count in counts:
        if runs and runs[-1][-1] == count - 1:
            runs[-1].append(count)
        else:
            runs.append([count])
    words: list[str] = []
    for run in runs:
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    if len(words) > phrases.LISTED:
        words[phrases.LISTED - 2 :] = [f"certain counts up to {counts[-1]} (--json has all the totals)"]
    return phrases.joined(words, "or")
