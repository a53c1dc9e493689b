import re
import threading

import pytest

from sapper.cli.tui.edits import Edits, blank
from sapper.cli.tui.explorer import Explorer
from sapper.engine import Position
from sapper.engine.formats.observation import Observation
from sapper.engine.grid import Grid
from sapper.engine.labels import Labels, Numbering
from sapper.solver import solve
from sapper.solver.analysis import answer
from sapper.solver.analysis.verdict import analyze
from sapper.solver.core import clock

from conftest import run
from piloting import RIGHT, piloted

ONE_TWO_ONE = Position(["?????", "11211", "00000"], 2)
FIFTY = Position(["??", "11"])


def exploring(position=ONE_TWO_ONE, asks_size=False, colours=(True,)):
    observation = Observation.of(position) if isinstance(position, Position) else position
    return piloted(lambda: Explorer(Edits(observation), 10, asks_size), colours=colours)


@exploring(solve("expert", "1").position, colours=(True, False))
async def test_expert_starts_whole_and_its_odds_stand_apart(user):
    def rows():
        return "\n".join(user.lines[user.screen.board.region.y : user.screen.board.region.bottom])

    assert ">" not in rows()
    await user.press("o")
    odds = [cell for cell, mark in enumerate(user.screen.board.scene.cells) if mark.percent]
    user.screen.board.go_to(next(cell for cell in odds if cell + 1 in odds))
    await user.settle()
    assert re.search(r"\[\d\d\]\d\d", rows())
    assert not re.search(r"\d{3}", rows())


def top_row(user):
    return [user.sees(f"{column}1") for column in "ABCDE"[: user.screen.board.grid.width]]


@exploring(colours=(True, False))
async def test_the_cell_under_the_cursor_has_its_reason_and_its_tints(user):
    assert top_row(user) == list("o!o!o")
    assert "No guess needed. 3 safe cells, 2 unflagged mines. A1 is safe. 1-2-1" in user.message
    assert user.style_at("B2") != user.style_at("E2")
    await user.click("D1")
    assert "D1 is a mine." in user.message
    await user.click("A3")
    assert user.style_at("B2") == user.style_at("D2")


@exploring()
async def test_the_verdict_follows_each_edit_and_its_undoing(user):
    await user.click("A2")
    await user.press("3")
    assert ("The 3 at A2 touches only 2 cells" in user.message, top_row(user)) == (True, list("#####"))
    await user.click("A1", RIGHT)
    await user.press("right", "asterisk", "down", "question_mark")
    assert user.screen.edits.position.rows[:2] == ("F*???", "3?211")
    await user.press(*"uuuuu")
    assert (user.screen.edits.position, top_row(user)) == (ONE_TWO_ONE, list("o!o!o"))


@exploring(FIFTY)
async def test_the_total_gives_odds_and_cropping_takes_it_away(user):
    assert "press T" in user.message
    await user.press("t", "x", "enter")
    assert "'x' is not a number of mines" in user.text
    await user.press("backspace", "1", "enter")
    assert top_row(user) == ["50", "50"]
    await user.press("c", "down", "enter")
    assert user.screen.edits.position == Position(FIFTY.rows, None, ["right"])
    assert "in this part" in user.message


@exploring(Observation(("?????", "11311", "00000"), unsure=frozenset({5, 7, 9})), colours=(True, False))
async def test_nothing_rests_on_a_cell_until_it_is_sure(user):
    assert (user.sees("A2"), user.sees("C2"), user.sees("E2"), top_row(user)) == ("~", "~", "~", list("#####"))
    assert "A2 looks most like 1" in user.message
    await user.press("enter")
    assert (user.sees("C2"), user.sees("E2"), top_row(user)) == ("~", "~", ["50", "50", "o", "50", "50"])
    await user.press("2", "enter")
    assert top_row(user) == list("o!o!o")


@exploring(Observation.of(Position(["???", "11?"]), is_sized=False))
async def test_cells_that_are_safe_only_by_the_walls_have_their_condition_until_the_edges_are_stated(user):
    assert (top_row(user), "s safe if whole" in user.text, "--" in user.message) == (["50", "50", "s"], True, False)
    assert "If this is the whole board, no guess is needed." in user.message
    await user.click("C1")
    assert "If this is the whole board, C1 is safe." in user.message
    await user.press("c", "end", "enter")
    assert (top_row(user), "whole" in user.message) == (["50", "50", "o"], False)
    await user.press("u")
    assert top_row(user) == ["50", "50", "s"]
    await user.press("t", "1", "enter")
    assert top_row(user) == ["50", "50", "o"]


@exploring(Observation(("???", "11?"), unproved_sides=("left",), is_picture=True))
async def test_a_total_makes_no_wall_in_a_picture(user):
    await user.press("t", "1", "enter")
    assert (user.sees("C1"), user.screen.edits.position.cropped) == ("s", ("left",))


@exploring(Observation(("??", "11"), labels=Labels(Numbering(first=0), Numbering(lettered=True))))
async def test_the_explorer_keeps_the_files_labels(user):
    assert ("0" in user.lines[user.screen.board.region.y], "A0 can go either way" in user.message) == (True, True)


@piloted(lambda: Explorer(Edits(Observation.of(ONE_TWO_ONE), notes=["the total is 2"]), 10), colours=[True])
async def test_notes_on_the_reading_come_first_then_last_and_go_with_the_total(user):
    assert user.message.startswith("The total is 2.")
    await user.press("right")
    assert user.message.endswith("The total is 2. E goes through it step by step.")
    await user.press("t", "3", "enter")
    assert "The total is 2." not in user.message


@exploring(Position(FIFTY.rows, None, ["top", "left"]), colours=(True, False))
async def test_cropped_sides_are_drawn(user):
    def sides_drawn():
        (left, top), (right, bottom) = user.place("A1"), user.place("B2")
        board = user.screen.board.region
        row, column = user.lines[top][: board.right], "".join(line[left] for line in user.lines[: board.bottom])
        beyond = {"top": column[board.y : top], "right": row[right:], "bottom": column[bottom:], "left": row[:left]}
        return [side for side, text in beyond.items() if ":" in text]

    assert (sides_drawn(), ": the board may go on" in user.text) == (["top", "left"], True)
    await user.press("c", "end", "up", "enter")
    assert sides_drawn() == ["top", "right", "bottom", "left"]
    await user.click("B1", RIGHT)
    assert (user.sees("B1"), user.screen.edits.position.rows[0]) == ("F", "?F")
    await user.press("c", "end", "enter")
    assert (sides_drawn(), ": the board may go on" in user.text) == ([], False)


@exploring(blank(Grid(9, 9)), asks_size=True)
async def test_a_board_is_typed_in_from_blank(user):
    await user.press(*"2x2/1", "enter", "space", "f", "1", "1")
    assert user.screen.edits.position == Position(["?F", "11"], 1)


@exploring(blank(Grid(2, 2)))
async def test_backspace_takes_back_what_was_just_typed(user):
    await user.press("backspace", "1", "2", "backspace", "3")
    assert user.screen.edits.position.rows == ("13", "??")
    await user.press("4", "5", "backspace")
    assert user.screen.edits.position.rows == ("13", "4?")
    await user.press("backspace")
    assert user.screen.edits.position.rows == ("13", "??")


@exploring(Position(FIFTY.rows, 2))
async def test_an_impossible_position_offers_only_the_ways_out_that_it_has(user):
    assert ("U undoes" in user.message, "T changes the total" in user.message) == (False, True)
    await user.press("t", "backspace", "enter", "8")
    assert ("U undoes" in user.message, "T changes the total" in user.message) == (True, False)


@exploring(FIFTY)
async def test_a_key_that_can_do_nothing_says_why(user):
    assert user.message.endswith("press T for the total.")
    await user.press("u")
    assert user.message.startswith("There is no edit to undo.")
    await user.press("t", "1", "enter")
    assert top_row(user) == ["50", "50"]


@exploring(Position(["1???", "????"]))
async def test_with_no_total_the_odds_and_the_guess_are_called_an_estimate(user):
    assert (top_row(user), "(estimate)" in user.text) == (["1", "33", "#", "19"], True)
    assert "The best guess is D1: its chance of a mine is estimated at 19%." in user.message


@exploring()
async def test_an_edit_cancels_the_solver_and_shows_no_stale_mark(user, monkeypatch):
    started, cancelled = threading.Event(), threading.Event()

    def endless(*_, **__):
        started.set()
        try:
            while not cancelled.wait(0.01):
                clock.tick()
        finally:
            cancelled.set()

    with monkeypatch.context() as patched:
        patched.setattr(answer, "decide", endless)
        await user.pilot.press("f")
        while not (started.is_set() and user.message == "Thinking..."):
            await user.pilot.pause(0.01)
    await user.pilot.pause()
    assert (top_row(user), cancelled.is_set()) == (list("F####"), False)
    await user.press("f")
    assert (top_row(user), cancelled.is_set()) == (list("o!o!o"), True)


def test_the_verdict_comes_before_the_odds_and_they_before_the_guess():
    grown = analyze(Position(FIFTY.rows, 1)).stages()
    assert [(each.verdict, bool(each.odds), bool(each.best_guess)) for each in list(grown)] == [
        ("guess", False, False),
        ("guess", True, False),
        ("guess", True, True),
        ("guess", True, True),
    ]


def test_the_verdict_comes_before_the_conflict():
    assert [(each.verdict, bool(each.conflict)) for each in analyze(Position(["?3"])).stages()] == [
        ("impossible", False),
        ("impossible", True),
    ]


def test_a_counted_total_follows_the_flags_that_were_unsure():
    edits = Edits(Observation(("F??", "1??"), unsure=frozenset({0}), mines_left=1))
    edits.put(1, "F")
    assert edits.observation.possible_totals == (1, 2)
    edits.put(0, "F")
    assert edits.position.total_mines == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check --tui", "needs a terminal"),
        ("check a b --tui", "one position"),
        ("check --tui --json", "cannot be used with"),
        ("review --tui", "needs a terminal"),
        ("review a b --tui", "one game"),
        ("train --tui", "needs a terminal"),
        ("train --tui --json", "cannot be used with"),
    ],
)
def test_a_screen_that_cannot_be_shown_is_refused(arguments, cause):
    result = run(*arguments.split())
    assert (result.exit_code, cause in result.stderr) == (2, True)


@exploring(Observation(("0001?1", "0001?1", "110111", "F322?1", "??????", "??????"), totals=(5, 6)))
async def test_the_condition_of_the_marks_is_never_paged_out_of_sight(user):
    assert "s safe with 5 mines" in user.lines[user.screen.panel.region.y]


@exploring()
async def test_a_blank_board_can_be_of_any_named_level(user):
    await user.press("n", *"evil", "enter")
    assert user.screen.edits.position.heading == "30x20/130"
