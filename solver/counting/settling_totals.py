"""Finding the totals that would make some cell safe, when the mine total is unknown.

Every set of counts here is a bit set, in which bit `n` stands for `n` mines.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, groups
from sapper.solver.counting.sweep import THOROUGH
from sapper.solver.counting.table import table_of


def settling_counts(constraints: Sequence[Constraint], cells: int) -> list[int]:
    """Return, in ascending order, each number of mines that fits the undecided cells and leaves one of them safe.

    The constraints must be satisfiable, and must force no cell by themselves.
    """
    # A group's shape is the set of counts that it can hold above its least. Only that matters to the other groups.
    shapes: Counter[int] = Counter()
    when_mined: dict[int, set[int]] = {}
    least, unseen = 0, cells
    for group in groups(constraints):
        clock.tick()
        table = table_of(group, THOROUGH)
        shapes[table.counts] += 1
        when_mined.setdefault(table.counts, set()).update(table.counts_when_mined())
        least += table.least
        unseen -= table.sweep.size

    repeats = 1
    for shape, times in shapes.items():
        for _ in range(times - 1):
            repeats = _sums(repeats, shape)
    frontier = _with_all(repeats, list(shapes))
    fitting = _with_up_to(frontier, unseen)

    # A cell is safe at a count that fits, but not with a mine in that cell.
    settling = fitting & ~_with_up_to(frontier << 1, unseen - 1) if unseen else 0
    for shape in shapes:
        rest = _with_up_to(_with_all(repeats, [other for other in shapes if other != shape]), unseen)
        for counts in when_mined[shape]:
            settling |= fitting & ~_sums(rest, counts)
    return [least + count for count in _members(settling)]


def _sums(long: int, short: int) -> int:
    """Return every sum of a count from `long` and a count from `short`."""
    clock.tick()
    sums = 0
    for count in _members(short):
        sums |= long << count
    return sums


def _with_all(counts: int, shapes: list[int]) -> int:
    for shape in shapes:
        counts = _sums(counts, shape)
    return counts


def _with_up_to(counts: int, most: int) -> int:
    """Return each count plus anything from 0 to `most`. Each turn of the loop doubles the range that is covered."""
    reach = 0
    while reach < most:
        more = min(reach + 1, most - reach)
        counts |= counts << more
        reach += more
    return counts


def _members(counts: int) -> list[int]:
    return [count for count, bit in enumerate(reversed(f"{counts:b}")) if bit == "1"]
