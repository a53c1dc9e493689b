"""The counter, the float counter and SAT, against each other and against brute force."""

import math
from collections import defaultdict

import pytest
from hypothesis import given

from sapper.engine import InputError, Position
from sapper.solver import mine_odds, solve
from sapper.solver.core.clock import TooHard
from sapper.solver.core.constraint import Contradiction, cells_of, groups
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting import exact
from sapper.solver.counting.exact import binomial
from sapper.solver.counting.layouts import layouts
from sapper.solver.guessing.outcomes import OutcomeCounter
from sapper.solver.guessing.stuck import Budgets
from sapper.solver.proof import questions
from sapper.solver.proof.formula import Formula, WalkingFormula

import oracle

CASES = {case["name"]: case for case in oracle.cases("positions")}


def problem(rows, total):
    knowledge = Knowledge(Position(rows, total))
    constraints = knowledge.constraints()
    return constraints, knowledge.total, sorted(set(knowledge.cells(UNDECIDED)) - cells_of(constraints))


@given(oracle.positions())
def test_each_method_alone_finds_the_forced_cells(drawn):
    constraints, total, unseen = problem(*drawn)
    spare = unseen[0] if unseen and total else None
    methods = [lambda: exact.forced(constraints, total, spare), lambda: Formula(constraints, total, spare).forced()]
    methods += [lambda: WalkingFormula(constraints, total, spare).forced()] if total else []
    fitting = oracle.fitting(*drawn)
    for method in methods:
        if fitting:
            odds = oracle.odds(drawn[0], fitting)
            assert method() == {c: odds[c] == 1 for c in odds if odds[c] in (0, 1) and (c not in unseen or c == spare)}
        else:
            with pytest.raises(Contradiction):
                method()


@given(oracle.positions(faults=False))
def test_layouts_are_listed_once_each(drawn):
    assert sorted(map(sorted, layouts(*problem(*drawn)))) == sorted(map(sorted, oracle.fitting(*drawn)))


@given(oracle.positions(faults=False))
def test_looking_ahead_gets_the_chance_of_each_number_and_the_odds_after_it(drawn):
    rows, total = drawn
    knowledge, fitting = Knowledge(Position(rows, total)), oracle.fitting(rows, total)
    counter = OutcomeCounter(knowledge, groups(knowledge.constraints()), knowledge.total, Budgets().lookahead_effort)
    closed = oracle.closed(rows)
    for cell in closed[:3]:
        near = set(oracle.around(cell, len(rows[0]), len(rows)))
        by_number = defaultdict(list)
        for mines in fitting:
            if cell not in mines:
                by_number[len(mines & near)].append(mines)
        outcomes = counter.outcomes_of(cell)
        by_index = counter.frontier + [other for other in counter.around(cell) if other not in counter.frontier]
        assert outcomes.mines == sorted(by_number)
        for outcome, number in enumerate(outcomes.mines):
            after = by_number[number]
            assert outcomes.chances[outcome] == pytest.approx(len(after) / len(fitting))
            risks = dict.fromkeys(set(closed) - {cell}, outcomes.unseen_risk(outcome))
            risks |= {other: outcomes.risk(outcome, index) for index, other in enumerate(by_index)}
            expected = {other: sum(other in mines for mines in after) / len(after) for other in risks}
            assert risks == pytest.approx(expected, rel=1e-9, abs=0)


@given(oracle.positions(faults=False))
def test_looking_ahead_gets_the_chance_of_what_is_supposed(drawn):
    rows, total = drawn
    knowledge, fitting = Knowledge(Position(rows, total)), oracle.fitting(rows, total)
    counter = OutcomeCounter(knowledge, groups(knowledge.constraints()), knowledge.total, Budgets().lookahead_effort)
    safe, mined = oracle.closed(rows)[:4:2], oracle.closed(rows)[1:4:2]
    holds = [mines for mines in fitting if mines.isdisjoint(safe) and mines.issuperset(mined)]
    assert counter.chance(safe, mined) == pytest.approx(len(holds) / len(fitting))


@pytest.mark.parametrize(("n", "k"), [(9, 4), (4000, 2000), (10_007, 2401), (16_384, 14_000)])
def test_binomials(n, k):
    assert binomial(n, k) == math.comb(n, k)


def test_the_counter_finishes_what_sat_cannot():
    constraints, total, unseen = problem(CASES["pockets-40+0"]["position"], 42)
    with pytest.raises(TooHard):
        Formula(constraints, total, unseen[0], questions.SAT_BUDGET).forced()
    assert questions.forced_by_sat(constraints, total, unseen[0])[unseen[0]] is False
    assert len(questions.find_layout(constraints, total, set())) == 42


def test_sat_finishes_what_the_counter_cannot():
    case = CASES["lattice-21"]
    constraints, _, _ = problem(case["position"], None)
    with pytest.raises(TooHard):
        exact.forced(constraints, None, None)
    assert len(questions.forced_by_counting(constraints, None, None)) == len(case["safe"] + case["mines"])


@given(oracle.positions())
def test_odds_as_floats_are_those_of_brute_force_and_keep_its_certainties(drawn):
    rows, total = drawn
    fitting = total is not None and oracle.fitting(rows, total)
    if not fitting:
        with pytest.raises(InputError):
            mine_odds(Position(rows, total), exact=False)
        return
    odds, expected = mine_odds(Position(rows, total), exact=False), oracle.odds(rows, fitting)
    assert odds == pytest.approx(expected, rel=1e-12, abs=0)
    assert {type(chance) for chance in odds.values()} <= {float}
    assert [odds[cell] == 1 for cell in odds] == [expected[cell] == 1 for cell in odds]


@pytest.mark.parametrize("level", ["expert", "60x60/800", "200x200/8000"])
def test_odds_as_floats_are_the_exact_ones_at_any_size(level):
    position = next(game for seed in range(99) if (game := solve(level, seed)).result == "guess").position
    assert mine_odds(position, exact=False) == pytest.approx(mine_odds(position), rel=1e-9, abs=0)


def test_odds_as_floats_survive_weights_that_no_float_could_hold():
    position = Position(["?1?1" * 100 + "?", *["?" * 401] * 60], 201)
    odds = mine_odds(position, exact=False, time_limit=100)
    assert odds == pytest.approx(mine_odds(position, time_limit=100), rel=1e-9, abs=0)
    assert min(odds.values()) > 0
