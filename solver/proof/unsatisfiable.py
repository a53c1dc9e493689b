"""These functions shrink a set of constraints that cannot all hold, until every one that is left is needed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sapper.solver.core.constraint import Constraint, Total
from sapper.solver.proof.questions import fits


def minimal_unsatisfiable(
    constraints: Sequence[Constraint], total: Total | None, given: Sequence[Constraint] = ()
) -> tuple[Constraint, ...]:
    """Return a minimal subset that still contradicts `given` and the total. Earlier constraints are preferred."""
    unsatisfiable = tuple(constraints)
    for smaller in smaller_unsatisfiable(constraints, total, given):
        unsatisfiable = smaller
    return unsatisfiable


def smaller_unsatisfiable(
    constraints: Sequence[Constraint], total: Total | None, given: Sequence[Constraint] = ()
) -> Iterator[tuple[Constraint, ...]]:
    """Yield ever smaller subsets that still cannot hold.

    Constraints are dropped from the end, many at once if possible.
    """
    untried = list(constraints)
    needed: list[Constraint] = []
    run = len(untried) // 2
    while untried:
        run = max(1, min(run, len(untried)))
        if not fits([*given, *untried[:-run], *needed], total):
            del untried[-run:]
            yield (*untried, *needed)
            run *= 2
        elif run > 1:
            run //= 2
        else:
            needed.insert(0, untried.pop())
