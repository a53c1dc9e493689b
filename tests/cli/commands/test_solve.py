import re
from collections import Counter

import pytest

from conftest import run


@pytest.mark.parametrize("seed", range(1, 9))
@pytest.mark.parametrize("flags", [[], ["--guess"]])
def test_what_solve_prints_goes_to_check(seed, flags):
    answer = run("solve", "expert", "--seed", seed, *flags, "--json")
    for printed in (answer.stdout, run("solve", "expert", "--seed", seed, *flags).stdout):
        checked = run("check", "-", "--json", input=printed).objects[0]
        assert (checked["position"], checked["total_mines"]) == (answer.objects[0]["position"], 99)
        assert checked["verdict"] == ("guess" if answer.exit_code else "solved")


def test_solve_sums_up_by_pattern():
    arguments = ("solve", "expert", "--seed", 68, "--guess")
    patterns = Counter(step["pattern"] for step in run(*arguments, "--json").objects[0]["steps"])
    printed = run(*arguments).stdout
    summed = {name: int(count) for name, count in re.findall(r"[:,] ([^,:()]+) \((\d+)\)", printed)}
    patterns["a chain of numbers"] = patterns.pop("chain")
    assert summed == {name: count for name, count in patterns.items() if name not in ("all-safe", "all-mines", "guess")}
    assert {"1-1", "1-2", "a chain of numbers", "50/50"} <= summed.keys()
    assert re.search(r"basic \(single numbers\), \d+ pair \(pairs of numbers\), \d+ sat \(longer logic\)", printed)


def test_the_full_screen_needs_a_terminal_and_one_board(monkeypatch):
    assert "needs a terminal" in run("solve", "--tui").stderr
    run("generate", "--count", 2, "--output", "boards.txt")
    monkeypatch.setattr("sapper.cli.terminal.is_interactive", lambda: True)
    assert "one board at a time" in run("solve", "--board", "boards.txt", "--tui").stderr
