"""This module ranks all the guesses, best first. No cell comes before one that `review` would grade higher."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.advice import Advice, Choice
from sapper.solver.core.grade import LEAST_SHARE, GradedGuess
from sapper.solver.core.knowledge import UNDECIDED
from sapper.solver.guessing.endgame import Endgame
from sapper.solver.guessing.grading import solver_choice, tied_with
from sapper.solver.guessing.lookahead import equivalent_unseen_cells
from sapper.solver.guessing.stuck import StuckPosition
from sapper.solver.guessing.unavoidable import unavoidable_by_shape


def ranked(stuck: StuckPosition, advice: Advice) -> Iterator[Choice]:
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


def _by_winning(stuck: StuckPosition, endgame: Endgame, own: Cell, cells: list[Cell]) -> Iterator[Choice]:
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


def _by_surviving(stuck: StuckPosition, advice: Advice, cells: list[Cell]) -> Iterator[Choice]:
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
        return list(LEAST_SHARE).index(GradedGuess(Choice(cell, mine_odds), advice, cell in unavoidable).grade)

    levels = {cell: level(odds, cell) for cell, odds in stuck.odds.frontier.items()}
    levels |= dict.fromkeys(tied_with(stuck, advice), 0)
    unseen = next((level(stuck.odds.unseen, cell) for cell in cells if cell not in levels), 0)
    cells.sort(key=lambda cell: (levels.get(cell, unseen), favoured.get(cell, len(favoured))))
    return map(stuck.choice, cells)
