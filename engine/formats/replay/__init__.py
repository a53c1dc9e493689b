"""Reading other programs' replays, which docs/replays.md describes.

Each format has a module whose `parse(source)` gives a `Replay`: the mines, and what the mouse's buttons did. `buttons`
turns those events into moves, and `play` checks the outcome against what the file says of itself.

No reader keeps a player's name, and no message quotes a file, since a damaged one could have a name anywhere.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError
from sapper.engine.field import bbbv
from sapper.engine.formats.reading import Reading
from sapper.engine.formats.replay import buttons
from sapper.engine.formats.replay.events import Replay
from sapper.engine.game import Clicks, Game, Move
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.record import Record

_TIMER_SLACK = 1
"""Some programs' timers start at one second."""


class Played(NamedTuple):
    layout: Layout
    """The layout names the first cell that was opened, unless that was a mine."""
    moves: Sequence[Move]
    clicks: Clicks
    notes: tuple[str, ...]


def play(replay: Replay) -> Played:
    """Play the replay. Raise InputError if the board or the result may not be the one that the player saw."""
    if replay.adds_mines and replay.stated_result != "won":
        _check_no_mine_was_added(replay)
    game, clicks = buttons.play(replay)
    _check_result(replay, game)
    _check_length(replay, game)
    _check_bbbv(replay)
    first = next((move.cell for move in game.moves if move.action == "open"), None)
    layout = replay.layout if first in replay.layout.mines else replace(replay.layout, first=first)
    notes = ("this game's mode may move mines, and the board shows where they ended",) if replay.moves_mines else ()
    return Played(layout, tuple(game.moves), clicks, notes)


def as_layout(replay: Replay) -> Reading:
    played = play(replay)
    return Reading(played.layout, played.notes)


def _check_result(replay: Replay, game: Game) -> None:
    if replay.stated_result in (None, game.state):
        return
    outcome = f"{game.state} at {game.grid.name(game.moves[-1].cell)}" if game.over else "unfinished"
    raise InputError(
        f"the replay says that the game was {replay.stated_result}, but by its clicks it was {outcome}: "
        "it is damaged, or was played by other rules"
    )


def _check_length(replay: Replay, game: Game) -> None:
    # A file that is cut between two events must not pass for a game that its player left.
    if not game.over and replay.stated_seconds > game.seconds + _TIMER_SLACK:
        raise InputError(
            f"the replay says that the game took {replay.stated_seconds:g} seconds, but its moves stop at "
            f"{game.seconds:g} with no result: it may be cut short"
        )


def _check_bbbv(replay: Replay) -> None:
    if replay.stated_bbbv and replay.stated_bbbv != (counted := bbbv(replay.layout)):
        raise InputError(
            f"the replay says that its 3BV is {replay.stated_bbbv}, but its mines make {counted}: "
            "it is damaged, or these are not the mines that were played"
        )


def _check_no_mine_was_added(replay: Replay) -> None:
    """Refuse a game whose last click may have been punished.

    The file has neither the first total nor the numbers that were shown. But a punishment ends the game, so the added
    mines are among the cells that the last click opened. Take each such set of mines off the board and play again. If
    the last click then opens them, the player may have seen that board instead of the stored one.
    """
    layout = replay.layout
    last_cells = {buttons.cell_at(replay, event) for event in replay.events[-2:]}  # a chord has two releases
    for cell in sorted(cell for cell in last_cells if cell is not None):
        for added in _mines_within_reach(layout, cell):
            game, _ = buttons.play(replay._replace(layout=Layout(layout.grid, layout.mines - added)))
            # A plain click is punished on its own cell alone, and not on those that its cascade would open.
            opened = (added | {cell}).intersection(shown for shown, _ in game.shown)
            if opened == added and game.moves[-1][:2] == ("open", cell):
                raise InputError(
                    "this game's mode punishes a guess by adding a mine, and may have done so at the last click, on "
                    f"{layout.grid.name(cell)}: the replay does not say which board the player saw"
                )


def _mines_within_reach(layout: Layout, cell: Cell) -> Iterator[frozenset[Cell]]:
    """Yield each set of mines that a click or a chord on this cell could have opened."""
    mines = [cell] if cell in layout.mines else [near for near in layout.grid.neighbours[cell] if near in layout.mines]
    for count in range(1, len(mines) + 1):
        yield from map(frozenset, combinations(mines, count))


def as_record(replay: Replay) -> Record:
    layout, moves, clicks, notes = play(replay)
    return Record(Deal.ready_made(layout), layout, tuple(moves), (), clicks, replay.moves_mines, notes)
