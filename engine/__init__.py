"""The game: boards, rules and file formats. The names below are its public API; see docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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

_HOMES = {
    "InputError": "sapper.engine.errors",
    "MoveError": "sapper.engine.errors",
    "SapperError": "sapper.engine.errors",
    "read_layout": "sapper.engine.formats",
    "read_position": "sapper.engine.formats",
    "Game": "sapper.engine.game",
    "Layout": "sapper.engine.layout",
    "Level": "sapper.engine.level",
    "Position": "sapper.engine.position",
}

if not TYPE_CHECKING:  # or a type checker would pass any name at all

    def __getattr__(name: str) -> object:
        """Each name is imported when it is first used, so that a command loads only what it needs."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
