from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from sapper.cli import options, terminal
from sapper.cli.views import progress

if TYPE_CHECKING:
    from sapper.cli.store.entry import HistoryRow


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
        terminal.show(progress.history(games))
    else:
        terminal.show("No saved games yet. Try: sapper play")


def _as_json(game: HistoryRow) -> dict[str, Any]:
    return {
        "id": game.row,
        "level": str(game.deal.level),
        "seed": game.deal.seed,
        "classic": game.deal.classic,
        "fair": game.deal.fair,
        "result": game.ending if game.ending in ("won", "unfinished") else "lost",
        "ending": game.ending,
        "seconds": game.seconds,
        "played_at": game.played_at.isoformat(timespec="seconds"),
    }
