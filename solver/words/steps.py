"""The words for a step."""

from __future__ import annotations

from sapper.engine.grid import Grid
from sapper.solver.core.constraint import Constraint, Total
from sapper.solver.core.deduction import Deduction
from sapper.solver.proof.division import teams_of
from sapper.solver.words import phrases as say
from sapper.solver.words.arguments import by_cases
from sapper.solver.words.teams import premise, proof


def explain(step: Deduction) -> str:
    if len(step.reasons) + step.uses_total == 1:
        text = say.sentence(f"{_by_itself(step)}, so {say.settled(step.grid, step.safe, step.mines)}")
        return _named(step, text + _row_in_passing(step))
    if step.rule == "pair" and not (step.safe and step.mines):
        return _named(step, _subset(step))
    teams = teams_of(step)
    return _named(step, by_cases(step) if teams is None else proof(step.grid, teams, step.safe, step.mines))


def nudge(step: Deduction) -> str:
    """The reasoning behind a safe move, stopping short of the cell."""
    grid = step.grid
    if step.rule == "basic":
        rest = "the closed cells" if step.uses_total else "its other neighbours"
        return _named(step, f"{say.sentence(_by_itself(step))} What about {rest}?")
    if step.rule == "pair" and not step.mines:
        inner, outer = step.reasons
        question = f"What does that leave for {say.number(grid, outer)}, which sees those cells too?"
        return _named(step, f"{_where_its_mines_are(grid, inner)} {question}")
    if teams := teams_of(step):
        return _named(step, f"{premise(grid, teams)} What does that leave for the other cells?")
    count = " with the mine count" * step.uses_total
    advice = "Try a mine in each closed cell, and follow it from number to number: somewhere it cannot work."
    return _named(step, f"Take {say.numbers(grid, step.reasons)} together{count}. {advice}")


def _named(step: Deduction, text: str) -> str:
    """The words, led by the name that players use. They have none for what one number says."""
    if step.rule == "basic" and not step.uses_total:
        return text
    return f"{step.pattern.capitalize()}{_end_of_row(step)}: {text}"


def _end_of_row(step: Deduction) -> str:
    """A pair is only two of a row's numbers, so it says which."""
    if step.rule != "pair" or not step.row:
        return ""
    ends = {1: "left", -1: "right"} | {step.grid.width: "top", -step.grid.width: "bottom"}
    return f"{_as_shown(step)}, from the {ends[step.row[1].clue - step.row[0].clue]}"


def _row_in_passing(step: Deduction) -> str:
    if not step.row:
        return ""
    return f" {say.cells(step.grid, step.row_clues)} also form a {step.row_name}{_as_shown(step)}."


def _as_shown(step: Deduction) -> str:
    """A reduced row is hard to find by its name, so this gives its numbers in reading order."""
    shown = "-".join(str(each.number) for each in sorted(step.row, key=lambda each: each.clue))
    return "" if shown == step.row_name else f" ({shown}, less the mines found)"


def _by_itself(step: Deduction) -> str:
    return _one_number(step.grid, step.reasons[0]) if step.total is None else _total_alone(step.total)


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
    needed = say.plural(clue.mines, "mine" if clue.mines == clue.number else "more mine")
    return f"{name} needs {needed} and has only {say.plural(clue.mines, 'cell')} left"


def _subset(step: Deduction) -> str:
    """A pair in which one number sees every cell of the other."""
    grid, outcome = step.grid, say.settled(step.grid, step.safe, step.mines)
    inner, outer = step.reasons if step.safe else reversed(step.reasons)
    sees = f"{say.number(grid, outer)} sees {'both' if len(inner.cells) == 2 else 'all of those'}"
    if step.mines:
        rest = f"{sees} and needs {len(step.mines)} more, so {outcome}"
    elif outer.mines < outer.number:
        rest = f"{sees} and needs no more than that, so {outcome}"
    else:
        rest = f"{sees}, so {'that is its mine' if inner.mines == 1 else 'those are its mines'} too, and {outcome}"
    return f"{_where_its_mines_are(grid, inner)} {say.sentence(rest)}"


def _where_its_mines_are(grid: Grid, clue: Constraint) -> str:
    last = "" if clue.mines == clue.number else "last "
    if clue.mines == 1:
        holds = f"its {last}mine in {say.cells(grid, clue.cells, 'or')}"
    else:
        holds = f"its {last}{clue.mines} mines among {say.cells(grid, clue.cells)}"
    return say.sentence(f"{say.number(grid, clue)} has {holds}")
