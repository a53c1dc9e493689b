"""Teams and patterns, checked from a step's JSON and words by arithmetic of the tests' own."""

import re
from collections import Counter
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapper.engine import Position
from sapper.solver import analyze, solve
from sapper.solver.words import steps

import oracle

NO_TEAMS = [
    (["??11?", "?2??1", "1??1?", "???2?", "2????", "?23??"], 9),
    (["?????2??", "?0??2?1?", "??22???1", "?2??????", "??44??5?", "????????", "1?4?????"], 19),
    (["112??4??", "???3???2", "2??2?4??", "?3?2??21", "???4??2?", "??2??2??"], 15),
    (["?1??3?3", "?3?????", "??????3", "???????", "?3?21?1", "?4222?2", "???????"], 18),
]


class Board:
    """A position, and what its steps have settled so far."""

    def __init__(self, rows, total):
        self.position, self.total = Position(rows, total), total
        self.cell, self.symbols = self.position.grid.cell, "".join(rows)
        self.settled = {cell: True for cell, symbol in enumerate(self.symbols) if symbol == "*"}

    def steps(self):
        for step in analyze(self.position).to_json()["steps"]:
            yield step
            self.settled |= {self.cell(name): name in step["mines"] for name in step["safe"] + step["mines"]}

    def clue(self, name):
        """Its undecided cells, and the mines that it lacks. With no name, the total."""
        grid = self.position.grid
        near = range(grid.size) if name is None else oracle.around(self.cell(name), grid.width, grid.height)
        number = self.total if name is None else int(self.symbols[self.cell(name)])
        cells = [cell for cell in near if self.symbols[cell] in "?F" and cell not in self.settled]
        return cells, number - sum(self.settled.get(cell, 0) for cell in near)

    def is_forced_by(self, weighted_clues, step):
        for total_weight in (1, -1) if step["uses_total"] else (0,):
            weights, left_over = Counter(), 0
            for name, weight in [*weighted_clues, *[(None, total_weight)] * step["uses_total"]]:
                cells, lacking = self.clue(name)
                weights.update(dict.fromkeys(cells, weight))
                left_over += weight * lacking
            slack = sum(weight for weight in weights.values() if weight > 0) - left_over
            beyond = [weights[self.cell(name)] for name in step["mines"]]
            beyond += [-weights[self.cell(name)] for name in step["safe"]]
            if 0 <= slack < min(beyond):
                return True
        return False


def check_teams(board, step):
    teams, clues = step["teams"], step["clues"]
    if teams is None:
        assert step["rule"] == "sat"
        choices = (1, -1, 2, -2) if len(clues) < 7 else (1, -1)
        assert not any(board.is_forced_by(zip(clues, way), step) for way in product(choices, repeat=len(clues)))
        return
    assert {*teams["needing"], *teams["allowing"]} == set(clues)
    assert max(Counter(teams["needing"] + teams["allowing"]).values(), default=1) <= 2
    assert board.is_forced_by([*product(teams["needing"], [1]), *product(teams["allowing"], [-1])], step)


def check_pattern(board, step):
    pattern, text = step["pattern"], step["text"]
    if step["uses_total"]:
        assert pattern == "minecount"
    elif step["rule"] == "pair":
        lacks = "-".join(map(str, sorted(board.clue(name)[1] for name in step["clues"])))
        assert pattern == lacks or (lacks == "1-2" and pattern in ("1-2-1", "1-2-2-1"))
    else:
        assert pattern == ("chain" if step["rule"] == "sat" else "all-safe" if step["safe"] else "all-mines")
    assert pattern.startswith("all-") or text.lower().startswith(pattern)
    assert "more." in text or " more " in text or set(step["safe"] + step["mines"]) <= set(re.findall(r"\w+", text))


@settings(max_examples=400)
@given(oracle.puzzles(7, 6) | oracle.positions(faults=False) | st.sampled_from(NO_TEAMS))
def test_each_steps_teams_add_up_and_its_pattern_fits(drawn):
    board = Board(*drawn)
    for step in board.steps():
        check_teams(board, step)
        check_pattern(board, step)


def test_cases_too_long_to_tell_are_said_to_be(monkeypatch):
    monkeypatch.setattr("sapper.solver.proof.cases.MOST_LINES", 2)
    monkeypatch.setattr(steps, "links_of", steps.links_of.__wrapped__)  # without what other tests left in its cache
    texts = [next(step for step in Board(*drawn).steps() if not step["teams"])["text"] for drawn in NO_TEAMS[:2]]
    assert "The cases are too many to tell" in texts[0]
    assert "would leave room for at most" in texts[1]


def test_a_minecount_of_any_length_has_teams():
    position = Position(["?1?*" * 100 + "??"], 200)
    (step,) = analyze(position).steps
    assert (len(step.teams.needing), step.pattern) == (100, "minecount")
    assert "and 94 more share no cell, and take 100 in all. That leaves none" in step.text


def wall(mines, turned):
    """A line of closed cells, with these mines, over a line of numbers."""
    width = len(mines)
    rows = oracle.rows_of(width, 2, {x for x, mined in enumerate(mines) if mined == "*"}, range(width, 2 * width))
    return ["".join(column) for column in zip(*rows)] if turned else rows


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    ("mines", "pattern"),
    [("*.*", "1-2-1"), (".*.*.", "1-2-1"), (".*..*.*..*.", "1-2-1"), (".**.", "1-2-2-1"), (".*..**..*.", "1-2-2-1")],
)
def test_check_names_a_row_even_where_a_1_1_would_take_it_apart(mines, pattern, turned):
    assert pattern in [step.pattern for step in analyze(Position(wall(mines, turned))).steps]


@pytest.mark.parametrize(
    ("rows", "remark"),
    [
        (["1????", "11211"], "B2, C2 and D2 also form a 1-2-1 pattern."),
        (["1???", "1221"], "A2, B2, C2 and D2 also form a 1-2-2-1 pattern."),
        (["01????", "??????", "?1221?"], "B3, C3, D3 and E3 also form a 1-2-2-1 pattern."),
    ],
)
def test_a_row_that_single_numbers_settle_is_named_in_their_words(rows, remark):
    steps = analyze(Position(rows)).steps
    assert {step.rule for step in steps} == {"basic"}
    assert sum(step.text.endswith(remark) for step in steps) == 1


@pytest.mark.parametrize("seed", range(12))
def test_a_row_in_play_is_a_line_of_numbers_that_lack_just_that(seed):
    solution = solve("30x16/99", f"rows-{seed}", guess=True)
    grid, mines = solution.level.grid, set()
    for step in solution.steps:
        if step.pattern in ("1-2-1", "1-2-2-1"):
            row = [each.clue for each in step.long_pattern]
            found = [len(mines.intersection(oracle.around(cell, 30, 16))) for cell in row]
            lacks = [int(solution.position.symbols[cell]) - each for cell, each in zip(row, found)]
            assert "-".join(map(str, lacks)) == step.pattern
            places = list(map(grid.xy, row))
            (stride,) = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(places)}
            assert sorted(map(abs, stride)) == [0, 1]
            assert sorted(row[:2]) == step.clues
        mines.update(getattr(step, "mines", ()))
