"""Parts of boards at the command line: the options that mark one, and the note for a grid that may be one."""

from __future__ import annotations

from collections.abc import Sequence

import click

from sapper.cli.render import report
from sapper.engine.errors import InputError
from sapper.engine.position import SIDES, sides_of
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.analysis.walls import fits_as_part, safe_by_walls

MOST_SECONDS = 1.0
"""For a note, which nobody asked for. Only a huge board needs more, and it gets a vaguer note."""

_ADVICE = "If this is only part of a board, add --cropped, or --walls with the sides that are real edges"


def open_sides(cropped: bool, walls: Sequence[str], mines: int | None) -> tuple[str, ...] | None:
    """The sides past which the board may go on, by `--cropped` and `--walls`. None if neither was given."""
    if not cropped and not walls:
        return None
    if mines is not None:
        flag = "--walls" if walls else "--cropped"
        raise click.UsageError(f"--mines cannot be used with {flag}: a part of a board has no mine total")
    names = [name for given in walls for name in given.lower().replace(",", " ").split() or [given]]
    try:
        real_edges = sides_of(names)
    except InputError as error:
        raise click.BadParameter(str(error), param_hint="--walls") from None
    return tuple(side for side in SIDES if side not in real_edges)


def doubt(analysis: Analysis, edges_stated: bool, quiet: bool, seconds_left: float) -> str | None:
    """A note, if the answer would be another were the grid only part of a board."""
    seconds = min(seconds_left, MOST_SECONDS)
    if analysis.verdict == "impossible" and analysis.position.cropped != SIDES:
        return _if_impossible(analysis, seconds)
    owed = None if edges_stated else owed_to_walls(analysis, quiet, seconds)
    return owed and f"{owed}. {_ADVICE}"


def _if_impossible(analysis: Analysis, seconds: float) -> str | None:
    position = analysis.position
    fits = fits_as_part(position, seconds)
    if fits is False:
        return None
    would = "would" if fits else "might"
    if position.cropped:
        return f"the numbers {would} fit if the board went on past every side. Check the walls, or use --cropped"
    if position.total_mines is not None:
        return f"the numbers {would} fit as part of a larger board. If that is what this is, use --cropped and no total"
    return f"the numbers {would} fit if the board went on past this grid. {_ADVICE}"


def owed_to_walls(analysis: Analysis, quiet: bool = False, seconds: float = MOST_SECONDS) -> str | None:
    """Which cells would not be safe if the board went on. A grid with a total is known to be whole."""
    if analysis.verdict != "safe-move" or analysis.position.total_mines is not None or analysis.position.cropped:
        return None
    cells = safe_by_walls(analysis, seconds)
    if cells is None:
        these = "some cells may be"
    elif not cells:
        return None
    elif quiet:
        these = "every safe cell is" if cells == analysis.safe else "some of the safe cells are"
    else:
        these = f"{report.listed(analysis.position.grid, cells)} {'is' if len(cells) == 1 else 'are'}"
    return f"{these} safe only because the grid's edges are taken as walls"
