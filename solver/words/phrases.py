"""Every explanation is built from these small phrases."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from sapper.engine.grid import Cell, Grid
from sapper.solver.core.constraint import Constraint
from sapper.solver.core.padding import PaddedGrid

LISTED = 8
"""A sentence cuts a longer list of cells short. The data beside it has the whole list."""

_SPELLED = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight")
_PATTERN_NAMES = {
    "all-safe": "one number",
    "all-mines": "one number",
    "chain": "a chain of numbers",
    "minecount": "counting mines",
}


def joined(words: Sequence[str], last: str = "and") -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def cells(grid: Grid, these: Collection[Cell], last: str = "and", most: int = LISTED) -> str:
    ordered = sorted(these)
    if isinstance(grid, PaddedGrid) and ordered[-1] >= grid.size:
        return joined(_inside_and_out(grid, ordered), last)
    if len(ordered) > most:
        return f"{', '.join(grid.names(ordered[: most - 2]))} {last} {len(ordered) - most + 2} more"
    return joined(grid.names(ordered), last)


def _inside_and_out(grid: PaddedGrid, ordered: list[Cell]) -> list[str]:
    """Name the cells of a partial board.

    Those beyond a cut side have no names, so each run is placed by its neighbours.
    """
    runs: list[list[Cell]] = []
    for cell in (cell for cell in ordered if cell >= grid.size):
        if runs and runs[-1][-1] == cell - 1 and grid.bearing(cell - 1)[0] == grid.bearing(cell)[0]:
            runs[-1].append(cell)
        else:
            runs.append([cell])
    return [grid.name(cell) for cell in ordered if cell < grid.size] + [_run(grid, run) for run in runs]


def _run(grid: PaddedGrid, run: list[Cell]) -> str:
    if len(run) == 1:
        return grid.name(run[0])
    (direction, first), (_, last) = grid.bearing(run[0]), grid.bearing(run[-1])
    return f"the {len(run)} cells {direction} {grid.name(first)}-{grid.name(last)}"


def count(number: int) -> str:
    """Spell out a small count, so that it is not taken for a number on the board."""
    return _SPELLED[number] if 0 <= number < len(_SPELLED) else f"{number:,}"


def plural(number: int, noun: str, spelled: bool = False) -> str:
    ending = "" if number == 1 else "es" if noun.endswith("ss") else "s"
    return f"{count(number).replace('none', 'no') if spelled else f'{number:,}'} {noun}{ending}"


def number(grid: Grid, constraint: Constraint) -> str:
    return f"the {constraint.number} at {grid.name(constraint.clue)}"


def numbers(grid: Grid, constraints: Iterable[Constraint]) -> str:
    ordered = sorted(constraints, key=lambda constraint: constraint.clue)
    if len(ordered) > 3:
        return f"the numbers at {cells(grid, [constraint.clue for constraint in ordered])}"
    return joined([number(grid, constraint) for constraint in ordered])


def settled(grid: Grid, safe: Collection[Cell], mines: Collection[Cell]) -> str:
    """Return a clause such as `A1 is a mine, and B1 and C1 are safe`."""
    parts = []
    for these, one, many in ((mines, "is a mine", "are mines"), (safe, "is safe", "are safe")):
        if these:
            parts.append(f"{cells(grid, these)} {one if len(these) == 1 else many}")
    return ", and ".join(parts)


def pattern_name(pattern: str) -> str:
    """Return what a player is told of a pattern, whose own name is meant for programs."""
    return _PATTERN_NAMES.get(pattern, f"the {pattern} pattern")


def mines_left(mines: int) -> str:
    return f"{plural(mines, 'mine', spelled=mines == 0)} {'is' if mines == 1 else 'are'} left"


def percent(chance: Fraction | float, digits: int = 1) -> str:
    """Format a chance as a percentage. A chance that is not certain is never shown as 0% or 100%."""
    shown = round(100 * float(chance), digits)
    if shown == 0 and chance > 0:
        return f"under {10**-digits:g}%"
    if shown == 100 and chance < 1:
        return f"over {100 - 10**-digits:g}%"
    return f"{shown:g}%"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def chance_of_a_mine(chance: Fraction) -> str:
    """Return words such as `an 8.5% chance of a mine`."""
    shown = percent(chance)
    return f"{'an' if re.match(r'8|1[18][.%]|[ou]', shown) else 'a'} {shown} chance of a mine"


def sentence(text: str) -> str:
    return f"{capital(text)}."


def minutes(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
