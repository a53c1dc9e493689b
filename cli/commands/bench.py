from __future__ import annotations

import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from sapper.cli import exits, options, terminal
from sapper.engine.deal import Deal
from sapper.engine.level import Level
from sapper.engine.seeds import fresh_seed


@click.command(epilog=options.LEVELS)
@options.level
@click.option("--games", type=click.IntRange(min=1), default=1000, metavar="N", help="The default is 1000.")
@options.seed
@options.first
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="J", help="Processes to use. By default, one a core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster. Needs the cluster extra.")
@click.option("--log", type=click.Path(dir_okay=False, path_type=Path), help="Write a JSON line for each game.")
@options.time_limit
@options.as_json
def bench(
    level: Level,
    games: int,
    seed: str | None,
    first: str | None,
    jobs: int | None,
    scheduler: str | None,
    log: Path | None,
    time_limit: float,
    as_json: bool,
) -> None:
    """Measure the solver's win rate over many seeds.

    The seeds count up from --seed, and each is played as solve --guess plays it. Ctrl-C prints the result
    so far.

    \b
    Examples:
      sapper bench expert --games 2000 --seed 1
      sapper bench expert --games 1000000 --scheduler tcp://127.0.0.1:8786
    """
    from sapper.cli import cluster, workers
    from sapper.solver.play.bench import Tally, play_all

    options.exclusive("scheduler", "jobs")
    seed = fresh_seed() if seed is None else seed
    start = options.first_cell(Deal(level, seed), first)
    about = {"level": str(level), "seed": seed, "first": level.grid.name(start)}
    tally = Tally()
    try:
        with ExitStack() as stack:
            jobs = min(jobs or os.cpu_count() or 1, games)
            pool = cluster.connected(scheduler) if scheduler else workers.local(jobs)
            executor, size = stack.enter_context(pool)
            lines = stack.enter_context(log.open("w", encoding="utf-8")) if log else None
            played = play_all(executor, size, level, seed, games, start, time_limit)
            for game in stack.enter_context(terminal.progress(played, games)):
                tally.add(game)
                if lines:
                    lines.write(json.dumps({"seed": game.seed, "result": game.result, "guesses": game.guesses}) + "\n")
    finally:
        if tally.games or isinstance(sys.exc_info()[1], KeyboardInterrupt):
            (terminal.show_json if as_json else _show)(about | tally.to_json())
    sys.exit(exits.UNDECIDED if tally.undecided else exits.DONE)


def _show(result: dict[str, Any]) -> None:
    games = result["games"]
    low, high = result["interval"]
    terminal.show(
        f"{result['level']}, first {result['first']}, {games:,} games from seed {terminal.visible(result['seed'])}"
    )
    if not games:
        return
    terminal.show(f"\nWon {result['won']:,}: {result['win_rate']:.2%} (95% interval {low:.2%} to {high:.2%})")
    for kind, won in result["won_by"].items():
        terminal.show(
            f"  {'by' if kind == 'basic' else '+':>2} {kind:<6}{won / games:>7.2%}  {won:>{len(f'{games:,}')},}"
        )
    if result["undecided"]:
        terminal.show(f"{result['undecided']:,} games ran out of time, and count as not won.")
    terminal.show(
        f"CPU time: {result['cpu_ms_per_game']:.1f} ms a game; the slowest took {result['cpu_ms_slowest']:.0f} ms."
    )
