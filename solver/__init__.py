"""The solver reasons about what a player sees. The names below are the public API; see docs/api.md.

Start at `tiers`: the basic rules, then pairs, then SAT, strictly in that order. `analysis` runs them on one
position and `play` through a game. `counting` gives the odds, `guessing` picks a cell where none is
safe, and `words` explains it all in sentences.
"""

from typing import TYPE_CHECKING

from sapper.engine.exports import lazily

if TYPE_CHECKING:
    from sapper.solver.analysis.candidates import Candidate
    from sapper.solver.analysis.mine_odds import mine_odds
    from sapper.solver.analysis.verdict import Analysis, analyze
    from sapper.solver.core.errors import NoBoardError
    from sapper.solver.guessing import Guess
    from sapper.solver.play.autoplay import Solution, solve
    from sapper.solver.play.bench import bench
    from sapper.solver.play.bench.bot import BotError
    from sapper.solver.play.boards import Board, generate
    from sapper.solver.play.review import review
    from sapper.solver.tiers.step import Step

__all__ = [
    "Analysis",
    "Board",
    "BotError",
    "Candidate",
    "Guess",
    "NoBoardError",
    "Solution",
    "Step",
    "analyze",
    "bench",
    "generate",
    "mine_odds",
    "review",
    "solve",
]

_HOMES = {
    "mine_odds": "analysis.mine_odds",
    "Analysis": "analysis.verdict",
    "analyze": "analysis.verdict",
    "Candidate": "analysis.candidates",
    "Step": "tiers.step",
    "Guess": "guessing",
    "Solution": "play.autoplay",
    "solve": "play.autoplay",
    "bench": "play.bench",
    "BotError": "play.bench.bot",
    "Board": "play.boards",
    "NoBoardError": "core.errors",
    "generate": "play.boards",
    "review": "play.review",
}

if not TYPE_CHECKING:  # or a type checker would pass any name at all
    __getattr__, __dir__ = lazily(__name__, _HOMES)
