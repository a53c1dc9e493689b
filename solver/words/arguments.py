"""Arguments that end in a contradiction: for a conflict, and for the rare step that has no teams."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.engine.grid import Grid
from sapper.solver.core.clock import OutOfTime, TooHard
from sapper.solver.core.constraint import Constraint, Total, suppose
from sapper.solver.core.deduction import Deduction
from sapper.solver.core.teams import Teams
from sapper.solver.counting.exact import mine_counts
from sapper.solver.proof.cases import Link, refutation
from sapper.solver.words import phrases as say
from sapper.solver.words.teams import impossibility


def by_cases(step: Deduction) -> str:
    """Why the step's first cell cannot be the other way, with a line for each link."""
    grid, reasons = step.grid, step.reasons
    cell, *others = step.safe or step.mines
    opposite = suppose(cell, bool(step.safe))
    if links := refutation(reasons, step.total, opposite):
        middle = [_line(grid, link) for link in links]
    elif step.total is not None:
        middle = [say.sentence(f"then {_miscount(grid, reasons, step.total, [opposite])}")]
    else:
        middle = [f"The cases are too many to tell, but none of them fits {say.numbers(grid, reasons)}."]
    alike = f"The same goes for {say.cells(grid, others)}. " if others else ""
    ending = f"{alike}So {say.settled(grid, step.safe, step.mines)}."
    return "\n".join([f"Suppose that {_outcome(grid, opposite)}.", *middle, ending])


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
    links = refutation(reasons, None)
    between = "\n" if any(link.depth for link in links) else " "
    return between.join([text, *(_line(grid, link) for link in links)])


def _line(grid: Grid, link: Link) -> str:
    indent, fact = "  " * link.depth, link.fact
    if isinstance(fact, Teams):
        return indent + impossibility(grid, fact)
    if fact.is_supposed:
        return f"{indent}{'If' if fact.mines else 'If instead'} {_outcome(grid, fact)}:"
    cause = "has no cell to spare" if fact.mines else "is full"
    return indent + say.sentence(f"{say.number(grid, fact)} {cause}, so {_outcome(grid, fact)}")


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
