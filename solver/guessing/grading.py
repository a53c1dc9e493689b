"""Comparing guesses with the advised one: grading a player's, and ranking the best few.

Both use the same search and budgets as `check`, so that they agree with it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import isclose

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.clock import OutOfTime, TooHard, without_garbage_collection
from sapper.solver.core.constraint import Constraint, Contradiction, suppose
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.counting.exact import Count, count
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing import ADVISING, PLAYING, rounds
from sapper.solver.guessing.endgame import Endgame
from sapper.solver.guessing.guess import LEAST_SHARE, Candidate, GradedGuess, Guess
from sapper.solver.guessing.lookahead import equivalent_unseen_cells
from sapper.solver.guessing.stuck import StuckPosition
from sapper.solver.guessing.unavoidable import is_unavoidable, unavoidable_by_shape


@without_garbage_collection()
def grade(
    knowledge: Knowledge, odds: Odds, cell: Cell, closed_safe: Collection[Cell] = (), along_with: Collection[Cell] = ()
) -> GradedGuess | None:
    """Grade a guess, or return None if it was needless. This cell must be undecided, and every forced cell settled.

    `closed_safe` lists the safe cells that are still closed. `along_with` lists any other undecided cells that the same
    chord opened.
    """
    if closed_safe:  # `check` advises no guess here, so there is no long search to agree with
        stuck = StuckPosition(knowledge, odds, PLAYING.weights, PLAYING.budgets, closed_safe)
        return (
            GradedGuess(stuck.choice(cell), None, unavoidable=True)
            if _all_unavoidable(stuck, cell, along_with)
            else None
        )
    grades = (_compared_with(advice, stuck, cell, along_with) for stuck, advice in rounds(ADVISING, knowledge, odds))
    unsearched = next(grades)
    with suppress(OutOfTime):
        return next(grades, unsearched)
    return unsearched


def solver_choice(stuck: StuckPosition, advice: Guess) -> Cell:
    """Return the cell that sapper opens when it plays. It is the advised cell, unless that took a longer search."""
    return PLAYING.best_guess(stuck.knowledge, stuck.odds).cell if advice.method == "endgame" else advice.cell


def tied_with(stuck: StuckPosition, advice: Guess) -> set[Cell]:
    """Return the cells that score the same as the advised one, if the look-ahead chose it."""
    if advice.method != "lookahead":
        return set()
    return {cell for cell, score in stuck.scores.items() if isclose(score, stuck.scores[advice.cell])}


def _compared_with(advice: Guess, stuck: StuckPosition, cell: Cell, along_with: Collection[Cell]) -> GradedGuess:
    win_odds = None
    with suppress(TooHard):
        win_odds = stuck.endgame.win_odds(cell) if stuck.endgame else None
    advised_as_unavoidable = advice.cell == cell and not along_with and advice.is_unavoidable
    graded = GradedGuess(
        stuck.choice(cell, win_odds),
        advice,
        unavoidable=advised_as_unavoidable or _all_unavoidable(stuck, cell, along_with),
        ties_with_advice=cell in tied_with(stuck, advice),
    )
    return graded if graded.grade == "best" else replace(graded, is_solver_choice=cell == solver_choice(stuck, advice))


def _all_unavoidable(stuck: StuckPosition, cell: Cell, along_with: Collection[Cell]) -> bool:
    return all(is_unavoidable(stuck, each) for each in (cell, *along_with))


def candidates(stuck: StuckPosition, advice: Guess, most: int, earlier: Sequence[Candidate] = ()) -> list[Candidate]:
    """Return the best guesses, the advised one first. If time or effort runs out, `earlier` supplies the rest."""
    found: dict[Cell, Candidate] = {}
    with suppress(clock.OutOfTime, clock.TooHard):
        for _, choice in zip(range(most), ranked(stuck, advice)):
            found[choice.cell] = choice
            with suppress(clock.TooHard):
                found[choice.cell] = _counted(stuck, choice)
    return [*found.values(), *(each for each in earlier if each.cell not in found)][:most]


def _counted(stuck: StuckPosition, candidate: Candidate) -> Candidate:
    """Add `progress` and `shows`, by counting the position again for each number that the cell could show."""
    cell, state, neighbours = candidate.cell, stuck.knowledge.state, stuck.knowledge.neighbours
    around = tuple(near for near in neighbours[cell] if state[near] == UNDECIDED)
    known = sum(state[near] == MINE for near in neighbours[cell])
    layouts = stuck.odds.layouts
    shows, progress = [Fraction(0)] * 9, Fraction(0)
    for mines in range(len(around) + 1):
        supposed = [suppose(cell, False), *([Constraint(around, mines)] if around else [])]
        with suppress(Contradiction):
            counted = count([*stuck.constraints, *supposed], stuck.total)
            shows[known + mines] = chance = Fraction(counted.layouts, layouts)
            progress += chance * _proves_another_safe(counted, cell)
    return replace(candidate, progress=progress, shows=tuple(shows))


def _proves_another_safe(counted: Count, opened: Cell) -> bool:
    unseen_are_safe = counted.unseen > 0 and counted.unseen_odds == 0
    return unseen_are_safe or any(share == 0 and cells != [opened] for cells, share, _ in counted.boxes)


def ranked(stuck: StuckPosition, advice: Guess) -> Iterator[Candidate]:
    """Yield the advised cell, and then every other undecided cell. Each is worked out only when it is asked for."""
    yield stuck.choice(advice.cell, advice.win_odds)
    others = [cell for cell in _safest_first(stuck) if cell != advice.cell]
    if stuck.endgame:
        yield from _by_winning(stuck, stuck.endgame, solver_choice(stuck, advice), others)
    else:
        yield from _by_surviving(stuck, advice, others)


def _safest_first(stuck: StuckPosition) -> list[Cell]:
    """Sort the undecided cells by risk.

    Ties go to those with the fewest undecided neighbours, which reveal the most.
    """
    neighbours, state = stuck.knowledge.neighbours, stuck.knowledge.state

    def order(cell: Cell) -> tuple[float, int]:
        clock.tick()
        return stuck.risk.get(cell, stuck.unseen_risk), sum(state[near] == UNDECIDED for near in neighbours[cell])

    return sorted(stuck.undecided, key=order)


def _by_winning(stuck: StuckPosition, endgame: Endgame, own: Cell, cells: list[Cell]) -> Iterator[Candidate]:
    """Yield the cells by their chance to win.

    Sapper's own choice is graded best whatever it wins, so it comes right after the cells that tie with the advised
    one.
    """
    while cells:
        best, most = cells[0], 0
        for cell in cells:
            won = endgame.wins_with(cell, most)
            if won > most:
                best, most = cell, won
        if own in cells and most < endgame.best()[1]:
            best = own
        cells.remove(best)
        yield stuck.choice(best, endgame.win_odds(best))


def _by_surviving(stuck: StuckPosition, advice: Guess, cells: list[Cell]) -> Iterator[Candidate]:
    """Order the cells by grade. Within a grade, the look-ahead's order comes first, and then the safest cells."""
    favoured: dict[Cell, int] = {}
    with suppress(clock.TooHard):
        favoured = {cell: place for place, cell in enumerate(stuck.scores)}
        for kind in equivalent_unseen_cells(stuck.counter, stuck.risk, stuck.unseen, stuck.unseen_risk):
            if kind[0] in favoured:
                favoured.update(dict.fromkeys(kind, favoured[kind[0]]))
    unavoidable = unavoidable_by_shape(stuck, stuck.risk)

    def level(mine_odds: Fraction, cell: Cell) -> int:
        clock.tick()
        return list(LEAST_SHARE).index(
            GradedGuess(Candidate(advice.grid, cell, mine_odds), advice, cell in unavoidable).grade
        )

    levels = {cell: level(odds, cell) for cell, odds in stuck.odds.frontier.items()}
    levels |= dict.fromkeys(tied_with(stuck, advice), 0)
    unseen = next((level(stuck.odds.unseen, cell) for cell in cells if cell not in levels), 0)
    cells.sort(key=lambda cell: (levels.get(cell, unseen), favoured.get(cell, len(favoured))))
    return map(stuck.choice, cells)
