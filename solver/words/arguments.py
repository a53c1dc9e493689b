"""The argument behind a SAT step or a conflict: a count of mines, or a chain that ends in a contradiction."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations

from sapper.engine.grid import Cell, Grid
from sapper.solver.core.clock import OutOfTime, TooHard
from sapper.solver.core.constraint import Constraint, Total, cells_of, suppose
from sapper.solver.core.deduction import Deduction
from sapper.solver.counting.exact import mine_counts
from sapper.solver.words import phrases as say

LONGEST_CHAIN = 8
"""Numbers in the longest chain that is walked through; a longer one is only named."""


def argument(step: Deduction) -> str:
    """Why the step's first cell cannot be the other way."""
    grid, reasons = step.grid, step.reasons
    cell, mined = (step.safe or step.mines)[0], bool(step.safe)
    supposing = f"If {grid.name(cell)} were {'a mine' if mined else 'safe'}"
    if step.total is not None:
        text = _plain_count(step, step.total, cell)
        if text:
            return text
        text = f"{supposing}, {_miscount(grid, reasons, step.total, [suppose(cell, mined)])}."
    elif chain := _chain(grid, reasons, {cell: mined}):
        text = f"{supposing}, {chain}."
    else:
        text = f"{supposing}, there would be no way to satisfy {say.numbers(grid, reasons)} together."
    others = (step.safe or step.mines)[1:]
    return f"{text} The same goes for {say.cells(grid, others)}." if others else text


def clash(grid: Grid, reasons: Sequence[Constraint], total: Total | None) -> str:
    """Why these numbers, with the total if any, cannot all hold."""
    if total is not None and not reasons:
        if total.mines < 0:
            return f"There are more known mines than the total allows, by {-total.mines}."
        return f"{say.mines_left(total.mines)}, but only {say.plural(total.cells, 'closed cell')} to hold them."
    if total is not None:
        return say.sentence(_miscount(grid, reasons, total, []))
    if len(reasons) == 1:
        (only,) = reasons
        known = only.number - only.mines
        if only.mines < 0:
            return say.sentence(f"{say.number(grid, only)} touches {say.plural(known, 'known mine')}")
        room = say.plural(known + len(only.cells), "cell")
        return say.sentence(f"{say.number(grid, only)} touches only {room} that could hold a mine")
    text = say.sentence(f"{say.numbers(grid, reasons)} cannot {'both' if len(reasons) == 2 else 'all'} be right")
    chain = _chain(grid, reasons, {})
    return f"{text} {say.sentence(chain)}" if chain else text


def _plain_count(step: Deduction, total: Total, cell: Cell) -> str | None:
    """The usual endgame: numbers with no cell in common account for so many mines, and the rest follows."""
    seen = cells_of(step.reasons)
    if cell in seen or len(seen) != sum(len(reason.cells) for reason in step.reasons):
        return None
    needed = sum(reason.mines for reason in step.reasons)
    takes = "takes" if len(step.reasons) == 1 else "have no closed cell in common, so they take"
    if step.safe:
        taken = "it" if needed == 1 else "them all"
        rest = f"{taken}, which leaves none for any other cell"
    else:
        rest = f"{needed}, which leaves {len(step.mines)} for just {say.plural(len(step.mines), 'other cell')}"
    return f"{say.mines_left(total.mines)}. " + say.sentence(f"{say.numbers(step.grid, step.reasons)} {takes} {rest}")


def _miscount(grid: Grid, reasons: Sequence[Constraint], total: Total, given: list[Constraint]) -> str:
    names, left = say.numbers(grid, reasons), say.mines_left(total.mines)
    try:
        possible, cells = mine_counts([*given, *reasons])
    except (TooHard, OutOfTime):
        possible, cells = 0, 0
    least, most = (possible & -possible).bit_length() - 1, possible.bit_length() - 1 + total.cells - cells
    if possible and least > total.mines:
        return f"it would take at least {say.plural(least, 'mine')} to satisfy {names}, but only {left}"
    if possible and most < total.mines:
        return f"{names} would leave room for at most {say.plural(most, 'mine')} in all, but {left}"
    return f"no way to satisfy {names} would come out at the total: {left}"


def _chain(grid: Grid, reasons: Sequence[Constraint], known: dict[Cell, bool]) -> str | None:
    """Follow the first two tiers from what is known to a number that fails. None if they never get there."""
    if len(reasons) > LONGEST_CHAIN:
        return None
    links: list[str] = []
    while len(links) <= LONGEST_CHAIN:
        left = [_reduced(reason, known) for reason in reasons]
        failure = _failure(grid, left, 2)
        link = None if failure else _link(grid, [reason for reason in left if reason.cells])
        if link is None and (failure := failure or _failure(grid, left, 3)):
            return "; ".join([*links, f"but then {failure}" if links else failure])
        if link is None:
            return None
        cause, used, safe, mines = link
        known = known | dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
        elsewhere = cells_of(reason for reason in left if reason not in used)
        if not elsewhere.isdisjoint(safe | mines):
            safe, mines = safe & elsewhere, mines & elsewhere
        links.append(f"{cause}, so {say.settled(grid, safe, mines, 'would be')}")
    return None


def _reduced(reason: Constraint, known: dict[Cell, bool]) -> Constraint:
    cells = tuple(cell for cell in reason.cells if cell not in known)
    return reason._replace(cells=cells, mines=reason.mines - sum(known.get(cell, 0) for cell in reason.cells))


def _failure(grid: Grid, left: list[Constraint], most: int) -> str | None:
    """A contradiction among this many numbers or fewer."""
    for reason in left:
        if reason.mines < 0:
            return f"{say.number(grid, reason)} would have too many mines"
        if reason.mines > len(reason.cells):
            return f"{say.number(grid, reason)} would be short of mines"
    return next(
        filter(None, (_outnumbered(grid, *some) for size in range(2, most + 1) for some in permutations(left, size))),
        None,
    )


def _outnumbered(grid: Grid, one: Constraint, *others: Constraint) -> str | None:
    """One number against others, over the cells that they share with it."""
    parts = [set(one.cells) & set(other.cells) for other in others]
    shared = set().union(*parts)
    if not all(parts) or len(shared) < sum(map(len, parts)):
        return None
    # Each side has to put in the shared cells whatever its own cells cannot hold.
    one_needs = one.mines - (len(one.cells) - len(shared))
    others_need = sum(other.mines - (len(other.cells) - len(part)) for other, part in zip(others, parts))
    for needy, needed, strict in (([one], one_needs, others), (others, others_need, [one])):
        allowed = sum(each.mines for each in strict)
        if needed > allowed:
            return (
                f"{say.numbers(grid, needy)} would need {say.plural(needed, 'mine')} in {say.cells(grid, shared)}, "
                f"where {say.numbers(grid, strict)} allow{'s' * (len(strict) == 1)} "
                + (f"only {allowed}" if allowed else "none")
            )
    return None


def _link(grid: Grid, left: list[Constraint]) -> tuple[str, list[Constraint], set[Cell], set[Cell]] | None:
    """The next link of a chain: its cause, the numbers used, and the cells made safe and made mines."""
    for reason in left:
        if reason.mines == 0:
            return f"{say.number(grid, reason)} would be full", [reason], set(reason.cells), set()
        if reason.mines == len(reason.cells):
            return (f"{say.number(grid, reason)} would have no cell to spare", [reason], set(), set(reason.cells))
    for a, b in permutations(left, 2):
        mines, safe = set(a.cells) - set(b.cells), set(b.cells) - set(a.cells)
        if a.mines - b.mines == len(mines) and (mines or safe):
            shared = say.cells(grid, set(a.cells) - mines)
            return (
                f"{say.numbers(grid, [a, b])} would share {say.plural(b.mines, 'mine')} in {shared}",
                [a, b],
                safe,
                mines,
            )
    return None
