"""Odds with no total, held to a brute force that weighs every layout."""

import pickle
import random
from fractions import Fraction
from unittest.mock import patch

import pytest

from sapper.engine import InputError, Position
from sapper.engine.position import SIDES
from sapper.solver import analyze, mine_odds
from sapper.solver.analysis.verdict import Wanted, decide

import oracle


def weighed(rows, cut, density):
    """Pad the cut sides by hand, and give each layout its chance."""
    left, right, top, bottom = (int(side in cut) for side in ("left", "right", "top", "bottom"))
    width = len(rows[0]) + left + right
    padded = ["?" * width] * top + ["?" * left + row + "?" * right for row in rows] + ["?" * width] * bottom
    layouts, free = oracle.fitting(padded, None), set(oracle.closed(padded))
    chances = [density ** len(mines & free) * (1 - density) ** len(free - mines) for mines in layouts]
    place = {cell: (cell // len(rows[0]) + top) * width + cell % len(rows[0]) + left for cell in oracle.closed(rows)}
    return {
        cell: sum(chance for chance, mines in zip(chances, layouts) if at in mines) / sum(chances)
        for cell, at in place.items()
    }


@pytest.mark.parametrize("seed", range(60))
def test_the_estimate_is_exact_for_its_model(seed):
    dice = random.Random(seed)
    mines = set(dice.sample(range(12), 3))
    opened = set(dice.sample(sorted(set(range(12)) - mines), dice.randint(3, 5)))
    rows = oracle.rows_of(4, 3, mines, opened, dice.sample(range(12), 1))
    position = Position(rows, cropped=dice.sample(SIDES, seed % 2))
    density = dice.choice([0.05, 0.3, 0.8])
    expected = weighed(rows, position.cropped, Fraction(str(density)))
    assert mine_odds(position, density=density) == expected
    assert mine_odds(position, density=density, exact=False) == pytest.approx(expected)
    estimate, usual = analyze(position, odds=True).estimate, weighed(rows, position.cropped, Fraction(19, 100))
    assert (estimate.odds, usual[estimate.best_guess]) == (usual, min(usual.values()))


def test_a_total_outweighs_a_density():
    assert mine_odds(Position(["1??"], 2), density=0.1) == {1: 1, 2: 1}


@pytest.mark.parametrize("density", [0, 1, 19, "0.2", True, float("nan")])
def test_a_density_is_a_chance(density):
    with pytest.raises(InputError, match="above 0 and below 1"):
        mine_odds(Position(["1??"]), density=density)


@pytest.mark.parametrize(
    ("rows", "needs_total"),
    [(["??", "11"], False), (["1???", "????"], True), (["?1?1?"], True), (["1" + "?" * 29, "?" * 30], False)],
)
def test_the_total_is_needed_only_if_few_cells_are_left_and_it_can_vary(rows, needs_total):
    assert analyze(Position(rows)).estimate.needs_total == needs_total


def test_a_verdict_waits_for_no_odds_and_the_odds_for_no_guess():
    position = Position(["??", "11"], 1)
    with patch("sapper.solver.guessing.rounds", side_effect=AssertionError):
        with patch("sapper.solver.analysis.verdict.Odds", side_effect=AssertionError):
            analysis = analyze(position)
            assert (analysis.verdict, analysis.complete) == ("guess", True)
        assert analysis.layouts == 2
    assert analysis.best_guess.win_odds == pickle.loads(pickle.dumps(analyze(position))).best_guess.win_odds == 0.5


def test_what_is_read_later_has_only_the_time_that_was_left():
    analysis = analyze(Position(["??", "11"], 1), time_limit=5)
    assert 4 < analysis.seconds_left < 5
    analysis.seconds_left = -1
    assert (analysis.verdict, analysis.odds, analysis.best_guess) == ("guess", None, None)


@pytest.mark.parametrize("seed", range(80))
def test_a_verdict_without_reasons_is_that_of_brute_force(seed):
    dice = random.Random(seed)
    mines = set(dice.sample(range(12), 4))
    rows = oracle.rows_of(4, 3, mines, dice.sample(sorted(set(range(12)) - mines), dice.randint(1, 4)))
    total = dice.choice([None, 2, 4])
    layouts, analysis = oracle.fitting(rows, total), decide(Position(rows, total), Wanted(explains_mines=False))
    odds = oracle.odds(rows, layouts) if layouts else {}
    assert analysis.possible == bool(layouts)
    assert (analysis.safe, analysis.mines) == tuple([cell for cell in odds if odds[cell] == sure] for sure in (0, 1))
