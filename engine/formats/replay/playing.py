"""Playing a replay through, and holding the outcome to what the file says of itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sapper.engine.clicks import Clicks
from sapper.engine.errors import InputError
from sapper.engine.field import bbbv
from sapper.engine.formats.reading import Reading
from sapper.engine.formats.replay import buttons
from sapper.engine.formats.replay.events import Replay
from sapper.engine.game import Game, Move
from sapper.engine.layout import Layout


class Played(NamedTuple):
    layout: Layout
    """With the first cell that was opened, unless that was a mine."""
    moves: Sequence[Move]
    clicks: Clicks
    notes: tuple[str, ...]


def play(replay: Replay) -> Played:
    game, clicks = buttons.play(replay)
    if game.over and replay.stated_result not in (None, game.state):
        raise InputError(
            f"the replay says that the game was {replay.stated_result}, but by its clicks it was {game.state} at "
            f"{game.grid.name(game.moves[-1].cell)}: it is damaged, or was played by other rules"
        )
    first = next((move.cell for move in game.moves if move.action == "open"), None)
    layout = replay.layout if first in replay.layout.mines else replace(replay.layout, first=first)
    return Played(layout, tuple(game.moves), clicks, (*replay.notes, *_doubts(replay, game)))


def as_layout(replay: Replay) -> Reading:
    played = play(replay)
    moved = ("this game's mode may move mines, and these are where they ended",) if replay.moves_mines else ()
    return Reading(played.layout, played.notes + moved)


def _doubts(replay: Replay, game: Game) -> Iterator[str]:
    if replay.stated_result and not game.over:
        yield f"the replay says that the game was {replay.stated_result}, but its clicks leave it unfinished"
    if replay.stated_bbbv and replay.stated_bbbv != (counted := bbbv(replay.layout)):
        yield f"the replay says that its 3BV is {replay.stated_bbbv}, but its mines make {counted}; it may be damaged"
