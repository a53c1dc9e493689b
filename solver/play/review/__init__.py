"""This package reviews a game, by asking what the player could have known at each move."""

from __future__ import annotations

from sapper.engine.errors import wrong_type
from sapper.engine.game import Game
from sapper.engine.record import Record
from sapper.solver.core import clock, validate
from sapper.solver.play.review.game_review import Review
from sapper.solver.play.review.judged_move import JudgedMove
from sapper.solver.play.review.move_judge import MoveJudge


def review(game: Record | Game, *, time_limit: float = clock.DEFAULT_TIME_LIMIT) -> Review:
    """Judge each move that opens cells by what the player could see. The time limit applies to each move."""
    if not isinstance(game, (Record, Game)):
        raise wrong_type("a Game, or what read_game gives", game)
    record = Record.of(game) if isinstance(game, Game) else game
    time_limit = validate.time_limit(time_limit)
    judge = MoveJudge(record, time_limit)
    moves = list(judge.moves())
    return Review(record, judge.game, moves, time_limit)


def judge_move(record: Record, index: int, time_limit: float) -> JudgedMove:
    """Judge only the move at this index of the record. It must be a move that opens cells."""
    return next(MoveJudge(record, time_limit, start=index).moves())
