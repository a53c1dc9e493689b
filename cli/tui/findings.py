"""What the explorer shows of an analysis, for the cell under the cursor."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sapper.cli import parts
from sapper.cli.game import view
from sapper.cli.render import glyphs, report, settling
from sapper.cli.render.reason import Reason, reason_for
from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, SIDES, Position
from sapper.solver.analysis.verdict import Analysis, stages
from sapper.solver.words.phrases import plural


class Findings(NamedTuple):
    cells: list[glyphs.Glyph]
    paragraphs: list[str]


class Answer(NamedTuple):
    analysis: Analysis
    caution: str = ""


def answers(position: Position, edges_stated: bool) -> Iterator[Answer]:
    """Ever fuller ones. What the safe cells owe to the walls takes another search, so it comes last."""
    for analysis in stages(position, odds=True):
        yield Answer(analysis)
    if not edges_stated and (owed := parts.owed_to_walls(analysis)):
        yield Answer(analysis, f"{sentence(owed)} If this is only part of a board, press C.")


def sentence(note: str) -> str:
    return f"{note[:1].upper()}{note[1:]}."


def doubts(position: Position, unsure: Sequence[Cell], cursor: Cell) -> Findings:
    """A verdict on a misread cell could call a mine safe, so there is none until all are sure."""
    left = f"The verdict waits for the cells marked ~, which the picture leaves unsure: {len(unsure)} to go."
    if cursor in unsure:
        name, likeliest = position.grid.name(cursor), position.symbols[cursor]
        to_do = f"{name} looks most like {likeliest}. Enter agrees; or type what it shows."
    else:
        to_do = "Enter goes to the next."
    return Findings(glyphs.doubted(position, unsure), [left, to_do])


def findings(answer: Answer, cursor: Cell, with_odds: bool, can_undo: bool) -> Findings:
    """On a closed cell, its reason; elsewhere, what to do next."""
    analysis = answer.analysis
    position = analysis.position
    if analysis.possible is None:  # any cell can be proved safe where nothing fits, so none is marked
        return Findings(glyphs.plain(position), [report.headline(analysis)])
    cells = glyphs.analysed(analysis, with_odds)
    if not analysis.possible:
        cause = analysis.conflict.text if analysis.conflict else "Finding the cause..."
        return Findings(cells, [report.headline(analysis), cause, _ways_out(position, can_undo)])
    is_asked = position.symbols[cursor] in (CLOSED, FLAG) and analysis.verdict != "unstarted"
    reason = reason_for(analysis, cursor) if is_asked else Reason()
    taught = view.taught(position, reason.marks)
    for cell in reason.marks.clues | reason.marks.needing | reason.marks.allowing:
        is_odds = len(cells[cell].text) > 1
        cells[cell] = taught[cell] if is_odds else taught[cell]._replace(text=cells[cell].text)
    advice = "" if reason.lesson else _advice(analysis)
    return Findings(cells, [_verdict(analysis), answer.caution, reason.text, advice])


def _verdict(analysis: Analysis) -> str:
    """The board shows which cells, so they are only counted."""
    unflagged = sum(analysis.position.symbols[mine] != FLAG for mine in analysis.mines)
    counts = {"safe cell": len(analysis.safe), "unflagged mine": unflagged, "wrong flag": len(analysis.wrong_flags)}
    found = ", ".join(plural(count, noun) for noun, count in counts.items() if count)
    parts = [report.headline(analysis), f"{found}." if found else ""]
    if analysis.verdict == "safe-move" and not analysis.complete:
        parts.append("Time ran out, so more cells may be forced.")
    return " ".join(filter(None, parts))


def _advice(analysis: Analysis) -> str:
    position = analysis.position
    if lesson := report.next_move(analysis):
        return f"Start with {position.grid.name(lesson.cell)}. Put the cursor on any closed cell for its reason."
    if analysis.best_guess:
        return analysis.best_guess.text
    if analysis.verdict == "unstarted":
        return "Type what each open cell shows."
    if analysis.verdict != "guess" or position.total_mines is not None:
        return ""
    if position.cropped:
        return "The rest of the board may still give one."
    has_marks = FLAG in position.symbols or KNOWN_MINE in position.symbols  # then the advice goes on to say what N is
    return settling.advice(position, analysis.settling_totals, how="press T for the total" + " N" * has_marks)


def _ways_out(position: Position, can_undo: bool) -> str:
    ways = {
        "U undoes an edit.": can_undo,
        "Type over a cell to correct it.": not can_undo,
        "T changes the total.": position.total_mines is not None,
        "If the board goes on past this grid, C marks those sides.": position.cropped != SIDES,
    }
    return " ".join(way for way, is_open in ways.items() if is_open)
