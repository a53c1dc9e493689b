"""This module runs drills that are answered by typed lines: at a prompt, from a pipe, or as JSON."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from time import monotonic

from sapper.cli import terminal
from sapper.cli.game.typed_input import WORDS, typed_lines
from sapper.cli.render import close_up, draw, glyphs
from sapper.cli.store.drill_log import DrillLog
from sapper.engine.errors import InputError
from sapper.engine.grid import Cell
from sapper.engine.position import Position
from sapper.solver.play.course import Progress
from sapper.solver.play.drills import PATTERNS, Drill, DrillAnswer, Explanation, PatternScore
from sapper.solver.teaching.introductions import INTRODUCTIONS, Introduction
from sapper.solver.words.phrases import plural

QUESTION = "Name a safe cell by its column and row, as in d4. Or type skip or quit."
SYMBOLS = {"?": "closed", "F": "flag", "0": "open, with no mine around it"}
SCREEN_LINES = 24
REACH = 2
"""A drill shows this many lines around the cells that matter, so that its edges do not point at the answer."""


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


def run_as_json(drills: Iterable[Drill]) -> None:
    lines = typed_lines(None)
    for drill in drills:
        terminal.show_json(drill.to_json())
        answer = _answer(drill, lines, as_json=True)
        if answer is None:
            break
        terminal.show_json(drill.answer_json(answer))


def _introduce(introduction: Introduction) -> bool:
    """Show a pattern's small board and its rule. Return whether the player goes on."""
    position, grid = introduction.position, introduction.position.grid
    before, after = glyphs.plain(position), glyphs.with_marks(position, introduction.marks)
    terminal.show(f"\n{introduction.title}\n")
    terminal.show(draw.side_by_side(grid, ["You see:", "So you know:"], [before, after], range(grid.width)))
    _show_key(_symbols(position) + glyphs.key(after))
    for paragraph in paragraphs_of(introduction):
        terminal.show()
        terminal.say(paragraph)
    return _goes_on("to try it")


def paragraphs_of(introduction: Introduction) -> tuple[str, str]:
    return f"Remember: {introduction.rule}", introduction.example


def _ask(drill: Drill, number: int, lines: Iterator[str], log: DrillLog) -> bool:
    """Show one drill, and then explain the answer. Return whether the player stayed to the end."""
    position = drill.position
    remark = f"  ({drill.remark})" if drill.remark else ""
    terminal.show(f"\nDrill {number}  mines left {drill.mines_left}{remark}")
    _draw(position, glyphs.plain(position), drill.focus, room=SCREEN_LINES - 6)
    _show_key(_symbols(position))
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
        text_lines = len(terminal.wrapped(caption(explanation)).splitlines())
        _draw(position, explained(position, explanation), explanation.focus, room=SCREEN_LINES - text_lines - 2)
        terminal.say(caption(explanation))
    return True


def timed_verdict(answer: DrillAnswer, seconds: float) -> str:
    return f"{answer.verdict} ({seconds:.1f} s)" if answer.right else answer.verdict


def explained(position: Position, explanation: Explanation) -> list[glyphs.Glyph]:
    """Return the board that goes with an explanation. A layout is drawn as the game that it would have lost."""
    cell, marks = explanation.cell, explanation.marks
    if explanation.layout:
        return glyphs.lost(position, explanation.layout, [cell])
    return glyphs.with_reason(glyphs.marked(position, marks.safe, marks.mines), marks, cell)


def caption(explanation: Explanation) -> str:
    return explanation.text + " The board shows one way that the mines could lie." * bool(explanation.layout)


def _goes_on(purpose: str) -> bool:
    """On a terminal, what was shown stays in sight, and the next drill's clock waits, until Enter is pressed."""
    if not terminal.is_interactive():
        return True
    return not _is_quit(next(typed_lines(lambda: f"Press Enter {purpose}, or type quit> "), "quit"))


def _is_quit(line: str) -> bool:
    return WORDS.get(line.strip().lower()) == "quit"


def _draw(position: Position, board: list[glyphs.Glyph], focus: frozenset[Cell], room: int) -> None:
    """Draw the cells that matter, with fewer around them if there is room for only so many lines."""
    grid = position.grid
    close_ups = [close_up.drawn(grid, board, focus, reach) for reach in (REACH, 1) if close_up.fits(grid, focus, reach)]
    fitting = [each for each in close_ups if len(each.splitlines()) <= room] or close_ups[-1:]
    terminal.show(fitting[0] if fitting else draw.board(position.heading, grid, board))


def _symbols(position: Position) -> glyphs.Key:
    return [(glyphs.PLAIN[symbol], meaning) for symbol, meaning in SYMBOLS.items() if symbol in position.symbols]


def _show_key(key: glyphs.Key) -> None:
    terminal.show("  ".join(f"{draw.painted(glyph)} {meaning}" for glyph, meaning in key))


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
    score = log.score
    terminal.show(f"\n{score.overall.right} right of {plural(score.overall.asked, 'drill')}.")
    if score.by_pattern:
        terminal.show_table([("pattern", "right", "usual time", "best time"), *map(_row, score.by_pattern.items())])
    if log.progress:
        terminal.say(_standing(log.progress))


def _standing(progress: Progress) -> str:
    if progress.learning is None:
        return "You have passed every lesson. Run sapper train to keep them fresh."
    title = INTRODUCTIONS[progress.learning].title.lower()
    return f"You have passed {len(progress.passed)} of {len(PATTERNS)} lessons. Run sapper train to go on with {title}."


def _row(entry: tuple[str, PatternScore]) -> tuple[str, ...]:
    pattern, tally = entry
    times = ["-" if seconds is None else f"{seconds:.1f} s" for seconds in (tally.median_seconds, tally.best_seconds)]
    return pattern, f"{tally.right}/{tally.asked}", *times
