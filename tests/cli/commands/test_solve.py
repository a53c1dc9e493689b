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
    assert summed == {name: count for name, count in patterns.items() if name not in ("all-safe", "all-mines", "guess")}
    assert {"1-1", "1-2", "chain", "50/50"} <= summed.keys()
    assert re.search(r"\d+ from single numbers, \d+ from pairs, \d+ from chains or mine counts and \d+ guess", printed)


def test_explain_draws_each_hard_step_as_it_stood_and_counts_the_rest():
    arguments = ("solve", "expert", "--seed", 68, "--guess")
    steps, printed = run(*arguments, "--json").objects[0]["steps"], run(*arguments, "--explain").stdout
    parts = re.findall(r"\nStep (\d+):\n(.*?)\n(?=\n)", printed + "\n", re.DOTALL)
    assert [int(number) for number, _ in parts] == [n for n, step in enumerate(steps, 1) if step["rule"] != "basic"]
    assert len(parts) + sum(map(int, re.findall(r"\((\d+) simple step", printed))) == len(steps)
    for number, part in parts:
        step = steps[int(number) - 1]
        assert step["text"] in part
        if step["rule"] != "guess":  # the drawing has all that the step needs
            checked = run("check", "--trust-flags", "--explain", input=part).stdout
            assert set(step["safe"] + step["mines"]) <= set(
                re.findall(r"\w+", checked.partition("\nSafe:")[2] or checked)
            )
    assert f"{len(steps)}. {steps[-1]['text']}" in run(*arguments, "--all-steps").stdout


def test_the_full_screen_needs_a_terminal_and_one_board(monkeypatch):
    assert "needs a terminal" in run("solve", "--tui").stderr
    run("generate", "--count", 2, "--output", "boards.txt")
    monkeypatch.setattr("sapper.cli.terminal.is_interactive", lambda: True)
    assert "one board at a time" in run("solve", "--board", "boards.txt", "--tui").stderr
