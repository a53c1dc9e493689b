"""Finding the way that a player would reach a step: from one number to the next, carrying one small fact along.

A fact says how many mines some cells hold, at least and at most. A link takes one number, with earlier facts about
separate cells of it, and gives a fact about the rest of its cells. The mine total counts as one more number.

The step is already proved, so the search affects only its explanation.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import TOTAL, Constraint, Total, cells_of

if TYPE_CHECKING:
    from sapper.solver.tiers.step import Step

MOST_NUMBERS = 10
"""Nobody would follow a chain through more numbers."""
MOST_CARRIED, MOST_CARRIED_TO_THE_TOTAL = 3, 5
"""A link uses at most so many earlier facts."""
MOST_TRIES = 20_000
"""The search gives up after so many links."""


class Fact(NamedTuple):
    cells: frozenset[Cell]
    least: int
    most: int
    number: Constraint
    """The number that gives it."""
    uses: tuple[Fact, ...] = ()
    links: int = 1
    """The links that it takes in all."""

    def within(self, cells: Iterable[Cell]) -> Fact:
        """Return what this says about those of its cells. The others may be all mines, or all safe."""
        kept = self.cells.intersection(cells)
        least = max(self.least - len(self.cells) + len(kept), 0)
        return self._replace(cells=kept, least=least, most=min(self.most, len(kept)))

    @property
    def is_impossible(self) -> bool:
        return self.least > self.most


def link(number: Constraint, *uses: Fact) -> Fact:
    """Return the fact about the number's cells that these facts leave. They must be about separate cells of it."""
    rest = frozenset(number.cells).difference(*(fact.cells for fact in uses))
    least = max(number.mines - sum(fact.most for fact in uses), 0)
    most = min(number.mines - sum(fact.least for fact in uses), len(rest))
    longest_first = tuple(sorted(uses, key=lambda fact: -fact.links))
    return Fact(rest, least, most, number, longest_first, 1 + sum(fact.links for fact in uses))


def chain_of(step: Step) -> Fact | None:
    """Return the last fact of the shortest chain that settles a step's cells, or None if none is found."""
    safe, mines = frozenset(step.safe), frozenset(step.mines)
    if step.rule == "pair":
        return _of_a_pair(step.reasons[0], step.reasons[1], safe, mines)

    def settles(fact: Fact) -> bool:
        return (fact.most == 0 if safe else fact.least == len(fact.cells)) and fact.cells >= safe | mines

    found = _shortest(step.reasons, step.total, settles, safe | mines)
    return found and found.within(safe | mines)


def contradiction(numbers: Sequence[Constraint], total: Total | None) -> Fact | None:
    """Return the last fact of the shortest chain that ends in a number that cannot be met."""
    return _shortest(numbers, total, lambda fact: fact.is_impossible, frozenset())


def _of_a_pair(greater: Constraint, lesser: Constraint, safe: frozenset[Cell], mines: frozenset[Cell]) -> Fact:
    """If it has both, the mines come first, and then what they leave for the shared cells."""
    mined = link(greater, link(lesser).within(greater.cells))
    if not safe:
        return mined
    return link(lesser, link(greater, mined) if mines else link(greater).within(lesser.cells)).within(safe)


def _shortest(
    numbers: Sequence[Constraint], total: Total | None, is_goal: Callable[[Fact], bool], named: frozenset[Cell]
) -> Fact | None:
    if total is not None:
        seen = named.union(*(number.cells for number in numbers))
        everything = Constraint(
            (*seen, *range(len(seen) - total.cells, 0)), total.mines, TOTAL
        )  # the others need no names
        are_separate = len(cells_of(numbers)) == sum(len(number.cells) for number in numbers)
        if are_separate and is_goal(summed := link(everything, *map(link, numbers))):
            return summed
        numbers = [*numbers, everything]
    if len(numbers) > MOST_NUMBERS:
        return None
    goals = (fact for fact in islice(_facts(numbers), MOST_TRIES) if is_goal(fact))
    return next(goals, None)


def _facts(numbers: Sequence[Constraint]) -> Iterator[Fact]:
    """Yield every fact that takes one link, then every one that takes two, and so on."""
    usable: dict[Constraint, dict[tuple[frozenset[Cell], int, int], Fact]] = {number: {} for number in numbers}
    for links in range(1, len(numbers) + 3):  # a number may be needed twice
        new = []
        for number in numbers:
            for uses in _choices(number, usable[number].values(), links - 1):
                new.append(link(number, *uses))
                yield new[-1]
        for number, known in usable.items():
            for fact in (fact.within(number.cells) for fact in new if fact.number != number):
                if fact.least > 0 or fact.most < len(fact.cells):
                    known.setdefault((fact.cells, fact.least, fact.most), fact)


def _choices(number: Constraint, facts: Collection[Fact], links: int) -> Iterator[tuple[Fact, ...]]:
    """Yield each choice of facts about separate cells that take so many links between them."""
    most = MOST_CARRIED_TO_THE_TOTAL if number.is_total else MOST_CARRIED

    def extended(chosen: tuple[Fact, ...], others: list[Fact], left: int) -> Iterator[tuple[Fact, ...]]:
        if left == 0:
            yield chosen
        elif len(chosen) < most:
            for index, fact in enumerate(others):
                rest = [each for each in others[index + 1 :] if each.cells.isdisjoint(fact.cells)]
                yield from extended((*chosen, fact), rest, left - fact.links) if fact.links <= left else ()

    return extended((), list(facts), links)
