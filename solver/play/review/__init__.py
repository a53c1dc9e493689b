"""Going back over a game: what could the player have known at each move?"""

from __future__ import annotations

from sapper.engine.errors import wrong_type
from sapper.engine.game import Game
from sapper.engine.record import Record
from sapper.solver.core import clock, given
from sapper.solver.play.review.judge import Judge
from sapper.solver.play.review.judged import Judged
from sapper.solver.play.review.pauses import longest_pauses
from sapper.solver.play.review.reviewed import Review


def review(game: Record | Game, *, time_limit: float = clock.DEFAULT_TIME_LIMIT) -> Review:
    """Judge each opening move by what was in view when it was made. The time limit is for each move."""
    if not isinstance(game, (Record, Game)):
        raise wrong_type("a Game, or what read_game gives", game)
    record = Record.of(game) if isinstance(game, Game) else game
    time_limit = given.time_limit(time_limit)
    judge = Judge(record, time_limit)
    moves = list(judge.moves())
    return Review(record, judge.game, moves, longest_pauses(record, time_limit))


def judged_move(record: Record, index: int, time_limit: float) -> Judged:
    """Just the opening move at this index of the record."""
    return next(Judge(record, time_limit, start=index).moves())
