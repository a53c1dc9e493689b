"""An observation is a position as it was read, together with everything that the reader could not be certain of.

Each of those things has a weaker form that is always true: a side may go on, an unsure cell is closed, and a count with
two meanings is no total. `Observation.given` builds a position from those, and from nothing else unless it is told to.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from sapper.engine.errors import InputError
from sapper.engine.formats.legality import fitting_totals
from sapper.engine.grid import Cell, Grid
from sapper.engine.labels import OWN_LABELS, Labels
from sapper.engine.level import PRESETS, Level
from sapper.engine.position import CLOSED, FLAG, SIDES, Position, changed

if TYPE_CHECKING:
    from PIL.Image import Image


class Screenshot(NamedTuple):
    """The picture that a position was read from, so that the answer can be drawn on it."""

    image: Image
    board: tuple[float, float, float, float]
    """The cells fill this box: left, top, right and bottom, in pixels."""


class Condition(NamedTuple):
    """A condition is something that the player knows and sapper does not. The default assumes nothing."""

    whole: bool = False
    """The grid is the whole board."""
    total: int | None = None


NO_CONDITION = Condition()


class UnsureCells(InputError):
    """Some cells of a picture could not be read, and the answer depends on them."""

    def __init__(self, observation: Observation) -> None:
        grid = observation.grid
        super().__init__(f"on this {grid} board, {' '.join(grid.names(observation.unsure))} cannot be read for certain")
        self.observation = observation

    def __reduce__(self) -> tuple[type[UnsureCells], tuple[Observation]]:
        return UnsureCells, (self.observation,)


@dataclass(frozen=True)
class Observation:
    rows: tuple[str, ...]
    """Each unsure cell has its likeliest symbol here."""
    cut_sides: tuple[str, ...] = ()
    """The board is seen or said to go on past these sides."""
    unproved_sides: tuple[str, ...] = ()
    """Each of these sides may be a wall or a cut."""
    unsure: frozenset[Cell] = frozenset()
    totals: tuple[int, ...] = ()
    """The totals that the file's count could mean. `possible_totals` has those that also fit."""
    mines_left: int | None = None
    """If a picture's counter may show the mines left, this number plus the flags is one more total."""
    labels: Labels = OWN_LABELS
    looks_like_part: bool = False
    """A text's words or labels suggest that it is only part of a board."""
    is_picture: bool = False
    screenshot: Screenshot | None = field(default=None, compare=False, repr=False)
    trusts_flags: bool = False

    @staticmethod
    def of(position: Position, is_sized: bool = True) -> Observation:
        """Take a position at its word. If nothing states its size, it may be only part of a board."""
        totals = () if position.total_mines is None else (position.total_mines,)
        unproved = () if is_sized or position.cropped else SIDES
        return Observation(position.rows, position.cropped, unproved, totals=totals, labels=position.grid.labels)

    def narrowed(
        self,
        cells: Mapping[Cell, str] | None = None,
        cut_sides: tuple[str, ...] | None = None,
        total: int | None = None,
    ) -> Observation:
        """Add what the user says: some cells' symbols, the sides that are cut (the rest are walls), or the total."""
        known = self
        if cells:
            known = replace(known, rows=changed(self.likeliest, cells).rows, unsure=self.unsure - cells.keys())
        if cut_sides is not None:
            known = replace(known, cut_sides=cut_sides, unproved_sides=())
        if total is not None:
            if known.cut_sides:
                raise InputError(f"this is part of a board, which has no total: it goes on at the {known.cut_sides[0]}")
            known = replace(known, totals=(total,), mines_left=None)
        return known

    @cached_property
    def likeliest(self) -> Position:
        """The cells as they most likely are. Nothing may be deduced from them."""
        return Position(self.rows, labels=self.labels)

    @property
    def grid(self) -> Grid:
        return self.likeliest.grid

    @cached_property
    def _sure_cells(self) -> Position:
        return changed(self.likeliest, dict.fromkeys(self.unsure, CLOSED)) if self.unsure else self.likeliest

    @cached_property
    def possible_totals(self) -> tuple[int, ...]:
        """The board can have any of these totals if it is whole. They are in ascending order.

        If none fits, the lowest stands for them all, so that the position is found to be impossible.
        """
        if self.cut_sides:
            return ()
        totals = set(self.totals)
        if self.mines_left is not None:
            least = self.mines_left + self._sure_cells.symbols.count(FLAG)
            totals.update(range(max(least, 0), least + len(self.unsure) + 1))  # any unsure cell may be a flag
        if len(totals) <= 1:
            return tuple(totals)
        return tuple(fitting_totals(self._sure_cells, totals)) or (min(totals),)

    @property
    def may_be_whole(self) -> bool:
        """Whether it is an open question that the grid is the whole board.

        A text with a total says that it is.
        """
        is_stated = self._is_presumed_whole and len(self.possible_totals) == 1
        return bool(self.unproved_sides) and not self.cut_sides and not is_stated

    @property
    def conditions(self) -> list[Condition]:
        """The assumptions that could give a fuller answer. The weakest and likeliest come first."""
        totals, whole = self.possible_totals, self.may_be_whole
        if len(totals) == 1:
            return [Condition(True, totals[0])] if whole else []
        # Each unsure cell adds a total, so only the likeliest is followed up then.
        likeliest = sorted(totals, key=self._is_unusual)[: 1 if self.unsure else None]
        each_total = [Condition(whole, total) for total in likeliest]
        return [Condition(whole=True), *each_total] if whole else each_total

    def _is_unusual(self, total: int) -> bool:
        # A standard level settles nothing, but its total is the likelier one.
        return Level(self.grid, total) not in PRESETS.values()

    @property
    def reported_condition(self) -> Condition:
        return Condition(whole=self.may_be_whole and self._is_presumed_whole)

    @property
    def _is_presumed_whole(self) -> bool:
        """The manual promises programs that a typed grid is a whole board, unless something says otherwise."""
        return not self.is_picture and not self.looks_like_part

    @property
    def position(self) -> Position:
        """The position that programs are given."""
        return self.given(self.reported_condition)

    def given(self, condition: Condition) -> Position:
        """Return the position that is certain if this condition holds."""
        rows, totals = self._sure_cells.rows, self.possible_totals
        if self.cut_sides or (self.may_be_whole and not condition.whole):
            return Position(rows, None, self.cut_sides + self.unproved_sides, labels=self.labels)
        return Position(rows, totals[0] if len(totals) == 1 else condition.total, labels=self.labels)

    def sure_position(self) -> Position:
        """Return the same position as `position`, or raise UnsureCells."""
        if self.unsure and self.is_picture:
            raise UnsureCells(self)
        return self.position
