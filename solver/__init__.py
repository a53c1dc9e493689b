"""The solver reasons about what a player sees. `__init__.pyi` lists the public API; see docs/api.md.

Start at `tiers`: the basic rules, then pairs, then SAT, strictly in that order. `analysis` runs them on one
position and `autoplay` through a game. `counting` gives the odds, `guessing` picks a cell where none is
safe, and `words` explains it all in sentences.
"""

import lazy_loader

# Each name is imported when it is first used, so that a command loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
