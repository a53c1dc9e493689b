"""Choosing where to click when no cell is safe. Effort is bounded by counts, so the choice never varies."""

from sapper.solver.guessing.guess import Guess
from sapper.solver.guessing.strategy import ADVISING, PLAYING, Strategy

__all__ = ["ADVISING", "PLAYING", "Guess", "Strategy"]
