"""The counter, the float chain and SAT, against each other and against brute force."""

import math

import pytest
from hypothesis import given

from sapper.engine import Position
from sapper.solver.core.clock import TooHard
from sapper.solver.core.constraint import Contradiction, cells_of
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting import exact
from sapper.solver.counting.binomial import binomial
from sapper.solver.counting.layouts import layouts
from sapper.solver.guessing.budgets import Budgets
from sapper.solver.guessing.outlook import Outlook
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
    outlook = Outlook(knowledge, knowledge.total, Budgets().outlook_effort)
    for cell in oracle.closed(rows)[:3]:
        near = set(oracle.around(cell, len(rows[0]), len(rows)))
        chain = outlook.opening(cell)
        boxes = [box for sweep in chain.sweeps for box in sweep.boxes]
        for number in range(9):
            after = [mines for mines in fitting if cell not in mines and len(mines & near) == number]
            end = chain.sweeps[-1].ends.get(number)
            assert (0 if end is None else chain.weight(end) / outlook.whole) == pytest.approx(len(after) / len(fitting))
            if after:
                expected = [sum(len(mines.intersection(box)) for mines in after) / len(fitting) for box in boxes]
                assert [mined / outlook.whole for mined in chain.mined(end)] == pytest.approx(expected)


@pytest.mark.parametrize(("n", "k"), [(9, 4), (4000, 2000), (10_007, 2401), (16_384, 14_000)])
def test_binomials(n, k):
    assert binomial(n, k) == math.comb(n, k)


def test_the_counter_finishes_what_sat_cannot():
    constraints, total, unseen = problem(CASES["pockets-40+0"]["position"], 42)
    with pytest.raises(TooHard):
        Formula(constraints, total, unseen[0], questions.SAT_BUDGET).forced()
    assert questions.forced_by_sat(constraints, total, unseen[0])[unseen[0]] is False
    assert len(questions.witness(constraints, total, set())) == 42


def test_sat_finishes_what_the_counter_cannot():
    case = CASES["lattice-21"]
    constraints, _, _ = problem(case["position"], None)
    with pytest.raises(TooHard):
        exact.forced(constraints, None, None)
    assert len(questions.forced_by_counting(constraints, None, None)) == len(case["safe"] + case["mines"])
