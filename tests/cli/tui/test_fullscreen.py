import asyncio

import pytest

from sapper.cli.game.session import Session
from sapper.cli.render.glyphs import PLAIN, TEAMS
from sapper.cli.tui import board_view
from sapper.cli.tui.board_view import _style
from sapper.cli.tui.fullscreen import FullScreen
from sapper.engine.deal import Deal


def piloted(level="beginner", seed="42", size=(80, 24)):
    """Run the decorated coroutine as a test, with an app and its pilot."""

    def decorate(scenario):
        @pytest.mark.parametrize("no_color", ["", "1"])
        def test(no_color, monkeypatch):
            if no_color:
                monkeypatch.setenv("NO_COLOR", no_color)
            monkeypatch.setattr(board_view, "LONG_PRESS", 0.01 if "long_press" in scenario.__name__ else 100)
            session = Session(10)
            session.start(Deal.seeded(level, seed))
            app = FullScreen(session)

            async def drive():
                async with app.run_test(size=size) as pilot:
                    await scenario(app, pilot)

            asyncio.run(drive())

        return test

    return decorate


def screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def at(app, name):
    """Where the cell is drawn on the board widget."""
    board = app.board
    x, y = board.grid.xy(board.grid.cell(name))
    return len(str(board.grid.height)) + 2 + 2 * (x - board.left), 1 + (board.grid.width > 26) + y - board.top


@piloted()
async def test_keys_open_flag_and_chord(app, pilot):
    await pilot.press("enter", "l", "right", "k", "f", "h", "up", "enter")
    assert app.session.game.position.rows[:2] == ("00012????", "0001F????")
    assert "1  . . .[1]2 #" in screen(app)
    assert "Mines 9" in screen(app)


@piloted()
async def test_the_mouse_opens_flags_and_chords(app, pilot):
    await pilot.click(app.board, at(app, "C3"))
    await pilot.click(app.board, at(app, "E2"), button=3)
    await pilot.press("m")
    await pilot.click(app.board, at(app, "I9"))
    await pilot.click(app.board, at(app, "D1"))
    await pilot.click(app.board, (60, 3))
    rows = app.session.game.position.rows
    assert (rows[0], rows[1], rows[8]) == ("00012????", "0001F????", "????????F")
    assert "FLAG MODE" in screen(app)


@piloted()
async def test_a_long_press_flags(app, pilot):
    await pilot.mouse_down(app.board, at(app, "A1"))
    await pilot.pause(0.2)
    await pilot.mouse_up(app.board, at(app, "A1"))
    assert (app.session.game.position.rows[0][0], app.session.game.state) == ("F", "ready")


@piloted(seed="[bold]\x1b")
async def test_hints_odds_and_the_level_picker(app, pilot):
    assert "seed [bold]\\x1b" in screen(app)
    await pilot.press("enter", "question_mark")
    assert "safe" in screen(app)
    await pilot.press("o")
    assert "% chance of a mine" in screen(app)
    await pilot.press("p", "j", "down", "enter")
    assert (app.session.game.level.name, app.session.game.state) == ("expert", "ready")
    assert "16  # #" in screen(app)
    assert "Z A B C D" in screen(app)


@piloted()
async def test_a_loss_gets_its_verdict(app, pilot):
    await pilot.press("enter")
    await pilot.click(app.board, at(app, "E2"))
    await pilot.press("question_mark", "o", "enter")
    assert "[@]" in screen(app)
    assert "A mistake: E2 was provably a mine" in screen(app)


@piloted("100x100/2000")
async def test_a_large_board_scrolls_and_survives_resizing(app, pilot):
    await pilot.press(*["end"] * 4, *["pagedown"] * 3, "f")
    assert "[F]" in screen(app)
    for size in ((3, 2), (30, 12), (200, 60)):
        await pilot.resize_terminal(*size)
        await pilot.pause()
        assert size[0] < 10 or "[F]" in screen(app)
    await pilot.click(app.board, at(app, "AR34"), button=3)
    assert not app.session.game.flags


def test_the_teams_differ_without_colour():
    styles = [_style(glyph).without_color for glyph in (*TEAMS.values(), PLAIN["?"])]
    assert len(set(styles)) == 4
