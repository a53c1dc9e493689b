"""This screen steps through a game. The moves are judged in the background, and can be looked at meanwhile."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from sapper.cli.game import view
from sapper.cli.game.adviser import Adviser
from sapper.cli.render import draw, glyphs, review_text
from sapper.cli.tui.playback_screen import CONTROLS, Frame, PlaybackScreen
from sapper.cli.tui.solver_thread import SolverThread
from sapper.engine.position import Position
from sapper.engine.record import Record
from sapper.solver.play.review.judged_move import JudgedMove
from sapper.solver.play.review.move_judge import MoveJudge

KEYS = " Left/Right  Space run  Down mistake  W why  O odds  Enter play  I help"
MORE_CONTROLS = """\
Up, Down       back or forward to a move that went wrong; also P and N
Enter          play on from before this move, as practice"""


class ReviewScreen(PlaybackScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,r,R", "play_on")]
    HELP_PAGE = (
        "Review",
        "Each move is shown on the board as it stood before, and judged by what was in view.",
        f"{CONTROLS}\n{MORE_CONTROLS}",
    )

    def __init__(
        self, record: Record, time_limit: float, play_on: Callable[[int], None], move: int | None = None
    ) -> None:
        """`play_on` is given an index of the record's moves. By default a lost game opens at its last move."""
        self._end, count = record.played(), len(record.openings)
        super().__init__(self._end.position, count, move or (count if self._end.state == "lost" else 1))
        self.record, self._time_limit, self._play_on = record, time_limit, play_on
        self.key_line = KEYS.replace("  O odds", "") if record.moves_mines else KEYS
        self.judged: list[JudgedMove] = []
        self._judge = SolverThread(self)

    def on_mount(self) -> None:
        self._judge.follow(MoveJudge(self.record, self._time_limit).moves(), self._take)

    def _take(self, move: JudgedMove) -> None:
        self.judged.append(move)
        if len(self.judged) == self.number:
            self.redraw()
        self.show_status()

    @property
    def _is_judged(self) -> bool:
        return len(self.judged) == self.count

    def notable_moves(self) -> list[int]:
        return [number for number, move in enumerate(self.judged, 1) if review_text.went_wrong(move)]

    def no_notable_move(self, way: str) -> str:
        return f"No {way} move went wrong{'' if self._is_judged else ', of those judged so far'}."

    def action_odds(self) -> None:
        if self.record.moves_mines:
            self.stop("This game's mode may move its mines, so no chances can be given.")
        else:
            super().action_odds()

    def action_play_on(self) -> None:
        if not (self._end.over or self.record.is_replay):  # practice would give its mines away
            self.stop("This game is unfinished, so there is no practice on it yet.")
        elif self.number > self.count:
            self.stop("Go back to a move, to play on from it.")
        else:
            self._play_on(self.record.opening(self.number))

    def adviser(self, position: Position) -> Adviser:
        record = self.record
        first_is_safe = record.is_replay or record.deal.first_move.is_safe
        return Adviser(position, first_is_safe, self._time_limit, position.grid.default_first, not record.moves_mines)

    def frame(self, number: int) -> Frame:
        if number > self.count:
            result = self._end.state if self._end.over else "unfinished"
            return Frame(self._end.position, view.cells(self._end), [f"The game was {result}."])
        index = self.record.opening(number)
        position = self.record.position_before(index)
        if number > len(self.judged):
            return Frame(position, glyphs.plain(position), ["Judging this move..."], self.record.moves[index].cell)
        move = self.judged[number - 1]
        return Frame(position, review_text.marked(move, position), [review_text.describe_move(number, move)], move.cell)

    def status_line(self) -> str:
        if self.number > self.count:
            place = f"The end  {draw.clock(self._end.seconds)}"
        else:
            seconds = self.record.moves[self.record.opening(self.number)].seconds
            place = f"Move {self.number} of {self.count}  {draw.clock(seconds)}"
        tally = f"{len(self.notable_moves())} went wrong" if self._is_judged else "judging"
        return f"{place}  {tally}  {self.cursor_name}  {view.title(self.record.deal)}"
