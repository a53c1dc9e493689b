"""Sapper is Minesweeper with a solver. Programs use `sapper.engine` and `sapper.solver`; see docs/api.md.

This folder installs as `sapper` itself, which holds the other three.
"""

__version__ = "1.0.0"
