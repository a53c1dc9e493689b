from __future__ import annotations

import sys
from dataclasses import dataclass, field
from typing import Any

import click

from sapper.cli import exits, options, terminal
from sapper.cli.input import sources
from sapper.cli.render import review_text
from sapper.engine.errors import InputError
from sapper.engine.game_files import read_game
from sapper.engine.record import Record
from sapper.solver.play import review as judging
from sapper.solver.play.review.game_review import ReviewTotals
from sapper.solver.play.review.judged_move import JudgedMove

LARGEST_ID = 2**63 - 1
"""SQLite holds no larger integer."""


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(readable=False))
@click.option("--game", type=int, metavar="ID", help="A saved game: see sapper history.")
@click.option("--move", type=int, metavar="N", help="Show only the board before this move, counted from 1.")
@click.option("--tui", is_flag=True, help="Step through the game full screen, and play on from any move.")
@options.time_limit
@options.as_json
def review(
    files: tuple[str, ...], game: int | None, move: int | None, tui: bool, time_limit: float, as_json: bool
) -> None:
    """Grade a game's guesses, and show where it went wrong.

    FILE is a game written by play --record, or an AVF, RMV, EVF, MVF or RAWVF replay. Several end with their totals.
    With none, the last finished game is taken.

    \b
    Examples:
      sapper review
      sapper review --tui
      sapper review examples/lost-game.txt
      sapper review --game 12 --move 30 --json | sapper check
      sapper review replays/*.avf
    """
    options.exclusive("game", "files")
    options.exclusive("tui", "as_json")
    if tui and len(files) > 1:
        raise click.UsageError("--tui reviews one game at a time")
    if tui:
        terminal.must_be_interactive()
    reviewer = _Reviewer(move, tui, time_limit, as_json, has_several=len(files) > 1)
    codes = [reviewer.of_file(file) for file in files] if files else [reviewer.of_saved_game(game)]
    if reviewer.has_several and reviewer.totals.endings and not as_json:
        review_text.show_totals(reviewer.totals)
    sys.exit(max(codes))


def _saved_game(row: int | None) -> Record:
    """Return the saved game with this id, or with no id, the last finished game."""
    from sapper.cli.store.database import Store

    store = Store(terminal.note)
    if row is None:
        record = store.last_finished()
        missing = "there is no finished game to review: play one first"
    else:
        record = store.game(row) if 1 <= row <= LARGEST_ID else None
        missing = f"there is no saved game {row} to review: sapper history lists them"
    if record is None:
        raise InputError(missing)
    return record


@dataclass
class _Reviewer:
    """This reviews one game after another. Each of its public methods returns an exit code."""

    move: int | None
    tui: bool
    time_limit: float
    as_json: bool
    has_several: bool
    totals: ReviewTotals = field(default_factory=ReviewTotals)

    def of_saved_game(self, row: int | None) -> int:
        return self._answer(_saved_game(row), {"file": None})

    def of_file(self, file: str) -> int:
        try:
            record = read_game(sources.content(file))
            if self.move is not None:
                record.opening(self.move)  # a move that it lacks refuses only this file
        except InputError as error:
            return sources.report_refusal(file, sources.with_source(file, error), self.as_json)
        name = sources.name_of(file)
        for note in record.notes:
            terminal.note(f"{name}: {note}.")
        if self.has_several and not self.as_json:
            terminal.show(f"{terminal.visible(name)}:")
        code = self._answer(record, {"file": file})
        if self.has_several and not self.as_json:
            terminal.show()
        return code

    def _answer(self, record: Record, source: dict[str, Any]) -> int:
        if self.tui:
            from sapper.cli.tui import launch

            launch.review(record, self.time_limit, self.move)
            return exits.DONE
        moves = self._whole(record, source) if self.move is None else [self._one_move(record, self.move, source)]
        return exits.UNDECIDED if any(move.kind == "undecided" for move in moves) else exits.DONE

    def _whole(self, record: Record, source: dict[str, Any]) -> list[JudgedMove]:
        result = judging.review(record, time_limit=self.time_limit)
        self.totals.add(result)
        if self.as_json:
            terminal.show_json(source | result.to_json())
        else:
            review_text.show(result)
        return result.moves

    def _one_move(self, record: Record, number: int, source: dict[str, Any]) -> JudgedMove:
        index = record.opening(number)
        position, move = record.position_before(index), judging.judge_move(record, index, self.time_limit)
        if self.as_json:
            board = {"position": list(position.rows), "total_mines": position.total_mines}
            terminal.show_json(source | board | {"move": move.to_json()})
        else:
            review_text.show_move(number, move, position)
        return move
