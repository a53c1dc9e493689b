"""The user can state facts about a position with --set, --mines, --whole, --cropped, --walls and --trust-flags."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import click

from sapper.cli import options
from sapper.engine.errors import InputError, quoted
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.reading import Options
from sapper.engine.grid import Cell, Grid
from sapper.engine.labels import OWN_LABELS
from sapper.engine.layout import Layout
from sapper.engine.position import SIDES, SYMBOLS, sides_of


class Facts(NamedTuple):
    corrections: tuple[str, ...] = ()
    total: int | None = None
    whole: bool = False
    cut_sides: tuple[str, ...] | None = None
    """The sides that go on, if the user says that the grid is part of a board."""
    trust_flags: bool = False

    def added_to(self, reading: Options) -> Options:
        """Add the total and the sides to the reader's options, since they may rule out some readings of a text."""
        return reading._replace(total=self.total, cropped=self.cut_sides or ())

    def notes(self, found: Observation | Layout) -> list[str]:
        """Say where the file's count of mines is not used as a total."""
        if isinstance(found, Layout) or found.is_picture or self.total is not None:
            return []
        if found.totals and not self.whole and (self.cut_sides or found.cut_sides):
            return [f"the total of {min(found.totals)} is set aside, since a part of a board has none"]
        totals = " or ".join(map(str, found.possible_totals))
        if len(found.possible_totals) > 1:
            return [f"the count of mines may or may not include the flags, so the total is {totals}"]
        if totals and found.possible_totals[0] != min(found.totals):
            return [
                f"{min(found.totals)} mines in all cannot fit, so those are the mines left and the total is {totals}"
            ]
        return []

    def applied(self, observation: Observation, own_names: bool) -> Observation:
        """Narrow what was read by these facts. Cells go by the file's labels, unless `own_names` is set."""
        observation = replace(observation, trusts_flags=self.trust_flags)
        if own_names:
            observation = replace(observation, labels=OWN_LABELS)
        if self.cut_sides is not None:
            observation = replace(observation, totals=(), mines_left=None)
        cells = dict(_correction(text, observation.grid) for text in self.corrections)
        observation = observation.narrowed(cells, () if self.whole else self.cut_sides)
        try:
            return observation.narrowed(total=self.total)
        except InputError as error:
            raise InputError(f"{error}. Leave out --mines, or add --whole if this is all of the board") from None


_OPTIONS = (
    options.corrections,
    options.mines,
    click.option("--trust-flags", is_flag=True, help="Take every flag as a known mine."),
    options.whole,
    click.option("--cropped", is_flag=True, help="The grid is part of a board, which may go on past every side."),
    click.option(
        "--walls",
        metavar="SIDES",
        multiple=True,
        help="The same, but these sides are the board's real edges: any of top,right,bottom,left.",
    ),
)


def _facts(
    corrections: tuple[str, ...],
    mines: int | None,
    trust_flags: bool,
    whole: bool,
    cropped: bool,
    walls: tuple[str, ...],
) -> Facts:
    options.exclusive("whole", "cropped", "walls")
    cut_sides = _sides_other_than(walls) if cropped or walls else None
    if cut_sides == ():  # all four sides are walls
        cut_sides, whole = None, True
    if cut_sides is not None and mines is not None:
        flag = "--walls" if walls else "--cropped"
        raise click.UsageError(f"--mines cannot be used with {flag}: a part of a board has no mine total")
    return Facts(corrections, mines, whole, cut_sides, trust_flags)


with_facts = options.gathered("facts", _facts, *_OPTIONS)


def _sides_other_than(walls: Sequence[str]) -> tuple[str, ...]:
    names = [name for given in walls for name in given.lower().replace(",", " ").split() or [given]]
    try:
        real_edges = sides_of(names)
    except InputError as error:
        raise click.BadParameter(str(error), param_hint="--walls") from None
    return tuple(side for side in SIDES if side not in real_edges)


def _correction(text: str, grid: Grid) -> tuple[Cell, str]:
    name, _, symbol = text.partition("=")
    symbol = symbol.strip().upper()
    if len(symbol) != 1 or symbol not in SYMBOLS:
        raise InputError(f"--set {quoted(text)}: expected a cell and one of 0-8, ?, F or *, such as D4=2")
    try:
        return grid.cell(name), symbol
    except InputError as error:
        raise InputError(f"--set: {error}") from None
