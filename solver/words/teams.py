"""The one form of a proof: what one team needs, what the other allows, and what that leaves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from sapper.engine.grid import Cell, Grid
from sapper.solver.core.constraint import Constraint, cells_of
from sapper.solver.core.teams import Teams
from sapper.solver.words import phrases as say

MOST_SPELLED = 3
"""With more clues than this in a sentence, they are only placed. The sum shows what each is worth."""
MOST_ADDED = 24
"""A sum of more terms than this is given without them. The step's data has every clue."""


def proof(grid: Grid, teams: Teams, safe: Collection[Cell], mines: Collection[Cell]) -> str:
    """The teams must force these cells."""
    if mines and safe:
        conclusion = f"{_why_mines(grid, teams, mines)}. {say.sentence(_why_safe(grid, teams, safe))}"
    elif mines:
        conclusion = f"{_why_mines(grid, teams, mines)}."
    elif teams.room:
        conclusion = f"{_at_most(grid, teams)}; {_why_safe(grid, teams, safe)}."
    else:
        conclusion = say.sentence(_why_safe(grid, teams, safe))
    return f"{premise(grid, teams)} {conclusion}"


def impossibility(grid: Grid, teams: Teams) -> str:
    """The teams must have a slack below zero."""
    clues = {*teams.needing, *teams.allowing}
    if not clues:
        fault = "the mines that are left have too few cells" if teams.total_weight > 0 else "that overruns the total"
    elif teams.total is None and len(clues) == 1:
        miss = "is short of mines" if teams.needing else "has too many mines"
        fault = f"but then {say.number(grid, clues.pop())} {miss}"
    elif teams.room:
        fault = f"{premise(grid, teams)} {_left_for_own_cells(grid, teams)}"
    else:
        fault = premise(grid, teams).removesuffix(".")
    return say.sentence(f"{fault}: impossible")


def premise(grid: Grid, teams: Teams) -> str:
    """The two teams' sums, with nothing drawn from them."""
    needing, allowing = teams.needing, teams.allowing
    if teams.total is not None:
        return f"{say.mines_left(teams.total.mines)}. {say.sentence(_against_total(grid, teams, teams.total.mines))}"
    is_crowded = len({*needing, *allowing}) > MOST_SPELLED
    first, second = _team(grid, needing, is_crowded), _team(grid, allowing, is_crowded)
    unit = "more " * _is_reduced(needing) + ("mine" if _mines(needing) == 1 else "mines")
    needs = f"{first} {_verb(needing, 'need')} {_added(needing)} {unit}"
    if not teams.room:
        sees = f"{_verb(allowing, 'see')} all {_their(needing)} cells"
        return say.sentence(f"{needs}; {second} {sees}, and {_allows(allowing)}")
    if len(needing) == len(allowing) == 1:
        shared = f"in {say.cells(grid, cells_of(needing) & cells_of(allowing))}"
    else:
        shared = "where they overlap"
    return say.sentence(f"{needs}; {second} {_allows(allowing)} {shared}")


def _against_total(grid: Grid, teams: Teams, mines_left: int) -> str:
    needing, allowing = teams.needing, teams.allowing
    if teams.total_weight > 0:
        allows = f"{_team(grid, allowing)} {_allows(allowing)} in {_their(allowing)} cells"
        if not needing:
            return allows
        both = f"{mines_left}+{_mines(needing)} = {mines_left + _mines(needing)}"
        return f"{_still_needs(grid, needing)}, and counting those again makes {both}; {allows}"
    if not allowing:
        return _still_needs(grid, needing)
    # The count has each mine once, so what the clues need beyond it must be mines that they share.
    lets = f"{_team(grid, allowing)} {_verb(allowing, 'let')} them share only {_added(allowing)}"
    return f"{_still_needs(grid, needing)}, and {lets}"


def _why_mines(grid: Grid, teams: Teams, mines: Collection[Cell]) -> str:
    left, outcome = _left_for_own_cells(grid, teams), say.settled(grid, (), mines)
    if teams.slack:
        return f"{left}: too many without {say.cells(grid, mines, 'or')}, so {outcome}"
    if not _can_name_own_cells(teams):
        return f"{left}, so {outcome}"
    return f"{left}, so {'it is a mine' if _own_count(teams) == 1 else 'they are mines'}"


def _why_safe(grid: Grid, teams: Teams, safe: Collection[Cell]) -> str:
    """The needing team's own cells hold only so many, so the rest come out of what the other team allows."""
    cell, outcome = min(safe), say.settled(grid, safe, ())
    is_also_needed = teams.total_weight > 0 or cell in cells_of(teams.needing)
    if teams.slack or is_also_needed:
        times = sum(cell in each.cells for each in teams.allowing) + (teams.total_weight < 0)
        counts = f"a mine at {say.cells(grid, safe, 'or')} would use up {times}"
        net = f" and supply only {times + teams.weights[cell]}" if is_also_needed else ""
        return f"that leaves {teams.slack or 'none'} to spare, and {counts}{net}, so {outcome}"
    if teams.total is not None:
        return f"that takes every mine, so {outcome}"
    full = {1: f"the {teams.allowing[0].number}", 2: "both"}.get(len(set(teams.allowing)), "them all")
    return f"{'the rest fill' if teams.room else 'that fills'} {full}, so {outcome}"


def _at_most(grid: Grid, teams: Teams) -> str:
    if teams.total_weight < 0:
        return f"They can{' also' * bool(teams.allowing)} share {teams.room}, in {_own_cells(grid, teams)}"
    return f"Only {teams.room} {'fits' if teams.room == 1 else 'fit'} in {_own_cells(grid, teams)}"


def _left_for_own_cells(grid: Grid, teams: Teams) -> str:
    where = "to be shared in" if teams.total_weight < 0 else "for"
    return f"That leaves {teams.left_over} {where} {'just ' * _can_name_own_cells(teams)}{_own_cells(grid, teams)}"


def _can_name_own_cells(teams: Teams) -> bool:
    """The teams know only how many cells the total alone sees."""
    return _own_count(teams) <= say.LISTED and not (teams.total_weight > 0 and teams.unseen)


def _own_count(teams: Teams) -> int:
    return sum(weight > 0 for weight in teams.weights.values()) + (teams.unseen if teams.total_weight > 0 else 0)


def _own_cells(grid: Grid, teams: Teams) -> str:
    """The cells of positive weight."""
    if not _can_name_own_cells(teams):
        count = _own_count(teams)
        others = "the only other cell" if count == 1 else f"the {count} other cells"
        return others + " (some counted more than once)" * (teams.room > count)
    by_weight: dict[int, list[Cell]] = {}
    for cell, weight in teams.weights.items():
        if weight > 0:
            by_weight.setdefault(weight, []).append(cell)
    return say.joined(
        [say.cells(grid, cells) + f" (counted {_times(n)})" * (n > 1) for n, cells in sorted(by_weight.items())]
    )


def _still_needs(grid: Grid, team: Sequence[Constraint]) -> str:
    return f"{_team(grid, team)}{' still' * _is_reduced(team)} {_verb(team, 'need')} {_added(team)}"


def _allows(team: Sequence[Constraint]) -> str:
    return f"{_verb(team, 'allow')} only {_added(team)}{' more' * _is_reduced(team)}"


def _is_reduced(team: Sequence[Constraint]) -> bool:
    """Whether some of its mines are found already, so that its terms are not the numbers on the board."""
    return any(each.mines < each.number for each in team)


def _mines(team: Sequence[Constraint]) -> int:
    return sum(each.mines for each in team)


def _added(team: Sequence[Constraint]) -> str:
    """`1+2 = 3`, in the order that the team is named in."""
    terms = "+".join(str(each.mines) for each in team)
    return f"{terms} = {_mines(team)}" if 1 < len(team) <= MOST_ADDED else str(_mines(team))


def _team(grid: Grid, team: Sequence[Constraint], briefly: bool = False) -> str:
    """`the 1 at A2 and the 3 at B2`, `the 1s at A2 and B2`, or for many `the numbers at A2, B2 and C2`."""
    standing = Counter(team)
    if len(standing) > MOST_ADDED:
        return f"{len(standing)} numbers, from {grid.name(team[0].clue)} to {grid.name(team[-1].clue)},"
    notes = [f" (counted {_times(times)})" * (times > 1) for times in standing.values()]
    places = [grid.name(each.clue) + note for each, note in zip(standing, notes)]
    if len(standing) > 1 and len({each.number for each in team}) == 1:
        return f"the {team[0].number}s at {say.joined(places)}"
    if len(standing) > (1 if briefly else 2):
        return f"the numbers at {say.joined(places)}"
    return say.joined([f"the {each.number} at {place}" for each, place in zip(standing, places)])


def _is_alone(team: Sequence[Constraint]) -> bool:
    return len(set(team)) == 1


def _verb(team: Sequence[Constraint], plural: str) -> str:
    return f"{plural}s" if _is_alone(team) else plural


def _their(team: Sequence[Constraint]) -> str:
    return "its" if _is_alone(team) else "their"


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{count} times"
