"""Boards with hard steps, and positions from played games."""

import hashlib
from itertools import islice

import pytest

from sapper.engine import Game, InputError, read_game
from sapper.solver import NoBoardError, analyze, generate, generate_positions, review, solve

import oracle
from conftest import run


def cascade(layout, opened, cells):
    grid = layout.grid
    for cell in (waiting := list(cells)):
        if cell not in opened:
            opened.add(cell)
            near = oracle.around(cell, grid.width, grid.height)
            waiting += [] if layout.mines.intersection(near) else near


def counted_by_brute_force(layout):
    width, height, opened, count = layout.grid.width, layout.grid.height, set(), 0
    cascade(layout, opened, [layout.first])
    while len(opened) + len(layout.mines) < width * height:
        closed = [set(oracle.around(cell, width, height)) - opened for cell in opened]
        mines = {cell for cells in closed if cells <= layout.mines for cell in cells}
        safe = {cell for cells in closed if cells & layout.mines <= mines for cell in cells - mines}
        if not safe:
            rows = oracle.rows_of(width, height, layout.mines, opened)
            odds = oracle.odds(rows, oracle.fitting(rows, len(layout.mines)))
            safe, count = {cell for cell in odds if not odds[cell]}, count + 1
            assert safe
        cascade(layout, opened, safe)
    return count


@pytest.mark.parametrize("seed", range(8))
def test_hard_steps_are_counted_as_the_manual_says(seed):
    board = generate("5x5/5", seed, first="A1", hard_steps=2)
    assert board.hard_steps == counted_by_brute_force(board.layout) >= 2
    assert not board.layout.mines & {0, 1, 5, 6}


def test_a_seed_keeps_its_hard_board():
    rows = "".join(generate("beginner", 1, hard_steps=5).layout.rows)
    assert hashlib.sha256(rows.encode()).hexdigest()[:12] == "589c8b9d3fb5"


def test_hard_steps_go_with_needs():
    board = generate("easy", 1, hard_steps=3, needs="pair")
    assert (solve(board).hardest, board.hard_steps >= 3) == ("pair", True)
    with pytest.raises(InputError, match="basic"):
        generate("easy", 1, hard_steps=3, needs="basic")
    with pytest.raises(NoBoardError, match=r"with 50 hard steps .* longer time limit"):
        generate("easy", 1, hard_steps=50, time_limit=0.05)


def test_a_hard_game_is_played_stored_and_resumed_on_the_same_board(tmp_path):
    deal = ("easy", "--seed", 1, "--hard-steps", 3)
    (board,) = run("generate", *deal, "--json").objects
    mine = generate("easy", 1, hard_steps=3).layout.grid.name("".join(board["layout"]).index("*"))
    run("play", *deal, input="f h8\nf h8\nquit\n")
    ended = run("play", "--resume", "--record", "game.txt", input=f"c3\n{mine}\n")
    assert "sapper play easy --seed 1 --hard-steps 3" in ended.words
    assert list(review(read_game((tmp_path / "game.txt").read_text())).layout.rows) == board["layout"]
    assert run("stats", "--json").objects[0]["levels"][0]["no_guess"]


@pytest.mark.parametrize("needs", ["basic", "pair", "sat", "guess", None])
def test_positions_have_their_true_answers_and_need_what_they_say(needs):
    made = list(islice(generate_positions("4x4/4", 1, needs=needs, classic=True), 6))
    assert len({each.seed for each in made}) == 6
    for each in made:
        rows = each.position.rows
        odds = oracle.odds(rows, oracle.fitting(rows, 4))
        assert (each.safe, each.mines) == tuple([cell for cell in odds if odds[cell] == sure] for sure in (0, 1))
        steps = analyze(each.position).steps
        last = next((index for index, step in enumerate(steps) if step.safe), None)
        rules = {"guess"} if last is None else {step.rule for step in steps[: last + 1]}
        assert each.needs == max(rules, key=["basic", "pair", "sat", "guess"].index) == (needs or each.needs)
        game = Game("4x4/4", each.seed, classic=True)
        for cell in each.position.cells("012345678"):
            if not game.is_open(cell):
                game.open(cell)
        assert game.position == each.position


def test_check_reads_generated_positions_in_every_form():
    made = ("generate", "easy", "--positions", "--needs", "pair", "--count", 3, "--seed", 1)
    wanted = [(each["safe"], each["mines"]) for each in run(*made, "--json").objects]
    assert len(wanted) == 3
    for form in ("text", "json"):
        answers = run("check", "--json", input=run(*made, "--format", form).stdout).objects
        assert [(each["safe"], each["mines"]) for each in answers] == wanted


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("--needs guess", 2, "goes with --positions"),
        ("--positions --no-guess --needs guess", 2, "no position on a no-guess board"),
        ("--positions --format tatham", 2, "cannot be used with --positions"),
        ("--classic --hard-steps 2", 2, "--classic cannot be used with --hard-steps"),
        ("4x4/0 --positions --time-limit 0.05", 4, "longer --time-limit"),
    ],
)
def test_what_cannot_be_made(arguments, code, cause):
    result = run("generate", *arguments.split())
    assert (result.exit_code, cause in result.words) == (code, True)
