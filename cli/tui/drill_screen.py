"""This screen shows drills, which are answered by a click."""

from __future__ import annotations

from collections.abc import Iterator
from time import monotonic
from typing import ClassVar, Literal

from textual.binding import Binding, BindingType

from sapper.cli import terminal
from sapper.cli.game.training import REACH, caption, explained, paragraphs_of, timed_verdict
from sapper.cli.render import glyphs
from sapper.cli.store.drill_log import DrillLog
from sapper.cli.tui.board_screen import BoardScreen
from sapper.cli.tui.board_view import BoardView
from sapper.engine.grid import Cell, Grid
from sapper.solver.play.drills import Drill, Explanation
from sapper.solver.words.phrases import sentence

QUESTION = "Click a safe cell. The numbers in bold are enough to find one."
KEYS_TO_ANSWER = " Click or Enter answers  S skip  I help"
KEYS_TO_GO_ON = " Click or Enter to go on  Tab more  I help"
HELP = """\
Click, Enter   name a safe cell; after that, go on
Arrows, hjkl   move                   S   skip, and be shown the answer
Tab   more of a long text             Q   leave, and print the score"""


class DrillScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "choose"), Binding("s,S", "skip")]
    HELP_PAGE = (
        "Drills",
        "Each board has a closed cell that the numbers prove to be safe. Any such cell is right.",
        HELP,
    )

    def __init__(self, first: Drill, others: Iterator[Drill], title: str, log: DrillLog) -> None:
        super().__init__(first.position)
        self.drill, self._others, self._title, self._log = first, others, terminal.visible(title), log
        self._phase: Literal["introducing", "asking", "explaining", "waiting"] = "waiting"
        self._unread: list[Explanation] = []
        self._number = 0
        self._asked_at = 0.0

    def on_mount(self) -> None:
        self._begin(self.drill)

    def on_board_view_clicked(self, click: BoardView.Clicked) -> None:
        if click.action == "move":
            self._choose(click.cell)

    def action_choose(self) -> None:
        self._choose(self.board.cursor)

    def _choose(self, cell: Cell) -> None:
        if self._phase == "introducing":
            self._ask()
        elif self._phase == "explaining" and self._unread:
            self._explain()
        elif self._phase == "explaining":
            self._phase = "waiting"
            self.solver_thread.ask(lambda: next(self._others, None), self._begin)
        elif self._phase == "asking" and self.drill.is_open(cell):
            self._show_question(f"{self.board.grid.name(cell)} is already open: choose a closed cell.")
        elif self._phase == "asking":
            self._answer(cell)

    def action_skip(self) -> None:
        if self._phase == "asking":
            self._answer(None)

    def _begin(self, drill: Drill | None) -> None:
        if drill is None:
            self.action_leave()
            return
        self.drill = drill
        self._number += 1
        if (introduction := drill.introduction) is None:
            self._ask()
            return
        self._phase, position = "introducing", introduction.position
        self.show_keys(KEYS_TO_GO_ON)
        self.draw(position, glyphs.with_marks(position, introduction.marks), *paragraphs_of(introduction))
        self.board.go_to(position.symbols.index("1"))

    def _ask(self) -> None:
        self._phase, self._asked_at = "asking", monotonic()
        self.show_keys(KEYS_TO_ANSWER)
        self._show_question()
        self.board.go_to(min(filter(self.drill.is_open, self.drill.focus), default=0))

    def _show_question(self, complaint: str = "") -> None:
        drill, position = self.drill, self.drill.position
        cells = _highlighted(position.grid, glyphs.plain(position), drill.focus)
        self.draw(position, cells, complaint, QUESTION, drill.tip, drill.remark and sentence(drill.remark))

    def _answer(self, cell: Cell | None) -> None:
        drill, seconds = self.drill, monotonic() - self._asked_at
        answer = drill.answer(cell)
        self._log.add(drill, answer, seconds)
        self._phase, self._unread = "explaining", list(answer.explanations)
        self.show_keys(KEYS_TO_GO_ON)
        self._explain(timed_verdict(answer, seconds))

    def _explain(self, verdict: str = "") -> None:
        position, explanation = self.drill.position, self._unread.pop(0)
        cells = _highlighted(position.grid, explained(position, explanation), explanation.focus)
        self.draw(position, cells, verdict, caption(explanation), "Go on to see a safe cell." * bool(self._unread))

    def status_line(self) -> str:
        if self._phase == "introducing" and self.drill.introduction:
            return self.drill.introduction.title
        overall = self._log.score.overall
        right = f"{overall.right}/{overall.asked} right"
        return f"Drill {self._number}  mines left {self.drill.mines_left}  {right}  {self._title}"


def _highlighted(grid: Grid, cells: list[glyphs.Glyph], focus: frozenset[Cell]) -> list[glyphs.Glyph]:
    """Fade the whole board, except for the part that the typed drill would show."""
    near = set(focus)
    for _ in range(REACH):
        near.update([beside for cell in near for beside in grid.neighbours[cell]])
    return [glyph if cell in near else glyphs.faded(glyph) for cell, glyph in enumerate(cells)]
