from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from sapper.cli import options, terminal

if TYPE_CHECKING:
    from sapper.cli.store.entry import HistoryRow

COLUMNS = ("id", "played", "level", "result", "time", "seed")
RESULTS = {"mistake": "lost: mistake", "bad-luck": "lost: bad luck", "undecided": "lost"}


@click.command()
@options.as_json
def history(as_json: bool) -> None:
    """List the saved games, newest first.

    \b
    Examples:
      sapper history
      sapper review --game 12
    """
    from sapper.cli.store.database import Store

    games = Store(terminal.note).history()
    if as_json:
        for game in games:
            terminal.show_json(_as_json(game))
    elif games:
        terminal.show(terminal.table([COLUMNS, *map(_as_row, games)], figures=(0, 4)))
    else:
        terminal.show("No saved games yet. Try: sapper play")


def _as_json(game: HistoryRow) -> dict[str, Any]:
    return {
        "id": game.row,
        "level": str(game.deal.level),
        "seed": game.deal.seed,
        "classic": game.deal.classic,
        "result": game.ending if game.ending in ("won", "unfinished") else "lost",
        "ending": game.ending,
        "seconds": game.seconds,
        "played_at": game.played_at.isoformat(timespec="seconds"),
    }


def _as_row(game: HistoryRow) -> tuple[str, ...]:
    deal = game.deal
    return (
        str(game.row),
        f"{game.played_at.astimezone():%Y-%m-%d %H:%M}",
        f"{deal.level.name} {deal.variant}".strip(),
        RESULTS.get(game.ending, game.ending),
        f"{game.seconds:.2f} s",
        "-" if deal.seed is None else terminal.visible(deal.seed),
    )
