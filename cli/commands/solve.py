from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence

import click

from sapper.cli import exits, options, terminal
from sapper.cli.input import sources
from sapper.cli.render import draw, glyphs, report
from sapper.engine.deal import Deal
from sapper.engine.errors import InputError
from sapper.engine.formats import Options
from sapper.engine.layout import Layout
from sapper.solver.analysis.verdict import quick_analysis
from sapper.solver.guessing import Guess
from sapper.solver.play import autoplay
from sapper.solver.play.boards import lay_mines
from sapper.solver.tiers.step import Step
from sapper.solver.words.phrases import percent, plural

EXITS = {"won": exits.DONE, "guess": exits.GUESS, "lost": exits.GUESS, "undecided": exits.UNDECIDED}
UNNAMED = ("all-safe", "all-mines", "guess")
"""The summary leaves out these patterns, which only repeat the name of their rule."""


@click.command(epilog=options.LEVELS)
@options.deal
@options.first
@options.board
@click.option("--guess", is_flag=True, help="Play on through true guesses, to the end.")
@options.explain
@options.reading
@options.time_limit
@options.as_json
def solve(
    deal: Deal,
    first: str | None,
    board: str | None,
    guess: bool,
    explain: bool,
    reading: Options,
    time_limit: float,
    as_json: bool,
) -> None:
    """Let the solver play a board, seeing only what a player sees.

    Exit code: 0 won, 1 stopped at a true guess or lost on one, 2 unreadable, 4 out of time.

    \b
    Examples:
      sapper solve expert --seed 2 --explain
      sapper solve expert --seed 1 --guess
      sapper solve --board examples/layout.txt
    """
    options.exclusive("board", *options.DEAL)
    seed = deal.seed if board is None else None
    if board is None:
        layouts = [lay_mines(deal, options.first_cell(deal, first), time_limit)]
    else:
        try:
            layouts = sources.layouts(board, reading)
        except InputError as error:
            sys.exit(sources.report_refusal(board, error, as_json))

    codes = []
    for layout in layouts:
        try:
            solution = autoplay.solve(layout, seed, first=first, guess=guess, time_limit=time_limit)
        except InputError as error:
            source = board or "-"
            codes.append(
                sources.report_refusal(source, sources.with_source(source, InputError(f"--first: {error}")), as_json)
            )
            continue
        if first is None and layout.first is None:
            name = layout.grid.name(solution.first)
            terminal.note(f"The layout has no first cell, so play starts at {name}, its widest opening. See --first.")
        if as_json:
            terminal.show_json(solution.to_json())
        else:
            if codes:
                terminal.show()
            _show(solution, layout, deal.classic, explain, time_limit)
        codes.append(EXITS[solution.result])
    sys.exit(max(codes))


def _show(solution: autoplay.Solution, layout: Layout, classic: bool, explain: bool, time_limit: float) -> None:
    position, grid, steps = solution.position, layout.grid, solution.steps
    guesses = [step for step in steps if isinstance(step, Guess)]
    first = grid.name(solution.first)
    cells, advice = glyphs.plain(position), []
    if solution.result == "guess":
        analysis = quick_analysis(position, time_limit)
        cells, advice = glyphs.analysed(analysis, False), report.advice(analysis) if analysis.complete else []
        verdict = f"A true guess remains, so this board is not no-guess from {first}. --guess plays on."
    elif solution.result == "lost":
        cells = glyphs.lost(position, layout.mines, [guesses[-1].cell])
        verdict = f"Lost on a guess at {grid.name(guesses[-1].cell)}, at a risk of {percent(guesses[-1].mine_odds)}."
    elif solution.result == "undecided":
        verdict = "Undecided: this position could not be settled in time. Try a longer --time-limit."
    elif guesses:
        verdict = f"Won, with {len(guesses)} {'guess' if len(guesses) == 1 else 'guesses'}."
    else:
        verdict = f"Won by logic alone: this board is no-guess from {first}. Its hardest step is {solution.hardest}."

    seed = "" if solution.seed is None else f"  seed {terminal.visible(solution.seed)}"
    rule = "  classic" * classic
    terminal.show(draw.board(f"{position.heading}{rule}{seed}  first {first}", grid, cells) + "\n")
    for line in (verdict, *advice, *_summary(steps)):
        terminal.say(line)
    if explain and steps:
        terminal.show()
        report.show_steps(steps)


def _summary(steps: Sequence[Step | Guess]) -> list[str]:
    """Return lines that count the steps by rule and by pattern."""
    rules = Counter(step.rule for step in steps)
    kinds = ", ".join(f"{rules[kind]} {kind}" for kind in autoplay.EASIEST_FIRST if rules[kind] or kind != "guess")
    patterns = Counter(step.pattern for step in steps if step.pattern not in UNNAMED)
    named = ", ".join(f"{pattern} ({count})" for pattern, count in patterns.most_common())
    return [f"{plural(len(steps), 'step')}: {kinds}.", *([f"Patterns: {named}."] if named else [])]
