"""How much the guesser may do. Every budget is a count, so the choice is the same on every machine."""

from __future__ import annotations

from typing import NamedTuple


class Budgets(NamedTuple):
    most_searched: int = 1000
    """Layouts in the largest endgame that is tried. On expert, twice as many win 0.02 points more in 1.5x the time."""
    search_effort: int = 300_000
    """Looks at a layout that the search of an endgame may take."""
    most_walled_off: int = 500
    """Layouts in the largest walled-off group that is searched."""
    walled_off_effort: int = 300_000
    """Looks at a layout that its search may take."""
    outlook_effort: int = 1_500_000
    """Slots that all the look-ahead's questions about one position may fill between them."""
    within: float = 0.86
    """A candidate for the look-ahead is at least this share as safe as the safest cell."""
    frontier_candidates: int = 12
    unseen_candidates: int = 6
