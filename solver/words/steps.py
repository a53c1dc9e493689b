"""The words for a step."""

from __future__ import annotations

from sapper.engine.grid import Grid
from sapper.solver.core.constraint import Constraint, Total
from sapper.solver.core.deduction import Deduction
from sapper.solver.words import phrases as say
from sapper.solver.words.arguments import argument


def explain(step: Deduction) -> str:
    outcome = say.settled(step.grid, step.safe, step.mines)
    if step.total is not None and not step.reasons:
        return f"{_total_alone(step.total)}, so {outcome}."
    if step.rule == "sat":
        return f"{argument(step)} So {outcome}."
    if step.rule == "pair":
        return _pair(step, outcome)
    return say.sentence(f"{_one_number(step.grid, step.reasons[0])}, so {outcome}")


def nudge(step: Deduction) -> str:
    """The reasoning behind a safe move, stopping short of the cell."""
    grid = step.grid
    if step.total is not None:
        against = f" How many do {say.numbers(grid, step.reasons)} take?" if len(step.reasons) > 1 else ""
        return f"{say.mines_left(step.total.mines)} to find.{against} What does that leave for the rest?"
    if step.rule == "basic":
        return f"{say.sentence(_one_number(grid, step.reasons[0]))} What about its other neighbours?"
    if step.rule == "pair":
        greater, lesser = step.reasons
        shared = say.cells(grid, set(greater.cells) & set(lesser.cells))
        needs = f"{say.number(grid, greater)} needs at least {say.plural(lesser.mines, 'mine')} among {shared}"
        return f"{say.sentence(needs)} What does that leave for {say.number(grid, lesser)}, which sees them too?"
    return (
        f"Take {say.numbers(grid, step.reasons)} together. Try a mine in each cell that they see, "
        "and follow it from number to number: somewhere it cannot work."
    )


def _total_alone(total: Total) -> str:
    if total.mines == 0:
        return "No mines are left"
    return f"{say.mines_left(total.mines)}, with just {say.plural(total.cells, 'cell')} to be in"


def _one_number(grid: Grid, clue: Constraint) -> str:
    name = say.number(grid, clue)
    if clue.number == 0:
        return f"{name} touches no mine"
    if clue.mines == 0:
        mines = {1: "its mine", 2: "both its mines"}.get(clue.number, "all its mines")
        return f"{name} already has {mines}"
    return f"{name} needs {_needed(clue)} and has only {say.plural(clue.mines, 'cell')} left"


def _pair(step: Deduction, outcome: str) -> str:
    grid = step.grid
    greater, lesser = step.reasons
    if step.safe and step.mines:
        shared = set(greater.cells) & set(lesser.cells)
        return say.sentence(
            f"{say.number(grid, greater)} needs {_needed(greater)}, and {say.number(grid, lesser)} allows "
            f"only {lesser.mines} in the cells that they share, {say.cells(grid, shared)}. "
            f"So {say.settled(grid, (), step.mines)}; and since the shared cells fill the {lesser.number}, "
            f"{say.settled(grid, step.safe, ())}"
        )
    inner, outer = (greater, lesser) if step.safe else (lesser, greater)
    last = "" if inner.mines == inner.number else "last "
    if inner.mines == 1:
        holds = f"its {last}mine in {say.cells(grid, inner.cells, 'or')}"
    else:
        holds = f"its {last}{inner.mines} mines among {say.cells(grid, inner.cells)}"
    sees = f"{say.number(grid, outer)} sees {'both' if len(inner.cells) == 2 else 'all of those'}"
    if step.mines:
        rest = f"{sees} and needs {len(step.mines)} more, so {outcome}"
    elif outer.mines < outer.number:
        rest = f"{sees} and needs no more than that, so {outcome}"
    else:
        rest = f"{sees}, so {'that is its mine' if inner.mines == 1 else 'those are its mines'} too, and {outcome}"
    return f"{say.sentence(f'{say.number(grid, inner)} has {holds}')} {say.sentence(rest)}"


def _needed(clue: Constraint) -> str:
    return say.plural(clue.mines, "mine" if clue.mines == clue.number else "more mine")
