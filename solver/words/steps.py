"""Explaining a logical step in sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapper.engine.grid import Grid
from sapper.solver.core.constraint import Constraint, Total
from sapper.solver.proof.teams import teams_of
from sapper.solver.words import phrases as say
from sapper.solver.words.contradictions import by_cases
from sapper.solver.words.team_proofs import proof, team_sums

if TYPE_CHECKING:
    from sapper.solver.tiers.step import Step


def explain(step: Step) -> str:
    if len(step.reasons) + step.uses_total == 1:
        text = say.sentence(f"{_by_itself(step)}, so {say.settled(step.grid, step.safe, step.mines)}")
        return _named(step, text + _long_pattern_remark(step))
    if step.rule == "pair" and not (step.safe and step.mines):
        return _named(step, _subset(step))
    teams = teams_of(step)
    return _named(step, by_cases(step) if teams is None else proof(step.grid, teams, step.safe, step.mines))


def explain_without_answer(step: Step) -> str:
    """Give the reasoning behind a safe move, but end with a question instead of the cell."""
    grid = step.grid
    if step.rule == "basic":
        rest = "the closed cells" if step.uses_total else "its other neighbours"
        return _named(step, f"{say.sentence(_by_itself(step))} What about {rest}?")
    if step.rule == "pair" and not step.mines:
        inner, outer = step.reasons
        question = f"What does that leave for {say.number(grid, outer)}, which touches those cells too?"
        return _named(step, f"{_where_its_mines_are(grid, inner)} {question}")
    if teams := teams_of(step):
        return _named(step, f"{team_sums(grid, teams)} What does that leave for the other cells?")
    count = " with the mine count" if step.uses_total else ""
    advice = "Try a mine in each closed cell, and follow it from number to number: somewhere it cannot work."
    return _named(step, f"Take {say.numbers(grid, step.reasons)} together{count}. {advice}")


def _named(step: Step, text: str) -> str:
    """Put the pattern's name before the text. Players have no name for a step that uses a single number."""
    if step.rule == "basic" and not step.uses_total:
        return text
    name = step.pattern.capitalize() if step.pattern.isalpha() else say.pattern_name(step.pattern)
    return f"{name}{_end_of_long_pattern(step)}: {text}"


def _end_of_long_pattern(step: Step) -> str:
    """Say which end of a 1-2-1 or 1-2-2-1 a pair step starts from, since it uses only two of the numbers."""
    if step.rule != "pair" or not step.long_pattern:
        return ""
    ends = {1: "left", -1: "right"} | {step.grid.width: "top", -step.grid.width: "bottom"}
    return f"{_as_shown(step)}, from the {ends[step.long_pattern[1].clue - step.long_pattern[0].clue]}"


def _long_pattern_remark(step: Step) -> str:
    if not step.long_pattern:
        return ""
    cells = say.cells(step.grid, step.long_pattern_clues)
    return f" {cells} also form a {step.long_pattern_name} pattern{_as_shown(step)}."


def _as_shown(step: Step) -> str:
    """Give a pattern's numbers as the board shows them, if known mines make them differ from its name."""
    shown = "-".join(str(each.number) for each in sorted(step.long_pattern, key=lambda each: each.clue))
    needed = say.joined(step.long_pattern_name.split("-"))
    return "" if shown == step.long_pattern_name else f" (the {shown} still needs {needed} mines)"


def _by_itself(step: Step) -> str:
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


def _subset(step: Step) -> str:
    """Explain a pair in which one number sees every cell of the other."""
    grid, outcome = step.grid, say.settled(step.grid, step.safe, step.mines)
    inner, outer = step.reasons if step.safe else reversed(step.reasons)
    sees = f"{say.number(grid, outer)} touches {'both' if len(inner.cells) == 2 else 'all of those'}"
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
