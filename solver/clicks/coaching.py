"""Comparing a won game with the shortest win, to find where the player's further clicks went."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from sapper.engine.field import Field
from sapper.engine.grid import Cell, Grid
from sapper.engine.layout import Layout
from sapper.engine.record import Record
from sapper.solver.clicks import shortest_win

MISSED_CHORDS = 3
"""Only this many of the best places for a chord are named."""


class MissedChord(NamedTuple):
    cell: Cell
    move: int
    """The chord could have replaced this move, which is numbered as in a review."""
    replaces: int
    """The player opened this many of its neighbours one by one."""
    flags: int
    """It needed this many flags that the player never placed."""

    @property
    def saving(self) -> int:
        return self.replaces - self.flags - 1


@dataclass(frozen=True)
class Efficiency:
    grid: Grid
    clicks: int
    fewest_clicks: int
    optimal: bool
    idle_clicks: int
    unused_flag_clicks: int
    """The clicks that placed a flag that no chord used, or took a flag off."""
    useless_chords: int
    useless_chord_clicks: int
    """Those chords, with the flags that only one of them used, took this many clicks more than plain clicks would."""
    missed_chords: list[MissedChord]
    first_was_given: bool

    def to_json(self) -> dict[str, Any]:
        name = self.grid.name
        return {
            "fewest_clicks": self.fewest_clicks,
            "optimal": self.optimal,
            "lost_clicks": {
                "idle": self.idle_clicks,
                "unused_flags": self.unused_flag_clicks,
                "useless_chords": self.useless_chord_clicks,
            },
            "missed_chords": [
                {"cell": name(each.cell), "move": each.move, "saving": each.saving} for each in self.missed_chords
            ],
        }


@dataclass
class EfficiencyTotals:
    games: int = 0
    unproved: int = 0
    clicks: int = 0
    fewest_clicks: int = 0
    idle_clicks: int = 0
    unused_flag_clicks: int = 0
    useless_chords: int = 0
    useless_chord_clicks: int = 0

    def add(self, game: Efficiency) -> None:
        self.games += 1
        self.unproved += not game.optimal
        self.clicks += game.clicks
        self.fewest_clicks += game.fewest_clicks
        self.idle_clicks += game.idle_clicks
        self.unused_flag_clicks += game.unused_flag_clicks
        self.useless_chords += game.useless_chords
        self.useless_chord_clicks += game.useless_chord_clicks


class _Play(NamedTuple):
    """What the moves of a won game did. Moves are numbered as in a review."""

    opened_at: dict[Cell, int]
    clicked_at: dict[Cell, int]
    """Only for the cells that were opened by a click of their own."""
    chords: list[tuple[Cell, int]]
    """Each chord comes with the number of plain clicks that would have opened the same cells."""
    flags: set[Cell]
    """The flags that stood at the end."""


def efficiency(record: Record, time_limit: float) -> Efficiency:
    """Account for the clicks of a game, which must have been won."""
    layout = record.layout
    assert layout is not None
    play, clicks = _played(record, layout), record.clicks
    mines_at = {cell: layout.mines.intersection(layout.grid.neighbours[cell]) for cell, _ in play.chords}
    uses = Counter(mine for cell, _ in play.chords for mine in mines_at[cell])
    losses = [1 + sum(uses[mine] == 1 for mine in mines_at[cell]) - plain for cell, plain in play.chords]
    # Some programs make moves that take no click: an opening may remove flags, and the end of a chord may open a cell.
    flag_clicks = min(len(record.moves) - len(record.opening_moves), clicks.right)
    effective = min(len(play.clicked_at), clicks.left) + flag_clicks + len(play.chords)
    win = shortest_win(layout, time_limit, known=mines_at.keys())
    return Efficiency(
        layout.grid,
        sum(clicks),
        len(win.clicks),
        win.optimal,
        idle_clicks=sum(clicks) - effective,
        unused_flag_clicks=flag_clicks - len(uses),
        useless_chords=sum(loss >= 0 for loss in losses),
        useless_chord_clicks=sum(loss for loss in losses if loss > 0),
        missed_chords=list(_missed_chords(play, layout)),
        first_was_given=not record.is_replay and record.deal.given_cell(layout) is not None,
    )


def _played(record: Record, layout: Layout) -> _Play:
    field, play = Field(layout), _Play({}, {}, [], set())
    for game, _, number, action, cell, _ in record.turns():
        if action in ("flag", "unflag"):
            play.flags.symmetric_difference_update([cell])
            continue
        is_chord, targets = action == "chord", game.targets(cell)
        # Zeros go first, since a click on one opens the numbers beside it.
        shown = [field.uncover(target, play.flags) for target in sorted(targets, key=field.numbers.__getitem__)]
        play.opened_at.update((opened, number) for cells in shown for opened, _ in cells)
        if is_chord:
            play.chords.append((cell, sum(map(bool, shown))))
        else:
            play.clicked_at[cell] = number
    return play


def _missed_chords(play: _Play, layout: Layout) -> Iterator[MissedChord]:
    """Yield the chords that would have saved most. No two replace the same click, so their savings add up."""
    neighbours, clicked_at = layout.grid.neighbours, dict(play.clicked_at)

    def chord_on(cell: Cell) -> MissedChord:
        moves = [clicked_at[near] for near in neighbours[cell] if clicked_at.get(near, 0) > play.opened_at[cell]]
        flags = sum(near in layout.mines and near not in play.flags for near in neighbours[cell])
        return MissedChord(cell, min(moves, default=0), len(moves), flags)

    places = [cell for cell in play.opened_at if chord_on(cell).saving > 0]
    for _ in range(MISSED_CHORDS):
        best = max(map(chord_on, places), key=lambda chord: chord.saving, default=None)
        if best is None or best.saving <= 0:
            return
        yield best
        for near in neighbours[best.cell]:
            if clicked_at.get(near, 0) >= best.move:
                del clicked_at[near]
