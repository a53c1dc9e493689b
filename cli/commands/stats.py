from __future__ import annotations

from datetime import datetime, timezone
from typing import TYPE_CHECKING

import click

from sapper.cli import options, terminal
from sapper.solver.words.phrases import plural

if TYPE_CHECKING:
    from sapper.cli.store.standings import Standing

RECORDS = ("level", "games", "wins", "mistake", "luck", "practice", "streak", "best time", "3BV/s")
FORM = ("level", "win rate", "mean time", "mean 3BV/s", "efficiency")


@click.command()
@options.as_json
def stats(as_json: bool) -> None:
    """Show your wins, streaks, best times, averages and trend, by level.

    Losses are split into mistakes, which include poor guesses, and bad luck. A practice game is one with hints,
    with piped moves, or on a board seen before: it is counted, but sets no streak or record.

    \b
    Examples:
      sapper stats
      sapper stats --json
    """
    from sapper.cli.store.database import Store
    from sapper.cli.store.standings import daily_streak, standings

    results = Store(terminal.note).results()
    levels, daily = standings(results), daily_streak(results, datetime.now(timezone.utc).date())
    if as_json:
        totals = {"games": sum(len(each.results) for each in levels), "wins": sum(each.wins for each in levels)}
        terminal.show_json(totals | {"levels": [each.to_json() for each in levels], "daily": daily._asdict()})
        return
    if not levels:
        terminal.show("No finished games yet. Try: sapper play")
        return
    terminal.show_table([RECORDS, *map(_records, levels)])
    terminal.show("\nLosses are by mistake or luck. Streak is now/best. Practice sets no records.\n")
    terminal.show_table([FORM, *(row for each in levels for row in _forms(each))])
    terminal.show("\nMeans are of wins that were not practice. Efficiency is 3BV for each move.")
    if daily.best_streak:
        terminal.show(f"Daily streak: {plural(daily.streak, 'day')}; best {daily.best_streak}.")


def _records(standing: Standing) -> tuple[str, ...]:
    counts = len(standing.results), standing.wins, standing.mistakes, standing.bad_luck, standing.practice
    return (
        standing.title,
        *map(str, counts),
        f"{standing.streak}/{standing.best_streak}",
        _figure("{:.2f} s", standing.best_seconds),
        _figure("{:.2f}", standing.best_bbbv_per_second),
    )


def _forms(standing: Standing) -> list[tuple[str, ...]]:
    """Once there are games enough, the latest are set against those before, for the trend."""
    forms = {standing.title: standing.overall}
    if standing.earlier.games:
        forms |= {f"  last {standing.recent.games}": standing.recent, "  before those": standing.earlier}
    return [
        (
            name,
            _figure("{:.0%}", form.win_rate),
            _figure("{:.2f} s", form.mean_seconds),
            _figure("{:.2f}", form.mean_bbbv_per_second),
            _figure("{:.0%}", form.efficiency),
        )
        for name, form in forms.items()
    ]


def _figure(pattern: str, value: float | None) -> str:
    return "-" if value is None else pattern.format(value)
