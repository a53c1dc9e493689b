"""The searched order and the tight packing, which only wide groups get."""

import random
from unittest.mock import patch

import pytest
from hypothesis import given

from sapper.engine import Position
from sapper.solver import mine_odds
from sapper.solver.core.clock import TooHard
from sapper.solver.core.constraint import Constraint, Contradiction, groups
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting import order, sweep, table
from sapper.solver.counting.exact import count

import oracle


def lattice(side, seed):
    draw = random.Random(seed)
    opened = {y * side + x for y in range(1, side, 2) for x in range(1, side, 2)}
    mines = {cell for cell in range(side * side) if cell not in opened and draw.random() < 0.3}
    return oracle.rows_of(side, side, mines, opened), len(mines)


def widest_group(rows):
    return max(groups(Knowledge(Position(rows)).constraints()), key=len)


@given(oracle.positions())
def test_any_group_treated_as_wide_is_counted_as_brute_force_does(drawn):
    rows, total = drawn
    knowledge = Knowledge(Position(rows, total))
    if total is None or not all(each.cells for each in knowledge.constraints()):
        return
    layouts = oracle.fitting(rows, total)
    with patch.object(sweep, "_quick_sweep", lambda _: None), patch.object(table, "MOST_LOOSE_BYTES", -1):
        try:
            counted = count(knowledge.constraints(), knowledge.total)
        except Contradiction:
            assert not layouts
            return
    assert counted.layouts == len(layouts)
    assert counted.frontier_odds().items() <= oracle.odds(rows, layouts).items()


def test_a_puzzle_too_wide_for_the_quick_order_has_odds_that_add_up_to_each_number():
    (case,) = oracle.cases("puzzles")
    rows, total = case["position"], case["total_mines"]
    with pytest.raises(TooHard):
        sweep.Sweep(widest_group(rows), sweep.WIDE)
    odds = mine_odds(Position(rows, total), time_limit=100)
    assert sum(odds.values()) == total
    for cell, symbol in enumerate("".join(rows)):
        assert symbol == "?" or sum(odds.get(near, 0) for near in oracle.around(cell, 20, 20)) == int(symbol)


def test_a_long_chain_is_packed_tightly_and_has_its_known_count():
    """Each link is a pair of shared cells, with one mine or none, between clues that have three cells of their own."""
    links = 150
    chain = [Constraint(tuple(range(5 * link, 5 * link + 7)), 1, link) for link in range(links)]
    empty, full = 1, 2  # the ways so far, by whether the last pair is mined
    for _ in range(links):
        empty, full = 3 * empty + full, 2 * empty
    assert sum(table.table_of(tuple(chain), sweep.THOROUGH).ways) == empty + full
    with pytest.raises(TooHard):
        table.table_of(tuple(chain))
    with patch.object(table, "MOST_TIGHT_BYTES", 1000), pytest.raises(TooHard):
        table.table_of(tuple(chain), sweep.THOROUGH)


def test_an_order_is_searched_for_only_where_the_quick_one_fails():
    with patch.object(order, "turns", side_effect=AssertionError):
        assert mine_odds(Position(*lattice(7, 1)))


def test_a_hopeless_group_is_given_up_before_it_is_swept():
    with pytest.raises(TooHard):
        order.turns(widest_group(lattice(41, 1)[0]), sweep.THOROUGH)
