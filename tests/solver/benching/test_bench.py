import json
from concurrent.futures import ThreadPoolExecutor
from math import comb
from statistics import fmean, stdev

import numpy as np
import pytest

from sapper.engine import Game, InputError, Position
from sapper.engine.deal import Deal
from sapper.solver import BotError, bench, solve
from sapper.solver.benching.results import BenchResult, paired_difference, wilson_interval
from sapper.solver.benching.series import Series, play_here, play_on

import oracle
from conftest import run


def guesses(solution):
    return [step.grid.name(step.cell) for step in solution.steps if step.rule == "guess"]


def test_bench_plays_the_games_that_solve_does_whatever_the_jobs(tmp_path):
    results = [
        run("bench", "hard", "--games", 60, "--seed", 5, "--jobs", jobs, "--log", f"{jobs}.log", "--json").objects[0]
        for jobs in (1, 2)
    ]
    assert (tmp_path / "1.log").read_text() == (tmp_path / "2.log").read_text()
    solved = [solve("hard", str(seed), guess=True) for seed in range(5, 65)]
    logged = [json.loads(line) for line in (tmp_path / "1.log").open()]
    assert logged == [{"seed": each.seed, "result": each.result, "guesses": guesses(each)} for each in solved]
    won = [each.hardest for each in solved if each.result == "won"]
    for result in results:
        assert result["won_by"] == {kind: won.count(kind) for kind in ("basic", "pair", "sat", "guess")}
        assert result["interval"][0] < result["win_rate"] == len(won) / 60 < result["interval"][1]


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx([0.2553, 0.3662], abs=1e-4)


def test_classic_seeds_are_played_as_solve_plays_them():
    solved = [solve("easy", str(seed), classic=True, guess=True) for seed in range(20)]
    (result,) = run("bench", "easy", "--classic", "--games", 20, "--seed", 0, "--json").objects
    assert (result["first"], result["classic"]) == ("A1", True)
    assert result["won"] == bench("easy", 0, games=20, classic=True).won == sum(each.result == "won" for each in solved)


def test_a_bot_is_asked_only_at_true_guesses_and_its_games_are_real():
    """Each position is held to brute force, and each game is played again on the engine."""
    asked, results = [], []

    def last_closed(position):
        asked.append(position)
        return np.int64("".join(position.rows).rindex("?"))

    series = Series(Deal.seeded("4x4/4", "0", classic=True), games=30, first=0, time_limit=100, bot=last_closed)
    tally = BenchResult(series)
    for played in play_here(series):
        game = Game("4x4/4", played.seed, classic=True)
        game.open("A1")
        guessed, risks = [], []
        while not game.over:
            odds = oracle.odds(rows := game.position.rows, oracle.fitting(rows, 4))
            if 0 in odds.values():
                game.open(min(odds, key=odds.get))
                continue
            flagged = ["F" if odds.get(cell) == 1 else symbol for cell, symbol in enumerate("".join(rows))]
            assert asked.pop(0) == Position(game.grid.rows("".join(flagged)), 4)
            cell = "".join(flagged).rindex("?")
            guessed.append(game.grid.name(cell))
            risks.append(float(odds[cell]))
            game.open(cell)
        assert played.bot == (game.state, guessed, risks)
        tally.add(played)
        results.append((game.state == "won", played.sapper.result == "won"))
    assert not asked
    assert tally.difference == paired_difference(results.count((True, False)), results.count((False, True)), 30)


def test_a_flagged_mine_is_no_answer():
    def bot(position):
        symbols = "".join(position.rows)
        return symbols.index("F" if "F" in symbols else "?")

    with pytest.raises(BotError, match="is flagged") as caught:
        bench("hard", 1, games=20, bot=bot)
    assert repr(caught.value.seed) in str(caught.value)


def test_a_bots_games_are_handed_over_a_few_at_a_time():
    sizes = []

    class Counting(ThreadPoolExecutor):
        def submit(self, play, numbers):
            sizes.append(len(numbers))
            return super().submit(play, numbers)

    with Counting(1) as thread:
        series = Series(Deal.seeded("easy", "1"), 100, 0, 10, lambda position: position.symbols.index("?"))
        assert len(list(play_on(thread, 1, series))) == 100
    assert max(sizes) <= 5


def test_any_executor_gives_the_same_result():
    def bot(position):
        return "".join(position.rows).index("?")

    with ThreadPoolExecutor(2) as threads:
        here, there = (bench("easy", 1, games=20, classic=True, bot=bot, executor=each) for each in (None, threads))
    assert (here.won, here.bot.won, here.difference) == (there.won, there.bot.won, there.difference)


def test_a_game_that_runs_out_of_time_is_not_won():
    result = bench("expert", 1, games=2, bot=lambda position: 0, time_limit=-1)
    assert (result.undecided, result.bot.undecided, result.bot.won) == (2, 2, 0)


@pytest.mark.parametrize(
    "wrong", [{"games": 0}, {"games": 2.0}, {"bot": "bot:guess"}, {"executor": 2}, {"first": "Z9"}]
)
def test_a_wrong_argument_is_an_input_error(wrong):
    with pytest.raises(InputError):
        bench(**{"games": 1} | wrong)


def test_the_paired_interval_is_the_textbooks_on_many_games():
    differences = [1] * 300 + [-1] * 500 + [0] * 9200
    mean, half = fmean(differences), 1.96 * stdev(differences) / 100
    assert paired_difference(300, 500, 10_000) == (mean, pytest.approx((mean - half, mean + half), abs=2e-5))


@pytest.mark.parametrize(("gain", "drop"), [(0.01, 0.0), (0.02, 0.05), (0.1, 0.3)])
def test_the_paired_interval_holds_on_few_games(gain, drop):
    games, covered = 40, 0.0
    for gained in range(games + 1):
        for dropped in range(games + 1 - gained):
            mean, (low, high) = paired_difference(gained, dropped, games)
            assert -1 <= low <= mean <= high <= 1
            ways = comb(games, gained) * comb(games - gained, dropped)
            chance = ways * gain**gained * drop**dropped * (1 - gain - drop) ** (games - gained - dropped)
            covered += chance * (low <= gain - drop <= high)
    assert covered > 0.93
