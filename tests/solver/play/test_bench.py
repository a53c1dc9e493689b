import json

import pytest

from sapper.solver import solve
from sapper.solver.play.bench import wilson_interval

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
