"""Playing back the solver's game, and a player's."""

from dataclasses import replace

import pytest

from sapper.cli.tui import playback_screen
from sapper.cli.tui.game_screen import review_screen
from sapper.cli.tui.solve_screen import SolveScreen
from sapper.engine.formats.records import read_record
from sapper.solver import generate, solve

import oracle
from conftest import example
from piloting import piloted

LOST = read_record(example("lost-game.txt").read_text())


def solving(level="expert", seed="2"):
    layout = generate(level, seed).layout
    solution = solve(layout, seed, guess=True)
    return SolveScreen(solution, 10)


@pytest.mark.parametrize("seed", "123456")
def test_each_step_is_shown_on_the_board_that_the_solver_saw(seed):
    screen, layout = solving("hard", seed), generate("hard", seed).layout
    opened, flags = {layout.first}, set()
    for number, step in enumerate(screen.solution.steps, 1):
        scene = screen.scene(number)
        shown = set(scene.position.cells("012345678"))
        assert [row.replace("F", "?") for row in scene.position.rows] == oracle.rows_of(12, 12, layout.mines, shown)
        zeros = scene.position.cells("0")
        assert shown == opened.union(*(layout.grid.neighbours[cell] for cell in zeros))
        assert (set(scene.position.cells("F")), scene.cell in shown) == (flags, False)
        assert step.text in scene.paragraphs[0]
        opened |= {step.cell} if step.rule == "guess" else set(step.safe)
        flags |= set() if step.rule == "guess" else set(step.mines)


@piloted(solving)
async def test_the_solvers_game_goes_step_by_step(user):
    steps = user.screen.solution.steps
    assert ("Step 1 of 229" in user.text, user.sees("C6")) == (True, "!")
    whole, links = user.message, steps[0].links
    assert whole.startswith(steps[0].text)
    for number, link in enumerate(links, 1):
        await user.press("e")
        assert user.message.startswith(f"({number} of {len(links)}) {link.text}")
    await user.press("e")
    assert user.message == whole
    await user.press("right")
    assert (user.message, user.sees("C6")) == (steps[1].text, "F")
    await user.press("down")
    assert user.screen.number == next(number for number, step in enumerate(steps[2:], 3) if step.rule != "basic")
    await user.press("end")
    assert user.message.startswith("Won by logic alone")


@piloted(lambda: solving("beginner", "42"), colours=[True])
async def test_a_run_can_be_stopped_and_ends_with_the_game(user, monkeypatch):
    screen = user.screen
    monkeypatch.setattr(playback_screen, "SECONDS_A_MOVE", (100, 100, 100, 0.001))
    await user.press("space")
    assert (screen.number, "Space stop" in user.text) == (2, True)
    await user.press("space", "plus")
    await user.pilot.pause(0.05)
    assert (screen.number, "Space run" in user.text) == (2, True)
    await user.press("space")
    while screen.running:
        await user.settle()
    await user.settle()
    assert "The end" in user.text


@piloted(lambda: review_screen(LOST, 10, move=3))
async def test_a_review_gives_the_reason_and_the_odds_of_any_cell(user):
    await user.click("B6")
    assert user.message.startswith("B6 is a mine.")
    await user.press("h")
    assert user.message.startswith("A6 is safe.")
    await user.press("k")
    assert user.message.startswith("A5 is open.")
    await user.press("w")
    assert user.message.startswith("Move 3, A9")
    await user.press("o", "right")
    assert (user.sees("F3"), user.sees("F5"), user.message[:6]) == ("14", "86", "Move 4")
    await user.press("home", "w")
    assert "first cell" in user.message


@piloted(lambda: review_screen(replace(LOST, mode_moves_mines=True), 10, move=3), colours=[True])
async def test_no_cell_has_odds_where_mines_move(user):
    await user.press("o")
    assert "may move its mines" in user.message
    await user.click("I9")
    assert (user.message, "%" in user.text) == ("I9 can go either way.", False)
