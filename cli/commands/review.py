from __future__ import annotations

import sys
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import click

from sapper.cli import exits, options, terminal
from sapper.cli.input import sources
from sapper.cli.input.game_search import GameSearch
from sapper.cli.render import clicks_text, review_text
from sapper.engine.errors import InputError
from sapper.engine.game_files import read_game
from sapper.engine.record import Record
from sapper.solver.play import review as judging
from sapper.solver.play.clicks import coaching
from sapper.solver.play.review.game_review import Review
from sapper.solver.play.review.judged_move import JudgedMove
from sapper.solver.play.review.many_games import GameSummary, ReviewTotals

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
    reviewer = _Reviewer(move, tui, explain, efficiency, time_limit, as_json)
    sys.exit(reviewer.of_files(GameSearch(files)) if files else reviewer.of_record(_saved_game(game), None))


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
    """Each of the methods returns an exit code."""

    move: int | None
    tui: bool
    explain: bool
    efficiency: bool
    time_limit: float
    as_json: bool

    def of_files(self, search: GameSearch) -> int:
        if self.tui and search.games > 1:
            example = terminal.shell_word(next(iter(search)).name)
            raise click.UsageError(f"--tui reviews one game at a time: name one, such as {example}")
        totals = ReviewTotals()
        is_in_bulk = search.games > 1 and self.move is None and (self.as_json or not self.explain)
        code = self._in_bulk(search, totals) if is_in_bulk else self._one_by_one(search, totals)
        if totals.games:
            from sapper.cli.render import review_table

            (review_table.show if is_in_bulk else review_table.show_summary)(totals)
        if search.skipped:
            files = "file that is not a game" if search.skipped == 1 else "files that are not games"
            terminal.note(f"Skipped {search.skipped:,} {files}.")
        return code

    def of_record(self, record: Record, file: str | None, totals: ReviewTotals | None = None) -> int:
        if self.tui:
            from sapper.cli.tui import launch

            launch.review(record, self.time_limit, self.move)
            return exits.DONE
        if self.move is not None:
            return self._one_move(record, self.move, file)
        result = judging.review(record, time_limit=self.time_limit)
        clicks = _clicks(result, self.time_limit) if self.efficiency else None
        if self.as_json:
            terminal.show_json(_to_json(file, result, clicks))
        else:
            self._show(result, clicks)
        if totals and file:
            totals.add(GameSummary.of(file, result, clicks))
        return _exit_code(result.moves)

    def _show(self, result: Review, clicks: coaching.Efficiency | None) -> None:
        if self.explain:
            review_text.show(result)
        elif clicks:
            terminal.say(review_text.describe_ending(result))
        else:
            review_text.show_briefly(result)
        if clicks:
            clicks_text.show_efficiency(clicks)
        elif self.efficiency:
            terminal.say("Only a won game can be compared with the fewest clicks.")

    def _one_move(self, record: Record, number: int, file: str | None) -> int:
        index = record.opening(number)
        position, move = record.position_before(index), judging.judge_move(record, index, self.time_limit)
        if self.as_json:
            board = {"position": list(position.rows), "total_mines": position.total_mines}
            terminal.show_json({"file": file} | board | {"move": move.to_json()})
        else:
            review_text.show_move(number, move, position)
        return _exit_code([move])

    def _one_by_one(self, search: GameSearch, totals: ReviewTotals) -> int:
        code = exits.DONE
        for file in search:
            try:
                record = _record(file.content())
                if self.move is not None:
                    record.opening(self.move)  # a move that it lacks refuses only this file
            except InputError as error:
                code = max(code, self._refuse(file.name, error))
                continue
            _show_notes(file.name, record.notes)
            if search.games > 1 and not self.as_json:
                terminal.show(f"{terminal.visible(sources.name_of(file.name))}:")
                code = max(code, self.of_record(record, file.name, totals))
                terminal.show()
            else:
                code = max(code, self.of_record(record, file.name))
        return code

    def _in_bulk(self, search: GameSearch, totals: ReviewTotals) -> int:
        """Review the games on every core. Each is printed as JSON, or else added to the totals."""
        from sapper.cli.bench import workers

        tasks = (_Task(file.name, file.content()) for file in search)
        work = partial(_review, self.time_limit, self.efficiency, self.as_json)
        results = workers.in_order(work, tasks, search.games, _Task.size)
        has_bar = terminal.is_terminal(sys.stderr) and not (self.as_json and terminal.is_terminal(sys.stdout))
        code = exits.DONE
        with closing(results), terminal.progress(results, search.games, has_bar) as counted:
            for name, answer, notes, its_code in counted:
                if has_bar and (notes or isinstance(answer, InputError)):
                    click.echo(f"\r{' ' * (terminal.width() - 1)}\r", nl=False, err=True)  # rub out the bar
                _show_notes(name, notes)
                if isinstance(answer, InputError):
                    self._refuse(name, answer)
                elif isinstance(answer, GameSummary):
                    totals.add(answer)
                else:
                    terminal.show_json(answer)
                code = max(code, its_code)
        return code

    def _refuse(self, name: str, error: InputError) -> int:
        return sources.report_refusal(name, sources.with_source(name, error), self.as_json)


class _Task(NamedTuple):
    name: str
    content: bytes | InputError

    def size(self) -> int:
        return len(self.content) if isinstance(self.content, bytes) else 0


class _Result(NamedTuple):
    name: str
    answer: GameSummary | dict[str, Any] | InputError
    notes: tuple[str, ...]
    code: int


def _review(time_limit: float, efficiency: bool, as_json: bool, task: _Task) -> _Result:
    """Review one of many games. This runs in a worker process, so it prints nothing."""
    try:
        record = _record(task.content)
    except InputError as error:
        return _Result(task.name, error, (), exits.BAD_INPUT)
    result = judging.review(record, time_limit=time_limit)
    clicks = _clicks(result, time_limit) if efficiency else None
    if as_json:
        return _Result(task.name, _to_json(task.name, result, clicks), record.notes, _exit_code(result.moves))
    return _Result(task.name, GameSummary.of(task.name, result, clicks), (), _exit_code(result.moves))


def _clicks(result: Review, time_limit: float) -> coaching.Efficiency | None:
    return coaching.efficiency(result.record, time_limit) if result.result == "won" else None


def _to_json(file: str | None, result: Review, clicks: coaching.Efficiency | None) -> dict[str, Any]:
    return {"file": file} | result.to_json() | (clicks.to_json() if clicks else {})


def _record(content: bytes | InputError) -> Record:
    if isinstance(content, InputError):
        raise content
    return read_game(content)


def _show_notes(name: str, notes: Iterable[str]) -> None:
    for note in notes:
        terminal.note(f"{sources.name_of(name)}: {note}.")


def _exit_code(moves: Iterable[JudgedMove]) -> int:
    return exits.UNDECIDED if any(move.kind == "undecided" for move in moves) else exits.DONE
