"""Drills that are answered by typed lines: at a prompt, from a pipe, or as JSON."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from time import monotonic

from sapper.cli import terminal
from sapper.cli.store.drill_log import DrillLog
from sapper.cli.typed.parsing import WORDS, typed_lines
from sapper.cli.views.drills import answer_scene, introduction_scene, question_scene, score, timed_verdict
from sapper.cli.views.scene import ANY_NUMBER, Key, Mark
from sapper.cli.views.text import key_line, near_or_whole, side_by_side
from sapper.engine.errors import InputError
from sapper.engine.grid import Cell
from sapper.engine.position import Position
from sapper.solver.course.drills import Drill, DrillAnswer
from sapper.solver.course.introductions import Introduction

QUESTION = "Name a safe cell by its column and row, as in d4. Or type skip or quit."
SYMBOLS = {"?": "closed", "F": "flag", "0": "open, with no mine around it"}


def run(drills: Iterable[Drill], title: str, log: DrillLog) -> None:
    lines = typed_lines(lambda: "safe cell> ")
    terminal.show(f"Drills: {terminal.visible(title)}")
    try:
        for number, drill in enumerate(drills, 1):
            if number > 1 and not _goes_on("to go on"):
                break
            if drill.introduction and not _introduce(drill.introduction):
                break
            if not _ask(drill, number, lines, log):
                break
    except KeyboardInterrupt:
        terminal.show()
        finish(log)
        raise
    finish(log)


def run_as_json(drills: Iterable[Drill], log: DrillLog) -> None:
    lines = typed_lines(None)
    for drill in drills:
        terminal.show_json(drill.to_json())
        answer = _answer(drill, lines, as_json=True)
        if answer is None:
            break
        if not drill.topic:  # a program's answers do not count in the course, but a mistake is the player's own
            log.add(drill, answer, 0.0)
        terminal.show_json(drill.answer_json(answer))
    log.close()


def _introduce(introduction: Introduction) -> bool:
    """Show a pattern's small board and its rule. Return whether the player goes on."""
    scene = introduction_scene(introduction)
    hidden = {cell: mark for cell, mark in scene.marks.items() if mark.kind == ANY_NUMBER}
    pair = {"You see:": replace(scene, marks=hidden), "So you know:": scene}
    terminal.show(f"\n{introduction.title}\n", side_by_side(pair, range(scene.position.grid.width)))
    terminal.show(key_line(_symbols(scene.position) + scene.key()))
    for paragraph in scene.paragraphs:
        terminal.show("", terminal.prose(paragraph))
    return _goes_on("to try it")


def _ask(drill: Drill, number: int, lines: Iterator[str], log: DrillLog) -> bool:
    """Show one drill, and then explain the answer. Return whether the player stayed to the end."""
    remark = f"  ({drill.remark})" if drill.remark else ""
    terminal.show(f"\nDrill {number}  mines left {drill.mines_left}{remark}")
    terminal.show(
        near_or_whole(question_scene(drill), room=terminal.USUAL_LINES - 6), key_line(_symbols(drill.position))
    )
    terminal.say("\n".join(filter(None, [drill.tip, QUESTION])))
    sys.stdout.flush()
    asked_at = monotonic()
    answer = _answer(drill, lines, as_json=False)
    if answer is None:
        return False
    seconds = monotonic() - asked_at
    log.add(drill, answer, seconds)
    terminal.show()
    terminal.say(timed_verdict(answer, seconds))
    for index, explanation in enumerate(answer.explanations):
        if index > 0:
            if not _goes_on("to see a safe cell"):
                return False
            terminal.show()
        scene = answer_scene(drill, explanation)
        terminal.show(
            near_or_whole(
                scene, room=terminal.USUAL_LINES - len(terminal.wrapped(scene.paragraphs[0]).splitlines()) - 2
            )
        )
        terminal.say(*scene.paragraphs)
    return True


def _goes_on(purpose: str) -> bool:
    """On a terminal, what was shown stays in sight, and the next drill's clock waits, until Enter is pressed."""
    if not terminal.is_interactive():
        return True
    return not _is_quit(next(typed_lines(lambda: f"Press Enter {purpose}, or type quit> "), "quit"))


def _is_quit(line: str) -> bool:
    return WORDS.get(line.strip().lower()) == "quit"


def _symbols(position: Position) -> Key:
    return [(Mark(symbol), meaning) for symbol, meaning in SYMBOLS.items() if symbol in position.symbols]


def _answer(drill: Drill, lines: Iterator[str], as_json: bool) -> DrillAnswer | None:
    """Read lines until one answers the drill. Return None if the player leaves."""
    for line in lines:
        text = line.lstrip("\ufeff").strip()
        if _is_quit(text):
            return None
        try:
            cell = _cell_named(drill, text)
            # A person who names an open cell has misread a label. A program is owed a verdict on every cell.
            if cell is not None and drill.is_open(cell) and not as_json:
                raise InputError(f"{drill.position.grid.name(cell)} is already open")
            return drill.answer(cell)
        except InputError as error:
            if as_json:
                terminal.show_json({"error": str(error)})
            else:
                terminal.note(f"Try again: {error}.")
    return None


def _cell_named(drill: Drill, text: str) -> Cell | None:
    """Return the cell that a line names, or None if the player skips the drill."""
    if text.lower() == "skip":
        return None
    if text.lower() in WORDS:  # a blank line, or a word from the game, such as help or hint
        raise InputError("name one safe cell, such as d4, or type skip or quit")
    return drill.position.grid.cell(text)


def finish(log: DrillLog) -> None:
    """Save what is still unsaved, and show the score."""
    log.close()
    terminal.show(*score(log))
