"""Grades, held to brute force on small endgames."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.engine import Game, Layout, Position
from sapper.engine.record import Record
from sapper.solver import analyze, solve
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing import ADVISING
from sapper.solver.guessing.grading import grade
from sapper.solver.guessing.guess import Candidate, GradedGuess, Guess
from sapper.solver.guessing.stuck import StuckPosition
from sapper.solver.guessing.unavoidable import isolated_endgame
from sapper.solver.reviewing import judged_moves
from sapper.solver.tiers import next_step
from sapper.solver.words import guesses as words

import oracle

UNSEARCHED = replace(ADVISING, budgets=ADVISING.budgets._replace(endgame_layouts=0))
PAIR = Position(["??"]).grid


def expected_grade(share):
    return "best" if share == 1 else "good" if 100 * share >= 95 else "inaccurate" if 100 * share >= 85 else "poor"


def endgame(rng):
    """A small board, and safe cells to open on it that leave few closed."""
    while True:
        width, height = rng.randint(2, 6), rng.randint(2, 5)
        mines = rng.sample(range(width * height), rng.randint(1, min(5, width * height - 2)))
        rows = ["".join(".*"[y * width + x in mines] for x in range(width)) for y in range(height)]
        game, most_closed = Game.from_layout(Layout.from_rows(rows)), rng.randint(4, 9)
        for cell in rng.sample(range(width * height), width * height):
            if cell not in mines and not game.over and not game.is_open(cell):
                game.open(cell)
                if not game.over and len(oracle.closed(game.position.rows)) <= most_closed:
                    return game


def judged_next(game, cell):
    copy = Game.from_deal(game.deal, game.hidden_layout)
    for move in game.moves:
        copy.apply(move)
    copy.open(cell)
    return next(judged_moves(Record.of(copy), 60, start=len(game.moves)))


def is_in_unavoidable_pair(rows, layouts, cell):
    """Whether the cell and another hold one mine, and swapping them changes no number that could ever be seen."""
    width, height = len(rows[0]), len(rows)

    def swaps(other):
        tellers = set(oracle.around(cell, width, height)) ^ set(oracle.around(other, width, height))
        return all(len(mines & {cell, other}) == 1 and tellers - {cell, other} <= mines for mines in layouts)

    return any(swaps(other) for other in oracle.closed(rows) if other != cell)


def check_every_move(game):
    """Returns what was met: each move's kind, grade, and whether a safe cell was left."""
    rows = game.position.rows
    layouts = oracle.fitting(rows, game.level.mines)
    odds, wins = oracle.odds(rows, layouts), oracle.best_win_odds(rows, layouts)
    best, any_safe = max(wins.values()), 0 in odds.values()
    met = []
    for cell, risk in odds.items():
        move = judged_next(game, cell)
        assert move.mine_odds == risk
        if risk in (0, 1):
            assert (move.kind, move.grade, move.unavoidable) == ("blunder" if risk else "safe", None, False)
        elif any_safe:
            costs_nothing = wins[cell] == best
            expected = ("forced-guess", "best", True) if costs_nothing else ("needless-guess", None, False)
            assert (move.kind, move.grade, move.unavoidable) == expected
        else:
            assert (move.kind, move.grade) == ("forced-guess", expected_grade(wins[cell] / best))
            assert (move.graded.played.win_odds, wins[move.best_guess]) == (wins[cell], best)
            assert move.best_guess == analyze(game.position).best_guess.cell
        assert move.unavoidable or not is_in_unavoidable_pair(rows, layouts, cell)
        met.append((move.kind, move.grade, any_safe))
    return met


@given(st.randoms(use_true_random=True))
def test_every_move_of_a_small_endgame_is_judged_as_brute_force_would(rng):
    check_every_move(endgame(rng))


def test_those_endgames_have_every_grade_and_early_guesses():
    seeds = [*range(50), 216, 3501, 2909]  # the rare ones: an inaccurate guess, a good one, a 50/50 with a better side
    met = Counter(each for seed in seeds for each in check_every_move(endgame(random.Random(seed))))
    assert all(met["forced-guess", grade, False] for grade in ("best", "good", "inaccurate", "poor"))
    assert met["forced-guess", "best", True]
    assert met["needless-guess", None, True]


def settled(rows, total):
    """All that logic knows, and the safe cells that are still closed."""
    knowledge, safe = Knowledge(Position(rows, total)), set()
    while step := next_step(knowledge):
        safe.update(step.safe)
    return knowledge, safe


def graded(rows, total, name):
    knowledge, safe = settled(rows, total)
    return grade(knowledge, Odds(knowledge), knowledge.grid.cell(name), safe)


@pytest.mark.parametrize("case", oracle.cases("endgames"), ids=lambda case: case["name"])
def test_a_searched_guess_is_graded_by_its_chance_to_win(case):
    wins = {name: Fraction(odds) for name, odds in case["win_odds"].items() if Fraction(odds)}
    grades = {name: graded(case["position"], case["total_mines"], name).grade for name in wins}
    assert grades == {name: expected_grade(odds / max(wins.values())) for name, odds in wins.items()}


def either_side(layouts, cell, other):
    """Whether the two are one guess: in every layout they are alike, or in every layout they differ."""
    return len({(cell in mines) == (other in mines) for mines in layouts}) == 1


@given(st.randoms(use_true_random=True))
def test_a_guess_called_unavoidable_with_no_search_costs_nothing(rng):
    """On a real board the search is mostly out of reach, and the shapes alone must be right, but for a 50/50's side."""
    game = endgame(rng)
    rows = game.position.rows
    layouts = oracle.fitting(rows, game.level.mines)
    wins = oracle.best_win_odds(rows, layouts)
    with patch.multiple("sapper.solver.guessing.grading", ADVISING=UNSEARCHED, PLAYING=UNSEARCHED):
        for cell in wins:
            move = judged_next(game, cell)
            if move.unavoidable:
                assert max(wins.values()) in (wins[each] for each in wins if either_side(layouts, cell, each))


def stuck_game(seed):
    """An expert game, played for as long as logic goes."""
    game = Game("expert", str(seed))
    solution = solve("expert", str(seed))
    for cell in [solution.first, *(cell for step in solution.steps for cell in step.safe)]:
        if not game.is_open(cell):
            game.open(cell)
    return game


@pytest.mark.parametrize("seed", [1, 4, 15])
def test_with_no_search_a_guess_is_graded_by_its_chance_to_survive(seed):
    game = stuck_game(seed)
    analysis = analyze(game.position)
    advised, safest = analysis.best_guess, min(analysis.odds.values())
    assert advised.win_odds is None
    one_of_each_risk = {risk: cell for cell, risk in analysis.odds.items() if risk < 1 and cell != advised.cell}
    for risk, cell in one_of_each_risk.items():
        move = judged_next(game, cell)
        assert move.grade == ("best" if move.unavoidable else expected_grade((1 - risk) / (1 - safest)))
        assert move.best_guess == advised.cell


def test_the_advised_cell_is_best_even_where_another_is_safer():
    analyses = ((game, analyze(game.position)) for game in map(stuck_game, range(100)) if not game.over)
    game, advised = next(
        (game, analysis.best_guess)
        for game, analysis in analyses
        if analysis.best_guess.method == "lookahead" and analysis.best_guess.mine_odds > min(analysis.odds.values())
    )
    assert judged_next(game, advised.cell).grade == "best"


@pytest.mark.parametrize(
    ("corner", "cells", "unavoidable"),
    [
        (["*.*", "__*"], "A1 B1", True),  # a pair
        (["*..*", "__**"], "A1 B1", False),  # C1 would tell the two apart
        (["_*._", "_.*_", "*__*"], "B1 C1 B2 C2", True),  # a square
        (["*.._", "__*_"], "A1 B1", False),  # so it would here, where it is safe but still closed
    ],
)
def test_an_unavoidable_guess_is_known_by_its_shape_where_nothing_is_searched(corner, cells, unavoidable):
    """In a corner, `.` is closed and `_` open. Below is a wall of mines, then far too many layouts to search."""
    rows = [row.ljust(12, "_") for row in corner] + ["_" * 12] * 3 + ["*" * 12] + ["*." * 6] * 4
    symbols = "".join(rows)
    mines = [cell for cell, symbol in enumerate(symbols) if symbol == "*"]
    opened = [cell for cell, symbol in enumerate(symbols) if symbol == "_" and cell != 11]  # L1 is left, and is safe
    position = oracle.rows_of(12, len(rows), mines, opened)
    for name in cells.split():
        assert (graded(position, len(mines), name) is not None) == unavoidable


@pytest.mark.parametrize(
    ("kept", "expected"),
    [(1000, "best"), (999, "good"), (950, "good"), (949, "inaccurate"), (850, "inaccurate"), (849, "poor")],
)
def test_each_grade_begins_at_its_threshold(kept, expected):
    best = Candidate(PAIR, 0, Fraction(1, 5))
    played = Candidate(PAIR, 1, 1 - Fraction(4, 5) * Fraction(kept, 1000))
    assert GradedGuess(played, Guess("safest", best, best, None), unavoidable=False).grade == expected


@pytest.mark.parametrize(("name", "unavoidable"), [("A1", True), ("B1", False), ("C1", True)])
def test_only_the_best_cells_of_an_isolated_group_are_unavoidable(name, unavoidable):
    """One mine is in the top row, where an end's number would place it and the middle's would not. C4 is safe."""
    with patch.multiple("sapper.solver.guessing.grading", ADVISING=UNSEARCHED, PLAYING=UNSEARCHED):
        assert (graded(["???", "*3*", "121", "00?"], 3, name) is not None) == unavoidable


def test_a_square_that_is_only_perhaps_a_fifty_fifty_is_not_called_unavoidable():
    """B2 is advised, as a mine only if A1 to B2 are a 50/50. But it wins half as often as the best cell does."""
    rows = ["??1", "???", "12?"]
    with patch.multiple("sapper.solver.guessing.grading", ADVISING=UNSEARCHED, PLAYING=UNSEARCHED):
        advised, other = graded(rows, 3, "B2"), graded(rows, 3, "A2")
    assert (advised.best_guess.cell, advised.grade, advised.unavoidable) == (4, "best", False)
    beside_a_safer_cell = replace(other, advice=replace(other.advice, safest=Candidate(PAIR, 0, Fraction(1, 10))))
    assert "B2 (33.3%), since its number is more likely" in words.explain_grade(other.advice.grid, beside_a_safer_cell)


@pytest.mark.parametrize(
    ("rows", "total", "isolated"),
    [
        (["??*", "?3*", "011"], 3, True),  # A2 is safe, and would count A1 and B1 alike
        (["???", "12*", "011"], 2, False),  # C1 is safe, and would count only B1
    ],
)
def test_a_group_is_not_isolated_from_a_closed_safe_cell_that_would_tell_of_it(rows, total, isolated):
    knowledge, safe = settled(rows, total)
    stuck = StuckPosition(knowledge, Odds(knowledge), ADVISING.weights, ADVISING.budgets, safe)
    assert stuck.closed_safe_beside(stuck.undecided)
    assert (isolated_endgame(stuck, tuple(stuck.constraints)) is not None) == isolated
