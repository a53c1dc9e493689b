"""This module explains why one closed cell is safe, is a mine, or can go either way."""

from __future__ import annotations

from typing import NamedTuple

from sapper.cli import terminal
from sapper.cli.render import close_up, draw, glyphs, report
from sapper.engine.grid import Cell
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.analysis.why import Why
from sapper.solver.teaching.lesson import Lesson, Marks, lesson_for
from sapper.solver.words.phrases import percent


class Reason(NamedTuple):
    text: str = ""
    marks: Marks = Marks()
    lesson: Lesson | None = None


def reason_for(analysis: Analysis, cell: Cell) -> Reason:
    """Return the reason for a cell, with the marks to draw beside it. Some layout must fit the position."""
    name = analysis.position.grid.name(cell)
    if lesson := lesson_for(analysis, cell):
        claim = "safe" if cell in lesson.move.safe else "a mine"
        return Reason(f"{name} is {claim}. {lesson.text}", lesson.marks, lesson)
    if not analysis.complete:
        return Reason(f"Time ran out before {name} was settled. It may still be forced.")
    odds = f": it is a mine in {percent(analysis.odds[cell])} of layouts" if analysis.odds else ""
    return Reason(f"{name} can go either way{odds}.")


def show_why(analysis: Analysis, why: Why) -> None:
    position, name = analysis.position, analysis.position.grid.name(why.cell)
    if why.with_mine is None or why.without_mine is None:
        lesson = lesson_for(analysis, why.cell)
        assert lesson is not None
        _show_proof(f"{name} is {'safe' if why.with_mine is None else 'a mine'}:", lesson)
        return
    grid = position.grid
    odds = f", a mine in {percent(analysis.odds[why.cell])} of layouts" if analysis.odds else ""
    outside = ", with any mines that a number lacks lying outside the part" if position.cropped else ""
    terminal.say(f"{name} can go either way{odds}. Both of these fit{outside} (* mine, o safe):")
    shown = min(grid.width, max((terminal.width() - 16) // 4, 4))
    start = min(max(grid.xy(why.cell)[0] - shown // 2, 0), grid.width - shown)
    boards = []
    for mines in (why.with_mine, why.without_mine):
        board = glyphs.plain(position)
        for cell in position.cells("?F"):
            board[cell] = glyphs.PLAIN["*"] if cell in mines else glyphs.Glyph(glyphs.FORCED_SAFE.text, glyphs.GREY)
        boards.append(glyphs.pointing(board, why.with_mine ^ why.without_mine))
    terminal.show(draw.side_by_side(grid, [f"{name} a mine", f"{name} safe"], boards, range(start, start + shown)))


def _show_proof(claim: str, lesson: Lesson) -> None:
    terminal.show(claim)
    if lesson.summary:
        terminal.say(f"{lesson.summary} (--explain has every step.)")
    report.show_steps([*lesson.explained, lesson.move])
    if lesson.marks.has_teams:
        close_up.show(lesson)
