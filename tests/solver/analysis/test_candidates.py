"""The table of guesses, held to brute force, to published values, and to the grades of `review`."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from unittest.mock import patch

import pytest
from hypothesis import given

from sapper.engine import InputError, Position
from sapper.solver import analyze, solve
from sapper.solver.analysis.adviser import hint
from sapper.solver.core import clock
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing import ADVISING, PLAYING, endgame
from sapper.solver.guessing.grading import grade
from sapper.solver.guessing.guess import LEAST_SHARE
from sapper.solver.tiers import next_step

import oracle

EVERY = 999
LARGE = {case["layouts"]: case for case in oracle.cases("lookahead")}
"""Endgames that only the longer search takes on."""


def position_of(case):
    return Position(case["position"], case["total_mines"])


def graded(position, cell):
    knowledge = Knowledge(position)
    while next_step(knowledge):
        pass
    return grade(knowledge, Odds(knowledge), cell)


def assert_in_order_of_grade(position, rows):
    grades = [graded(position, row.cell).grade for row in rows]
    assert grades[0] == "best"
    assert grades == sorted(grades, key=list(LEAST_SHARE).index)


@given(oracle.positions(most_closed=10, faults=False))
def test_every_figure_is_that_of_brute_force(drawn):
    rows, total = drawn
    analysis = analyze(Position(rows, total), guesses=EVERY)
    if analysis.verdict != "guess":
        assert analysis.guesses is None or analysis.verdict == "unstarted"
        return
    layouts = oracle.fitting(rows, total)
    odds, wins = oracle.odds(rows, layouts), oracle.best_win_odds(rows, layouts)
    assert analysis.guesses[0].cell == analysis.best_guess.cell
    assert sorted(row.cell for row in analysis.guesses) == [cell for cell in odds if odds[cell] < 1]
    assert [row.win_odds for row in analysis.guesses] == sorted(filter(None, wins.values()), reverse=True)
    for row in analysis.guesses:
        around = set(oracle.around(row.cell, len(rows[0]), len(rows)))
        parts = [[mines for mines in layouts if row.cell not in mines and len(mines & around) == n] for n in range(9)]
        freeing = [part for part in parts if set(odds) - {row.cell} - set().union(*part)]
        assert (row.mine_odds, row.win_odds) == (odds[row.cell], wins[row.cell])
        assert row.shows == tuple(Fraction(len(part), len(layouts)) for part in parts)
        assert row.progress == Fraction(sum(map(len, freeing)), len(layouts))


@pytest.mark.parametrize("case", oracle.cases("endgames"), ids=lambda case: case["name"])
def test_known_endgames_have_every_cells_chance_to_win(case):
    rows = analyze(position_of(case), guesses=EVERY, time_limit=100).guesses
    wins = {name: Fraction(odds) for name, odds in case["win_odds"].items() if Fraction(odds)}
    assert {row.grid.name(row.cell): row.win_odds for row in rows} == wins


def test_an_unopened_4x4_has_its_published_values():
    position = Position(["????"] * 4, 4)
    analysis = analyze(position, guesses=16, time_limit=100)
    wins = {position.grid.name(row.cell): row.win_odds * 1820 for row in analysis.guesses}
    assert (wins["B1"], wins["A1"], wins["B2"]) == (961, 949, 914)
    assert list(wins.values()) == [961] * 8 + [949] * 4 + [914] * 4
    assert (analysis.verdict, analyze(position).best_guess) == ("unstarted", None)


@pytest.mark.parametrize("layouts", sorted(LARGE)[:4])
def test_check_searches_what_play_does_not(layouts):
    case = LARGE[layouts]
    guess = analyze(position_of(case), time_limit=100).best_guess
    assert guess.win_odds * layouts == case["better"][guess.grid.name(guess.cell)] == max(case["better"].values())


@pytest.mark.parametrize("seed", [1, 4, 15])
def test_with_no_search_the_order_is_that_of_the_grades(seed):
    position = solve("expert", str(seed)).position
    analysis = analyze(position, guesses=EVERY, time_limit=100)
    assert analysis.guesses[0].cell == analysis.best_guess.cell
    assert len(analysis.guesses) == sum(risk < 1 for risk in analysis.odds.values())
    one_of_each_risk = {row.mine_odds: row for row in reversed(analysis.guesses)}.values()
    assert_in_order_of_grade(position, [row for row in analysis.guesses if row in one_of_each_risk])


def test_cells_that_are_alike_are_listed_together():
    rows = analyze(Position(["?" * 30] * 16, 99), guesses=4).guesses
    assert {row.grid.name(row.cell) for row in rows} == {"A1", "AD1", "A16", "AD16"}


def test_both_sides_of_an_unavoidable_5050_come_before_safer_cells_that_are_not_best():
    position = Position(["1?" + "?" * 16 + "??", "1?" + "?" * 16 + "?1"], 9)
    assert_in_order_of_grade(position, analyze(position, guesses=EVERY).guesses)


def test_the_cell_that_sapper_plays_is_best_though_a_longer_search_finds_better():
    """A strategy that takes the safest cell stands in for play, since a safest cell is not the best here."""
    position = Position(["00000", "11111", "??2??", "?????"], 5)
    with patch("sapper.solver.guessing.grading.PLAYING", replace(PLAYING, methods=())):
        analysis = analyze(position, guesses=EVERY)
        own = graded(position, analysis.best_guess.safest.cell)
        assert_in_order_of_grade(position, analysis.guesses)
    assert own.played.win_odds < own.best_guess.win_odds
    assert (own.grade, own.best_guess.cell) == ("best", analysis.best_guess.cell)


def test_a_hint_makes_no_long_search_and_is_graded_best():
    position = position_of(LARGE[min(LARGE)])
    step = hint(position, True, 100).step
    assert step["win_odds"] is None
    assert graded(position, position.grid.cell(step["cell"])).grade == "best"


def test_a_search_that_runs_out_of_effort_leaves_the_look_aheads_advice():
    position = position_of(LARGE[min(LARGE)])
    weak = replace(ADVISING, budgets=ADVISING.budgets._replace(endgame_effort=30_000))
    with patch("sapper.solver.guessing.ADVISING", weak):
        *_, analysis = analyze(position, guesses=3).stages()
    assert (analysis.best_guess.method, analysis.guesses[0].cell) == ("lookahead", analysis.best_guess.cell)
    assert [row.win_odds for row in analysis.guesses] == [None] * 3


def test_a_search_that_runs_out_of_time_leaves_the_advice_the_table_and_the_grade():
    position = position_of(LARGE[min(LARGE)])
    best = endgame.Endgame.best

    def cut_short(work):
        deadline = clock.Deadline()

        def perfect_play(stuck):
            deadline.cancel()
            return best(stuck.endgame)

        with clock.under(deadline), patch("sapper.solver.guessing.perfect_play", perfect_play):
            return work()

    *_, analysis = cut_short(lambda: list(analyze(position, guesses=3).stages()))
    advised = analysis.best_guess
    assert (analysis.complete, advised.method, analysis.guesses[0].cell) == (True, "lookahead", advised.cell)
    assert [sum(row.shows) + row.mine_odds for row in analysis.guesses] == [1] * 3
    assert cut_short(lambda: graded(position, advised.cell)).grade == "best"


def test_cells_that_are_too_hard_to_search_leave_the_best_one_searched():
    position = position_of(LARGE[min(LARGE)])
    with patch.object(endgame, "FOLLOW_UP", 0):
        *_, analysis = analyze(position, guesses=4, time_limit=100).stages()
        riskiest = max((cell for cell, risk in analysis.odds.items() if risk < 1), key=analysis.odds.get)
        poor = graded(position, riskiest)
    assert Counter(row.win_odds for row in analysis.guesses) == {analysis.best_guess.win_odds: 1, None: 3}
    assert poor.best_guess.cell == analysis.best_guess.cell == analysis.guesses[0].cell
    assert poor.share == (1 - analysis.odds[riskiest]) / (1 - min(analysis.odds.values()))


def test_few_layouts_on_very_many_cells_are_not_listed():
    assert analyze(Position(["?" * 140] * 140, 1), guesses=1, time_limit=100).best_guess.win_odds is None


def test_a_line_of_play_that_is_too_long_is_given_up():
    with patch.object(endgame, "MOST_MOVES", 1):
        assert analyze(position_of(LARGE[min(LARGE)])).best_guess.method == "lookahead"


@pytest.mark.parametrize("wrong", [-1, 2.0, True, "3"])
def test_a_wrong_number_of_guesses_is_refused_by_name(wrong):
    with pytest.raises(InputError, match="guesses"):
        analyze(Position(["??", "11"], 1), guesses=wrong)
