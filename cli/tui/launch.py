"""Running each screen for its command.

When a screen closes, its result is printed so that it can be copied.
"""

from __future__ import annotations

from collections.abc import Iterator

from sapper.cli import terminal
from sapper.cli.session import Session
from sapper.cli.store.drill_log import DrillLog
from sapper.cli.tui.app import FullScreen
from sapper.cli.tui.drill_screen import DrillScreen
from sapper.cli.tui.edits import Edits
from sapper.cli.tui.explorer import Explorer
from sapper.cli.tui.game_screen import GameScreen, review_screen
from sapper.cli.tui.solve_screen import ClicksScreen, SolveScreen
from sapper.cli.typed.play import Printer, say_goodbye
from sapper.cli.typed.train import finish
from sapper.engine.formats import writers
from sapper.engine.record import Record
from sapper.solver.analysis.verdict import Wanted
from sapper.solver.autoplay import Solution
from sapper.solver.clicks import ShortestWin
from sapper.solver.course.drills import Drill


def play(session: Session) -> None:
    def on_leaving() -> None:
        if session.game.over:
            Printer(session).show_result()
        say_goodbye(*app.sessions)

    app = FullScreen(GameScreen(session))
    app.run_to_end(on_leaving)


def explore(edits: Edits, time_limit: float, asks_size: bool, wanted: Wanted) -> None:
    try:
        FullScreen(Explorer(edits, time_limit, asks_size, wanted)).run_to_end()
    finally:  # even Ctrl-C must not lose a board that was typed in
        terminal.show(writers.write_text(edits.observation))
        if unsure := edits.position.grid.names(edits.unsure):
            terminal.note(f"Still unsure, and printed as closed: {' '.join(unsure)}.")


def review(record: Record, time_limit: float, move: int | None) -> None:
    if move is not None:
        record.opening(move)  # which refuses a move that the game lacks
    app = FullScreen(review_screen(record, time_limit, move))
    app.run_to_end(lambda: say_goodbye(*app.sessions))


def solve(game: Solution | ShortestWin, time_limit: float) -> None:
    FullScreen(
        SolveScreen(game, time_limit) if isinstance(game, Solution) else ClicksScreen(game, time_limit)
    ).run_to_end()


def train(drills: Iterator[Drill], title: str, log: DrillLog) -> None:
    screen = DrillScreen(next(drills), drills, title, log)
    try:
        FullScreen(screen).run_to_end()
    finally:
        terminal.show(f"Drills: {terminal.visible(title)}")
        finish(log)
