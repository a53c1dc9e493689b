import random
import re
from pathlib import Path

import pytest

from sapper.engine import Game, Layout
from sapper.engine.formats.records import write_record
from sapper.engine.game import Move
from sapper.engine.record import Record
from sapper.solver import analyze, review
from sapper.solver.reviewing import timing

from conftest import ROOT, run

ONE_TWO_ONE = Layout.from_rows(["..*..", ".*.*.", *["....."] * 2])


def played(script, layout=ONE_TWO_ONE):
    """Play lines such as `2.5 flag B2`, each of which starts with its wait."""
    game, seconds = Game.from_layout(layout), 0
    for line in script.split(","):
        wait, action, cell = line.split()
        seconds += float(wait)
        assert game.apply(Move(action, game.grid.cell(cell), seconds))
    return game


def hesitations(script):
    Path("game.txt").write_text(write_record(Record.of(played(script))))
    return [line.strip() for line in run("review", "game.txt").stdout.splitlines() if ", then " in line]


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("3 open C2, .3 open A2, .3 open E2", "3.00 s before move 2, then opened C2 (by the 1-2-1 pattern)."),
        ("3 flag D2, .3 open A2, .3 open E2", "3.00 s before move 2, then flagged D2 (by the 1-2-1 pattern)."),
        ("3 flag C2, .3 open A2, .3 open E2", "3.00 s before move 2, then flagged C2 (not a mine)."),
        ("3 open A1, .3 open A2, .3 open E2", "3.00 s before move 2, then opened A1 (a guess)."),
        (".3 open A2, .3 open E2, 3 open B2", "3.00 s before move 4, then opened B2 (provably a mine)."),
        (
            ".3 flag B2, 3 open A2, .3 open E2",
            "3.00 s before move 2, then opened A2 (by one number).",
        ),
        (".3 flag B2, 3 open A3, .3 open E2", "then chorded on A3 (by one number)."),
        (".3 flag B2, .3 open A2, 3 flag B2", "3.00 s after the last move, then unflagged B2."),
    ],
)
def test_a_hesitation_names_the_next_move_and_what_it_needed(script, said):
    (line,) = hesitations(f"0 open A4, {script}")
    assert line.endswith(said)


@pytest.mark.parametrize("waits", [(3, 3, 9), (0.1, 0.1, 0.9), (0, 0, 5)], ids=["slow", "quick", "typed on one line"])
def test_a_wait_that_is_usual_or_short_is_no_hesitation(waits):
    assert hesitations("0 open A4, {} open C2, {} open A2, {} open E2".format(*waits)) == []


def test_the_cells_of_one_pattern_count_once():
    layout = Layout.from_rows(["*..*", "...*"])
    reviewed = review(played("0 open A2, 0 open B2, 1 open C1, 1 open C2", layout))
    moves = timing.timed_moves(reviewed.record, reviewed.moves, 10)
    assert [(move.pattern, move.is_repeat) for move in moves] == [("1-1", False), ("1-1", True)]


@pytest.mark.parametrize(("script", "pattern"), [("1 open A1", "minecount"), ("1 open B1, 1 open A1", "all-safe")])
def test_a_cell_needs_the_total_only_while_no_number_proves_it(script, pattern):
    reviewed = review(played(f"0 open D4, {script}", Layout.from_rows(["....", ".*..", "....", "...."])))
    assert [*timing.timed_moves(reviewed.record, reviewed.moves, 10)][-1].pattern == pattern


@pytest.mark.parametrize("seed", range(6))
def test_each_pattern_agrees_with_a_fresh_analysis(seed):
    """The player opens safe cells at random, and so needs every kind of step."""
    rng, game = random.Random(seed), Game("9x9/18", str(seed))
    game.apply(Move("open", 40, 0))
    rules = []
    while not game.over:
        analysis = analyze(game.position)
        cell = rng.choice(analysis.safe or sorted(set(game.position.cells("?")) - game.hidden_layout.mines))
        rules.append(rule_needed(analysis, cell))
        game.apply(Move("open", cell, len(rules)))
    reviewed = review(game)
    for rule, move in zip(rules, timing.timed_moves(reviewed.record, reviewed.moves, 10), strict=True):
        assert (move.pattern == "guess") == (rule == "guess")
        if move.pattern not in ("all-safe", "minecount", "guess") and not move.is_repeat:
            assert rule != "basic"
        if move.pattern == "chain" and not move.is_repeat:
            assert rule == "sat"


def rule_needed(analysis, cell):
    """Steps come simplest first, so the cell needs the hardest rule that was used before it was settled."""
    rules = ["basic", "pair", "sat"]
    for count, step in enumerate(analysis.steps, 1):
        if cell in step.safe:
            return max((each.rule for each in analysis.steps[:count]), key=rules.index)
    return "guess"


def test_a_flag_that_is_taken_back_is_one_wait():
    result = run("review", ROOT / "tests/cases/flag-taken-back.txt", "--explain")
    assert re.findall(r"([0-9.]+) s before move", result.stdout) == ["11.00", "6.50"]
