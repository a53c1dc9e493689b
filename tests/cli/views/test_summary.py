"""The answer of `check` fits the screen, and leads with the move."""

import json
import re
from dataclasses import replace

import pytest

from sapper.cli import terminal
from sapper.cli.views.answer import report
from sapper.engine import Position, read_position
from sapper.engine.field import Field
from sapper.engine.formats.observation import Observation
from sapper.solver import generate, solve
from sapper.solver.analysis.answer import answers
from sapper.solver.analysis.verdict import Wanted

from conftest import example, run


def expert_positions(seed):
    """Yield the positions before a game's hardest steps, and where it sticks. No mine is flagged."""
    layout = generate("expert", seed).layout
    solution, numbers = solve(layout), Field(layout).numbers
    end, later = solution.position, set()
    yield Position([row.replace("F", "?") for row in end.rows], 99)
    for step in reversed(solution.steps):
        later.update(step.safe)
        if step.rule == "sat" or step.pattern == "1-2-2-1":
            symbols = [
                "?" if cell in later or not shown.isdigit() else str(numbers[cell])
                for cell, shown in enumerate(end.symbols)
            ]
            yield Position(end.grid.rows("".join(symbols)), 99)


def check_fits(printed):
    lines = printed.splitlines()
    assert (len(lines) <= 23, max(map(len, lines)) <= 80) == (True, True), printed
    return " ".join(lines[19:])


@pytest.mark.parametrize("seed", range(6))
def test_an_expert_answer_fits_and_leads_with_a_right_move(seed):
    for position in expert_positions(seed):
        text = json.dumps({"position": position.rows, "total_mines": 99})
        printed, [answer] = run("check", input=text).stdout, run("check", "--json", input=text).objects
        words = check_fits(printed).strip()
        assert read_position(printed) == position
        if answer["safe"]:
            assert re.match(r"No guess needed\. Open (\w+)\.", words)[1] in answer["safe"]
            assert f"{len(answer['safe'])} safe cell" in words
        elif answer["best_guess"]:
            assert words.startswith(f"A true guess remains. The best guess is {answer['best_guess']['cell']}")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "unknown", [{"unproved_sides": ("top", "left")}, {"totals": (98, 99)}, {"unsure": frozenset({0, 9, 470})}]
)
def test_so_does_the_answer_for_a_screenshot_that_leaves_something_open(seed, unknown):
    for position in expert_positions(seed):
        observation = replace(Observation.of(position), is_picture=True, **unknown)
        *_, answer = answers(observation, Wanted())
        check_fits("\n".join(report(answer, odds=False, explain=False, why=None, offers_picture=True)) + "\n")


def test_explain_has_the_lists():
    short, full = (run("check", example("one-two-one.txt"), *flags).stdout for flags in ([], ["--explain"]))
    assert ("3 safe cells and 2 mines" in short, "E1" in short) == (True, False)
    assert "Safe: A1 C1 E1.\nMines: B1 D1." in full


def test_in_colour_the_move_and_its_numbers_stand_out(monkeypatch):
    monkeypatch.setattr(terminal, "in_colour", lambda: True)
    rows = run("check", example("chain.txt")).stdout.splitlines()[2:7]
    assert [re.findall(r"\[7m (.)", row) for row in rows] == [[], [], [], list("2443"), ["o"]]
