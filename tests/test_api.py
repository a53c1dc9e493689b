"""What a first script in Python tries."""

import re
from importlib.metadata import version

import numpy as np
import pytest

import sapper
from sapper.engine import Game, InputError, MoveError, Position, read_layout, read_position
from sapper.solver import analyze, bench, generate, judge, mine_odds, review, solve

from conftest import run


def test_the_version():
    assert sapper.__version__ == version("sapper")


def test_arrays_come_out_and_go_back_in():
    position = Position(["?F*", "122"], 2)
    assert position.to_array().tolist() == [[-1, -2, -3], [1, 2, 2]]
    assert Position(position.to_array(), 2) == Position(position.to_array().astype(float), 2) == position
    odds = position.grid.to_array(mine_odds(position))
    assert np.array_equal(odds, [[0, 1, np.nan], [np.nan] * 3], equal_nan=True)
    layout = generate("easy", 1).layout
    assert set(np.flatnonzero(layout.to_array())) == layout.mines == read_layout(layout.to_array()).mines


@pytest.mark.parametrize("cell", [(1, 2), [1, 2], np.array([1, 2]), (np.int8(1), np.array(2)), np.array(32), "c2"])
def test_every_way_to_give_a_cell(cell):
    grid = Game("expert").grid
    assert (grid.name(cell), grid.row_column(cell)) == ("C2", (1, 2))


def test_no_guess_boards_are_the_same_everywhere():
    board, game = generate("hard", 3, no_guess=True), Game("hard", 3, no_guess=True)
    game.open(board.layout.first)
    game.open(min(board.layout.mines))
    assert game.layout == board.layout
    assert solve(board).to_json() == solve("hard", 3, no_guess=True).to_json()
    assert solve(board).result == "won"


@pytest.mark.parametrize("classic", [False, True])
def test_json_says_which_rule_was_used(classic):
    board = generate("easy", 1, classic=classic)
    said = [each.to_json() for each in (board, solve(board), solve("easy", 1, classic=classic))]
    said += [run(command, "easy", "--json", *["--classic"] * classic).objects[0] for command in ("generate", "solve")]
    assert [each["classic"] for each in said] == [classic] * 5


def test_reprs_are_short_and_say_something():
    game = Game("expert", 15)
    game.open("D4")
    position = game.position
    game.open("F3")
    analysis, solution = analyze(position, guesses=1, why="F3"), solve("expert", 2)
    values = [game, game.layout, game.level, analysis, analysis.best_guess, analysis.guesses[0], analysis.why]
    values += [solution, solution.steps[0], generate(), judge(position, "F3"), review(game), bench(games=1)]
    for value in values:
        assert re.fullmatch(rf"<{type(value).__name__} .{{6,70}}>", repr(value))
        assert " at 0x" not in repr(value)
    assert read_position(str(position)) == position
    assert str(position).splitlines()[:2] == ["30x16/99", position.rows[0]]


@pytest.mark.parametrize("text", ["5x5/1\n?1\n11\n", "1 z\n1 k\n", "1 1\n1 \n\n  \n2 9\n"])
def test_an_error_advises_an_argument_that_works_and_never_a_flag(text):
    with pytest.raises(InputError) as raised:
        read_position(text)
    assert "--" not in str(raised.value)
    advised = re.search(r"add (\w+)=(?:'(.*?)'|([0-9]))", str(raised.value))
    assert read_position(text, **{advised[1]: advised[2] or int(advised[3])}).rows


def test_a_position_in_the_wrong_place_is_pointed_to_the_right_one():
    with pytest.raises(InputError, match="use analyze"):
        solve(Position(["?1"]))
    with pytest.raises(InputError, match="read_position takes text"):
        Position("???\n121")


def environment(**options):
    return pytest.importorskip("gymnasium").make("sapper.solver.gym:Minesweeper-v0", **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"judge": True, "no_guess": True, "render_mode": "ansi"}])
def test_the_environment_passes_gymnasiums_check(options):
    pytest.importorskip("gymnasium.utils.env_checker").check_env(environment(**options).unwrapped)


def test_the_environment_plays_the_seeds_game_and_judges_each_move():
    env, endings = environment(level="easy", judge=True), set()
    for seed in range(6):
        (seen, info), game, reward = env.reset(seed=seed), Game("easy", seed), 0
        while not reward:
            assert np.array_equal(info["action_mask"], seen.ravel() == -1)
            cell = (analyze(game.position).safe or [np.flatnonzero(info["action_mask"])[0]])[0]
            judged = judge(game.position, cell).to_json()
            seen, reward, is_over, _, info = env.step(cell)
            game.open(cell)
            assert np.array_equal(seen, game.position.to_array().clip(-1))
            assert (info["move"], is_over) == (judged, game.over)
        endings.add((reward, game.state))
    assert endings == {(1, "won"), (-1, "lost")}


def test_an_open_cell_loses_the_episode():
    env = environment(level="expert", judge=True)
    env.reset(seed=1)
    env.step(0)
    _, reward, is_over, _, info = env.step(0)
    assert (reward, is_over, info["move"]["kind"]) == (-1, True, "invalid")
    with pytest.raises(MoveError):
        env.step(100)
