"""Reasoning about what a player sees. The names below are the public API; see docs/api.md.

Start at `tiers`: the basic rules, then pairs, then SAT, strictly in that order. `analysis` runs them on one
position and `play` through a game. `counting` gives the odds, `guessing` picks a cell where none is
safe, and `words` says it all as a player would.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sapper.solver.analysis.odds import mine_odds
    from sapper.solver.analysis.verdict import Analysis, analyze
    from sapper.solver.core.errors import NoBoardError
    from sapper.solver.core.step import Step
    from sapper.solver.guessing import Guess
    from sapper.solver.play.autoplay import Solution, solve
    from sapper.solver.play.boards import Board, generate

__all__ = [
    "Analysis",
    "Board",
    "Guess",
    "NoBoardError",
    "Solution",
    "Step",
    "analyze",
    "generate",
    "mine_odds",
    "solve",
]

_HOMES = {
    "mine_odds": "sapper.solver.analysis.odds",
    "Analysis": "sapper.solver.analysis.verdict",
    "analyze": "sapper.solver.analysis.verdict",
    "Step": "sapper.solver.core.step",
    "Guess": "sapper.solver.guessing",
    "Solution": "sapper.solver.play.autoplay",
    "solve": "sapper.solver.play.autoplay",
    "Board": "sapper.solver.play.boards",
    "NoBoardError": "sapper.solver.core.errors",
    "generate": "sapper.solver.play.boards",
}

if not TYPE_CHECKING:  # or a type checker would pass any name at all

    def __getattr__(name: str) -> object:
        """Each name is imported when it is first used, so that a command loads only what it needs."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
