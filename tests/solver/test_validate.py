import json

import numpy as np
import pytest

from sapper.engine import InputError, Layout, Position
from sapper.solver import analyze, generate, mine_odds, solve

STUCK = Position(["??", "11"], 1)
LAYOUT = Layout.from_rows(["*..", "...", "..."])
CALLS = [
    (analyze, {"position": STUCK, "odds": True, "why": 1, "guesses": 2, "time_limit": 100}),
    (mine_odds, {"position": STUCK, "time_limit": 100}),
    (solve, {"board": "expert", "seed": 2, "first": 200, "guess": True, "time_limit": 100}),
    (solve, {"board": "easy", "seed": 2, "classic": True}),
    (solve, {"board": LAYOUT, "seed": 2, "first": 8}),
    (generate, {"level": "hard", "seed": 2, "first": 100, "no_guess": True, "needs": "pair", "time_limit": 100}),
]


def answer(call, arguments):
    result = call(**arguments)
    return result if call is mine_odds else json.dumps(result.to_json())


@pytest.mark.parametrize("integer", [np.int64, np.uint8])
@pytest.mark.parametrize(("call", "arguments"), CALLS)
def test_numpy_numbers_give_the_same_answer(call, arguments, integer):
    makers = {int: integer, bool: np.bool_, str: np.str_}
    converted = {name: makers[type(value)](value) for name, value in arguments.items() if type(value) in makers}
    assert answer(call, arguments | converted) == answer(call, arguments)


def test_cells_come_back_as_plain_ints():
    assert type(solve("beginner", "1", first=np.int64(3)).first) is int
    assert type(generate("beginner", "1", first=np.int64(3)).layout.first) is int
    assert type(analyze(STUCK, why=np.int64(1)).why.cell) is int


@pytest.mark.parametrize("wrong", [b"1", ["??", "11"], {}, object(), np.array([1, 2, 3]), float("nan"), 2j])
@pytest.mark.parametrize(("call", "arguments"), CALLS)
def test_any_argument_of_a_wrong_type_is_an_input_error(call, arguments, wrong):
    for name in arguments:
        with pytest.raises(InputError):
            call(**arguments | {name: wrong})


@pytest.mark.parametrize(
    ("name", "wrong"),
    [("first", 2.5), ("first", True), ("seed", 2.5), ("guess", "no"), ("time_limit", "5"), ("time_limit", None)],
)
def test_a_near_miss_is_refused_by_name(name, wrong):
    with pytest.raises(InputError, match="expected a cell" if name == "first" else name):
        solve("beginner", **{name: wrong})
