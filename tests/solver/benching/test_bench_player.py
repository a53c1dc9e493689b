"""A player that makes every move."""

import random
import shutil
from collections import Counter

import pytest

from sapper.engine import Game, InputError
from sapper.solver import BotError, analyze, bench, judge, review

from conftest import ROOT, run


def careless(position):
    """It mostly takes a safe cell, and depends on nothing but the position."""
    draw, safe = random.Random(position.symbols), analyze(position).safe
    return draw.choice(safe if safe and draw.random() < 0.85 else position.cells("?"))


def test_moves_are_counted_as_a_review_of_the_same_games_would():
    kinds, won = Counter(), 0
    for seed in range(15):
        game = Game("easy", seed)
        game.open("C3")
        while not game.over:
            game.open(careless(game.position))
        kinds.update(move.kind for move in review(game).moves[1:])
        won += game.state == "won"
    bot = bench("easy", 0, games=15, player=careless).bot
    assert (bot.won, +Counter(bot.moves)) == (won, kinds)
    assert len(bot.moves) == 7
    assert [judge(bad.position, bad.move.cell).kind for bad in bot.worst] == ["blunder"] * 3


@pytest.mark.parametrize("answer", ["C3", "Z99", (-1, 0), "I would open", None])
def test_an_invalid_move_loses_that_game_only(answer):
    bot = bench("intermediate", 1, games=4, first="C3", player=lambda position: answer).to_json()["bot"]
    assert (bot["won"], bot["moves"]["invalid"], sum(bot["moves"].values())) == (0, 4, 4)
    assert [(bad["seed"], bad["move"]["kind"]) for bad in bot["worst"]] == [(seed, "invalid") for seed in "123"]


def test_a_player_that_fails_ends_the_run():
    with pytest.raises(BotError, match="ZeroDivisionError"):
        bench("expert", 1, games=2, player=lambda position: 1 / 0)
    with pytest.raises(InputError):
        bench(bot=careless, player=careless)


def test_on_no_guess_boards_logic_wins_every_game():
    result = bench("hard", 1, games=3, no_guess=True, player=lambda position: analyze(position).safe[0])
    assert (result.won, result.bot.won) == (3, 3)
    assert sum(result.bot.moves.values()) == result.bot.moves["safe"] > 30


def test_the_command_gives_the_same_with_any_number_of_jobs():
    shutil.copytree(ROOT / "examples", "examples", copy_function=shutil.copy)  # Wine lacks what `copy2` calls
    arguments = ("bench", "easy", "--games", 24, "--seed", 1, "--no-guess", "--player", "examples.player:move")
    one, two = (run(*arguments, "--jobs", jobs, "--json").objects[0]["bot"] for jobs in (1, 2))
    assert one == two
    assert 0 < one["won"] < 24
    assert f"One of its worst was on seed {one['worst'][0]['seed']}: 8x8/10" in run(*arguments).words
