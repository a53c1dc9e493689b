"""Whether an impossible position would be legal as part of a larger board."""

from __future__ import annotations

from sapper.engine.position import SIDES, Position
from sapper.solver.core import clock
from sapper.solver.core.constraint import Contradiction
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.proof.questions import fits
from sapper.solver.tiers import SIMPLE_TIERS, next_step


def fits_as_part(position: Position, time_limit: float) -> bool | None:
    """Whether a layout would fit if the board went on past every side. None if time ran out."""
    try:
        with clock.limit(time_limit):
            clock.tick()
            knowledge = Knowledge(Position(position.rows, None, SIDES))
            while next_step(knowledge, SIMPLE_TIERS):
                clock.tick()
            return fits(knowledge.constraints(), None)
    except Contradiction:
        return False
    except clock.OutOfTime:
        return None
