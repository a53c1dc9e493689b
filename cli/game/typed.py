"""This module plays a game by typed lines: at a prompt, from a pipe, or as JSON for a bot."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import Any

import click

from sapper.cli import signals, terminal
from sapper.cli.game import rules, typed_input, view
from sapper.cli.game.session import Session
from sapper.cli.game.typed_input import typed_lines
from sapper.cli.render import close_up, draw, glyphs, review_text
from sapper.engine.errors import InputError, MoveError
from sapper.engine.game import Game
from sapper.engine.grid import Cell
from sapper.solver.analysis.mine_odds import odds_json
from sapper.solver.analysis.why import Why
from sapper.solver.core.errors import NoBoardError
from sapper.solver.play.review import review
from sapper.solver.teaching.lesson import Lesson, Marks
from sapper.solver.words.phrases import joined

WELCOME = "Type d4 to open a cell, f d4 to flag it, rules if the game is new to you, or help."
KEY_AND_PROMPT = 2
"""A board is followed by up to this many lines, besides what is said about it."""


@dataclass
class Reply:
    """A reply holds what is to be shown after one typed line."""

    error: str | None = None
    cells: list[glyphs.Glyph] | None = None
    lines: list[str] = field(default_factory=list)
    keys: dict[str, Any] = field(default_factory=dict)
    lesson: Lesson | None = None
    marks: Marks = field(default_factory=Marks)
    """These mark as much of the lesson as a hint gives away."""
    instead: Callable[[], None] | None = None
    """If this is set, it prints something in place of the board."""


def run(session: Session, as_json: bool) -> None:
    prompting = terminal.is_terminal(sys.stdin) and not as_json
    with signals.closing_on_stop(session.autosave.close):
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
    respond = partial(_show_state if as_json else show, session)
    if not as_json:
        respond(Reply(lines=[WELCOME] if prompting and not session.game.over else []))
    try:
        show_warnings(session)
        for line in typed_lines(partial(_prompt, session) if prompting else None):
            try:
                reply = answer(session, line)
            except NoBoardError as error:
                if as_json:
                    respond(Reply(str(error)))
                raise
            if reply is None:
                break
            respond(reply)
            show_warnings(session)
    finally:
        session.autosave.close()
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
    match command.verb:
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
    hint = session.adviser_for_hint().hint()
    stage = session.next_stage(hint, "hint")
    cells = view.with_marks(session.game.position, stage.marks, stage.guess)
    return Reply(cells=cells, lines=[stage.text], keys={"hint": hint.step}, lesson=hint.lesson, marks=stage.marks)


def _odds(session: Session) -> Reply:
    adviser = session.adviser()
    analysis = adviser.odds()
    odds = None if analysis.odds is None else odds_json(session.game.grid, analysis.odds)
    return Reply(cells=glyphs.analysed(analysis, True), lines=[adviser.odds_note(analysis)], keys={"odds": odds})


def _why(session: Session, cell: Cell) -> Reply:
    game = session.game
    reason, why = session.adviser(about=cell).why(cell)
    keys = {"why": (why or Why(game.grid, cell, None, None)).to_json() | {"text": reason.text}}
    cells = view.with_marks(game.position, reason.marks)
    return Reply(cells=cells, lines=[reason.text], keys=keys, lesson=reason.lesson, marks=reason.marks)


def show(session: Session, reply: Reply) -> None:
    if reply.error:
        terminal.note(f"Nothing done: {reply.error}" + "." * (not reply.error.endswith("?")))
    elif reply.instead:
        reply.instead()
    elif session.game.over and not reply.lines:
        show_result(session)
    else:
        terminal.show(_board(session.game, reply.cells))
        for line in reply.lines:
            terminal.say(line)
        if reply.lesson and reply.marks.has_teams:
            close_up.show(reply.lesson, reply.marks)
    sys.stdout.flush()


def _board(game: Game, cells: list[glyphs.Glyph] | None = None) -> str:
    status = f"mines left {game.mines_left}  time {draw.clock(game.seconds)}" + "  FLAG MODE" * game.flag_mode
    return "\n" + draw.board(f"{view.title(game.deal)}  {status}", game.grid, cells or view.cells(game))


def show_result(session: Session) -> None:
    """Show a finished game.

    Text that would push the board off the screen goes above it: first the close-up, and then the verdict.
    """
    game = session.game
    board, verdict = _board(game), terminal.prose(session.verdict)
    lesson = close_up.of_lesson(session.lesson) if session.lesson else ""
    ending = [f"You lost. {view.how_to_replay(game)}" if game.state == "lost" else "", session.to_share]
    room = terminal.height() - game.grid.height - KEY_AND_PROMPT - _height(*ending)
    if _height(verdict, lesson) <= room or room < 0:  # nothing can keep so tall a board in sight
        blocks = [board, verdict, lesson]
    elif _height(verdict) <= room:
        blocks = [lesson, board, verdict]
    else:
        blocks = [verdict, lesson, board]
    terminal.show("\n".join(filter(None, blocks + ending)))


def _height(*blocks: str) -> int:
    """Return how many lines these texts take on the screen, where a long line runs on into the next."""
    lines = [click.unstyle(line) for block in blocks for line in block.splitlines()]
    return sum(max(ceil(len(line) / terminal.width()), 1) for line in lines)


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
    if game.layout:
        state |= {"layout": game.layout.rows, "exploded": game.grid.names(game.exploded), "text": session.verdict}
    if session.to_share:
        state["share"] = session.to_share
    terminal.show_json(state | reply.keys)


def _prompt(session: Session) -> str:
    if session.game.over:
        return f"{_on_offer(session)}> "
    return "flag> " if session.game.flag_mode else "> "


def _on_offer(session: Session) -> str:
    return joined(typed_input.on_offer(session.game), "or")


def show_warnings(session: Session) -> None:
    while session.autosave.warnings:
        terminal.note(session.autosave.warnings.pop(0))
