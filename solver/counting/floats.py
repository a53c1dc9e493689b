"""Each cell's chance of a mine as a float, with no large integers on the way."""

from __future__ import annotations

from math import nextafter

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import Contradiction, groups
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.counting.chain import Chain
from sapper.solver.counting.what_if import WhatIf

NEARLY_CERTAIN = nextafter(1, 0)


def float_odds(knowledge: Knowledge, cells: list[Cell]) -> dict[Cell, float]:
    """`cells` has every undecided one, and the knowledge has a total.

    Raises Contradiction, or TooHard where only the exact counter will do.
    """
    total = knowledge.total
    assert total is not None
    chain = Chain(groups(knowledge.constraints()), total)
    what_if = WhatIf(chain, tallies=1)
    what_if.ask((), (), ())
    if not what_if.weight(0):
        raise Contradiction
    what_if.count_parts(0)

    odds = dict.fromkeys(cells, _odds_of(what_if, len(chain.boxes) - 1) if chain.unseen else 0.0)
    if len(cells) > knowledge.undecided:
        for cell in cells:
            if knowledge.state[cell] != UNDECIDED:
                odds[cell] = 1.0 if knowledge.state[cell] == MINE else 0.0
    for box in range(len(chain.boxes) - 1):
        chance = _odds_of(what_if, box)
        for cell in chain.boxes[box]:
            odds[cell] = chance
    return odds


def _odds_of(what_if: WhatIf, box: int) -> float:
    """Rounding must not make a certainty."""
    return min(what_if.risk(2 * box), NEARLY_CERTAIN) if what_if.clear[2 * box] else 1.0
