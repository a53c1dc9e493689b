from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from sapper.cli import exits, options, terminal
from sapper.engine.deal import Deal
from sapper.engine.level import Level


@click.command(epilog=options.LEVELS)
@options.level
@click.option("--games", type=click.IntRange(min=1), default=1000, metavar="N", help="The default is 1000.")
@options.seed
@options.first
@options.classic
@click.option("--bot", metavar="MODULE:FUNCTION", help="Also play each seed with this function making the guesses.")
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
    classic: bool,
    bot: str | None,
    jobs: int | None,
    scheduler: str | None,
    log: Path | None,
    time_limit: float,
    as_json: bool,
) -> None:
    """Measure the solver's win rate over many seeds.

    The seeds count up from --seed, and each is played as solve --guess plays it. Ctrl-C prints the result
    so far. A bot's module is found from the working folder; at each true guess its function gets the Position,
    and returns a cell.

    \b
    Examples:
      sapper bench expert --games 2000 --seed 1
      sapper bench expert --classic --bot examples.guesser:guess
      sapper bench expert --games 1000000 --scheduler tcp://127.0.0.1:8786
    """
    from sapper.cli import files
    from sapper.cli.bench import bots, cluster, workers
    from sapper.solver.play.bench.results import BenchResult
    from sapper.solver.play.bench.series import Series, play_on

    options.exclusive("scheduler", "jobs")
    deal = Deal.seeded(level, seed, classic=classic)
    start = options.first_cell(deal, first)
    with _bots_traceback_shown():
        packed = None if bot is None else bots.pack(bot)
    if log and packed:
        for source in packed.sources.values():
            files.check_not_input(log, source.path)
    series = Series(deal, games, start, time_limit, packed)
    tally = BenchResult(series)
    try:
        with _bots_traceback_shown(), ExitStack() as stack:
            jobs = min(jobs or os.cpu_count() or 1, games)
            pool = cluster.connected(scheduler) if scheduler else workers.local(jobs)
            executor, size = stack.enter_context(pool)
            lines = stack.enter_context(log.open("w", encoding="utf-8")) if log else None
            for game in stack.enter_context(terminal.progress(play_on(executor, size, series), games)):
                tally.add(game)
                if lines:
                    lines.write(json.dumps(game.to_json()) + "\n")
    finally:
        if tally.games or isinstance(sys.exc_info()[1], KeyboardInterrupt):
            (terminal.show_json if as_json else _show)(tally.to_json())
    sys.exit(exits.UNDECIDED if tally.undecided or (tally.bot and tally.bot.undecided) else exits.DONE)


@contextmanager
def _bots_traceback_shown() -> Iterator[None]:
    from sapper.solver.play.bench.bot import BotError

    try:
        yield
    except BotError as error:
        for line in error.traceback.splitlines():
            terminal.note(line)
        raise


def _show(result: dict[str, Any]) -> None:
    games, level = result["games"], result["level"] + " classic" * result["classic"]
    terminal.show(f"{level}, first {result['first']}, {games:,} games from seed {terminal.visible(result['seed'])}")
    if not games:
        return
    terminal.show(f"\n{'Sapper won' if 'bot' in result else 'Won'} {_rate(result)}")
    for kind, won in result["won_by"].items():
        terminal.show(
            f"  {'by' if kind == 'basic' else '+':>2} {kind:<6}{won / games:>7.2%}  {won:>{len(f'{games:,}')},}"
        )
    _show_undecided(result)
    terminal.show(
        f"CPU time: {result['cpu_ms_per_game']:.1f} ms a game; the slowest took {result['cpu_ms_slowest']:.0f} ms."
    )
    if "bot" in result:
        terminal.show(f"\nThe bot won {_rate(result['bot'])}")
        _show_undecided(result["bot"])
        _show_difference(result["difference"])


def _rate(score: dict[str, Any]) -> str:
    low, high = score["interval"]
    return f"{score['won']:,}: {score['win_rate']:.2%} (95% interval {low:.2%} to {high:.2%})"


def _show_undecided(score: dict[str, Any]) -> None:
    if score["undecided"]:
        terminal.show(f"{score['undecided']:,} games ran out of time, and count as not won.")


def _show_difference(difference: dict[str, Any]) -> None:
    mean, (low, high) = difference["mean"], difference["interval"]
    terminal.show(f"Bot less sapper, paired by seed: {mean:+.2%} (95% interval {low:+.2%} to {high:+.2%})")
    terminal.show(
        "The bot is ahead." if low > 0 else "Sapper is ahead." if high < 0 else "These games do not tell them apart."
    )
