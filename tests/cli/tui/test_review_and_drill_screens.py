"""In the example game, moves 3 (A9) and 4 (a chord at E1, which lost) went wrong."""

from dataclasses import replace
from itertools import islice

from sapper.cli.session import Session
from sapper.cli.store.database import Store
from sapper.cli.store.drill_log import DrillLog
from sapper.cli.tui.drill_screen import DrillScreen
from sapper.cli.tui.game_screen import GameScreen, review_screen
from sapper.engine.deal import Deal
from sapper.engine.formats.records import read_record
from sapper.solver.course import seeded_drills

from conftest import example
from piloting import RIGHT, piloted

LOST = read_record(example("lost-game.txt").read_text())


@piloted(lambda: review_screen(LOST, 10))
async def test_a_review_steps_through_the_moves_and_jumps_between_the_wrong_ones(user):
    assert "Move 4 of 4  0:06  2 went wrong" in user.text
    assert user.message.startswith("Move 4, E1 (chord): needless guess.")
    await user.press("right")
    assert (user.message, user.sees("F1")) == ("The game was lost.", "@")
    await user.press("home", "right")
    assert user.message == "Move 2, E1: provably safe."
    await user.press("home", "down")
    assert user.message.startswith("Move 3, A9")
    assert user.sees("A6") == "o"
    await user.press("up")
    assert user.message.startswith("No earlier move went wrong. Move 3")


@piloted(lambda: review_screen(LOST, 10, move=3), colours=[True])
async def test_playing_on_is_practice_and_leads_back_to_the_review(user):
    await user.press("enter")
    assert user.screen.session.game.position == LOST.before(LOST.opening(3)).position
    assert "practice" in user.screen.status.text
    await user.click("A6")
    await user.press("q")
    assert user.message.startswith("Move 3, A9")
    saved = Store(print).last_unfinished()
    assert (saved.practice, saved.record.layout, len(saved.record.opening_moves)) == ("seen", LOST.layout, 3)


@piloted(lambda: review_screen(replace(LOST, moves=LOST.moves[:2]), 10), colours=[True])
async def test_an_unfinished_game_gives_no_mine_away(user):
    await user.press("enter")
    assert "no practice on it yet" in user.message
    await user.press("end")
    assert user.sees("F1") == "#"


@piloted(lambda: review_screen(replace(LOST, mode_moves_mines=True), 10, move=3), colours=[True])
async def test_a_review_gives_no_odds_where_mines_move(user):
    assert user.message.startswith("Move 3, A9: needless guess. A9 was a guess, but A6 was provably safe.")
    assert not [word for word in ("%", "odds", "luck") if word in user.text]


def in_play():
    session = Session(10)
    session.start(Deal.seeded("beginner", "42"))
    return GameScreen(session)


@piloted(in_play, colours=[True])
async def test_one_key_reviews_a_finished_game(user):
    await user.press("enter", "v")
    assert "a review comes after the game" in user.message
    await user.click("E1")
    await user.click("E2")
    await user.press("v")
    assert user.message.startswith("Move 3, E2: blunder.")
    await user.press("enter")
    assert (user.screen.session.game.state, user.sees("E1"), user.sees("E2")) == ("playing", "2", "#")
    await user.press("q")
    assert user.message.startswith("Move 3, E2: blunder.")
    await user.press("q")
    assert (user.screen.session.game.state, user.sees("E2")) == ("lost", "@")


def drilling():
    drills = islice(seeded_drills("1", "1-1"), 2)
    return DrillScreen(next(drills), drills, "[b]title", DrillLog(print))


@piloted(drilling)
async def test_drills_are_answered_by_a_click(user):
    screen = user.screen
    first, name = screen.drill, screen.drill.position.grid.name
    assert ("The 1-1 pattern" in user.text, user.message[:9], user.sees("C1")) == (True, "Remember:", "o")
    await user.press("s", "enter")
    assert "[b]title" in user.text
    await user.click(name(screen.board.cursor))  # an open cell, which is no answer
    assert ("0/0 right" in user.text, "is already open" in user.message) == (True, True)
    await user.click(name(first.lesson.cell))
    assert (user.message[:6], user.sees(name(first.lesson.cell))) == ("Right:", "o")
    assert first.lesson.text in user.message
    await user.click("A1")
    assert screen.drill is not first
    settled = screen.drill.analysis.safe + screen.drill.analysis.mines
    guess = name(next(cell for cell in screen.drill.position.cells("?") if cell not in settled))
    await user.click(guess)
    assert (user.message[:6], user.sees(guess), "1/2 right" in user.text) == ("Wrong:", "@", True)
    await user.press("enter")
    assert user.sees(name(screen.drill.lesson.cell)) == "o"
    assert Store(print).drill_answers() == [("1-1", True), ("1-1", False)]
    await user.pilot.press("enter")
    await user.app.workers.wait_for_complete()
    assert user.app.return_code == 0


@piloted(drilling)
async def test_a_drill_takes_the_players_own_flags_and_fades_no_flag(user):
    await user.press("enter")
    position = user.screen.drill.position
    name = position.grid.name(position.cells("?")[0])
    await user.click(name, button=RIGHT)
    assert (user.sees(name), "0/0 right" in user.text) == ("F", True)
    assert not any(mark.is_faded for mark in user.screen.board.scene.cells if mark.kind == "F")
    await user.press("f")
    assert user.sees(name) == "#"
