"""An introduction teaches one pattern before it is drilled, with a small board and a rule to remember."""

from __future__ import annotations

from typing import NamedTuple

from sapper.engine.position import Position
from sapper.solver.analysis.lesson import Explanation


class Introduction(NamedTuple):
    title: str
    position: Position
    safe: str
    mines: str
    """The names of every cell that the rule settles on the small board."""
    rule: str
    example: str
    """The rule, applied to the small board."""
    any_number: str = ""
    """The name of an open cell whose number is no part of the pattern, and so is not shown."""

    @property
    def explanation(self) -> Explanation:
        safe, mines = (frozenset(map(self.position.grid.cell, names.split())) for names in (self.safe, self.mines))
        return Explanation(self.example, None, safe, mines)


INTRODUCTIONS = {
    "basic": Introduction(
        "The two basic rules",
        Position(["1??", "111", "000"]),
        safe="C1",
        mines="B1",
        rule="If a number touches only as many closed cells as it needs mines, they are all mines. "
        "Once a number has all its mines, the other cells that it touches are safe.",
        example="The 1 at A1 touches only one closed cell, so B1 is a mine. "
        "The 1 at C2 touches that mine, so it has all its mines, and C1 is safe.",
    ),
    "1-1": Introduction(
        "The 1-1 pattern",
        Position(["????", "11??"]),
        safe="C1 C2",
        mines="",
        rule="If a 1 touches all the closed cells of another 1, then its other cells are safe.",
        example="The 1 at A2 has its mine in A1 or B1. The 1 at B2 touches both cells, so that mine is its mine too. "
        "It can have no other, so C1 and C2 are safe.",
    ),
    "1-2": Introduction(
        "The 1-2 pattern",
        Position(["?????", "?123?"]),
        safe="A1 A2",
        mines="D1",
        rule="When a 1 and a 2 stand along a line of closed cells, the cell that only the 2 touches is a mine. "
        "Any cell that only the 1 touches is safe.",
        example="The 2 at C2 has two mines among B1, C1 and D1. The 1 at B2 allows only one in B1 and C1, "
        "so the other is D1. The 1 then has its mine in B1 or C1, so A1 and A2 are safe.",
        any_number="D2",
    ),
    "1-2-1": Introduction(
        "The 1-2-1 pattern",
        Position(["?????", "?121?"]),
        safe="A1 C1 E1 A2 E2",
        mines="B1 D1",
        rule="When 1, 2, 1 stand along a line of closed cells, the mines are the cells right across from the 1s. "
        "Every other cell that the three numbers touch is safe.",
        example="The 2 at C2 has two mines among B1, C1 and D1. If C1 were one of them, one of the 1s would touch "
        "both. So the mines are B1 and D1, and all three numbers have their mines.",
    ),
    "1-2-2-1": Introduction(
        "The 1-2-2-1 pattern",
        Position(["??????", "?1221?"]),
        safe="A1 B1 E1 F1 A2 F2",
        mines="C1 D1",
        rule="When 1, 2, 2, 1 stand along a line of closed cells, the mines are the cells right across from the 2s. "
        "Every other cell that the four numbers touch is safe.",
        example="The 1 at B2 allows only one mine in B1 and C1, so the 2 at C2 has its other mine at D1. "
        "From the other end, C1 is a mine in the same way. All four numbers then have their mines.",
    ),
    "chain": Introduction(
        "Chains of numbers",
        Position(["1??", "?2?", "??1"]),
        safe="C1 A3",
        mines="",
        rule="When two numbers are not enough, walk from one to the next. Each tells you how many mines some cells "
        "hold, or at least, or at most. Carry that to the next number that touches those cells.",
        example="The 1 at A1 has a mine in B1 or A2. The 1 at C3 has another in C2 or B3. "
        "The 2 at B2 touches all four cells, so those are its two mines, and C1 and A3 are safe.",
    ),
    "minecount": Introduction(
        "Counting mines",
        Position(["?????", "1???1"], 2),
        safe="C1 C2",
        mines="",
        rule="Near the end, look at how many mines are left. If some numbers need them all, "
        "then every cell that those numbers do not touch is safe.",
        example="Here 2 mines are left. The 1 at A2 needs one, and the 1 at E2 needs another. "
        "That leaves no mine for C1 and C2, so they are safe.",
    ),
}
"""The easiest pattern comes first, and the course keeps this order."""
