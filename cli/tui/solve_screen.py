"""This screen steps through the solver's game, with the reason for each step."""

from __future__ import annotations

from sapper.cli.game import view
from sapper.cli.game.adviser import Adviser
from sapper.cli.render import glyphs
from sapper.cli.render.solve_text import Ending
from sapper.cli.tui.playback_screen import CONTROLS, Frame, PlaybackScreen
from sapper.engine.field import Field
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.position import FLAG, Position
from sapper.solver.guessing import Guess
from sapper.solver.play.autoplay import Solution
from sapper.solver.teaching.lesson import marks_of


class SolveScreen(PlaybackScreen):
    key_line = " Left/Right step  Space run  Down hard step  W why  O odds  I help"
    HELP_PAGE = (
        "The solver's game",
        "The solver sees only what a player sees. Each step is shown on the board as it stood before.",
        f"{CONTROLS}\nUp, Down       back or forward to a step that takes more than one number",
    )

    def __init__(self, solution: Solution, layout: Layout, ending: Ending, time_limit: float) -> None:
        self.solution, self._minefield, self._ending = solution, layout, ending
        self._time_limit = time_limit
        super().__init__(self._position_before(1), len(solution.steps))

    def _position_before(self, number: int) -> Position:
        """Return the board that the solver saw at this step, with flags on the mines that it had found."""
        field, flags = Field(self._minefield), set[Cell]()
        field.uncover(self.solution.first)
        for step in self.solution.steps[: number - 1]:
            safe, mines = ((step.cell,), ()) if isinstance(step, Guess) else (step.safe, step.mines)
            flags.update(mines)
            for cell in safe:
                field.uncover(cell)
        symbols = "".join(FLAG if cell in flags else symbol for cell, symbol in enumerate(field.symbols()))
        return Position(field.grid.rows(symbols), len(field.mines))

    def frame(self, number: int) -> Frame:
        if number > self.count:
            return Frame(self.solution.position, self._ending.cells, self._ending.paragraphs)
        position, step = self._position_before(number), self.solution.steps[number - 1]
        if isinstance(step, Guess):
            text = f"No cell is certainly safe, so the solver guesses. {step.text}"
            return Frame(position, glyphs.marked(position, (), (), step.cell), [text], step.cell)
        return Frame(position, view.with_marks(position, marks_of(step)), [step.text], (step.safe + step.mines)[0])

    def adviser(self, position: Position) -> Adviser:
        return Adviser(position, True, self._time_limit, self.solution.first)

    def notable_moves(self) -> list[int]:
        return [number for number, step in enumerate(self.solution.steps, 1) if step.rule != "basic"]

    def no_notable_move(self, way: str) -> str:
        return f"No {way} step takes more than one number."

    def status_line(self) -> str:
        place = "The end" if self.number > self.count else f"Step {self.number} of {self.count}"
        return f"{place}  {self.cursor_name}  {self._ending.heading}"
