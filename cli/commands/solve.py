from __future__ import annotations

import sys
from dataclasses import replace

import click

from sapper.cli import exits, options, terminal
from sapper.cli.input import inputs
from sapper.cli.input.inputs import Input
from sapper.cli.views.clicks import describe_win
from sapper.cli.views.details import numbered
from sapper.cli.views.solve import hard_steps, report
from sapper.engine.deal import Deal
from sapper.engine.errors import InputError, attempt
from sapper.engine.formats.reading import Options
from sapper.engine.layout import Layout
from sapper.solver import solving
from sapper.solver.autoplay import Solution
from sapper.solver.boards import lay_mines
from sapper.solver.clicks import ShortestWin, shortest_win

EXITS = {"won": exits.DONE, "guess": exits.GUESS, "lost": exits.GUESS, "undecided": exits.UNDECIDED}


@click.command(cls=options.BoardCommand, epilog=options.LEVELS)
@options.deal
@options.first
@options.board
@click.option("--guess", is_flag=True, help="Where no cell can be proved safe, guess and play on.")
@click.option("--fewest-clicks", is_flag=True, help="Find the shortest win for a player who knows the mines.")
@click.option("--explain", is_flag=True, help="Draw and explain each step that needs more than one number.")
@click.option("--all-steps", is_flag=True, help="List every step.")
@click.option("--tui", is_flag=True, help="Watch the game full screen, step by step or running.")
@options.reading
@options.time_limit
@options.as_json
def solve(
    deal: Deal,
    first: str | None,
    board: str | None,
    guess: bool,
    fewest_clicks: bool,
    explain: bool,
    all_steps: bool,
    tui: bool,
    reading: Options,
    time_limit: float,
    as_json: bool,
) -> None:
    """Let the solver play a board, seeing only what a player sees.

    Exit code: 0 won, 1 stopped at a true guess or lost on one, 2 unreadable, 4 out of time.

    \b
    Examples:
      sapper solve expert --seed 2 --explain
      sapper solve expert --seed 1 --guess --tui
      sapper solve --board examples/layout.txt
      sapper solve --board examples/layout.txt --fewest-clicks
    """
    options.exclusive("board", *options.DEAL)
    options.exclusive("tui", "as_json")
    options.exclusive("fewest_clicks", "guess", "explain", "all_steps")
    options.exclusive("explain", "all_steps")
    if fewest_clicks and board is not None:
        options.exclusive("fewest_clicks", "first")  # on a seeded board, the first cell decides the mines
    if tui:
        terminal.must_be_interactive()
    source, seed = Input(board or "-"), deal.seed if board is None else None
    layouts: list[Layout | InputError]
    if board is None:
        layouts = [lay_mines(deal, options.first_cell(deal, first), time_limit)]
    else:
        layouts = list(inputs.layouts(source, reading))
    if tui and len(layouts) > 1:
        raise click.UsageError(f"--tui shows one board at a time, and this file has {len(layouts)}")

    def solved(layout: Layout) -> Solution | ShortestWin:
        if fewest_clicks:
            return shortest_win(layout, time_limit)
        try:
            solution = solving.solve(layout, seed, first=first, guess=guess, time_limit=time_limit)
        except InputError as error:
            raise InputError(f"--first: {error}") from None
        if first is None and layout.first is None:
            name = layout.grid.name(solution.first)
            terminal.note(f"The board names no first cell, so play starts at {name}, its widest opening. See --first.")
        return replace(solution, classic=deal.classic)

    codes: list[int] = []
    for layout in layouts:
        game = layout if isinstance(layout, InputError) else attempt(solved, layout)
        if isinstance(game, InputError):
            codes.append(source.refuse(game, as_json))
            continue
        if tui:
            from sapper.cli.tui import launch

            launch.solve(game, time_limit)
        if as_json:
            terminal.show_json(game.to_json() | {"seed": seed, "classic": deal.classic})
        else:
            lines = report(game, time_limit) if isinstance(game, Solution) else describe_win(game, seed)
            terminal.show(*[""] if codes else [], *lines)
            if isinstance(game, Solution) and game.steps and (explain or all_steps):
                for block in hard_steps(game) if explain else ["", *numbered([step.text for step in game.steps])]:
                    terminal.show(block)
        codes.append(EXITS[game.result] if isinstance(game, Solution) and not tui else exits.DONE)
    sys.exit(max(codes))
