"""The screens of `solve`: the solver's game with the reason for each step, and the shortest win click by click."""

from __future__ import annotations

from dataclasses import replace

from sapper.cli.tui.playback_screen import PlaybackScreen, playback_shortcuts
from sapper.cli.views.clicks import summary
from sapper.cli.views.scene import Scene
from sapper.cli.views.solve import ending, heading, step_scene
from sapper.engine.deal import Deal
from sapper.engine.game import Game, Move
from sapper.engine.position import Position
from sapper.solver.analysis.adviser import Adviser
from sapper.solver.autoplay import Solution
from sapper.solver.clicks import ShortestWin
from sapper.solver.words import phrases


class SolveScreen(PlaybackScreen):
    SHORTCUTS = playback_shortcuts("step", "hard step", "a step that takes more than one number")
    HELP_PAGE = (
        "The solver's game",
        "The solver sees only what a player sees. Each step is shown on the board as it stood before.",
    )

    def __init__(self, solution: Solution, time_limit: float) -> None:
        self.solution, self._time_limit = solution, time_limit
        super().__init__(next(solution.positions_before([0]), solution.position), len(solution.steps))

    def scene(self, number: int) -> Scene:
        if number > self.count:
            return ending(self.solution, self._time_limit)
        return step_scene(next(self.solution.positions_before([number - 1])), self.solution.steps[number - 1])

    def adviser(self, position: Position) -> Adviser:
        return Adviser(position, True, self._time_limit, self.solution.first)

    def notable_moves(self) -> list[int]:
        return [number for number, step in enumerate(self.solution.steps, 1) if step.rule != "basic"]

    def no_notable_move(self, way: str) -> str:
        return f"No {way} step takes more than one number."

    def status_line(self) -> str:
        place = "The end" if self.number > self.count else f"Step {self.number} of {self.count}"
        return f"{place}  {self.cursor_name}  {heading(self.solution)}"


class ClicksScreen(PlaybackScreen):
    SHORTCUTS = playback_shortcuts("click", "next chord", "a chord")
    HELP_PAGE = ("The fewest clicks", "These clicks rely on knowing the mines. W and O go only by what is in view.")

    def __init__(self, win: ShortestWin, time_limit: float) -> None:
        self.win, self._time_limit = win, time_limit
        super().__init__(self._game_before(1).position, len(win.clicks))

    def _game_before(self, number: int) -> Game:
        game = Game.from_deal(Deal.ready_made(self.win.layout), self.win.layout)
        for action, cell in self.win.clicks[: number - 1]:
            game.apply(Move("flag" if action == "flag" else "open", cell, 0.0))
        return game

    def scene(self, number: int) -> Scene:
        game = self._game_before(number)
        scene, grid = Scene(game.position), game.grid
        if number > self.count:
            return scene.saying(*summary(self.win))
        action, cell = self.win.clicks[number - 1]
        scene = replace(scene, cell=cell)
        if action == "flag":
            chord = next(click.cell for click in self.win.clicks[number:] if click.action == "chord")
            words = f"Flag {grid.name(cell)}, for the chord on {grid.name(chord)}."
            return scene.with_forced((), [cell]).pointing_at([chord]).saying(words)
        targets = game.targets(cell)
        chording = f"Chord on {grid.name(cell)}: a click on this number opens {phrases.cells(grid, targets)}."
        return scene.with_forced(targets, ()).saying(chording if action == "chord" else f"Open {grid.name(cell)}.")

    def adviser(self, position: Position) -> Adviser:
        return Adviser(position, False, self._time_limit, self.win.clicks[0].cell)

    def notable_moves(self) -> list[int]:
        return [number for number, click in enumerate(self.win.clicks, 1) if click.action == "chord"]

    def no_notable_move(self, way: str) -> str:
        return f"There is no {way} chord."

    def status_line(self) -> str:
        place = "The end" if self.number > self.count else f"Click {self.number} of {self.count}"
        return f"{place}  {self.cursor_name}  {self.win.layout.level}  mines known"
