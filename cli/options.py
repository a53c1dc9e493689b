"""The arguments and options that several commands share."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from sapper.cli.input import asking
from sapper.engine.errors import InputError
from sapper.engine.formats.reading import Options
from sapper.engine.formats.registry import FORMATS
from sapper.engine.grid import Cell, Grid
from sapper.engine.level import NAMED, NEEDS, FirstMove, Level
from sapper.engine.limits import DEFAULT_TIME_LIMIT

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from sapper.engine.deal import Deal

Decorator = Callable[[Callable[..., None]], Callable[..., None]]
LEVELS = f"LEVEL is {', '.join(NAMED)}, or WIDTHxHEIGHT/MINES such as 20x10/35. The default is beginner."


def _level(ctx: click.Context, param: click.Parameter, text: str) -> Level:
    try:
        return Level.parse(text or "beginner", classic=ctx.params.get("classic") is True)
    except InputError as error:
        advice = ". For a file, use --board" if os.path.isfile(text) else ""
        raise click.BadParameter(f"{error}{advice}") from None


def _presets(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    from click.shell_completion import CompletionItem

    return [CompletionItem(name, help=str(level)) for name, level in NAMED.items() if name.startswith(start)]


def _seconds(ctx: click.Context, param: click.Parameter, seconds: float) -> float:
    if not seconds > 0:
        raise click.BadParameter("expected a number of seconds above 0")
    return seconds


def _size(ctx: click.Context, param: click.Parameter, text: str | None) -> Grid | None:
    try:
        return None if text is None else Grid.parse(text)
    except InputError as error:
        raise click.BadParameter(str(error)) from None


level = click.argument("level", default="beginner", callback=_level, shell_complete=_presets)
seed = click.option("--seed", metavar="TEXT", help="Any text. Without it, one is picked and shown.")
first = click.option(
    "--first", metavar="CELL", help="Where to open. By default C3, or D4 on large boards, or A1 with --classic."
)
classic = click.option(  # eager, since it settles how many mines LEVEL may have
    "--classic", is_flag=True, is_eager=True, help="Keep only the first cell clear of mines, as Windows XP does."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
mines = click.option("--mines", type=click.IntRange(min=0), metavar="N", help="The mine total, flagged ones included.")
whole = click.option("--whole", is_flag=True, help="The grid is the whole board, so every side is a wall.")
no_guess = click.option("--no-guess", is_flag=True, help="Take the seed's board that logic alone can win.")
needs = click.option("--needs", type=click.Choice(NEEDS), help="A no-guess board whose hardest step is this.")
hard_steps = click.option(
    "--hard-steps",
    type=click.IntRange(1, 10**6),
    metavar="N",
    help="A no-guess board on which single numbers get stuck at least N times.",
)
board = click.option(
    "--board", metavar="FILE", type=click.Path(readable=False), help="A layout: a file, link or game ID."
)
time_limit = click.option(
    "--time-limit",
    type=float,
    default=DEFAULT_TIME_LIMIT,
    metavar="SECONDS",
    callback=_seconds,
    help=f"For each position met or board made. The default is {DEFAULT_TIME_LIMIT:g}.",
)


def gathered(name: str, make: Callable[..., Any], *options: Decorator) -> Decorator:
    """Return a decorator that adds these options. The command gets one argument in their place, which `make` makes."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_one_argument(**values: Any) -> None:
            made = make(**{each: values.pop(each) for each in signature(make).parameters})
            command(**values, **{name: made})

        decorated: Callable[..., None] = with_one_argument
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


paste = click.option("--paste", is_flag=True, help="Take the picture or the text on the clipboard.")
corrections = click.option(
    "--set",
    "corrections",
    metavar="CELL=SYMBOL",
    multiple=True,
    help="Put 0-8, ?, F or * in a cell after reading, as in D4=2. Repeatable.",
)
READING = ("form", "closed", "size", "reading")
_READING = (
    click.option(
        "--from",
        "form",
        type=click.Choice(list(FORMATS)),
        metavar="FORMAT",
        help=f"The format, where the content does not settle it: {', '.join(FORMATS)}.",
    ),
    click.option("--closed", metavar="SYMBOL", help="The symbol for a closed cell."),
    click.option("--size", metavar="WxH", callback=_size, help="The board's size, where the text does not settle it."),
    click.option("--reading", type=click.IntRange(min=1), metavar="N", help="Answer a question with its Nth reading."),
)


def _reading(form: str | None, closed: str | None, size: Grid | None, reading: int | None) -> Options:
    others = click.get_current_context().params
    if "board" in others and others["board"] is None:
        _refuse_without_board(size)
    ask = asking.which_reading if asking.can_ask(bool(others.get("as_json") or others.get("watch"))) else None
    return Options(format=form, closed=closed, size=size, reading=reading, ask=ask)


reading = gathered("reading", _reading, *_READING)


def _refuse_without_board(size: Grid | None) -> None:
    if size:
        mines = min(size.size // 6, FirstMove.RING.most_mines(size))
        meant = f"sapper {click.get_current_context().info_name} {size}/{mines}"
        raise click.UsageError(f"--size is for reading a --board. Give a new board's size with its mines: {meant}")
    for name, flag in given().items():
        if name in READING:
            raise click.UsageError(f"{flag} is for reading a file: add --board FILE, or leave it out")


class BoardCommand(click.Command):
    """A command whose help lists the options for reading `--board` last, under their own heading."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, is_reading in (("Options", False), ("Options for reading the --board file", True)):
            params = [param for param in self.get_params(ctx) if (param.name in READING) == is_reading]
            with formatter.section(heading):
                formatter.write_dl([record for param in params if (record := param.get_help_record(ctx))])


def _deal(
    level: Level, seed: str | None, classic: bool, no_guess: bool, needs: str | None, hard_steps: int | None
) -> Deal:
    exclusive("classic", "no_guess", "needs", "hard_steps")
    from sapper.engine.deal import Deal

    return Deal.seeded(level, seed, no_guess, classic=classic, needs=needs, hard_steps=hard_steps)


deal = gathered("deal", _deal, level, seed, classic, no_guess, needs, hard_steps)
DEAL = tuple(signature(_deal).parameters)


def first_cell(deal: Deal, name: str | None) -> Cell:
    try:
        return deal.first_cell(name)
    except InputError as error:
        raise InputError(f"--first: {error}") from None


def given() -> dict[str, str]:
    """Return the parameters that were typed, each with the word that the user knows it by."""
    ctx = click.get_current_context()
    return {
        param.name: param.opts[0] if isinstance(param, click.Option) else param.human_readable_name
        for param in ctx.command.params
        if param.name and ctx.get_parameter_source(param.name) is ParameterSource.COMMANDLINE
    }


def exclusive(name: str, *others: str) -> None:
    """Refuse a parameter that was given along with any of these, which it would make meaningless."""
    typed = given()
    for other in others:
        if name in typed and other in typed:
            raise click.UsageError(f"{typed[name]} cannot be used with {typed[other]}")
