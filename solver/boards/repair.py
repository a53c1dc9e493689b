"""Moving mines until logic wins a board, or until it has enough hard steps. docs/no-guess.md gives the methods.

The count of hard steps does not depend on the order of play, so neither does a seed's board.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain

from sapper.engine.deal import Stream
from sapper.engine.field import Field
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout, unchecked_layout
from sapper.solver.autoplay import Player, hardest_of
from sapper.solver.core import clock
from sapper.solver.core.constraint import Group, groups, unseen_among
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.tiers import Tier, next_step

MOST_PASSES = 40
MOST_IDLE_ROUNDS = 8


def repaired(
    layout: Layout, first: Cell, allowed: list[Cell], tiers: Sequence[Tier], stream: Stream
) -> tuple[Layout, str]:
    """Return the repaired layout and its hardest step, which is `guess` if the repair failed.

    A layout is accepted only after it has been played from its first cell with no mine moved.
    """
    for _ in range(MOST_PASSES):
        player = Player(layout, first, tiers)
        hardest = hardest_of(player.play())
        if player.won:
            return layout, hardest
        _Repairer(player, allowed, stream).repair()
        layout = unchecked_layout(layout.grid, player.field.mines, first)
    return layout, "guess"


class _Repairer:
    def __init__(self, player: Player, allowed: list[Cell], stream: Stream) -> None:
        self.player = player
        self.field = player.field
        self.knowledge = player.knowledge
        self.allowed = allowed
        """The first-move rule allows a mine in these cells."""
        self.stream = stream
        self.undecided: list[Cell] = []

    def repair(self) -> None:
        """Swap mines among the undecided cells, and play on.

        That hardly ever invalidates an earlier step, since a step that leaves a cell undecided holds whether or not it
        is a mine. Only near the end of the game does a settled cell have to change.
        """
        idle = 0
        while not self.player.won:
            self.undecided = self.knowledge.cells(UNDECIDED)
            constraints = self.knowledge.constraints()
            unseen = unseen_among(self.undecided, constraints)
            traded = [self._trade(group, unseen) for group in groups(constraints)]
            if not any(traded) or idle == MOST_IDLE_ROUNDS:
                self._trade_with_settled_cell()
                return
            idle = 0 if list(self.player.play()) else idle + 1

    def _trade(self, group: Group, unseen: list[Cell]) -> bool:
        """Empty or fill the cells of the number in this group that takes the fewest swaps. Return whether that worked.

        The choice between emptying and filling keeps the undecided cells as dense as the whole board. Otherwise the
        mines would pile up in the last corner.
        """
        clock.tick()
        mines, knowledge = self.field.mines, self.knowledge
        crowded = (len(mines) - knowledge.found) * self.field.grid.size > len(mines) * knowledge.undecided
        for fill in (crowded, not crowded):
            options = [[cell for cell in clue.cells if (cell in mines) != fill] for clue in group]
            fewest = min(map(len, options))
            index = self.stream.choice([i for i, option in enumerate(options) if len(option) == fewest])
            partners = self._partners(unseen, fill, fewest, ()) or self._partners(
                self.undecided, fill, fewest, group[index].cells
            )
            if len(partners) == fewest:
                for cell, partner in zip(options[index], partners):
                    self._swap(cell, partner)
                return True
        return False

    def _partners(self, pool: list[Cell], mined: bool, wanted: int, but: Sequence[Cell]) -> list[Cell]:
        """Return `wanted` suitable cells of the pool, each found from a random start.

        Return none if there are too few.
        """
        partners: list[Cell] = []
        while len(partners) < wanted and pool:
            start = self.stream.below(len(pool))
            around = (pool[index - len(pool)] for index in range(start, start + len(pool)))
            suits = (c for c in around if (c in self.field.mines) == mined and c not in but and c not in partners)
            if (partner := next(suits, None)) is None:
                return []
            partners.append(partner)
        return partners

    def _trade_with_settled_cell(self) -> None:
        """Move a mine to or from a cell that is already settled. The board must then be played again from the start."""
        field, found = self.field, self.knowledge.cells(MINE)
        safe = [cell for cell in self.undecided if cell not in field.mines]
        if not self.knowledge.active_clues:  # the rest is walled in by mines: make a door
            around = chain.from_iterable(map(field.neighbours.__getitem__, self.undecided))
            walls = sorted(set(found).intersection(around))
            doors = [cell for cell in walls if any(map(field.is_open.__getitem__, field.neighbours[cell]))]
            field.move_mine(self.stream.choice(doors or walls), self.stream.choice(safe))
            return
        mined = [cell for cell in self.undecided if cell in field.mines]
        opened = [cell for cell in self.allowed if field.is_open[cell]]
        if opened and (len(mined) <= len(safe) or not found):
            field.move_mine(self.stream.choice(mined), self.stream.choice(opened))
        else:
            field.move_mine(self.stream.choice(found or mined), self.stream.choice(safe))

    def _swap(self, one: Cell, other: Cell) -> None:
        field = self.field
        field.move_mine(*((one, other) if one in field.mines else (other, one)))
        for near in field.neighbours[one] + field.neighbours[other]:
            if field.is_open[near]:
                self.knowledge.read(near, field.numbers[near])


MOST_IDLE_MOVES = 2000
"""After this many moves of a mine with no gain, the board is given up."""


def hard_steps(layout: Layout) -> int | None:
    """Count the times that single numbers get stuck, or return None if the board needs a guess.

    Each time, every cell that can be proved safe is opened. Single numbers then start again from what is on the board,
    with no memory of the mines that were proved on the way.
    """
    assert layout.first is not None
    field, count = Field(layout), 0
    field.uncover(layout.first)
    while True:
        knowledge = Knowledge(field.position())
        while (step := next_step(knowledge, quick=True)) and step.rule == "basic" and not step.uses_total:
            clock.tick()
            for cell in step.safe:
                knowledge.reveal(field.uncover(cell))
        if not field.safe_left:
            return count
        safe: list[Cell] = []
        while step:  # this is the first step that single numbers could not make
            clock.tick()
            safe += step.safe
            step = next_step(knowledge, quick=True)
        if not safe:
            return None
        for cell in safe:
            field.uncover(cell)
        count += 1


def hardened(
    layout: Layout, wanted: int, allowed: list[Cell], is_acceptable: Callable[[Layout], bool], stream: Stream
) -> Layout | None:
    """Move one mine at a time, and keep each move that loses no hard step. Return None if that stops gaining."""
    count, idle = hard_steps(layout) or 0, 0
    most_idle = min(MOST_IDLE_MOVES, len(layout.mines) * (len(allowed) - len(layout.mines)))
    while count < wanted:
        if idle == most_idle:
            return None
        source = stream.choice(sorted(layout.mines))
        target = stream.choice([cell for cell in allowed if cell not in layout.mines])
        moved = unchecked_layout(layout.grid, layout.mines ^ {source, target}, layout.first)
        after = hard_steps(moved)
        idle += 1
        if after is not None and after >= count and is_acceptable(moved):
            idle = 0 if after > count else idle
            layout, count = moved, after
    return layout
