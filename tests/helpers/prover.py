"""Playing a layout by plain CNF on another SAT solver, with none of sapper's reasoning."""

from itertools import combinations

from pysat.card import CardEnc, EncType
from pysat.solvers import Cadical153

import oracle


def wins_without_guessing(rows, first):
    width, height = len(rows[0]), len(rows)
    mines = {cell for cell, symbol in enumerate("".join(rows)) if symbol == "*"}
    closed, frontier = set(range(width * height)), set()
    with Cadical153() as solver:
        safe, counted = [first], False
        while safe:
            for cell in safe:
                assert cell not in mines
                closed.discard(cell)
                solver.add_clause([-cell - 1])
            for cell in safe:
                near = [each + 1 for each in oracle.around(cell, width, height) if each in closed]
                number = sum(each - 1 in mines for each in near)
                solver.append_formula([[-each for each in some] for some in combinations(near, number + 1)])
                solver.append_formula(
                    [list(some) for some in combinations(near, len(near) - number + 1)] if number else []
                )
                frontier.update(each - 1 for each in near)
            # The layout only saves questions here: a mine could never be proved safe.
            safe = _proved_safe(solver, frontier & closed - mines)
            if not safe and not counted and closed != mines:
                counted = True
                left = sorted(cell + 1 for cell in closed if cell not in frontier or solver.solve([-cell - 1]))
                total = len(mines) - (len(closed) - len(left))
                solver.append_formula(CardEnc.equals(left, total, width * height, encoding=EncType.totalizer).clauses)
            if not safe and counted:
                safe = _proved_safe(solver, closed - mines)
    return closed == mines


def _proved_safe(solver, cells):
    return [cell for cell in sorted(cells) if not solver.solve([cell + 1])]
