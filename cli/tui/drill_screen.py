"""This screen shows drills, which are answered by a click."""

from __future__ import annotations

from collections.abc import Iterator
from time import monotonic
from typing import ClassVar, Literal

from textual.binding import Binding, BindingType

from sapper.cli import terminal
from sapper.cli.game import view
from sapper.cli.game.training import REACH, timed_verdict
from sapper.cli.render import glyphs
from sapper.cli.tui.board_screen import BoardScreen
from sapper.cli.tui.board_view import BoardView
from sapper.engine.grid import Cell
from sapper.solver.play.drills import Drill, Score

QUESTION = "Click a safe cell. The numbers in bold are enough to find one."
KEYS_TO_ANSWER = " Click or Enter answers  S skip  I help"
KEYS_TO_GO_ON = " Click or Enter for the next  Tab more  I help"
HELP = """\
Click, Enter   name a safe cell; after that, go on to the next drill
Arrows, hjkl   move                   S   skip, and be shown the answer
Tab   more of a long lesson           Q   leave, and print the score"""


class DrillScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "choose"), Binding("s,S", "skip")]
    HELP_PAGE = (
        "Drills",
        "Each position has a safe cell that no single number gives away. Any safe cell is right.",
        HELP,
    )

    def __init__(self, first: Drill, others: Iterator[Drill], title: str) -> None:
        super().__init__(first.position)
        self.drill, self._others, self._title = first, others, terminal.visible(title)
        self.score = Score()
        self._phase: Literal["asking", "teaching", "searching"] = "asking"
        self._number = 0
        self._asked_at = 0.0

    def on_mount(self) -> None:
        self._ask(self.drill)

    def on_board_view_clicked(self, click: BoardView.Clicked) -> None:
        if click.action == "move":
            self._choose(click.cell)

    def action_choose(self) -> None:
        self._choose(self.board.cursor)

    def _choose(self, cell: Cell) -> None:
        if self._phase == "teaching":
            self._phase = "searching"
            self.solver_thread.ask(lambda: next(self._others, None), self._ask)
        elif self._phase == "asking" and self.drill.is_open(cell):
            self._show_question(f"{self.board.grid.name(cell)} is already open: choose a closed cell.")
        elif self._phase == "asking":
            self._answer(cell)

    def action_skip(self) -> None:
        if self._phase == "asking":
            self._answer(None)

    def _ask(self, drill: Drill | None) -> None:
        if drill is None:
            self.action_leave()
            return
        self.drill, self._phase, self._asked_at = drill, "asking", monotonic()
        self._number += 1
        self.show_keys(KEYS_TO_ANSWER)
        self._show_question()
        self.board.go_to(min(filter(drill.is_open, drill.focus), default=0))

    def _show_question(self, remark: str = "") -> None:
        position = self.drill.position
        self.draw(position, _highlighted(self.drill, glyphs.plain(position)), remark, QUESTION)

    def _answer(self, cell: Cell | None) -> None:
        drill, seconds = self.drill, monotonic() - self._asked_at
        answer = drill.answer(cell)
        self.score.add(drill, answer, seconds)
        self._phase = "teaching"
        self.show_keys(KEYS_TO_GO_ON)
        cells = _highlighted(drill, view.with_marks(drill.position, drill.lesson.marks))
        self.draw(drill.position, cells, timed_verdict(answer, seconds), drill.lesson.text)

    def status_line(self) -> str:
        overall = self.score.overall
        right = f"{overall.right}/{overall.asked} right"
        return f"Drill {self._number}  mines left {self.drill.mines_left}  {right}  {self._title}"


def _highlighted(drill: Drill, cells: list[glyphs.Glyph]) -> list[glyphs.Glyph]:
    """Fade the whole board, except for the part that the typed drill would show."""
    grid, near = drill.position.grid, set(drill.focus)
    for _ in range(REACH):
        near.update([beside for cell in near for beside in grid.neighbours[cell]])
    return [glyph if cell in near else glyphs.faded(glyph) for cell, glyph in enumerate(cells)]
