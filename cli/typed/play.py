"""Playing a game by typed lines: at a prompt, from a pipe, or as JSON for a bot."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import Any

import click

from sapper.cli import exits, terminal
from sapper.cli.session import Session
from sapper.cli.typed import parsing
from sapper.cli.typed.parsing import typed_lines
from sapper.cli.views.game import (
    FIGURES,
    GLYPHS,
    RULES,
    game_scene,
    how_to_replay,
    no_undo,
    odds_scene,
    title,
    while_paused,
)
from sapper.cli.views.review import briefly
from sapper.cli.views.scene import Scene
from sapper.cli.views.text import board
from sapper.engine.errors import InputError, MoveError, NoBoardError
from sapper.engine.grid import Cell
from sapper.solver.analysis.mine_odds import odds_json
from sapper.solver.reviewing import review
from sapper.solver.words.phrases import joined, minutes

WELCOME = "Type d4 to open a cell, f d4 to flag it, rules if the game is new to you, or help."
WHILE_PAUSED = ("show", "resume", "pause", "help", "rules", "new")
"""The commands that need no sight of the board, or that bring it back."""
FEWEST_LINES = 2
"""If a board leaves fewer lines than this, there is no use in trying to keep it in sight."""


@dataclass
class Reply:
    """What is shown after one typed line."""

    error: str | None = None
    scene: Scene | None = None
    """With none, the game is shown as it stands."""
    keys: dict[str, Any] = field(default_factory=dict)
    remark: str = ""
    page: Iterable[str] | None = None
    """Text to print in place of the board."""


def run(session: Session, as_json: bool) -> None:
    prompting = terminal.is_terminal(sys.stdin) and not as_json
    with exits.closing_on_stop(session.close):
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
        respond(Reply(scene=game_scene(session.game).saying(WELCOME) if prompting and not session.game.over else None))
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
        command = parsing.parse(line, game)
        return None if command.verb == "quit" else _carry_out(session, command)
    except InputError as error:
        return Reply(str(error))
    except MoveError as error:
        may_ask_again = not game.over or (game.state == "lost" and command.verb == "why")
        return Reply(str(error) if may_ask_again else f"{error}; type {_on_offer(session)}")


def _carry_out(session: Session, command: parsing.Command) -> Reply:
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
            return Reply(remark=session.remark)
        case "auto":
            session.switch_auto()
            return Reply(remark=session.remark)
        case "mode":
            game.flag_mode = not game.flag_mode
        case "new":
            session.new(command.level, command.seed)
        case "retry":
            session.retry()
        case "undo":
            return Reply(no_undo(game, "retry"))
        case "help":
            return _page("help", parsing.HELP)
        case "rules":
            return _page("rules", "\n".join([RULES, GLYPHS, FIGURES]))
        case "hint":
            return _hint(session)
        case "odds":
            return _odds(session)
        case "why":
            return _why(session, command.cells[0])
        case "review":
            reviewed = review(session.finished_record(), time_limit=session.time_limit)
            return Reply(keys={"review": reviewed.to_json()}, page=briefly(reviewed, "Run sapper review --explain"))
    return Reply()


def _page(key: str, text: str) -> Reply:
    return Reply(keys={key: text}, page=[text])


def _hint(session: Session) -> Reply:
    hint = session.ask_for_hint().hint()
    scene = Scene.of_explanation(session.game.position, session.stage_of(hint, "hint"))
    return Reply(scene=scene, keys={"hint": hint.step})


def _odds(session: Session) -> Reply:
    adviser = session.ask_for_odds()
    analysis = adviser.odds()
    odds = None if analysis.odds is None else odds_json(session.game.grid, analysis.odds)
    return Reply(scene=odds_scene(adviser, analysis), keys={"odds": odds})


def _why(session: Session, cell: Cell) -> Reply:
    reason, why = session.adviser(about=cell).why(cell)
    scene = Scene.of_explanation(session.game.position, reason)
    return Reply(scene=scene, keys={"why": why.to_json() | {"text": reason.text}})


class Printer:
    """A printer shows replies so that the whole board stays on the screen.

    At a prompt, text that does not fit under the board is paged. Elsewhere it goes above the board.
    """

    def __init__(self, session: Session, prompting: bool = False) -> None:
        self._session, self._prompting = session, prompting
        self._board = ""
        self.unread: list[str] = []
        """The lines of the latest reply that are for the pages to come."""

    def show(self, reply: Reply) -> None:
        game = self._session.game
        self.unread = []
        if reply.error:
            terminal.note(f"Nothing done: {reply.error}" + ("" if reply.error.endswith("?") else "."))
        elif reply.page:
            terminal.show(*reply.page)
        elif game.paused:
            click.clear()
            terminal.show(while_paused(game))
        elif game.over and not reply.scene:
            self.show_result(reply.remark)
        else:
            self._show_board(reply.scene or game_scene(game).saying(reply.remark))
        sys.stdout.flush()

    def show_result(self, remark: str = "") -> None:
        session, game = self._session, self._session.game
        verdict = ("You lost. " if game.state == "lost" else "") + session.verdict
        replay = how_to_replay(game) if game.state == "lost" else ""
        self._show_board(game_scene(game, session.lesson).saying(remark, verdict), [replay, session.to_share])

    def _show_board(self, scene: Scene, to_copy: Sequence[str] = ()) -> None:
        """Show a board with its text. The lines `to_copy` come last, and are not wrapped."""
        game = self._session.game
        modes = ["FLAG MODE" if game.flag_mode else "", self._session.auto]
        status = "  ".join([f"mines left {game.mines_left}  time {minutes(game.seconds)}", *filter(None, modes)])
        self._board = "\n" + board(scene, f"{title(game.deal)}  {status}")
        prose = [line for text in scene.paragraphs for line in terminal.prose(text).splitlines()]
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
        """So many lines fit between the board and the prompt."""
        return terminal.height() - _height(self._board.lstrip("\n").splitlines()) - 1

    def prompt(self) -> str:
        game = self._session.game
        if game.paused:
            return "Enter to go on> "
        more = "(Enter for more) " if self.unread else ""
        return more + (f"{_on_offer(self._session)}> " if game.over else "flag> " if game.flag_mode else "> ")


def _height(lines: list[str]) -> int:
    """Return how many lines these take on the screen, where a long line runs on into the next."""
    return sum(max(ceil(len(click.unstyle(line)) / terminal.width()), 1) for line in lines)


def _show_state(session: Session, reply: Reply) -> None:
    game = session.game
    state: dict[str, Any] = {
        "level": str(game.level),
        "seed": game.seed,
        "fair": game.deal.fair,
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
    return joined(parsing.on_offer(session.game), "or")


def show_warnings(session: Session) -> None:
    while session.autosave.warnings:
        terminal.note(session.autosave.warnings.pop(0))
