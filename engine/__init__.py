"""The game: boards, rules and file formats. The names below are its public API; see docs/api.md."""

from typing import TYPE_CHECKING

from sapper.engine.exports import lazily

if TYPE_CHECKING:
    from sapper.engine.errors import InputError, MoveError, SapperError
    from sapper.engine.formats import read_layout, read_position
    from sapper.engine.game import Game
    from sapper.engine.games import read_game
    from sapper.engine.layout import Layout
    from sapper.engine.level import Level
    from sapper.engine.position import Position

__all__ = [
    "Game",
    "InputError",
    "Layout",
    "Level",
    "MoveError",
    "Position",
    "SapperError",
    "read_game",
    "read_layout",
    "read_position",
]

_HOMES = {
    "InputError": "errors",
    "MoveError": "errors",
    "SapperError": "errors",
    "read_layout": "formats",
    "read_position": "formats",
    "Game": "game",
    "read_game": "games",
    "Layout": "layout",
    "Level": "level",
    "Position": "position",
}

if not TYPE_CHECKING:  # or a type checker would pass any name at all
    __getattr__, __dir__ = lazily(__name__, _HOMES)
