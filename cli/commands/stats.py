from __future__ import annotations

from datetime import datetime, timezone
from typing import TYPE_CHECKING

import click

from sapper.cli import options, terminal
from sapper.solver.words.phrases import plural

if TYPE_CHECKING:
    from sapper.cli.store.level_stats import LevelStats

RECORDS = ("level", "games", "wins", "mistake", "luck", "practice", "streak", "best time", "3BV/s")
AVERAGES = ("level", "win rate", "mean time", "mean 3BV/s", "efficiency")


@click.command()
@options.as_json
def stats(as_json: bool) -> None:
    """Show your wins, streaks, best times, averages and trend, by level.

    Losses are split into mistakes, which include poor guesses, and bad luck. A practice game is one with hints,
    with piped moves, or on a board seen before: it is counted, but sets no streak or record.

    The streak is your current one, then your best. Means are of wins that were not practice. 3BV is the clicks that a
    board takes without chords, so 3BV/s is your speed, and efficiency is 3BV a move.

    \b
    Examples:
      sapper stats
      sapper stats --json
    """
    from sapper.cli.store.database import Store
    from sapper.cli.store.level_stats import daily_streak, stats_by_level

    results = Store(terminal.note).results()
    levels, daily = stats_by_level(results), daily_streak(results, datetime.now(timezone.utc).date())
    if as_json:
        totals = {"games": sum(len(each.results) for each in levels), "wins": sum(each.wins for each in levels)}
        terminal.show_json(totals | {"levels": [each.to_json() for each in levels], "daily": daily._asdict()})
        return
    if not levels:
        terminal.show("No finished games yet. Try: sapper play")
        return
    terminal.show(terminal.table([RECORDS, *map(_records, levels)]))
    terminal.show()
    terminal.show(terminal.table([AVERAGES, *(row for each in levels for row in _averages(each))]))
    if daily.best_streak:
        terminal.show(f"Daily streak: {plural(daily.streak, 'day')}; best {daily.best_streak}.")


def _records(level_stats: LevelStats) -> tuple[str, ...]:
    counts = (
        len(level_stats.results),
        level_stats.wins,
        level_stats.mistakes,
        level_stats.bad_luck,
        level_stats.practice,
    )
    return (
        level_stats.title,
        *map(str, counts),
        f"{level_stats.streak}/{level_stats.best_streak}",
        _figure("{:.2f} s", level_stats.best_seconds),
        _figure("{:.2f}", level_stats.best_bbbv_per_second),
    )


def _averages(level_stats: LevelStats) -> list[tuple[str, ...]]:
    """Return a level's rows of averages. With enough games, the latest are set against the earlier ones."""
    periods = {level_stats.title: level_stats.overall}
    if level_stats.earlier.games:
        periods |= {f"  last {level_stats.recent.games}": level_stats.recent, "  before those": level_stats.earlier}
    return [
        (
            name,
            _figure("{:.0%}", averages.win_rate),
            _figure("{:.2f} s", averages.mean_seconds),
            _figure("{:.2f}", averages.mean_bbbv_per_second),
            _figure("{:.0%}", averages.efficiency),
        )
        for name, averages in periods.items()
    ]


def _figure(pattern: str, value: float | None) -> str:
    return "-" if value is None else pattern.format(value)
