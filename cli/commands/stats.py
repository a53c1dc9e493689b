from __future__ import annotations

from dataclasses import asdict

import click

from sapper.cli import options, terminal

COLUMNS = ("level", "games", "wins", "mistake", "luck", "practice", "streak", "best time", "3BV/s")


@click.command()
@options.as_json
def stats(as_json: bool) -> None:
    """Show your games, wins, streaks and best times, by level.

    Losses are split into mistakes, which include poor guesses, and bad luck. A practice game is one with hints,
    with piped moves, or on a board seen before: it is counted, but sets no streak or record.

    \b
    Examples:
      sapper stats
      sapper stats --json
    """
    from sapper.cli.store.database import Store
    from sapper.cli.store.standings import standings

    levels = standings(Store(terminal.note).results())
    if as_json:
        totals = {"games": sum(each.games for each in levels), "wins": sum(each.wins for each in levels)}
        terminal.show_json(totals | {"levels": [asdict(each) for each in levels]})
        return
    if not levels:
        terminal.show("No finished games yet. Try: sapper play")
        return
    rows = [COLUMNS] + [
        (
            each.name + " no-guess" * each.no_guess,
            *map(str, (each.games, each.wins, each.mistakes, each.bad_luck, each.practice)),
            f"{each.streak}/{each.best_streak}",
            "-" if each.best_seconds is None else f"{each.best_seconds:.2f} s",
            "-" if each.best_bbbv_per_second is None else f"{each.best_bbbv_per_second:.2f}",
        )
        for each in levels
    ]
    terminal.show_table(rows)
    terminal.show("\nLosses are by mistake or luck. Streak is now/best. Practice sets no records.")
