"""Explaining contradictions: why a position is impossible, and the rare step that is argued by cases."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sapper.engine.grid import Grid
from sapper.solver.core.clock import OutOfTime, TooHard
from sapper.solver.core.constraint import Constraint, Total, cells_of, suppose
from sapper.solver.counting.exact import mine_counts
from sapper.solver.proof.cases import ArgumentLine, refutation
from sapper.solver.proof.chains import Fact
from sapper.solver.words import phrases as say
from sapper.solver.words.chains import Link, text_of, told

if TYPE_CHECKING:
    from sapper.solver.tiers.step import Step


def by_cases(step: Step) -> list[Link]:
    """Explain why the step's first cell cannot have the opposite value."""
    grid, reasons = step.grid, step.reasons
    cell, *others = step.safe or step.mines
    opposite = suppose(cell, bool(step.safe))
    if lines := refutation(reasons, step.total, opposite):
        middle = _told(grid, lines)
    elif step.total is not None:
        middle = [Link(say.sentence(f"then {_miscount(grid, reasons, step.total, [opposite])}"))]
    else:
        middle = [Link(f"The cases are too many to tell, but none of them fits {say.numbers(grid, reasons)}.")]
    outcome = f"So {_outcome(grid, suppose(cell, not step.safe))}."
    alike = f" The same goes for {say.cells(grid, others)}." if others else ""
    ending = ("\n" if any(line.depth for line in lines) else "") + outcome + alike
    return [Link(f"Suppose that {_outcome(grid, opposite)}."), *middle, Link(ending)]


def explain_conflict(grid: Grid, reasons: Sequence[Constraint], total: Total | None) -> str:
    """Explain why these numbers, with the total if there is one, cannot all be right."""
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
        room = f"only {say.plural(known + len(only.cells), 'cell')}" if known or only.cells else "no cell"
        return say.sentence(f"{say.number(grid, only)} touches {room} that could hold a mine")
    return say.sentence(f"{say.numbers(grid, reasons)} cannot {'both' if len(reasons) == 2 else 'all'} be right")


def prove_conflict(grid: Grid, reasons: Sequence[Constraint]) -> str:
    """Argue that these numbers contradict each other."""
    return text_of(_told(grid, refutation(reasons, None)))


def _told(grid: Grid, lines: Sequence[ArgumentLine]) -> list[Link]:
    """Tell an argument. Each case starts a line of its own."""
    links: list[Link] = []
    for depth, fact in lines:
        if isinstance(fact, Fact):
            links += told(grid, fact)
        elif fact.is_supposed:
            links.append(Link(f"\n{'  ' * depth}{'If' if fact.mines else 'If instead'} {_outcome(grid, fact)}:"))
        else:
            cause = "needs all the cells that it has left" if fact.mines else "needs no more mines"
            links.append(Link(say.sentence(f"{say.number(grid, fact)} {cause}, so {_outcome(grid, fact)}"), fact.clue))
    return links


def _outcome(grid: Grid, fact: Constraint) -> str:
    return say.settled(grid, (), fact.cells) if fact.mines else say.settled(grid, fact.cells, ())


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


def explain_total_bound(limit: int, total: Total) -> str:
    left = say.mines_left(total.mines)
    if limit > total.mines:
        return f"The numbers need at least {say.plural(limit, 'mine')}, but only {left}: check the total."
    return f"The numbers leave room for at most {say.plural(max(limit, 0), 'mine')}, but {left}: check the total."


def explain_missed_total(total: Total) -> str:
    return f"The numbers can all hold, but not when {say.mines_left(total.mines)}: check the total."


def explain_disjoint_sum(grid: Grid, disjoint: Sequence[Constraint], limit: int, total: Total) -> str:
    """Add up numbers that share no cell, so that the player can check.

    `limit` shows whether they need too many mines.
    """
    mines, cells = sum(each.mines for each in disjoint), len(cells_of(disjoint))
    names = say.numbers(grid, disjoint)
    take = f"{names} takes" if len(disjoint) == 1 else f"{names} have no closed cell in common, so they take"
    if limit > total.mines:
        return say.sentence(f"{take} {mines} already")
    others = say.plural(total.cells - cells, "other cell")
    return say.sentence(f"{take} {mines}, which leaves {total.mines - mines} for just {others}")
