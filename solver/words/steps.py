"""Explaining a logical step in sentences."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from sapper.engine.grid import Grid
from sapper.solver.core.constraint import Constraint, Total
from sapper.solver.proof.chains import chain_of
from sapper.solver.words import phrases as say
from sapper.solver.words.chains import Link, text_of, told
from sapper.solver.words.contradictions import by_cases

if TYPE_CHECKING:
    from sapper.solver.tiers.step import Step


@lru_cache(maxsize=64)  # a step's text and its drawing both need them
def links_of(step: Step) -> list[Link]:
    """Tell a step. The cells that the player cannot click must be among its `safe` and `mines`."""
    if len(step.reasons) + step.uses_total == 1:
        text = say.sentence(f"{_by_itself(step)}, so {say.settled(step.grid, step.safe, step.mines)}")
        return [Link(text + _long_pattern_remark(step), min(step.clues, default=None))]
    fact = chain_of(step)
    return by_cases(step) if fact is None else told(step.grid, fact)


def explain(step: Step) -> str:
    return _named(step, text_of(step.links))


def explain_without_answer(step: Step) -> str:
    """Give the reasoning behind a safe move, but end with a question instead of the cell."""
    grid = step.grid
    if step.rule == "basic":
        rest = "the closed cells" if step.uses_total else "its other neighbours"
        return _named(step, f"{say.sentence(_by_itself(step))} What about {rest}?")
    *earlier, last = step.links
    if last.clue is not None and not any(each.cells.intersection(step.safe) for each in earlier):
        number = next(each for each in step.reasons if each.clue == last.clue)
        return _named(step, f"{text_of(earlier)} What does that mean for {say.number(grid, number)}?")
    if step.total is not None:
        need = f"{say.numbers(grid, step.reasons)} {'needs' if len(step.reasons) == 1 else 'need'}"
        return _named(step, f"{say.sentence(say.mines_left(step.total.mines))} Compare that with what {need}.")
    advice = "Try a mine in each closed cell, and follow it from number to number: somewhere it cannot work."
    return _named(step, f"Take {say.numbers(grid, step.reasons)} together. {advice}")


def _named(step: Step, text: str) -> str:
    """Put the pattern's name before the text. Players have no name for a step that uses a single number."""
    if step.rule == "basic" and not step.uses_total:
        return text
    name = step.pattern.capitalize() if step.pattern.isalpha() else f"{step.pattern} pattern"
    return f"{name}{_as_shown(step) if step.rule == 'pair' else ''}: {text}"


def _long_pattern_remark(step: Step) -> str:
    if not step.long_pattern:
        return ""
    cells = say.cells(step.grid, step.long_pattern_clues)
    return f" {cells} also form a {step.long_pattern_name} pattern{_as_shown(step)}."


def _as_shown(step: Step) -> str:
    """Say whether the name, which gives the mines that its numbers lack, differs from what they show."""
    numbers = step.long_pattern or step.reasons
    return "" if all(each.mines == each.number for each in numbers) else " in disguise"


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
    needed = say.plural(clue.mines, "mine" if clue.mines == clue.number else "more mine", spelled=True)
    return f"{name} needs {needed} and has only {say.plural(clue.mines, 'cell', spelled=True)} left"
