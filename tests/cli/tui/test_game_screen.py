"""Seed 42, opened at C3, has its mines at F1 E2 I2 F3 H3 B6 F6 D7 G7 H9."""

import threading

import pytest
from textual.geometry import Region, Size

from sapper.cli import session
from sapper.cli.session import Session
from sapper.cli.store.database import Store
from sapper.cli.tui import board_view
from sapper.cli.tui.arrangement import arrange
from sapper.cli.tui.game_screen import GameScreen
from sapper.cli.tui.tiles import sample
from sapper.cli.views.scene import Mark
from sapper.engine.deal import Deal
from sapper.engine.level import PRESETS
from sapper.solver.analysis import adviser
from sapper.solver.core import clock

from conftest import run
from piloting import LEFT, MIDDLE, RIGHT, piloted


def playing(level="beginner", seed="42", classic=False, **options):
    def screen():
        session = Session(10)
        session.start(Deal.seeded(level, seed, classic=classic))
        return GameScreen(session)

    return piloted(screen, **options)


def game(user):
    return user.screen.session.game


# The look


@pytest.mark.parametrize("level", PRESETS.values(), ids=PRESETS)
@pytest.mark.parametrize("screen", [Size(80, 24), Size(100, 30), Size(160, 48), Size(240, 70)])
def test_every_preset_shows_whole_with_its_text_clear_of_it(level, screen):
    tile, status, board, text = arrange(level.grid, screen, in_colour=True)
    assert board.width > tile.width * level.grid.width
    assert board.height > tile.height * level.grid.height
    assert all(map(Region(0, 0, screen.width, screen.height - 1).contains_region, (status, board, text)))
    assert not board.overlaps(text)
    assert text.area >= 4 * 80


@playing(size=(160, 48))
async def test_with_room_the_cells_grow_and_the_board_is_centred_with_its_text_beside_it(user):
    board, text = user.screen.board.region, user.screen.panel.region
    assert user.place("B2")[0] - user.place("A1")[0] >= 4
    assert (board.center[0], board.center[1]) == (pytest.approx(80, abs=1), pytest.approx(24, abs=1))
    assert (text.x - board.right, text.y - board.y) == (2, 1)


@playing(colours=[True])
async def test_every_cell_is_a_tile_and_open_ones_differ_from_closed_ones(user):
    await user.press("enter")
    opened, closed = ({user.style_at(name).bgcolor for name in names} for names in (("A1", "D1"), ("E1", "I8")))
    assert (opened & closed, any(colour.is_default for colour in opened | closed)) == (set(), False)


@playing("expert", "2")
async def test_odds_on_expert_stand_apart_and_every_column_can_be_reached(user):
    await user.press("enter")
    corners = [user.place(name) for name in ("A1", "AD16")]
    await user.press("o", "y")
    assert " 32 o  83 17 " in user.text
    await user.press("end", "end", "end")
    assert user.sees("AD16") == "#"
    await user.press("o")
    assert [user.place(name) for name in ("A1", "AD16")] == corners
    await user.press("o")
    assert "# is 20%" in user.text


@playing("expert", "2")
async def test_a_long_message_is_paged_and_hides_no_row(user):
    user.screen.panel.show([" ".join(f"word{number}" for number in range(60))], [])
    await user.settle()
    assert ("word0 " in user.text, "word59" in user.text, user.sees("AD16")) == (True, False, "#")
    await user.press("tab")
    assert ("word0 " in user.text, "word59" in user.text, user.sees("AD16")) == (False, True, "#")
    await user.pilot.click(user.screen.panel)
    await user.settle()
    assert "word0 " in user.text


@playing("100x100/2000")
async def test_a_large_board_scrolls_and_survives_resizing(user):
    await user.press(*["end"] * 4, *["pagedown"] * 3, "f")
    assert "[F]" in user.text
    for size in ((3, 2), (30, 12), (200, 60)):
        await user.pilot.resize_terminal(*size)
        await user.settle()
        assert size[0] < 10 or "[F]" in user.text
    await user.click("AR34", RIGHT)
    assert not game(user).flags


@playing("100x100/2000", colours=[True])
async def test_a_large_board_starts_at_its_corner_and_shows_which_ways_it_goes_on(user):
    def signs():
        board = user.screen.board.region
        return {sign for sign in "<>^v" if sign in "".join(user.lines[board.y : board.bottom])}

    assert (user.screen.board.left, user.screen.board.top, signs()) == (0, 0, {">", "v"})
    await user.press("pagedown", "pagedown")
    assert signs() == {">", "^", "v"}
    await user.press(*["pagedown"] * 8)
    assert signs() == {">", "^"}


@playing("expert", size=(40, 8), colours=[True])
async def test_a_small_terminal_keeps_some_cells_and_the_keys_for_help_and_leaving(user):
    assert "[#]" in user.text
    assert user.lines[-1].strip() == "Enter open  F flag  I rules  Q quit"


def test_the_tints_differ_without_colour():
    assert len({sample(Mark("?", tint=tint), in_colour=False).style for tint in range(4)}) == 4


# The keys


@playing()
async def test_keys_open_flag_and_chord(user):
    await user.press("enter", "l", "right", "k", "f", "h", "up", "enter")
    assert game(user).position.rows[:2] == ("00012????", "0001F????")
    assert "[1]" in user.text
    assert "Mines 9   0:0" in user.text
    assert " D1 " in user.screen.status.text


@playing(colours=[True])
async def test_open_and_unflag_do_only_that(user):
    await user.press("u")
    assert "C3 has no flag" in user.message
    await user.press("m", "enter", "u", "d")
    assert (game(user).flags, game(user).state) == (set(), "playing")


@playing(seed="[bold]\x1b")
async def test_hints_rules_and_the_level_picker(user):
    assert "seed [bold]\\x1b" in user.text
    user.screen.session.autosave.warnings.append("a [bold]\x1b[2J name")
    await user.press("enter")
    assert "a [bold]\\x1b[2J name" in user.text
    await user.press("question_mark")
    assert "safe" in user.message
    await user.press("i")
    assert "A number counts the mines" in user.text
    await user.press("escape", "p", "j", "down", "enter")
    assert (game(user).level.name, game(user).state, user.sees("AD16")) == ("expert", "ready", "#")


@playing(classic=True, colours=[True])
async def test_the_level_picker_keeps_the_classic_rule(user):
    await user.press("p")
    assert ("30x16/99  classic" in user.text, "no-guess" in user.text) == (True, False)
    await user.press("down", "enter")
    assert (game(user).level.name, game(user).deal.classic) == ("intermediate", True)


@playing(colours=[True])
async def test_keys_that_arrive_together_go_into_a_dialog_and_out_again(user):
    await user.burst("s", *"easy 7x", "backspace", "8", "enter", "f", "p", "escape", "l", "f")
    assert (game(user).level.name, game(user).seed, len(game(user).flags)) == ("easy", "78", 2)
    await user.burst("p", "down", "j", "enter", "f")
    assert (game(user).level.name, len(game(user).flags)) == ("expert", 1)


@playing(colours=[True])
async def test_a_level_and_seed_can_be_typed(user):
    await user.press("s", *"[/x]", "enter")
    assert "'[/x]' is not a level" in user.text
    await user.press(*["backspace"] * 4, *"easy Qq", "enter")
    assert (game(user).level.name, game(user).seed) == ("easy", "Qq")


@playing()
async def test_a_loss_gets_its_verdict_and_can_be_asked_about_and_retried(user):
    await user.click("C3")
    await user.click("E2")
    assert user.sees("E2") == "@"
    assert "A mistake: E2 was provably a mine" in user.message
    assert "Replay it from C3: sapper play beginner --seed 42" in user.message
    await user.press("w")
    assert user.message.startswith("E2 is a mine.")
    await user.press("z")
    assert "no undo" in user.message
    await user.press("r")
    assert (game(user).state, user.sees("D1"), user.sees("E2")) == ("playing", "1", "#")


@playing(colours=[True])
async def test_a_loss_is_said_and_stays_in_sight(user):
    await user.click("C3")
    await user.click("E2")
    assert user.message.startswith("You lost. A mistake")
    await user.press("o")
    assert "LOST" in user.screen.status.text


@playing("5x5/1", "11", colours=[True])
async def test_a_win_offers_only_the_keys_that_work(user):
    await user.press("enter", "o")
    assert ("WON" in user.screen.status.text, "nothing left to work out" in user.message) == (True, True)
    assert user.lines[-1].strip() == "R retry  V review  N new  P level  I rules  Q quit"


@playing(colours=[True])
async def test_odds_before_the_first_move_say_that_it_is_safe(user):
    await user.press("o")
    assert "first cell is always safe" in user.message


@playing(colours=[True])
async def test_a_move_cancels_a_hint_that_is_slow(user, monkeypatch):
    cancelled = threading.Event()

    def endless(*_):
        try:
            while True:
                clock.tick()
        finally:
            cancelled.set()

    monkeypatch.setattr(adviser, "hint", endless)
    await user.press("enter")
    user.screen.action_hint()
    await user.pilot.pause(0.1)
    user.screen.board.go_to(game(user).grid.cell("E1"))
    await user.press("enter")
    assert (cancelled.is_set(), user.sees("E1"), user.message) == (True, "2", "")


@playing(colours=[True])
async def test_quick_presses_for_a_hint_all_count(user, monkeypatch):
    pressed, hint = threading.Event(), adviser.hint
    monkeypatch.setattr(adviser, "hint", lambda *arguments: pressed.wait(30) and hint(*arguments))
    await user.press("enter")
    await user.pilot.press(*["question_mark"] * 3)
    pressed.set()
    await user.settle()
    assert user.message.startswith("Open E1.")


@playing()
async def test_a_pause_hides_the_board_and_stops_the_clock(user):
    await user.press("escape")
    assert "nothing to pause" in user.message
    await user.press("enter")
    playing = game(user)
    await user.press("escape", "f", "question_mark")
    assert ("Paused at" in user.text, "#" in user.text) == (True, False)
    stopped_at = playing.seconds
    assert (Store(print).last_unfinished().seconds, playing.seconds) == (stopped_at, stopped_at)
    await user.press("enter")
    assert (user.sees("D1"), len(playing.moves), playing.seconds > stopped_at) == ("1", 1, True)
    await user.pilot.press("escape", "q")
    assert (user.app.return_code, playing.paused) == (0, True)


async def lose_while_the_judge_waits(user, monkeypatch):
    may_judge, judge = threading.Event(), session.judged_moves
    await user.press("enter")
    monkeypatch.setattr(session, "judged_moves", lambda *given, start: may_judge.wait(30) and judge(*given, start))
    await user.pilot.press("l", "l", "k", "enter")
    await user.pilot.pause()
    assert (user.sees("E2"), user.message[:18], endings()) == ("@", "You lost. Checking", ["undecided"])
    return may_judge


def endings():
    return [result.ending for result in Store(print).results()]


@playing(colours=[True])
async def test_a_loss_is_shown_and_saved_before_it_is_judged(user, monkeypatch):
    (await lose_while_the_judge_waits(user, monkeypatch)).set()
    await user.settle()
    assert (user.message[:19], endings()) == ("You lost. A mistake", ["mistake"])


@playing(colours=[True])
async def test_a_loss_gets_its_ending_while_the_next_game_is_played(user, monkeypatch):
    may_judge = await lose_while_the_judge_waits(user, monkeypatch)
    await user.pilot.press("r")
    await user.pilot.pause()
    assert game(user).state == "playing"
    may_judge.set()
    await user.settle()
    assert (user.message, user.screen.session.verdict, endings()) == ("", "", ["mistake"])
    assert run("history").stdout.splitlines()[1].split()[0] == "2"


# The mouse


@playing()
async def test_a_cell_shows_as_pressed_and_opens_where_the_button_comes_up(user):
    await user.mouse("down", "I9")
    assert (user.sees("I9"), game(user).state) == ("_", "ready")
    await user.mouse("move", "C3")
    assert (user.sees("I9"), user.sees("C3")) == ("#", "_")
    await user.mouse("up", "C3")
    assert game(user).grid.names(move.cell for move in game(user).moves) == ["C3"]


@playing(colours=[True])
async def test_both_buttons_in_either_order_and_the_middle_one_chord(user):
    for buttons in ((LEFT, RIGHT), (RIGHT, LEFT), (MIDDLE,)):
        await user.click("C3") if game(user).state == "ready" else await user.press("r", "y")
        await user.click("E2", RIGHT)
        for button in buttons:
            await user.mouse("down", "D1", button)
        assert (user.sees("E1"), user.sees("E2")) == ("_", "F")
        for button in buttons:
            await user.mouse("up", "D1", button)
        assert (user.sees("E1"), len(game(user).moves), user.message) == ("2", 3, "")


@playing(colours=[True])
async def test_a_chord_on_a_closed_cell_opens_nothing(user):
    await user.click("C3", MIDDLE)
    for kind, button in (("down", LEFT), ("down", RIGHT), ("up", RIGHT), ("up", LEFT)):
        await user.mouse(kind, "C3", button)
    assert not game(user).moves


@playing(colours=[True])
async def test_only_a_left_press_that_stays_put_is_a_long_one(user, monkeypatch):
    monkeypatch.setattr(board_view, "LONG_PRESS", 0.01)
    for name, button in (("A1", LEFT), ("B1", MIDDLE)):
        await user.mouse("down", name, button)
        await user.pilot.pause(0.1)
        await user.mouse("up", name, button)
    assert (game(user).position.rows[0], game(user).state) == ("F????????", "ready")


@playing(colours=[True])
async def test_a_dialog_has_the_mouse_and_gives_it_back(user):
    await user.mouse("down", "C3")
    await user.press("p")
    await user.pilot.click("Choices", offset=(3, 3))
    await user.settle()
    assert (game(user).level.name, user.sees("C3")) == ("easy", "#")
    await user.mouse("down", "C3")
    await user.mouse("move", None)
    assert user.sees("C3") == "#"


@playing(colours=[True])
async def test_a_release_that_went_astray_leaves_no_button_down(user):
    await user.mouse("down", "C3")
    await user.mouse("move", "A1", button=0)
    assert user.sees("A1") == user.sees("C3") == "#"
    await user.click("A1", RIGHT)
    assert (game(user).position.rows[0], game(user).state) == ("F????????", "ready")


@playing(colours=[True])
async def test_a_slip_neither_leaves_a_game_nor_makes_it_practice(user):
    await user.press("enter")
    under_way = game(user)
    await user.press("n", "n", "o", "escape", "r", "escape", "a", "escape")
    assert (game(user), user.screen.session.autosave.practice) == (under_way, "")
    await user.press("a", "y")
    assert (user.sees("E2"), user.screen.session.autosave.practice) == ("F", "auto")


@playing(colours=[True])
async def test_keys_that_go_far(user):
    await user.press("enter")
    visited = []
    for key in ("g", "g", "b", "J", "shift+left"):
        await user.press(key)
        visited.append(game(user).grid.name(user.screen.board.cursor))
    assert visited == ["D3", "E3", "D3", "D7", "A7"]
