from __future__ import annotations

from datetime import datetime, timezone

import click

from sapper.cli import options, terminal
from sapper.cli.views import progress
from sapper.solver.words.phrases import plural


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
    terminal.show(*progress.statistics(levels))
    if daily.best_streak:
        terminal.show(f"\nDaily streak: {plural(daily.streak, 'day')}; best {daily.best_streak}.")
