"""`judge`, held to brute force. tests/solver/reviewing/test_grades.py does the same for the grades of a review."""

import random
from collections import Counter

import numpy as np
import pytest

from sapper.engine import Game, InputError, Position
from sapper.solver import judge, review

import oracle


def expected_kinds(rows, layouts, has_total):
    """For each closed cell, the kinds that it may be given."""
    odds = oracle.odds(rows, layouts)
    wins = oracle.best_win_odds(rows, layouts) if has_total else {}
    for cell, risk in odds.items():
        if risk < 1 and not any(symbol.isdigit() for symbol in "".join(rows)):
            yield cell, {"first"}
        elif risk in (0, 1):
            yield cell, {"blunder" if risk else "safe"}
        elif 0 not in odds.values():
            yield cell, {"forced-guess"}
        elif has_total:
            yield cell, {"forced-guess" if wins[cell] == max(wins.values()) else "needless-guess"}
        else:
            yield cell, {"forced-guess", "needless-guess"}


def test_every_move_on_small_positions():
    met = Counter()
    for seed in range(250):
        rows, total = oracle.small_position(random.Random(seed), most_closed=8)
        position, layouts = Position(rows, total), oracle.fitting(rows, total)
        if not layouts:
            assert {judge(position, cell).kind for cell in oracle.closed(rows)} <= {"undecided"}, seed
            met["impossible"] += 1
            continue
        odds = oracle.odds(rows, layouts)
        for cell, kinds in expected_kinds(rows, layouts, total is not None):
            move = judge(position, cell)
            assert move.kind in kinds, (seed, cell)
            if move.kind != "first":
                assert move.mine_odds == (odds[cell] if total is not None or odds[cell] in (0, 1) else None)
            if move.kind in ("needless-guess", "blunder"):
                assert odds[move.safe_move] == 0 if 0 in odds.values() else move.safe_move is None
            if move.unavoidable and total is None:  # then no number tells, whatever the total
                assert all(2 * sum(cell in m for m in alike) == len(alike) for alike in by_count(layouts))
            assert move.text or move.kind in ("safe", "first")
            met[move.kind, total is None] += 1
    assert len(met) >= 10
    assert met["impossible"] > 10


def by_count(layouts):
    return [[mines for mines in layouts if len(mines) == count] for count in set(map(len, layouts))]


def test_a_review_says_the_same():
    kinds = set()
    for seed in range(25):
        game, draw = Game("easy", seed), random.Random(seed)
        while not game.over:
            game.open(draw.choice(game.position.cells("?")))
        reviewed = review(game)
        for number, move in enumerate(reviewed.moves, 1):
            alone = judge(reviewed.position_before(number), move.cell).to_json()
            assert alone.items() <= move.to_json().items()
            kinds.add(move.kind)
    assert kinds >= {"first", "safe", "forced-guess", "needless-guess", "blunder"}


@pytest.mark.parametrize(
    ("cell", "name"), [("a2", "A2"), ("z9", "Z9"), ((2, 0), "A3"), ((-1, 0), "(-1, 0)"), (np.int8(6), "A3")]
)
def test_a_cell_that_is_open_or_off_the_board_is_invalid(cell, name):
    move = judge(Position(["???", "121"], 2), cell).to_json()
    assert (move["cell"], move["kind"], move["mine_odds"]) == (name, "invalid", None)


def test_what_names_no_cell_is_an_error():
    for cell in ("banana", 2.5, None, (1, 2, 3), (0.0, 1.0)):
        with pytest.raises(InputError):
            judge(Position(["???", "121"], 2), cell)


def test_a_known_mine_is_a_blunder_and_a_flag_proves_nothing():
    assert judge(Position(["*F?", "121"], 2), "A1").kind == "blunder"
    assert judge(Position(["*F?", "121"], 2), "B1").kind == "safe"
    assert judge(Position(["??"], 2), "A1").kind == "blunder"
    assert judge(Position(["*?", "??"], 2), "B2").mine_odds is None


def test_a_part_is_judged_by_its_own_cells():
    assert judge(Position(["???", "11?"]), "C1").kind == "safe"
    assert judge(Position(["???", "11?"], cropped=["left"]), "C1").kind == "forced-guess"
    # The 0 proves cells past the cut, but none of those can be opened.
    assert judge(Position(["01?", "01?"], cropped=["left"]), "C1").kind == "forced-guess"


def test_no_time_is_never_taken_for_a_guess():
    assert judge(Position(["???", "121"], 2), "B1", time_limit=-1).kind == "undecided"
