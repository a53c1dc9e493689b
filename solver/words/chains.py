"""Telling a chain as a player would: one number at a time, with no sums. `proof/chains.py` has the terms."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sapper.engine.grid import Cell, Grid
from sapper.solver.core.constraint import Constraint
from sapper.solver.proof.chains import Fact, link
from sapper.solver.words import phrases as say

MOST_NAMED = 8
"""If the total is set against more numbers than this, they are summed up."""


class Link(NamedTuple):
    """One part of a reason."""

    text: str
    clue: Cell | None = None
    """The number that it is about."""
    cells: frozenset[Cell] = frozenset()
    """The cells of the fact that it hands on."""


def text_of(links: Iterable[Link]) -> str:
    return " ".join(each.text for each in links if each.text).replace(" \n", "\n").strip()


def told(grid: Grid, fact: Fact) -> list[Link]:
    """Tell the chain that ends in this fact, which either settles its cells or is impossible."""
    is_upper = fact.number.mines < sum(each.least for each in fact.uses) if fact.is_impossible else fact.most == 0
    *earlier, last = _links(grid, fact, is_upper)
    return [*earlier, last._replace(cells=frozenset())]


def _links(grid: Grid, fact: Fact, is_upper: bool) -> Iterator[Link]:
    """Tell a fact after those that it uses. Only its upper bound matters, or only its lower, and theirs alternate."""
    number = fact.number
    if fact.cells and fact.least == fact.most in (0, len(fact.cells)):  # they are settled, which can be said either way
        is_upper = fact.most == 0
    for used in fact.uses:  # the longest comes first, so that no fact waits long to be used
        if number.is_total and _is_just_a_number(used):  # the total's own sentence has it
            yield Link("", used.number.clue, used.cells)
        else:
            yield from _links(grid, used, not is_upper)
    text = _by_the_total(grid, fact, is_upper) if number.is_total else _by_a_number(grid, fact, is_upper)
    yield Link(text, None if number.is_total else number.clue, fact.cells)


def _is_just_a_number(fact: Fact) -> bool:
    return not fact.uses and len(fact.cells) == len(fact.number.cells)


def _by_a_number(grid: Grid, fact: Fact, is_upper: bool) -> str:
    number, uses = fact.number, fact.uses
    if not uses:
        return _by_itself(grid, fact, is_upper)
    name, left = say.number(grid, number), number.mines - _carried(fact, is_upper)
    if uses[0].number == number:  # it has just been given some of its mines
        return f"Its other {_mines(left)} {'is' if left == 1 else 'are'} {_among(grid, fact.cells, left)}."
    if len(uses) > 1:
        held = say.joined([_held(grid, each, not is_upper, each is uses[0], False) for each in uses])
        return f"{say.capital(name)} has {held}. {say.sentence(_what_is_left(grid, fact, is_upper, 'it'))}"
    if left == 0 and not fact.is_impossible:
        also = f"{'That is' if number.mines == 1 else 'Those are'} also the {_its_mines(number)} of {name}"
        return f"{also}, so {say.settled(grid, fact.cells, ())}."
    return say.sentence(_what_is_left(grid, fact, is_upper, name))


def _carried(fact: Fact, is_upper: bool) -> int:
    """Return the mines that the earlier facts take, in the case that leaves the most or the fewest."""
    return sum(each.least if is_upper else each.most for each in fact.uses)


def _what_is_left(grid: Grid, fact: Fact, is_upper: bool, name: str) -> str:
    number, rest = fact.number, link(fact.number, *fact.uses).cells
    carried = _carried(fact, is_upper)
    left, is_exact = number.mines - carried, all(each.least == each.most for each in fact.uses)
    if left < 0:
        return f"but {name} {_needs(number, 'only ')}"
    if left == 0 and not fact.is_impossible:
        return f"{name} needs no more, so {say.settled(grid, fact.cells, ())}"
    if is_exact and carried:
        needs = f"{name} needs {say.count(left)} besides {'that' if carried == 1 else 'those'}"
    else:
        needs = f"{name} {_needs(number, 'only ' if is_upper else '')}"
    if fact.is_impossible:
        return f"{needs}, but has {say.plural(len(rest), 'other cell', spelled=True)}"
    if is_exact and carried and fact.cells == rest and left < len(rest):
        return f"{needs}, so {'it is' if left == 1 else 'they are'} {_among(grid, rest, left)}"
    if is_upper or fact.cells == rest or left == len(rest):
        return f"{needs}, so {_bound(grid, fact, is_upper)}"
    at_least = "" if is_exact else "at least "
    among = f"{at_least}{say.count(left)} {'is' if left == 1 else 'are'} {_among(grid, rest, left)}"
    return f"{needs}, so {among}. {_narrowed(grid, fact, rest)}"


def _narrowed(grid: Grid, fact: Fact, cells: Iterable[Cell]) -> str:
    """Say why a lower bound on these cells gives one on the fact's own, which are fewer."""
    others = set(cells) - fact.cells
    return say.capital(
        f"{say.cells(grid, others)} can hold only {say.count(len(others))}, so {_bound(grid, fact, False)}"
    )


def _by_itself(grid: Grid, fact: Fact, is_upper: bool) -> str:
    number = fact.number
    name = say.number(grid, number)
    if fact.is_impossible:
        return f"But then {name} has {'too many mines' if is_upper else 'too few cells for its mines'}."
    if is_upper and len(fact.cells) < len(number.cells):
        return say.sentence(f"{name} {_needs(number, 'only ')}, so {_bound(grid, fact, is_upper)}")
    has = f"{name} has its {_its_mines(number)} {_among(grid, number.cells, number.mines)}"
    return say.sentence(
        has if len(fact.cells) == len(number.cells) else f"{has}. {_narrowed(grid, fact, number.cells)}"
    )


def _by_the_total(grid: Grid, fact: Fact, is_upper: bool) -> str:
    total, uses = fact.number.mines, fact.uses
    left, room = (
        total - _carried(fact, is_upper),
        len(link(fact.number, *uses).cells),
    )
    outcome = "which is too many" if fact.is_impossible else f"so {_bound(grid, fact, is_upper)}"
    if not uses:
        if total < 0:
            return "But that is more mines than there are."
        return say.sentence(f"{say.mines_left(total)}{'' if is_upper else f' for {_others(room)}'}, {outcome}")
    if len(uses) > MOST_NAMED and all(map(_is_just_a_number, uses)):
        held = f"{say.numbers(grid, [each.number for each in uses])} share no cell, and take {total - left:,} in all"
    else:
        held = say.joined([_held(grid, each, not is_upper, each is uses[0], True) for each in uses])
    if left < 0:
        return f"{say.capital(held)}. But {'only ' if total else ''}{say.mines_left(total)}."
    if total == 1 and left == 0 and len(uses) == 1:
        return f"1 mine is left. It is {_where(grid, uses[0], 1, True)}, {outcome}."
    leaves = f"That leaves {say.count(left)} for {_others(room if left else 0)}, {outcome}."
    return f"{say.capital(say.mines_left(total))}. {say.capital(held)}. {leaves}"


def _others(cells: int) -> str:
    return "the one other cell" if cells == 1 else f"the other {say.count(cells)} cells" if cells else "any other cell"


def _mines(count: int) -> str:
    return "mine" if count == 1 else f"{say.count(count)} mines"


def _its_mines(number: Constraint) -> str:
    return f"{'last ' if number.mines < number.number else ''}{_mines(number.mines)}"


def _needs(number: Constraint, only: str) -> str:
    mines = say.plural(number.mines, "more mine" if number.mines < number.number else "mine", spelled=True)
    return f"needs {only}{mines}" if number.mines else "needs no more mines"


def _held(grid: Grid, fact: Fact, is_upper: bool, is_first: bool, is_for_total: bool) -> str:
    """Return words such as `at least one in A1 or B1`."""
    count = fact.most if is_upper else fact.least
    bound = "" if fact.least == fact.most else "at most " if is_upper else "at least "
    verb = " is" if count == 1 else " are"
    noun = " mine" if count == 1 else " mines"
    amount = bound + say.count(count) + ("" if not is_first else verb if is_for_total else noun)
    return f"{amount} {_where(grid, fact, count, is_for_total)}"


def _where(grid: Grid, fact: Fact, mines: int, is_for_total: bool) -> str:
    is_beside = is_for_total and _is_just_a_number(fact)
    return f"beside {say.number(grid, fact.number)}" if is_beside else _among(grid, fact.cells, mines)


def _bound(grid: Grid, fact: Fact, is_upper: bool) -> str:
    if fact.most == 0 if is_upper else fact.least == len(fact.cells):
        return say.settled(grid, fact.cells if is_upper else (), () if is_upper else fact.cells)
    if is_upper:
        return f"{say.cells(grid, fact.cells)} hold at most {say.count(fact.most)}"
    return (
        f"at least {say.count(fact.least)} {'is' if fact.least == 1 else 'are'} {_among(grid, fact.cells, fact.least)}"
    )


def _among(grid: Grid, cells: Collection[Cell], mines: int) -> str:
    if mines == 1 or len(cells) <= max(mines, 1):
        return f"in {say.cells(grid, cells, 'or' if mines == 1 else 'and')}"
    return f"among {say.cells(grid, cells)}"
