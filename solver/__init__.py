"""Reasoning about what a player sees. The names below are the public API; see docs/api.md.

Start at `tiers`: the basic rules, then pairs, then SAT, strictly in that order. `analysis` runs them on one
position and `play` through a game. `counting` gives the odds, `guessing` picks a cell where none is
safe, and `words` says it all as a player would.
"""

from sapper.solver.analysis.odds import mine_odds
from sapper.solver.analysis.verdict import Analysis, analyze
from sapper.solver.core.step import Step
from sapper.solver.guessing import Guess
from sapper.solver.play.autoplay import Solution, solve
from sapper.solver.play.boards import Board, NoBoardError, generate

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
