"""Counting layouts exactly. It combines each group's table of counts with the cells that no number sees."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, perm, prod
from operator import mul
from typing import TYPE_CHECKING

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, Contradiction, Group, Total, cells_of, groups
from sapper.solver.counting.sweep import QUICK, THOROUGH, WIDE, sweep_of
from sapper.solver.counting.table import Table, table_of

if TYPE_CHECKING:
    from sapper.engine.deal import Stream

MOST_JOIN_BITS = 2**31
"""A limit on the memory that combining the groups may take."""

Sampler = Callable[[Group], list[int]]
"""A sampler returns some of the numbers of mines that a group can hold."""


@dataclass(frozen=True)
class Count:
    """The number of layouts that fit, and each cell's chance of a mine."""

    boxes: list[tuple[list[Cell], int, int]]
    """Each entry is `(cells, share, whole)`. Every one of the cells has a chance of `share / whole`."""
    unseen: int
    unseen_odds: Fraction
    _weight: int
    _fewest_unseen: int
    _scale: int

    @property
    def layouts(self) -> int:
        return self._weight * binomial(self.unseen, self._fewest_unseen) // self._scale

    def frontier_odds(self) -> dict[Cell, Fraction]:
        odds: dict[Cell, Fraction] = {}
        for cells, share, whole in self.boxes:
            clock.tick()
            odds.update(dict.fromkeys(cells, Fraction(share, whole)))
        return odds


def count(constraints: Sequence[Constraint], total: Total, most: int = THOROUGH) -> Count:
    """Count the layouts that fit. Raise Contradiction if there are none, and TooHard if it takes over `most` edges."""
    tables = _tables(constraints, most)
    unseen = total.cells - sum(table.sweep.size for table in tables)
    extra_mines = total.mines - sum(table.least for table in tables)
    # A group that always uses the same number of mines has odds that do not depend on the other groups.
    fixed = [table for table in tables if len(table.ways) == 1]
    tables = [table for table in tables if len(table.ways) > 1]
    before = _ways_before(tables)
    fewest, after = _ways_in_the_unseen(unseen, extra_mines, len(before[-1]))
    scale = after[extra_mines - fewest]
    weight = _dot(before[-1], after)
    if weight == 0:
        raise Contradiction
    unseen_mines = _dot(before[-1], [ways * (extra_mines - used) for used, ways in enumerate(after)])

    boxes = [box for table in fixed for box in _shares(table, [1])]
    for table, earlier in zip(reversed(tables), reversed(before[:-1])):
        boxes += _shares(table, [_dot(earlier, after[used:]) for used in range(len(table.ways))])
        after = _correlate(after, table.ways)
    unseen_odds = Fraction(unseen_mines, weight * unseen or 1)
    return Count(boxes, unseen, unseen_odds, weight * prod(table.ways[0] for table in fixed), fewest, scale)


def _ways_before(tables: Sequence[Table]) -> list[list[int]]:
    """Return the ways for the first so many groups to use so many mines more than their least."""
    before, bits = [[1]], 0
    for table in tables:
        before.append(_convolve(before[-1], table.ways))
        bits += len(before[-1]) * max(before[-1]).bit_length()
        if bits > MOST_JOIN_BITS:
            raise clock.TooHard
    return before


def _ways_in_the_unseen(unseen: int, extra_mines: int, length: int) -> tuple[int, list[int]]:
    """Return the fewest mines that the unseen cells can be left, and the ways to finish once so many are used.

    Those are binomials. Only their ratios matter, so their huge common factor is left out.
    """
    fewest, most = max(extra_mines - length + 1, 0), min(extra_mines, unseen)
    if fewest > most:
        raise Contradiction
    after, ways = [0] * length, perm(most, most - fewest)
    for mines in range(fewest, most + 1):
        after[extra_mines - mines] = ways
        ways = ways * (unseen - mines) // (mines + 1)
    return fewest, after


def weigh(constraints: Sequence[Constraint], density: Fraction) -> Count:
    """Find the odds if each cell is a mine with this chance, whatever the others are. `layouts` then means nothing.

    With no total to share, the groups are independent. Each further mine makes a solution `mine / safe` times as
    likely.
    """
    mine, safe = density.numerator, density.denominator - density.numerator
    boxes = []
    for table in _tables(constraints, THOROUGH):
        most = len(table.ways) - 1
        boxes += _shares(table, [mine**more * safe ** (most - more) for more in range(most + 1)])
    return Count(boxes, 0, density, 1, 0, 1)


def random_frontier(constraints: Sequence[Constraint], total: Total, stream: Stream) -> list[Cell]:
    """Return the frontier's mines in a layout that is drawn evenly from all that fit. Some layout must."""
    tables = _tables(constraints, WIDE)
    before, unseen = _ways_before(tables), total.cells - sum(table.sweep.size for table in tables)
    _, after = _ways_in_the_unseen(unseen, total.mines - sum(table.least for table in tables), len(before[-1]))
    used, mines = stream.weighted(list(map(mul, before[-1], after))), []
    for table, earlier in zip(reversed(tables), reversed(before[:-1])):
        own = stream.weighted(
            [ways * earlier[used - i] if 0 <= used - i < len(earlier) else 0 for i, ways in enumerate(table.ways)]
        )
        mines += table.random_solution(own, stream)
        used -= own
    return mines


def forced(constraints: Sequence[Constraint], total: Total | None, one_unseen: Cell | None) -> dict[Cell, bool]:
    """Return the cells that are the same in every layout (true means a mine).

    `one_unseen` represents the unseen cells.
    """
    if total is None:
        sweeps = [sweep_of(group) for group in groups(constraints)]
        if not all(sweep.has_solutions for sweep in sweeps):
            raise Contradiction
        return {cell: is_mine for sweep in sweeps for cell, is_mine in sweep.forced().items()}
    counted = count(constraints, total, WIDE)
    boxes = counted.boxes
    if one_unseen is not None:
        boxes = [*boxes, ([one_unseen], *counted.unseen_odds.as_integer_ratio())]
    return {cell: share > 0 for cells, share, whole in boxes if share in (0, whole) for cell in cells}


def mine_counts(constraints: Sequence[Constraint], sample: Sampler | None = None) -> tuple[int, int]:
    """Return the numbers of mines that the constraints' cells can hold, as a bit set, and the number of those cells.

    If `sample` is given, it is used for groups that are too large to count, so some possible numbers may be missing.
    """
    possible, cells = 1, 0
    for group in groups(constraints):
        clock.tick()
        try:
            table = table_of(group)
            counts = [mines for mines, ways in enumerate(table.ways, table.least) if ways]
            cells += table.sweep.size
        except clock.TooHard:
            if sample is None:
                raise
            counts = sample(group)
            cells += len(cells_of(group))
        joined = 0
        for mines in counts:
            joined |= possible << mines
        possible = joined
    return possible, cells


def fits(constraints: Sequence[Constraint], total: Total, sample: Sampler | None = None) -> bool:
    """Return whether any layout fits. If `sample` is given, False proves nothing."""
    possible, cells = mine_counts(constraints, sample)
    return any_between(possible, total.mines - (total.cells - cells), total.mines)


def any_between(bit_set: int, least: int, most: int) -> bool:
    """Return whether the bit set has a member from `least` to `most`, inclusive."""
    least = max(least, 0)
    above = bit_set >> least if least < bit_set.bit_length() else 0
    return above != 0 and least + (above & -above).bit_length() - 1 <= most


def _tables(constraints: Sequence[Constraint], most: int) -> list[Table]:
    """Return each group's table. The large groups share one budget of edges, since they are all in memory at once."""
    tables = []
    for group in groups(constraints):
        clock.tick()
        table = table_of(group, most)
        if not table.ways:
            raise Contradiction
        if len(table.sweep.mines) > QUICK:
            most = max(most - len(table.sweep.mines), QUICK)
        tables.append(table)
    return tables


def _shares(table: Table, outside: list[int]) -> list[tuple[list[Cell], int, int]]:
    """Return the table's boxes with their odds.

    `outside[i]` counts the ways to complete a solution in `table.ways[i]`.
    """
    whole = _dot(outside, table.ways)
    return [(cells, share, whole * len(cells)) for cells, share in zip(table.boxes, table.mined(outside))]


def _dot(left: list[int], right: list[int]) -> int:
    if len(left) > 16:
        clock.tick()
    return sum(map(mul, left, right))


def _convolve(long: list[int], short: list[int]) -> list[int]:
    joined = [0] * (len(long) + len(short) - 1)
    for shift, factor in enumerate(short):
        clock.tick()
        for index, ways in enumerate(long, shift):
            joined[index] += ways * factor
    return joined


def _correlate(long: list[int], short: list[int]) -> list[int]:
    return [_dot(short, long[used : used + len(short)]) for used in range(len(long) - len(short) + 1)]


def binomial(n: int, k: int) -> int:
    """Return C(n, k). A huge one is built from prime powers (Legendre's formula).

    On the largest boards `math.comb` takes seconds, and no time limit can interrupt it.
    """
    if min(k, n - k) < 2000:
        return comb(n, k)
    is_prime = bytearray([1]) * (n + 1)
    factors: list[int] = []
    for prime in range(2, n + 1):
        if is_prime[prime]:
            is_prime[prime * prime :: prime] = bytes(len(range(prime * prime, n + 1, prime)))
            exponent, power = 0, prime
            while power <= n:
                exponent += n // power - k // power - (n - k) // power
                power *= prime
            factors.append(prime**exponent)
    while len(factors) > 1:  # in pairs, so that few of the products are large
        factors = [prod(factors[index : index + 2]) for index in range(0, len(factors), 2)]
    return factors[0]
