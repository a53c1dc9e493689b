"""This screen steps through the shortest win of a board, click by click."""

from __future__ import annotations

from sapper.cli.game.adviser import Adviser
from sapper.cli.render import clicks_text, glyphs
from sapper.cli.tui.playback_screen import CONTROLS, Frame, PlaybackScreen
from sapper.engine.deal import Deal
from sapper.engine.game import Game, Move
from sapper.engine.position import Position
from sapper.solver.play.clicks import ShortestWin
from sapper.solver.words import phrases


class ClicksScreen(PlaybackScreen):
    key_line = " Left/Right click  Space run  Down next chord  W why  O odds  I help"
    HELP_PAGE = (
        "The fewest clicks",
        "These clicks rely on knowing the mines. W and O go only by what is in view.",
        f"{CONTROLS}\nUp, Down       back or forward to a chord",
    )

    def __init__(self, win: ShortestWin, time_limit: float) -> None:
        self.win, self._time_limit = win, time_limit
        super().__init__(self._game_before(1).position, len(win.clicks))

    def _game_before(self, number: int) -> Game:
        game = Game.from_deal(Deal.ready_made(self.win.layout), self.win.layout)
        for action, cell in self.win.clicks[: number - 1]:
            game.apply(Move("flag" if action == "flag" else "open", cell, 0.0))
        return game

    def frame(self, number: int) -> Frame:
        game = self._game_before(number)
        position, grid = game.position, game.grid
        if number > self.count:
            return Frame(position, glyphs.plain(position), clicks_text.summary(self.win))
        action, cell = self.win.clicks[number - 1]
        if action == "flag":
            chord = next(click.cell for click in self.win.clicks[number:] if click.action == "chord")
            text = f"Flag {grid.name(cell)}, for the chord on {grid.name(chord)}."
            return Frame(position, glyphs.pointing(glyphs.marked(position, (), [cell]), [chord]), [text], cell)
        targets = game.targets(cell)
        text = f"Open {grid.name(cell)}."
        if action == "chord":
            text = f"Chord on {grid.name(cell)}: a click on this number opens {phrases.cells(grid, targets)}."
        return Frame(position, glyphs.marked(position, targets, ()), [text], cell)

    def adviser(self, position: Position) -> Adviser:
        return Adviser(position, False, self._time_limit, self.win.clicks[0].cell)

    def notable_moves(self) -> list[int]:
        return [number for number, click in enumerate(self.win.clicks, 1) if click.action == "chord"]

    def no_notable_move(self, way: str) -> str:
        return f"There is no {way} chord."

    def status_line(self) -> str:
        place = "The end" if self.number > self.count else f"Click {self.number} of {self.count}"
        return f"{place}  {self.cursor_name}  {self.win.layout.level}  mines known"
