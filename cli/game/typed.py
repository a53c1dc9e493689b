"""This module plays a game by typed lines: at a prompt, from a pipe, or as JSON for a bot."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import Any

import click

from sapper.cli import signals, terminal
from sapper.cli.game import rules, typed_input, view
from sapper.cli.game.session import Session
from sapper.cli.game.typed_input import typed_lines
from sapper.cli.render import draw, glyphs, review_text
from sapper.engine.errors import InputError, MoveError
from sapper.engine.grid import Cell
from sapper.solver.analysis.mine_odds import odds_json
from sapper.solver.analysis.why import Why
from sapper.solver.core.errors import NoBoardError
from sapper.solver.play.review import review
from sapper.solver.teaching.lesson import Marks
from sapper.solver.words.phrases import joined

WELCOME = "Type d4 to open a cell, f d4 to flag it, rules if the game is new to you, or help."
WHILE_PAUSED = ("show", "resume", "pause", "help", "rules", "new")
"""These commands need no sight of the board, or bring it back."""
FEWEST_LINES = 2
"""If a board leaves fewer lines than this, there is no use in trying to keep it in sight."""


@dataclass
class Reply:
    """A reply holds what is to be shown after one typed line."""

    error: str | None = None
    cells: list[glyphs.Glyph] | None = None
    lines: list[str] = field(default_factory=list)
    keys: dict[str, Any] = field(default_factory=dict)
    instead: Callable[[], None] | None = None
    """If this is set, it prints something in place of the board."""


def run(session: Session, as_json: bool) -> None:
    prompting = terminal.is_terminal(sys.stdin) and not as_json
    with signals.closing_on_stop(session.close):
        try:
            _play_lines(session, as_json, prompting)
        except KeyboardInterrupt:
            if prompting:
                terminal.show()  # the prompt's line was left unfinished
                say_goodbye(session)
            raise
        if prompting:
            say_goodbye(session)


def _play_lines(session: Session, as_json: bool, prompting: bool) -> None:
    printer = Printer(session, prompting)
    respond = partial(_show_state, session) if as_json else printer.show
    if not as_json:
        respond(Reply(lines=[WELCOME] if prompting and not session.game.over else []))
    try:
        show_warnings(session)
        for line in typed_lines(printer.prompt if prompting else None):
            if printer.unread and not line.strip():
                printer.turn_page()
                continue
            try:
                reply = answer(session, line)
            except NoBoardError as error:
                if as_json:
                    respond(Reply(str(error)))
                raise
            if reply is None:
                break
            if session.unjudged and prompting:
                terminal.note("You opened a mine. Checking whether there was a better move...")
            session.judge_losses()
            respond(reply)
            show_warnings(session)
    finally:
        session.close()
        show_warnings(session)


def say_goodbye(*sessions: Session) -> None:
    for session in sessions:
        show_warnings(session)
    if any(session.game.state == "playing" and session.autosave.is_saved for session in sessions):
        terminal.note("Saved. To go on: sapper play --resume")


def answer(session: Session, line: str) -> Reply | None:
    """Carry out one typed line. Return None if the player quits."""
    game = session.game
    try:
        command = typed_input.parse(line, game)
        return None if command.verb == "quit" else _carry_out(session, command)
    except InputError as error:
        return Reply(str(error))
    except MoveError as error:
        may_ask_again = not game.over or (game.state == "lost" and command.verb == "why")
        return Reply(str(error) if may_ask_again else f"{error}; type {_on_offer(session)}")


def _carry_out(session: Session, command: typed_input.Command) -> Reply:
    game = session.game
    if game.paused and command.verb not in WHILE_PAUSED:
        return Reply("the game is paused: press Enter to go on")
    match command.verb:
        case "pause":
            session.pause()
        case "show" | "resume":
            game.resume()
        case "move" | "open" | "chord" | "flag" | "unflag":
            session.act(command.cells, command.verb)
        case "mode":
            game.flag_mode = not game.flag_mode
        case "new":
            session.new(command.level, command.seed)
        case "retry":
            session.retry()
        case "undo":
            return Reply(rules.no_undo(game, "retry"))
        case "help":
            return _page("help", typed_input.HELP)
        case "rules":
            return _page("rules", f"{rules.RULES}\n{rules.GLYPHS}")
        case "hint":
            return _hint(session)
        case "odds":
            return _odds(session)
        case "why":
            return _why(session, command.cells[0])
        case "review":
            reviewed = review(session.finished_record(), time_limit=session.time_limit)
            return Reply(keys={"review": reviewed.to_json()}, instead=partial(review_text.show, reviewed))
    return Reply()


def _page(key: str, text: str) -> Reply:
    return Reply(keys={key: text}, instead=partial(terminal.show, text))


def _hint(session: Session) -> Reply:
    hint = session.ask_for_hint().hint()
    stage = session.stage_of(hint, "hint")
    cells = glyphs.marked(session.game.position, stage.marks.safe, stage.marks.mines, stage.guess)
    return Reply(cells=_with_reason(cells, stage.marks, stage.look_at), lines=[stage.text], keys={"hint": hint.step})


def _odds(session: Session) -> Reply:
    adviser = session.adviser()
    analysis = adviser.odds()
    odds = None if analysis.odds is None else odds_json(session.game.grid, analysis.odds)
    return Reply(cells=glyphs.analysed(analysis, True), lines=[adviser.odds_note(analysis)], keys={"odds": odds})


def _why(session: Session, cell: Cell) -> Reply:
    game = session.game
    reason, why = session.adviser(about=cell).why(cell)
    keys = {"why": (why or Why(game.grid, cell, None, None)).to_json() | {"text": reason.text}}
    cells = glyphs.marked(game.position, reason.marks.safe, reason.marks.mines)
    return Reply(cells=_with_reason(cells, reason.marks, cell), lines=[reason.text], keys=keys)


def _with_reason(cells: list[glyphs.Glyph], marks: Marks, cell: Cell | None) -> list[glyphs.Glyph]:
    return glyphs.pointing(cells, marks.clues) if cell is None else glyphs.with_reason(cells, marks, cell)


class Printer:
    """A printer shows replies so that the whole board stays on the screen.

    At a prompt, text that does not fit under the board is paged. Elsewhere it goes above the board.
    """

    def __init__(self, session: Session, prompting: bool = False) -> None:
        self._session, self._prompting = session, prompting
        self._board = ""
        self.unread: list[str] = []
        """These lines of the latest reply are for the pages to come."""

    def show(self, reply: Reply) -> None:
        game = self._session.game
        self.unread = []
        if reply.error:
            terminal.note(f"Nothing done: {reply.error}" + "." * (not reply.error.endswith("?")))
        elif reply.instead:
            reply.instead()
        elif game.paused:
            click.clear()
            terminal.show(view.while_paused(game))
        elif game.over and not reply.lines:
            self.show_result()
        else:
            self._show_board(reply.cells or view.cells(game), reply.lines)
        sys.stdout.flush()

    def show_result(self) -> None:
        session, game = self._session, self._session.game
        verdict = "You lost. " * (game.state == "lost") + session.verdict
        replay = view.how_to_replay(game) if game.state == "lost" else ""
        self._show_board(view.cells(game, session.lesson), [verdict], [replay, session.to_share])

    def _show_board(self, cells: list[glyphs.Glyph], paragraphs: list[str], to_copy: Sequence[str] = ()) -> None:
        """Show a board with its text. The lines `to_copy` come last, and are not wrapped."""
        game = self._session.game
        status = f"mines left {game.mines_left}  time {draw.clock(game.seconds)}" + "  FLAG MODE" * game.flag_mode
        self._board = "\n" + draw.board(f"{view.title(game.deal)}  {status}", game.grid, cells)
        prose = [line for text in paragraphs for line in terminal.prose(text).splitlines()]
        last = [line for line in to_copy if line]
        lines = prose + last
        if _height(lines) <= self._room or self._room < FEWEST_LINES:
            terminal.show("\n".join([self._board, *lines]))
        elif self._prompting:
            self.unread = lines
            self.turn_page()
        else:
            terminal.show("\n".join(["", *prose, self._board, *last]))

    def turn_page(self) -> None:
        page = [self.unread.pop(0)]
        while self.unread and _height([*page, self.unread[0]]) <= self._room:
            page.append(self.unread.pop(0))
        terminal.show("\n".join([self._board, *page]))

    @property
    def _room(self) -> int:
        """This many lines fit between the board and the prompt."""
        return terminal.height() - _height(self._board.lstrip("\n").splitlines()) - 1

    def prompt(self) -> str:
        game = self._session.game
        if game.paused:
            return "Enter to go on> "
        more = "(Enter for more) " * bool(self.unread)
        return more + (f"{_on_offer(self._session)}> " if game.over else "flag> " if game.flag_mode else "> ")


def _height(lines: list[str]) -> int:
    """Return how many lines these take on the screen, where a long line runs on into the next."""
    return sum(max(ceil(len(click.unstyle(line)) / terminal.width()), 1) for line in lines)


def _show_state(session: Session, reply: Reply) -> None:
    game = session.game
    state: dict[str, Any] = {
        "level": str(game.level),
        "seed": game.seed,
        "state": game.state,
        "position": game.position.rows,
        "total_mines": game.level.mines,
        "mines_left": game.mines_left,
        "seconds": game.seconds,
        "flag_mode": game.flag_mode,
        "error": reply.error,
    }
    if game.paused:
        state |= {"paused": True, "position": None}
    if game.layout:
        state |= {"layout": game.layout.rows, "exploded": game.grid.names(game.exploded), "text": session.verdict}
    if session.to_share:
        state["share"] = session.to_share
    terminal.show_json(state | reply.keys)


def _on_offer(session: Session) -> str:
    return joined(typed_input.on_offer(session.game), "or")


def show_warnings(session: Session) -> None:
    while session.autosave.warnings:
        terminal.note(session.autosave.warnings.pop(0))
