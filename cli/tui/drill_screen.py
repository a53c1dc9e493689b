"""The screen of drills, which are answered by a click."""

from __future__ import annotations

from collections.abc import Iterator
from time import monotonic
from typing import Literal

from sapper.cli import terminal
from sapper.cli.store.drill_log import DrillLog
from sapper.cli.tui.board_screen import BoardScreen
from sapper.cli.tui.board_view import BoardView
from sapper.cli.tui.shortcuts import HELP, LEAVE, LINKS, MORE, MOVING, Shortcut
from sapper.cli.views.drills import REACH, answer_scene, introduction_scene, question_scene, timed_verdict
from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, FLAG
from sapper.solver.analysis.lesson import Explanation
from sapper.solver.course.drills import Drill
from sapper.solver.words.phrases import sentence

QUESTION = "Click a safe cell. The numbers in bold are enough to find one."


class DrillScreen(BoardScreen):
    SHORTCUTS = (
        Shortcut(
            "Click or Enter", "name a safe cell; after that, go on", {"enter,space": "choose"}, "answers", ("asking",)
        ),
        Shortcut("Click or Enter", "", {}, "to go on", ("reading",)),
        Shortcut("F", "flag, as a note to yourself; so does a right-click", {"f,F": "flag"}, "flag", ("asking",)),
        MOVING,
        Shortcut("S", "skip, and be shown the answer", {"s,S": "skip"}, "skip", ("asking",)),
        LINKS,
        MORE._replace(short="more", modes=("reading",)),
        HELP,
        LEAVE._replace(meaning="leave, and print the score"),
    )
    HELP_PAGE = ("Drills", "Each board has a closed cell that the numbers prove to be safe. Any such cell is right.")

    def __init__(self, first: Drill, others: Iterator[Drill], title: str, log: DrillLog) -> None:
        super().__init__(first.position)
        self.drill, self._others, self._title, self._log = first, others, terminal.visible(title), log
        self._phase: Literal["introducing", "asking", "explaining", "waiting"] = "waiting"
        self._unread: list[Explanation] = []
        self._flags: set[Cell] = set()
        self._number = 0
        self._asked_at = 0.0

    def on_mount(self) -> None:
        self._begin(self.drill)

    def on_board_view_clicked(self, click: BoardView.Clicked) -> None:
        if click.action == "move":
            self._choose(click.cell)
        elif click.action == "flag":
            self.action_flag()

    def action_flag(self) -> None:
        if self._phase == "asking" and self.drill.position.symbols[self.board.cursor] == CLOSED:
            self._flags ^= {self.board.cursor}
            self._show_question()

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
        self.drill, self._flags = drill, set()
        self._number += 1
        if (introduction := drill.introduction) is None:
            self._ask()
            return
        self._phase, position = "introducing", introduction.position
        self.show_keys("reading")
        self.draw(introduction_scene(introduction))
        self.board.go_to(position.symbols.index("1"))

    def _ask(self) -> None:
        self._phase, self._asked_at = "asking", monotonic()
        self.show_keys("asking")
        self._show_question()
        self.board.go_to(min(filter(self.drill.is_open, self.drill.focus), default=0))

    def _show_question(self, complaint: str = "") -> None:
        drill = self.drill
        scene = question_scene(drill).faded_outside(REACH).marking(FLAG, self._flags)
        self.draw(scene, complaint, QUESTION, drill.tip, drill.remark and sentence(drill.remark))

    def _answer(self, cell: Cell | None) -> None:
        drill, seconds = self.drill, monotonic() - self._asked_at
        answer = drill.answer(cell)
        self._log.add(drill, answer, seconds)
        self._phase, self._unread = "explaining", list(answer.explanations)
        self.show_keys("reading")
        self._explain(timed_verdict(answer, seconds))

    def _explain(self, verdict: str = "") -> None:
        scene = answer_scene(self.drill, self._unread.pop(0)).faded_outside(REACH)
        self.draw(scene.saying(verdict, *scene.paragraphs, "Go on to see a safe cell." if self._unread else ""))

    def status_line(self) -> str:
        if self._phase == "introducing" and self.drill.introduction:
            return self.drill.introduction.title
        overall = self._log.score.overall
        right = f"{overall.right}/{overall.asked} right"
        return f"Drill {self._number}  mines left {self.drill.mines_left}  {right}  {self._title}"
