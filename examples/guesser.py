"""The safest cell. Measure it with: sapper bench expert --classic --bot examples.guesser:guess"""

from sapper.engine import Position
from sapper.solver import mine_odds


def guess(position: Position) -> int:
    odds = mine_odds(position) or {}
    closed = [cell for cell, symbol in enumerate("".join(position.rows)) if symbol == "?"]
    return min(closed, key=lambda cell: odds.get(cell, 1))
