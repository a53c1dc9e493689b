"""Cutting a clash down to the constraints that it cannot do without."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sapper.solver.core.constraint import Constraint, Total
from sapper.solver.proof.questions import fits


def minimal_clash(
    constraints: Sequence[Constraint], total: Total | None, given: Sequence[Constraint] = ()
) -> tuple[Constraint, ...]:
    """A minimal subset that still clashes with `given` and the total. Earlier constraints are preferred."""
    clash = tuple(constraints)
    for smaller in smaller_clashes(constraints, total, given):
        clash = smaller
    return clash


def smaller_clashes(
    constraints: Sequence[Constraint], total: Total | None, given: Sequence[Constraint] = ()
) -> Iterator[tuple[Constraint, ...]]:
    """Ever smaller subsets that still clash. Constraints are dropped from the end, in runs while that works."""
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
