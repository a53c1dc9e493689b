"""Driving a full screen with Textual's pilot."""

import asyncio
import inspect

import pytest
from textual import events

from sapper.cli.tui import board_view
from sapper.cli.tui.app import FullScreen

LEFT, MIDDLE, RIGHT = 1, 2, 3


class User:
    """Each act returns once the screen has settled, and the solver has had its say."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def lines(self):
        return [strip.text for strip in self.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def message(self):
        return " ".join(self.screen.panel.paragraphs)

    def place(self, name):
        """The middle of the cell, on the screen."""
        board = self.screen.board
        x, y = board.region_of(board.grid.cell(name)).translate(board.region.offset).center
        return int(x), int(y)

    def sees(self, name):
        """What is written on the cell, the cursor's brackets aside."""
        board = self.screen.board
        region = board.region_of(board.grid.cell(name)).translate(board.region.offset)
        return self.lines[self.place(name)[1]][region.x : region.right].strip(" []%")

    def style_at(self, name):
        return self.screen.get_style_at(*self.place(name))

    async def settle(self):
        await self.pilot.pause()
        while any(not worker.is_finished for worker in self.app.workers):
            await self.pilot.pause(0.01)
        await self.pilot.pause()

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def burst(self, *keys):
        """All at once, as from a paste or a slow line."""
        for key in keys:
            self.app.post_message(events.Key("space" if key == " " else key, key if len(key) == 1 else None))
        await self.settle()

    async def mouse(self, kind, name, button=LEFT):
        """`down`, `move` or `up`, as a terminal would send it. With no name, it is off the board."""
        x, y = (0, 0) if name is None else self.place(name)
        event = {"down": events.MouseDown, "move": events.MouseMove, "up": events.MouseUp}[kind]
        self.app.post_message(event(None, x, y, 0, 0, button, False, False, False, x, y))
        await self.settle()

    async def click(self, name, button=LEFT):
        await self.mouse("down", name, button)
        await self.mouse("up", name, button)


def piloted(make_screen, size=(80, 24), colours=(True, False)):
    """Run the decorated coroutine as a test, with colour and without. It is given a `User`, then any fixtures."""

    def decorate(scenario):
        @pytest.mark.parametrize("in_colour", colours)
        def test(in_colour, monkeypatch, request):
            if not in_colour:
                monkeypatch.setenv("NO_COLOR", "1")
            monkeypatch.setattr(board_view, "LONG_PRESS", 100)  # or a busy machine would turn clicks into flags
            fixtures = [request.getfixturevalue(name) for name in list(inspect.signature(scenario).parameters)[1:]]

            async def drive():
                async with FullScreen(make_screen()).run_test(size=size) as pilot:
                    user = User(pilot)
                    await user.settle()
                    await scenario(user, *fixtures)

            asyncio.run(drive())

        return test

    return decorate
