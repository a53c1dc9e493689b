"""The best few guesses, with their chances. No cell comes before one that `review` would grade higher."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, Contradiction, suppose
from sapper.solver.core.knowledge import MINE, UNDECIDED
from sapper.solver.counting.exact import Count, count
from sapper.solver.guessing.endgame import Endgame
from sapper.solver.guessing.grading import solver_choice, tied_with
from sapper.solver.guessing.guess import LEAST_SHARE, Candidate, GradedGuess, Guess
from sapper.solver.guessing.lookahead import equivalent_unseen_cells
from sapper.solver.guessing.stuck import StuckPosition
from sapper.solver.guessing.unavoidable import unavoidable_by_shape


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
