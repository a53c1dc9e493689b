"""The screen of a review. The moves are judged in the background, and can be looked at meanwhile."""

from __future__ import annotations

from collections.abc import Callable

from sapper.cli.tui.playback_screen import PlaybackScreen, playback_shortcuts
from sapper.cli.tui.shortcuts import Shortcut
from sapper.cli.tui.solver_thread import SolverThread
from sapper.cli.views.game import game_scene, title
from sapper.cli.views.review import move_scene, went_wrong
from sapper.cli.views.scene import Scene
from sapper.engine.position import Position
from sapper.engine.record import Record
from sapper.solver.analysis.adviser import Adviser
from sapper.solver.analysis.judgement import Judgement
from sapper.solver.reviewing import judged_moves
from sapper.solver.words.phrases import minutes


class ReviewScreen(PlaybackScreen):
    SHORTCUTS = playback_shortcuts(
        "",
        "mistake",
        "a move that went wrong",
        Shortcut("Enter", "play on from before this move, as practice", {"enter,r,R": "play_on"}, "play"),
    )
    HELP_PAGE = ("Review", "Each move is shown on the board as it stood before, and judged by what was in view.")

    def __init__(
        self, record: Record, time_limit: float, play_on: Callable[[int], None], move: int | None = None
    ) -> None:
        """`play_on` is given an index of the record's moves. By default a lost game opens at its last move."""
        self._end, count = record.played(), len(record.opening_moves)
        super().__init__(self._end.position, count, move or (count if self._end.state == "lost" else 1))
        self.record, self._time_limit, self._play_on = record, time_limit, play_on
        self.has_odds = not record.moves_mines
        self.judged: list[Judgement] = []
        self._judge = SolverThread(self)

    def on_mount(self) -> None:
        self._judge.follow(judged_moves(self.record, self._time_limit), self._take)

    def _take(self, move: Judgement) -> None:
        self.judged.append(move)
        if len(self.judged) == self.number:
            self.redraw()
        self.show_status()

    @property
    def _is_judged(self) -> bool:
        return len(self.judged) == self.count

    def notable_moves(self) -> list[int]:
        return [number for number, move in enumerate(self.judged, 1) if went_wrong(move)]

    def no_notable_move(self, way: str) -> str:
        return f"No {way} move went wrong{'' if self._is_judged else ', of those judged so far'}."

    def action_odds(self) -> None:
        if not self.has_odds:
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
        return Adviser(
            position, self.record.first_is_safe, self._time_limit, position.grid.default_first, self.has_odds
        )

    def scene(self, number: int) -> Scene:
        if number > self.count:
            return game_scene(self._end).saying(f"The game was {self._end.state if self._end.over else 'unfinished'}.")
        index = self.record.opening(number)
        position = self.record.before(index).position
        if number > len(self.judged):
            return Scene(position, cell=self.record.moves[index].cell).saying("Judging this move...")
        return move_scene(number, self.judged[number - 1], position)

    def status_line(self) -> str:
        if self.number > self.count:
            place = f"The end  {minutes(self._end.seconds)}"
        else:
            seconds = self.record.moves[self.record.opening(self.number)].seconds
            place = f"Move {self.number} of {self.count}  {minutes(seconds)}"
        tally = f"{len(self.notable_moves())} went wrong" if self._is_judged else "judging"
        return f"{place}  {tally}  {self.cursor_name}  {title(self.record.deal)}"
