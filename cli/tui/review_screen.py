"""This screen steps through a game. The moves are judged in the background, and can be looked at meanwhile."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from sapper.cli.game import view
from sapper.cli.render import draw, glyphs, review_text
from sapper.cli.tui.board_screen import BoardScreen
from sapper.cli.tui.solver_thread import SolverThread
from sapper.engine.grid import Cell
from sapper.engine.position import Position
from sapper.engine.record import Record
from sapper.solver.play.review.judged_move import JudgedMove
from sapper.solver.play.review.move_judge import MoveJudge

KEYS = " Left/Right move  Up/Down went wrong  Enter play on from here  I help"
HELP = """\
Left, Right    the move before, or the next      PgUp, PgDn   ten moves
Up, Down       the same among the moves that went wrong; also P and N
Home, End      the first move; the board after the last
Enter          play on from before this move, as practice
hjkl           look around a large board         Tab   more of a long text"""


class _MoveView(NamedTuple):
    position: Position
    cells: list[glyphs.Glyph]
    text: str
    look_at: Cell | None = None


class ReviewScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "advance(-1)"),
        Binding("right,space", "advance(1)"),
        Binding("pageup", "advance(-10)"),
        Binding("pagedown", "advance(10)"),
        Binding("home", "first"),
        Binding("end", "last"),
        Binding("up,p,P", "wrong(-1)"),
        Binding("down,n,N", "wrong(1)"),
        Binding("enter,r,R", "play_on"),
        Binding("escape", "leave"),
    ]
    HELP_PAGE = ("Review", "Each move is shown on the board as it stood before, and judged by what was in view.", HELP)

    def __init__(
        self, record: Record, time_limit: float, play_on: Callable[[int], None], move: int | None = None
    ) -> None:
        """`play_on` is given an index of the record's moves. By default a lost game opens at its last move."""
        self._end = record.played()
        super().__init__(self._end.position)
        self.record, self._time_limit, self._play_on = record, time_limit, play_on
        self._openings = record.openings
        self.number = move or (len(self._openings) if self._end.state == "lost" else 1)
        """This is the number of the move on show, counted from 1. One past the last is the board at the end."""
        self.judged: list[JudgedMove] = []
        self._judge = SolverThread(self)

    def on_mount(self) -> None:
        self.show_keys(KEYS)
        self._judge.follow(MoveJudge(self.record, self._time_limit).moves(), self._take)
        self._go_to(self.number)

    def _take(self, move: JudgedMove) -> None:
        self.judged.append(move)
        if len(self.judged) == self.number:
            self._go_to(self.number)
        self.show_status()

    @property
    def _wrong(self) -> list[int]:
        return [number for number, move in enumerate(self.judged, 1) if review_text.went_wrong(move)]

    @property
    def _is_judged(self) -> bool:
        return len(self.judged) == len(self._openings)

    def action_advance(self, by: int) -> None:
        self._go_to(self.number + by)

    def action_first(self) -> None:
        self._go_to(1)

    def action_last(self) -> None:
        self._go_to(len(self._openings) + 1)

    def action_wrong(self, direction: int) -> None:
        if ahead := [number for number in self._wrong[::direction] if (number - self.number) * direction > 0]:
            self._go_to(ahead[0])
        else:
            so_far = "" if self._is_judged else ", of those judged so far"
            self._go_to(self.number, f"No {'later' if direction > 0 else 'earlier'} move went wrong{so_far}.")

    def action_play_on(self) -> None:
        if not (self._end.over or self.record.is_replay):  # practice would give its mines away
            self._go_to(self.number, "This game is unfinished, so there is no practice on it yet.")
        elif self.number > len(self._openings):
            self._go_to(self.number, "Go back to a move, to play on from it.")
        else:
            self._play_on(self._openings[self.number - 1])

    def _go_to(self, number: int, remark: str = "") -> None:
        self.number = max(1, min(number, len(self._openings) + 1))
        move = self.judged[self.number - 1] if self.number <= len(self.judged) else None
        self.solver_thread.ask(partial(self._move_view, self.number, move), partial(self._show, remark))

    def _move_view(self, number: int, move: JudgedMove | None) -> _MoveView:
        if number > len(self._openings):
            result = self._end.state if self._end.over else "unfinished"
            return _MoveView(self._end.position, view.cells(self._end), f"The game was {result}.")
        index = self._openings[number - 1]
        position = self.record.position_before(index)
        if move is None:
            return _MoveView(position, glyphs.plain(position), "Judging...", self.record.moves[index].cell)
        return _MoveView(
            position, review_text.marked(move, position), review_text.describe_move(number, move), move.cell
        )

    def _show(self, remark: str, scene: _MoveView) -> None:
        self.draw(scene.position, scene.cells, remark, scene.text)
        if scene.look_at is not None:
            self.board.go_to(scene.look_at)

    def status_line(self) -> str:
        count = len(self._openings)
        if self.number > count:
            place = f"The end  {draw.clock(self._end.seconds)}"
        else:
            seconds = self.record.moves[self._openings[self.number - 1]].seconds
            place = f"Move {self.number} of {count}  {draw.clock(seconds)}"
        tally = f"{len(self._wrong)} went wrong" if self._is_judged else "judging"
        return f"{place}  {tally}  {view.title(self.record.deal)}"
