"""From a key to the frame that answers it, on expert: python benchmarks/screens.py

Each key goes through Textual's own queues, and each frame is rendered to escape codes, though to no terminal.
"""

import asyncio
import gc
import random
import time
from statistics import mean

from common import percentile, stuck_positions, yardstick
from sapper.cli.__main__ import OBJECTS_BETWEEN_COLLECTIONS
from sapper.cli.session import Session
from sapper.cli.tui.app import FullScreen
from sapper.cli.tui.edits import Edits
from sapper.cli.tui.explorer import Explorer
from sapper.cli.tui.game_screen import GameScreen
from sapper.engine.deal import Deal
from sapper.engine.formats.observation import Observation
from sapper.solver import solve

# isort: split
from textual.events import Key  # after sapper, which sets its frame rate

GAMES, POSITIONS, EDITS = 4, 40, 3
SIZES = (80, 24), (160, 48)


class Watched(FullScreen):
    def __init__(self, screen):
        super().__init__(screen)
        self.drawn = asyncio.Event()
        gc.collect()  # the apps before this one, which a real run does not have

    def _display(self, screen, renderable):
        if renderable is not None:
            renderable.render_segments(self.console)
            self.drawn.set()

    async def timed(self, cell, key, is_answered):
        """CPU time, of all threads, and time on the clock."""
        self.screen.board.go_to(cell)
        await self.at_rest()
        start = time.process_time(), time.perf_counter()
        self.post_message(Key(key, key if len(key) == 1 else None))
        while True:
            self.drawn.clear()
            await self.drawn.wait()
            board = self.screen.board
            if is_answered() and board._styles_cache._dirty_lines.isdisjoint(range(board.size.height)):
                return time.process_time() - start[0], time.perf_counter() - start[1]

    async def at_rest(self):
        await asyncio.sleep(0.02)
        while any(not worker.is_finished for worker in self.workers):
            await asyncio.sleep(0.02)


async def moves(size):
    """The solver's games, to the win or the loss, with every move saved."""
    times = []
    for seed in map(str, range(GAMES)):
        session = Session(10)
        session.start(Deal.seeded("expert", f"{seed}-{size}"))
        game, app = session.game, Watched(GameScreen(session))
        steps = solve("expert", game.seed, guess=True).steps
        cells = [cell for step in steps for cell in ([step.cell] if step.rule == "guess" else step.safe)]
        async with app.run_test(size=size):
            for cell in (game.grid.default_first, *cells):
                if not game.is_open(cell):
                    times.append(await app.timed(cell, "enter", lambda g=game, c=cell: g.over or g.is_open(c)))
    return times


async def edits(size):
    """What-ifs on the frontier of stuck positions, each undone again. Some of them are impossible."""
    times, chance = [], random.Random(0)
    for position in stuck_positions(POSITIONS):
        screen = Explorer(Edits(Observation.of(position)), 10)
        frontier = sorted({near for cell in position.cells("12345678") for near in position.grid.neighbours[cell]})
        closed = [cell for cell in frontier if position.symbols[cell] == "?"] or position.cells("?")
        app = Watched(screen)
        async with app.run_test(size=size):
            for cell in chance.choices(closed, k=EDITS):
                for key in (chance.choice("1234"), "u"):
                    times.append(await app.timed(cell, key, _has_new_verdict(screen)))
    return times


def _has_new_verdict(screen):
    before = screen.edits.position
    return lambda: screen.board.position != before and screen.panel.paragraphs != ["Thinking..."]


def report(name, times, y):
    for clock, seconds in zip(("CPU", "clock"), zip(*times)):
        figures = f"mean {mean(seconds) / y:.4f} Y, 99th percentile {percentile(seconds, 0.99) / y:.4f} Y"
        print(f"{name}, {clock}: {figures}, slowest {max(seconds) / y:.4f} Y, of {len(seconds)}", flush=True)


if __name__ == "__main__":
    y = yardstick()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as the command does
    for size in SIZES:
        report(f"a move at {size[0]}x{size[1]}", asyncio.run(moves(size)), y)
        report(f"an edit's verdict at {size[0]}x{size[1]}", asyncio.run(edits(size)), y)
