"""This module runs drills that are answered by typed lines: at a prompt, from a pipe, or as JSON."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from time import monotonic

from sapper.cli import terminal
from sapper.cli.game.typed_input import WORDS, typed_lines
from sapper.cli.render import close_up, draw, glyphs
from sapper.engine.errors import InputError
from sapper.engine.grid import Cell
from sapper.solver.play.drills import Drill, DrillAnswer, PatternScore, Score
from sapper.solver.words.phrases import plural

HELP = "Name a safe cell, such as d4. Type skip to be shown one, or quit to see your score."
REACH = 2
"""A drill shows this many lines around the cells that matter, so that its edges do not point at the answer."""


def run(drills: Iterable[Drill], title: str) -> None:
    lines, score = typed_lines(lambda: "safe cell> "), Score()
    terminal.show(f"Drills: {terminal.visible(title)}")
    terminal.say(HELP)
    try:
        for number, drill in enumerate(drills, 1):
            if (number > 1 and not _wants_another()) or not _ask(drill, number, lines, score):
                break
    except KeyboardInterrupt:
        terminal.show()
        show_score(score)
        raise
    show_score(score)


def run_as_json(drills: Iterable[Drill]) -> None:
    lines = typed_lines(None)
    for drill in drills:
        terminal.show_json(drill.to_json())
        answer = _answer(drill, lines, as_json=True)
        if answer is None:
            break
        terminal.show_json(drill.answer_json(answer))


def _ask(drill: Drill, number: int, lines: Iterator[str], score: Score) -> bool:
    """Show one drill and then its lesson. Return whether the player answered."""
    position = drill.position
    terminal.show(f"\nDrill {number}  mines left {drill.mines_left}")
    _draw(drill, glyphs.plain(position))
    asked_at = monotonic()
    answer = _answer(drill, lines, as_json=False)
    if answer is None:
        return False
    seconds = monotonic() - asked_at
    score.add(drill, answer, seconds)
    terminal.say(timed_verdict(answer, seconds))
    _draw(drill, glyphs.with_marks(position, drill.lesson.marks))
    terminal.say(drill.lesson.text)
    return True


def timed_verdict(answer: DrillAnswer, seconds: float) -> str:
    return f"{answer.verdict} ({seconds:.1f} s)" if answer.right else answer.verdict


def _wants_another() -> bool:
    """On a terminal the lesson stays in sight, and the next drill's clock waits, until Enter is pressed."""
    if not terminal.is_interactive():
        return True
    return not _is_quit(next(typed_lines(lambda: "Enter for the next, or quit> "), "quit"))


def _is_quit(line: str) -> bool:
    return WORDS.get(line.strip().lower()) == "quit"


def _draw(drill: Drill, board: list[glyphs.Glyph]) -> None:
    grid, focus = drill.position.grid, drill.focus
    if close_up.fits(grid, focus, REACH):
        terminal.show(close_up.drawn(grid, board, focus, REACH))
    else:
        terminal.show(draw.board(drill.position.heading, grid, board))
    sys.stdout.flush()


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


def show_score(score: Score) -> None:
    terminal.show(f"\n{score.overall.right} right of {plural(score.overall.asked, 'drill')}.")
    if score.by_pattern:
        terminal.show_table([("pattern", "right", "median", "best"), *map(_row, sorted(score.by_pattern.items()))])


def _row(entry: tuple[str, PatternScore]) -> tuple[str, ...]:
    pattern, tally = entry
    times = ["-" if seconds is None else f"{seconds:.1f} s" for seconds in (tally.median_seconds, tally.best_seconds)]
    return pattern, f"{tally.right}/{tally.asked}", *times
