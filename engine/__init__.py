"""The game: boards, rules and file formats. The names below are its public API; see docs/api.md."""

from sapper.engine.errors import InputError, MoveError, SapperError
from sapper.engine.formats import read_layout, read_position
from sapper.engine.game import Game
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
    "read_layout",
    "read_position",
]
