"""This package chooses a cell to open when none is safe. `strategy.py` is the place to start reading.

Effort is limited by counts and never by the clock, so the choice is the same on every machine.
"""

from sapper.solver.guessing.strategy import ADVISING, PLAYING, Strategy
from sapper.solver.guessing.stuck import Guess

__all__ = ["ADVISING", "PLAYING", "Guess", "Strategy"]
