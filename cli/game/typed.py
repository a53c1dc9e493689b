"""The game by typed lines: at a prompt, from a pipe, or as JSON for a bot."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sapper.cli import signals, terminal
from sapper.cli.game import orders, view
from sapper.cli.game.lines import typed_lines
from sapper.cli.game.session import Session
from sapper.cli.render import close_up, draw, glyphs, report
from sapper.engine.errors import InputError, MoveError
from sapper.solver.analysis.odds import odds_json
from sapper.solver.core.errors import NoBoardError
from sapper.solver.teaching.lesson import Lesson
from sapper.solver.teaching.marks import Marks


@dataclass
class Reply:
    """What a line did, beyond changing the game."""

    error: str | None = None
    cells: list[glyphs.Glyph] | None = None
    lines: list[str] = field(default_factory=list)
    keys: dict[str, Any] = field(default_factory=dict)
    lesson: Lesson | None = None
    marks: Marks = field(default_factory=Marks)
    """As much of the lesson as a hint gives away."""


def run(session: Session, as_json: bool) -> None:
    with signals.closing_on_stop(session.keeper.close):
        _converse(session, as_json)


def _converse(session: Session, as_json: bool) -> None:
    prompting = terminal.is_terminal(sys.stdin) and not as_json
    if not as_json:
        show(session, Reply(lines=["Type d4 to open a cell, f d4 to flag it, or help."] if prompting else []))
    try:
        show_warnings(session)
        for line in typed_lines(partial(_prompt, session) if prompting else None):
            try:
                reply = answer(session, line)
            except NoBoardError as error:
                if as_json:
                    terminal.show_json(_state(session, Reply(str(error))))
                raise
            if reply is None:
                break
            if as_json:
                terminal.show_json(_state(session, reply))
            else:
                show(session, reply)
            show_warnings(session)
    finally:
        session.keeper.close()
        show_warnings(session)
    if prompting:
        say_goodbye(session)


def say_goodbye(session: Session) -> None:
    show_warnings(session)
    if session.game.state == "playing" and session.keeper.is_saved:
        terminal.note("Saved. To go on: sapper play --resume")


def answer(session: Session, line: str) -> Reply | None:
    """Carry out one line. None means quit."""
    game = session.game
    try:
        order = orders.parse(line, game.grid)
        if order.verb in ("move", "flag"):
            session.act(order.cells, order.verb)
        elif order.verb == "mode":
            game.flag_mode = not game.flag_mode
        elif order.verb == "new":
            session.new(game.deal.another(order.level))
        elif order.verb == "help":
            return Reply(keys={"help": orders.HELP})
        elif order.verb == "hint":
            hint, stage = session.hint()
            more = "" if stage is hint.stages[-1] else " (hint again for more)"
            return Reply(
                None, view.cells(game, stage), [stage.text + more], {"hint": hint.step}, hint.lesson, stage.marks
            )
        elif order.verb == "odds":
            analysis = session.odds()
            odds = None if analysis.odds is None else odds_json(game.grid, analysis.odds)
            return Reply(None, glyphs.analysed(analysis, True), [report.odds_note(analysis)], {"odds": odds})
    except (InputError, MoveError) as error:
        return Reply(str(error) + ("; type new or quit" if game.over and isinstance(error, MoveError) else ""))
    return None if order.verb == "quit" else Reply()


def show(session: Session, reply: Reply) -> None:
    game = session.game
    if reply.error:
        terminal.note(f"Nothing done: {reply.error}.")
        return
    if "help" in reply.keys:
        terminal.show(orders.HELP)
        return
    status = f"mines left {game.mines_left}  time {draw.clock(game.seconds)}" + "  FLAG MODE" * game.flag_mode
    terminal.show("\n" + draw.board(f"{view.title(game.deal)}  {status}", game.grid, reply.cells or view.cells(game)))
    for line in reply.lines + [session.verdict] * game.over:
        terminal.say(line)
    if session.lesson:
        close_up.show(session.lesson)
    elif reply.lesson and reply.marks.has_teams:
        close_up.show(reply.lesson, reply.marks)
    if game.state == "lost":
        first = game.layout and game.layout.first_name
        terminal.show(
            f"You lost. Replay it{f' from {first}' if first and game.seed else ''}: {view.replay_command(game)}"
        )
    sys.stdout.flush()


def _state(session: Session, reply: Reply) -> dict[str, Any]:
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
    return state | reply.keys


def _prompt(session: Session) -> str:
    return "new or quit> " if session.game.over else "flag> " if session.game.flag_mode else "> "


def show_warnings(session: Session) -> None:
    while session.keeper.warnings:
        terminal.note(session.keeper.warnings.pop(0))
