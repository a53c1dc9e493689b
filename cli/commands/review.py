from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import click

from sapper.cli import exits, options, terminal
from sapper.cli.input.game_search import GameSearch
from sapper.cli.input.inputs import Input
from sapper.cli.views import review as view
from sapper.cli.views.clicks import describe_efficiency
from sapper.engine.errors import InputError, attempt
from sapper.engine.formats import read_game
from sapper.engine.record import Record
from sapper.solver import reviewing
from sapper.solver.clicks import coaching
from sapper.solver.reviewing import Review
from sapper.solver.reviewing.many_games import GameSummary, ReviewTotals

LARGEST_ID = 2**63 - 1
"""SQLite holds no larger integer."""


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(readable=False))
@click.option("--game", type=int, metavar="ID", help="A saved game: see sapper history.")
@click.option("--move", type=int, metavar="N", help="Show only the board before this move, counted from 1.")
@click.option("--tui", is_flag=True, help="Step through the game full screen, and play on from any move.")
@click.option("--explain", is_flag=True, help="Give every risk that was taken, and the board at each mistake.")
@click.option("--efficiency", is_flag=True, help="Compare a won game with the fewest clicks that could win it.")
@options.time_limit
@options.as_json
def review(
    files: tuple[str, ...],
    game: int | None,
    move: int | None,
    tui: bool,
    explain: bool,
    efficiency: bool,
    time_limit: float,
    as_json: bool,
) -> None:
    """Show where a game went wrong, or what to work on over many games.

    FILE is a game written by play --record; an AVF, RMV, EVF, MVF or RAWVF replay; or a folder, zip file or EVFS set
    of them. With none, the last finished game is taken.

    3BV is the clicks that a board takes without chords, so 3BV/s is your speed, and efficiency is 3BV a click. In the
    table of many games, extra is the clicks beyond the shortest win, and + means at least that many.

    \b
    Examples:
      sapper review
      sapper review --tui
      sapper review examples/lost-game.txt --explain
      sapper review --game 12 --move 30 --json | sapper check
      sapper review replays/ season.zip
      sapper review --efficiency
    """
    options.exclusive("game", "files")
    options.exclusive("tui", "as_json")
    options.exclusive("efficiency", "tui", "move")
    options.exclusive("explain", "tui", "move")
    if tui and len(files) > 1:
        raise click.UsageError("--tui reviews one game at a time")
    if tui:
        terminal.must_be_interactive()
    reviewer = _Reviewer(move, explain, efficiency, time_limit, as_json)
    if tui:
        from sapper.cli.tui import launch

        launch.review(_only_game(GameSearch(files)) if files else _saved_game(game), time_limit, move)
    elif files:
        sys.exit(_review_files(GameSearch(files), reviewer))
    else:
        sys.exit(_show(reviewer.of_record(_saved_game(game), None)))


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


def _only_game(search: GameSearch) -> Record:
    source = next(iter(search))
    if search.games > 1:
        raise click.UsageError(
            f"--tui reviews one game at a time: name one, such as {terminal.shell_word(source.name)}"
        )
    with source.naming_errors():
        record = read_game(source.content())
    for note in record.notes:
        source.note(note)
    return record


class _Reviewed(NamedTuple):
    shown: dict[str, Any] | list[str]
    """The JSON, or the text."""
    is_undecided: bool
    summary: GameSummary | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Reviewer:
    """A reviewer may run in a worker process, so it prints nothing."""

    move: int | None
    explain: bool
    efficiency: bool
    time_limit: float
    as_json: bool
    is_for_a_table: bool = False

    def of_file(self, source: Input) -> tuple[Input, _Reviewed | InputError]:
        return Input(source.name), attempt(lambda: self.of_record(read_game(source.content()), source.name))

    def of_record(self, record: Record, file: str | None) -> _Reviewed:
        if self.move is not None:
            return self._one_move(record, self.move, file)
        result = reviewing.review(record, time_limit=self.time_limit)
        clicks = coaching.efficiency(record, self.time_limit) if self.efficiency and result.result == "won" else None
        is_undecided = any(move.kind == "undecided" for move in result.moves)
        if self.as_json:
            keys = {"file": file} | result.to_json() | (clicks.to_json() if clicks else {})
            return _Reviewed(keys, is_undecided, None, record.notes)
        summary = GameSummary.of(file, result, clicks) if file and (self.is_for_a_table or self.explain) else None
        if self.is_for_a_table:
            return _Reviewed([], is_undecided, summary)
        return _Reviewed(list(self._text(result, clicks)), is_undecided, summary, record.notes)

    def _text(self, result: Review, clicks: coaching.Efficiency | None) -> Iterator[str]:
        if self.explain:
            yield from view.in_full(result)
        else:
            yield from [terminal.prose(view.describe_ending(result))] if clicks else view.briefly(result)
        if clicks:
            yield from describe_efficiency(clicks)
        elif self.efficiency:
            yield terminal.prose("Only a won game can be compared with the fewest clicks.")

    def _one_move(self, record: Record, number: int, file: str | None) -> _Reviewed:
        index = record.opening(number)
        position, move = record.before(index).position, next(reviewing.judged_moves(record, self.time_limit, index))
        keys = {
            "file": file,
            "position": list(position.rows),
            "total_mines": position.total_mines,
            "move": move.to_json(),
        }
        shown = keys if self.as_json else list(view.one_move(number, move, position))
        return _Reviewed(shown, move.kind == "undecided", None, record.notes)


def _review_files(search: GameSearch, reviewer: _Reviewer) -> int:
    """Show each game, or a table of them, and then what they have in common. Return the exit code."""
    totals, code, has_several = ReviewTotals(), exits.DONE, search.games > 1
    is_in_bulk = has_several and reviewer.move is None and (reviewer.as_json or not reviewer.explain)
    reviewer = replace(reviewer, is_for_a_table=is_in_bulk)
    if is_in_bulk:
        from sapper.cli import workers

        results = workers.on_every_core(reviewer.of_file, search, search.games, _size)
    else:
        results = (reviewer.of_file(file) for file in search)
    has_bar = (
        is_in_bulk and terminal.is_terminal(sys.stderr) and not (reviewer.as_json and terminal.is_terminal(sys.stdout))
    )
    with closing(results), terminal.progress(results, search.games, has_bar) as counted:
        for source, game in counted:
            if has_bar and (isinstance(game, InputError) or game.notes):
                click.echo(f"\r{' ' * (terminal.width() - 1)}\r", nl=False, err=True)  # rub out the bar
            if isinstance(game, InputError):
                code = max(code, source.refuse(game, reviewer.as_json))
                continue
            for note in game.notes:
                source.note(note)
            if has_several and game.shown and not reviewer.as_json:
                game = game._replace(shown=[f"{terminal.visible(source.title)}:", *game.shown, ""])
            code = max(code, _show(game))
            if has_several and game.summary:
                totals.add(game.summary)
    if totals.games:
        from sapper.cli.views import many_games

        terminal.show(*(many_games.report if is_in_bulk else many_games.summary)(totals))
    if search.skipped:
        files = "file that is not a game" if search.skipped == 1 else "files that are not games"
        terminal.note(f"Skipped {search.skipped:,} {files}.")
    return code


def _size(source: Input) -> int:
    return len(source.held) if isinstance(source.held, bytes) else 0


def _show(game: _Reviewed) -> int:
    if isinstance(game.shown, dict):
        terminal.show_json(game.shown)
    elif game.shown:
        terminal.show(*game.shown)
    return exits.UNDECIDED if game.is_undecided else exits.DONE
