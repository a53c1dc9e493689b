from __future__ import annotations

import sys
from typing import Any

import click

from sapper.cli import exits, options, terminal
from sapper.cli.input import sources
from sapper.cli.render import clicks_text, draw, report, solve_text
from sapper.engine.deal import Deal
from sapper.engine.errors import InputError
from sapper.engine.formats import Options
from sapper.engine.layout import Layout
from sapper.solver.play import autoplay, clicks, solving
from sapper.solver.play.boards import lay_mines

EXITS = {"won": exits.DONE, "guess": exits.GUESS, "lost": exits.GUESS, "undecided": exits.UNDECIDED}


@click.command(cls=options.BoardCommand, epilog=options.LEVELS)
@options.deal
@options.first
@options.board
@click.option("--guess", is_flag=True, help="Where no cell can be proved safe, guess and play on.")
@click.option("--fewest-clicks", is_flag=True, help="Find the shortest win for a player who knows the mines.")
@options.explain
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
    options.exclusive("fewest_clicks", "guess", "explain")
    if fewest_clicks and board is not None:
        options.exclusive("fewest_clicks", "first")  # on a seeded board, the first cell decides the mines
    if tui:
        terminal.must_be_interactive()
    seed = deal.seed if board is None else None
    layouts: list[Layout | InputError]
    if board is None:
        layouts = [lay_mines(deal, options.first_cell(deal, first), time_limit)]
    else:
        layouts = list(sources.layouts(board, reading))
    if tui and len(layouts) > 1:
        raise click.UsageError(f"--tui shows one board at a time, and this file has {len(layouts)}")

    dealt = {"seed": seed, "classic": deal.classic}
    codes: list[int] = []
    for layout in layouts:
        if isinstance(layout, InputError):
            codes.append(sources.report_refusal(board or "-", layout, as_json))
            continue
        if fewest_clicks:
            _show_shortest_win(clicks.shortest_win(layout, time_limit), dealt, tui, time_limit, as_json, bool(codes))
            codes.append(exits.DONE)
            continue
        try:
            solution = solving.solve(layout, seed, first=first, guess=guess, time_limit=time_limit)
        except InputError as error:
            source = board or "-"
            codes.append(
                sources.report_refusal(source, sources.with_source(source, InputError(f"--first: {error}")), as_json)
            )
            continue
        if first is None and layout.first is None:
            name = layout.grid.name(solution.first)
            terminal.note(f"The board names no first cell, so play starts at {name}, its widest opening. See --first.")
        if as_json:
            terminal.show_json(solution.to_json() | dealt)
        else:
            ending = solve_text.ending(solution, layout, deal.classic, time_limit)
            if tui:
                from sapper.cli.tui import launch

                launch.solve(solution, layout, ending, time_limit)
            if codes:
                terminal.show()
            _show(solution, ending, explain)
        codes.append(exits.DONE if tui else EXITS[solution.result])
    sys.exit(max(codes))


def _show_shortest_win(
    win: clicks.ShortestWin, dealt: dict[str, Any], tui: bool, time_limit: float, as_json: bool, follows: bool
) -> None:
    if as_json:
        terminal.show_json(win.to_json() | dealt)
        return
    if tui:
        from sapper.cli.tui import launch

        launch.shortest_win(win, time_limit)
    if follows:
        terminal.show()
    clicks_text.show_win(win, dealt["seed"])


def _show(solution: autoplay.Solution, ending: solve_text.Ending, explain: bool) -> None:
    terminal.show(draw.board(ending.heading, solution.position.grid, ending.cells))
    for paragraph in ending.paragraphs:
        terminal.say(paragraph)
    if explain and solution.steps:
        terminal.show()
        report.show_steps(solution.steps)
