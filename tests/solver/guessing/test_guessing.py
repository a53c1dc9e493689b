from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings

from sapper.engine import Position
from sapper.solver import analyze, judge, solve
from sapper.solver.analysis.verdict import quick_analysis
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing import PLAYING
from sapper.solver.guessing.features import GuessFeatures
from sapper.solver.guessing.stuck import Budgets, StuckPosition
from sapper.solver.tiers import next_step

import oracle


@pytest.mark.parametrize("case", oracle.cases("endgames"), ids=lambda case: case["name"])
def test_known_endgames(case):
    guess = analyze(Position(case["position"], case["total_mines"])).best_guess
    wins = {cell: Fraction(odds) for cell, odds in case["win_odds"].items()}
    assert guess.win_odds == wins[guess.grid.name(guess.cell)] == max(wins.values())
    assert guess.safest.win_odds == wins[guess.grid.name(guess.safest.cell)]


@settings(max_examples=600)
@given(oracle.positions(most_closed=10, faults=False))
def test_endgames_are_played_perfectly(drawn):
    analysis = analyze(Position(*drawn))
    if analysis.verdict == "guess" and drawn[1] is not None:
        guess = analysis.best_guess
        wins = oracle.best_win_odds(drawn[0], oracle.fitting(*drawn))
        assert guess.win_odds == wins[guess.cell] == max(wins.values())


def test_says_why_not_the_safest_cell():
    text = analyze(Position(["00000", "11111", "??2??", "?????"], 5)).best_guess.text
    assert "B4 is safer (33.3%), but its number tells less, and it wins only" in text


def test_says_that_an_unavoidable_5050_will_never_be_resolved():
    text = analyze(Position(["??", "11"], 1)).best_guess.text
    assert "A1 and B1 are a 50/50: the mines can lie there in two ways, and no number will ever tell which." in text
    assert text.count("50%") == 1


def test_says_what_could_resolve_a_5050():
    text = analyze(Position(["12?", "?4?", "???"], 4)).best_guess.text
    assert "C1 and C2 are a 50/50: the mines can lie there in two ways, though a number at B3 or C3" in text


def test_an_unavoidable_5050_is_guessed_before_safer_cells():
    guess = analyze(Position(["1?" + "?" * 20] * 2, 9)).best_guess
    assert (guess.grid.name(guess.cell), guess.mine_odds, guess.win_odds) == ("B1", Fraction(1, 2), None)
    assert "is safer" in guess.text


@pytest.mark.parametrize("case", oracle.cases("lookahead"), ids=lambda case: case["name"])
def test_looking_ahead_beats_the_safest_cell(case):
    """These have too many layouts for the guesser to search, so their wins come from a search with a larger budget.

    `safest_wins` is the most layouts that perfect play wins from a safest cell. `better` has the cells that win more.
    """
    analysis = quick_analysis(Position(case["position"], case["total_mines"]), 100, odds=True)
    guess = analysis.best_guess
    assert (guess.method, analysis.layouts) == ("lookahead", case["layouts"])
    assert guess.mine_odds > min(analysis.odds.values())
    assert case["better"].get(guess.grid.name(guess.cell), 0) > case["safest_wins"]


def test_the_mirror_image_of_the_best_guess_is_as_good():
    position = Position(["01??????", "12??????", "??2?????", "????????", "????3???", *["????????"] * 3], 14)
    analysis = analyze(position, guesses=2)
    assert {position.grid.name(each.cell) for each in analysis.guesses} == {"A4", "D1"}
    assert analysis.best_guess.mine_odds > analysis.best_guess.safest.mine_odds
    assert [judge(position, cell).to_json()["grade"] for cell in ("A4", "D1", "E4")] == ["best", "best", "poor"]


def stuck_at(rows, total):
    """The position once logic has settled all that it can, or None if that is everything."""
    knowledge = Knowledge(Position(rows, total))
    while next_step(knowledge):
        pass
    return StuckPosition(knowledge, Odds(knowledge), PLAYING.weights, PLAYING.budgets) if knowledge.undecided else None


def layouts_by_number(rows, fitting, cell):
    near, by_number = set(oracle.around(cell, len(rows[0]), len(rows))), defaultdict(list)
    for mines in fitting:
        if cell not in mines:
            by_number[len(mines & near)].append(mines)
    return [by_number[number] for number in sorted(by_number)]


@settings(max_examples=400)
@given(oracle.positions(faults=False))
def test_the_look_ahead_agrees_with_brute_force(drawn):
    stuck, fitting = stuck_at(*drawn), oracle.fitting(*drawn)
    for cell, features in stuck.features.items() if stuck else ():
        outcomes = layouts_by_number(drawn[0], fitting, cell)
        helpful = [after for after in outcomes if set(stuck.undecided).difference({cell}, *after)]
        assert features.safety == pytest.approx(sum(map(len, outcomes)) / len(fitting))
        assert stuck.look_ahead.chance_of_a_safe_cell(cell) == pytest.approx(sum(map(len, helpful)) / len(fitting))


def guess_by(strategy, case):
    knowledge = Knowledge(Position(case["position"], case["total_mines"]))
    while next_step(knowledge):
        pass
    return strategy.best_guess(knowledge, Odds(knowledge))


def test_a_strategy_brings_its_own_methods_and_weights():
    case = oracle.cases("lookahead")[0]
    negated = GuessFeatures(*(-weight for weight in PLAYING.weights))
    assert guess_by(replace(PLAYING, methods=()), case).method == "safest"
    assert guess_by(replace(PLAYING, weights=negated), case).cell != guess_by(PLAYING, case).cell


@pytest.mark.parametrize(
    ("budgets", "method"),
    [
        (Budgets(), "endgame"),
        (Budgets(endgame_layouts=0), "lookahead"),
        (Budgets(endgame_effort=0), "lookahead"),
        (Budgets(endgame_effort=0, lookahead_effort=0), "safest"),
    ],
)
def test_a_strategy_brings_its_own_budgets(budgets, method):
    case = {"position": ["1???", "????", "????"], "total_mines": 3}
    assert guess_by(replace(PLAYING, budgets=budgets), case).method == method


@pytest.mark.parametrize("case", oracle.cases("guesses"), ids=lambda case: case["seed"])
def test_an_expert_seed_keeps_its_guesses(case):
    """Only a change that is meant to alter play, and whose win rate has been measured, may renew these."""
    solution = solve("expert", case["seed"], guess=True, time_limit=100)
    made = [f"{step.grid.name(step.cell)} {step.method}" for step in solution.steps if step.rule == "guess"]
    assert (made, solution.result) == (case["guesses"], case["result"])
