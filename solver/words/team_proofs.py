"""Wording a proof by two teams of clues: what one needs, what the other allows, and what that leaves.

`teams.py` describes the argument. The needing team's own cells are those that it sees more often than the allowing
team does, which are the cells of positive weight.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from sapper.engine.grid import Cell, Grid
from sapper.solver.core.constraint import Constraint, cells_of
from sapper.solver.proof.teams import Teams
from sapper.solver.words import phrases as say

MOST_SPELLED = 3
"""If a sentence has more clues than this, it gives only their cells. The sum then shows their numbers."""
MOST_ADDED = 24
"""A sum with more terms than this is given without its terms. The step's data still has every clue."""


def proof(grid: Grid, teams: Teams, safe: Collection[Cell], mines: Collection[Cell]) -> str:
    sentences = [team_sums(grid, teams)]
    if mines:
        sentences.append(_why_mines(grid, teams, mines))
    if safe:
        at_most = f"{_at_most(grid, teams)}; " if teams.capacity and not mines else ""
        sentences.append(say.sentence(at_most + _why_safe(grid, teams, safe)))
    return " ".join(sentences)


def impossibility(grid: Grid, teams: Teams) -> str:
    """Explain why the teams contradict each other. Their slack must be negative."""
    clues = {*teams.needing, *teams.allowing}
    if not clues:
        fault = "the mines that are left have too few cells" if teams.total_weight > 0 else "that overruns the total"
    elif teams.total is None and len(clues) == 1:
        miss = "is short of mines" if teams.needing else "has too many mines"
        fault = f"but then {say.number(grid, clues.pop())} {miss}"
    elif teams.capacity:
        fault = f"{team_sums(grid, teams)} {_left_for_own_cells(grid, teams)}"
    else:
        fault = team_sums(grid, teams).removesuffix(".")
    return say.sentence(f"{fault}: impossible")


def team_sums(grid: Grid, teams: Teams) -> str:
    """Say how many mines one team needs and the other allows, but draw no conclusion."""
    needing, allowing = teams.needing, teams.allowing
    if teams.total is not None:
        return f"{say.mines_left(teams.total.mines)}. {say.sentence(_against_total(grid, teams, teams.total.mines))}"
    is_crowded = len({*needing, *allowing}) > MOST_SPELLED
    first, second = _team(grid, needing, is_crowded), _team(grid, allowing)
    if is_crowded and 1 < len(set(allowing)) <= MOST_ADDED:  # the first team has said that these are numbers
        second = say.joined(_places(grid, allowing))
    unit = ("more " if _is_reduced(needing) else "") + ("mine" if _mines(needing) == 1 else "mines")
    needs = f"{first} {_verb(needing, 'need')} {_added(needing)} {unit}"
    if not teams.capacity:
        sees = f"{'touches' if _is_alone(allowing) else 'touch'} all {_their(needing)} cells"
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
        capacity = teams.capacity - teams.weights.get(min(mines), teams.total_weight)
        shortage = f"room for only {capacity}" if capacity else "no room"
        return f"{left}. Without {say.cells(grid, mines, 'or')} there is {shortage}, so {outcome}."
    if not _can_name_own_cells(teams):
        return f"{left}, so {outcome}."
    return f"{left}, so {'it is a mine' if _own_count(teams) == 1 else 'they are mines'}."


def _why_safe(grid: Grid, teams: Teams, safe: Collection[Cell]) -> str:
    """Explain the safe cells.

    The needing team's own cells hold only so many mines, so the rest use up what is allowed.
    """
    outcome = say.settled(grid, safe, ())
    if teams.slack or _seeing(teams.needing, safe) or teams.total_weight > 0:
        return f"that leaves {teams.slack or 'none'} to spare, but {_cost_of_a_mine(grid, teams, safe)}, so {outcome}"
    if teams.total is not None:
        needed, left = _mines(teams.needing), teams.total.mines
        taken = "every mine" if needed == left else f"{needed}-{needed - left} = {left}, which is every mine"
        return f"that takes {taken}, so {outcome}"
    rest = _mines(teams.allowing)
    subject = "the other mine is" if rest == 1 else f"the other {rest} are"
    allowing = say.cells(grid, {each.clue for each in teams.allowing})
    verb = "needs" if _is_alone(teams.allowing) else "need"
    return f"{subject if teams.capacity else 'that is'} all that {allowing} {verb}, so {outcome}"


def _cost_of_a_mine(grid: Grid, teams: Teams, safe: Collection[Cell]) -> str:
    """Explain that a mine in one of these cells would cost the allowing team more than it gives the needing team."""
    charged = _seeing(teams.allowing, safe)
    sources = _places(grid, charged) + (["the total"] if teams.total_weight < 0 else [])
    used = len(charged) + (teams.total_weight < 0)
    supplied = len(_seeing(teams.needing, safe)) + (teams.total_weight > 0)
    cost = f"a mine at {say.cells(grid, safe, 'or')} would use up {used}, from {say.joined(sources)}"
    return f"{cost}, and supply only {supplied}" if supplied else cost


def _seeing(team: Sequence[Constraint], cells: Collection[Cell]) -> list[Constraint]:
    """Return the team's clues that see these cells. The same clues must see all of them."""
    first = min(cells)
    return [each for each in team if first in each.cells]


def _at_most(grid: Grid, teams: Teams) -> str:
    if teams.total_weight < 0:
        share = "also share" if teams.allowing else "share only"
        return f"they can {share} {teams.capacity}, in {_own_cells(grid, teams)}"
    return f"{_own_cells(grid, teams)} can hold only {teams.capacity}"


def _left_for_own_cells(grid: Grid, teams: Teams) -> str:
    where = "to be shared in" if teams.total_weight < 0 else "for"
    just = "just " if _can_name_own_cells(teams) else ""
    return f"That leaves {teams.left_over} {where} {just}{_own_cells(grid, teams)}"


def _can_name_own_cells(teams: Teams) -> bool:
    """Return whether the own cells can be listed.

    Those that only the total sees cannot, since only their count is known.
    """
    return _own_count(teams) <= say.LISTED and not (teams.total_weight > 0 and teams.unseen)


def _own_count(teams: Teams) -> int:
    return sum(weight > 0 for weight in teams.weights.values()) + (teams.unseen if teams.total_weight > 0 else 0)


def _own_cells(grid: Grid, teams: Teams) -> str:
    """Name or count the cells of positive weight."""
    if not _can_name_own_cells(teams):
        count = _own_count(teams)
        others = "the one other cell" if count == 1 else f"the {count} other cells"
        return others + (" (some counted more than once)" if teams.capacity > count else "")
    own = sorted((weight, cell) for cell, weight in teams.weights.items() if weight > 0)
    if teams.capacity == len(own):
        return say.cells(grid, [cell for _, cell in own])
    return say.joined([grid.name(cell) + _counted(weight) for weight, cell in own])


def _still_needs(grid: Grid, team: Sequence[Constraint]) -> str:
    return f"{_team(grid, team)}{' still' if _is_reduced(team) else ''} {_verb(team, 'need')} {_added(team)}"


def _allows(team: Sequence[Constraint]) -> str:
    return f"{_verb(team, 'allow')} only {_added(team)}{' more' if _is_reduced(team) else ''}"


def _is_reduced(team: Sequence[Constraint]) -> bool:
    """Return whether some of the team's mines are already found, so that its terms differ from the numbers shown."""
    return any(each.mines < each.number for each in team)


def _mines(team: Sequence[Constraint]) -> int:
    return sum(each.mines for each in team)


def _added(team: Sequence[Constraint]) -> str:
    """Return a sum such as `1+2 = 3`, in the order in which the team is named."""
    terms = "+".join(str(each.mines) for each in team)
    return f"{terms} = {_mines(team)}" if 1 < len(team) <= MOST_ADDED else str(_mines(team))


def _team(grid: Grid, team: Sequence[Constraint], briefly: bool = False) -> str:
    """Name a team as `the 1 at A2 and the 3 at B2`, `the 1s at A2 and B2` or `the numbers at A2, B2 and C2`."""
    standing = Counter(team)
    if len(standing) > MOST_ADDED:
        return f"{len(standing)} numbers, from {grid.name(team[0].clue)} to {grid.name(team[-1].clue)},"
    places = _places(grid, team)
    if len(standing) > 1 and len({each.number for each in team}) == 1:
        return f"the {team[0].number}s at {say.joined(places)}"
    if len(standing) > (1 if briefly else 2):
        return f"the numbers at {say.joined(places)}"
    return say.joined([f"the {each.number} at {place}" for each, place in zip(standing, places)])


def _places(grid: Grid, team: Sequence[Constraint]) -> list[str]:
    return [grid.name(each.clue) + _counted(times) for each, times in Counter(team).items()]


def _is_alone(team: Sequence[Constraint]) -> bool:
    return len(set(team)) == 1


def _verb(team: Sequence[Constraint], plural: str) -> str:
    return f"{plural}s" if _is_alone(team) else plural


def _their(team: Sequence[Constraint]) -> str:
    return "its" if _is_alone(team) else "their"


def _counted(times: int) -> str:
    return {1: "", 2: " (counted twice)"}.get(times, f" (counted {times} times)")
