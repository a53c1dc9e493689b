"""This module puts an analysis into words: the verdict, the next move and the steps."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.cli import terminal
from sapper.cli.render import missing_total
from sapper.engine.grid import Cell, Grid
from sapper.engine.position import FLAG, KNOWN_MINE, SIDES
from sapper.solver.analysis.mine_odds import decimal_digits
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.guessing import Guess
from sapper.solver.teaching.lesson import Lesson, easiest_safe_move
from sapper.solver.tiers.step import Step
from sapper.solver.words import phrases

LISTED = 24
ADD_MINES = "add --mines N"

HEADLINES = {
    "safe-move": "No guess needed.",
    "guess": "A true guess remains.",
    "solved": "Solved: only mines are closed.",
    "unstarted": "Nothing is open yet, and the first move is safe.",
    "impossible": "Impossible: no layout of mines fits.",
    "undecided": "Undecided: time ran out before a safe cell was found. Try a longer --time-limit.",
}
PART_HEADLINES = HEADLINES | {
    "guess": "The numbers alone give no safe cell in this part.",
    "solved": "Nothing is left to open in this part: only mines are closed.",
    "impossible": "Impossible: no layout of mines fits, whatever lies outside this part.",
}
UNTESTED = (
    "Undecided: time ran out before any layout was found to fit, so the position may be impossible. "
    "Try a longer --time-limit."
)


def headline(analysis: Analysis) -> str:
    """Return the verdict in a sentence that spoils no cell."""
    position = analysis.position
    if analysis.possible is None:
        return UNTESTED
    if position.cropped:
        return PART_HEADLINES[analysis.verdict]
    if analysis.verdict == "guess" and position.total_mines is None:
        return "The numbers alone give no safe cell."
    if analysis.verdict == "solved" and not position.started:
        return "Every cell is a mine, so there is nothing to open."
    if analysis.verdict == "unstarted" and KNOWN_MINE in position.symbols and not analysis.safe:
        return "Nothing is open yet. But some mines are known, so all are laid, and the first move may hit one."
    return HEADLINES[analysis.verdict]


def verdict(analysis: Analysis, opening: str) -> str:
    """Follow the opening sentence with the forced cells."""
    grid = analysis.position.grid
    unflagged = [mine for mine in analysis.mines if analysis.position.symbols[mine] != FLAG]
    lists = {"Safe": analysis.safe, "Mines": unflagged, "Wrong flags": analysis.wrong_flags}
    parts = [opening]
    if analysis.possible is None and analysis.steps:
        parts.append("What is marked holds only if a layout fits.")
    parts += [f"{label}: {listed(grid, cells)}." for label, cells in lists.items() if cells]
    if right := len(analysis.mines) - len(unflagged):
        parts.append(f"{phrases.plural(right, 'flag')} {'is' if right == 1 else 'are'} proved right.")
    if analysis.verdict == "safe-move" and not analysis.complete:
        parts.append("Time ran out, so more cells may be forced.")
    return " ".join(parts)


def next_move(analysis: Analysis) -> Lesson | None:
    """Return the lesson for the easiest safe move. No move is advised until some layout is known to fit."""
    return easiest_safe_move(analysis) if analysis.possible else None


def advice(analysis: Analysis, lesson: Lesson | None = None) -> list[str]:
    """Say what to do next. The lesson is the one from `next_move`, if there is one."""
    if analysis.conflict:
        return [analysis.conflict.text]
    if lesson:
        return [f"Start with {analysis.position.grid.name(lesson.cell)}. {lesson.text}"]
    if guess := analysis.best_guess:
        supposing = "Suppose that the first move could hit a mine. " * (analysis.verdict == "unstarted")
        is_flagged = analysis.position.symbols[guess.cell] == FLAG
        unproved = f" {guess.grid.name(guess.cell)} is flagged, but nothing proves that flag." * is_flagged
        return [supposing + guess.text + unproved]
    if analysis.verdict != "guess":
        return []
    return [what_is_missing(analysis) or "The guesses were too hard to weigh in the time."]


def what_is_missing(analysis: Analysis, how: str = ADD_MINES) -> str | None:
    """Say what could still make a guess needless, if sapper lacks the total or part of the board.

    No cell is spoiled.
    """
    if analysis.verdict != "guess" or analysis.position.total_mines is not None:
        return None
    if analysis.position.cropped:
        walls = ", or name its real edges with --walls" if analysis.position.cropped == SIDES else ""
        return f"The rest of the board may still give one: check more of it{walls}."
    return missing_total.advice(analysis.position, analysis.settling_totals, how)


def odds_note(analysis: Analysis) -> str:
    if analysis.position.cropped:
        return "A part has no odds: they need the whole board and its mine total."
    if analysis.position.total_mines is None:
        return "Odds need the mine total: add --mines N."
    if analysis.layouts is None:
        return "The odds were too hard to count. A longer --time-limit may help."
    digits = decimal_digits(analysis.layouts)
    many = f"{analysis.layouts:,}" if len(digits) < 13 else f"About {digits[0]}.{digits[1]}e{len(digits) - 1}"
    return "Just 1 layout fits." if analysis.layouts == 1 else f"{many} layouts fit, all equally likely."


def show_steps(steps: Sequence[Step | Guess]) -> None:
    indent = len(str(len(steps)))
    for number, step in enumerate(steps, 1):
        terminal.say(f"{number:>{indent}}. {step.rule:<5}  {step.text}", " " * (indent + 9))


def listed(grid: Grid, cells: list[Cell]) -> str:
    names = " ".join(grid.names(cells[:LISTED]))
    return names if len(cells) <= LISTED else f"{names} and {len(cells) - LISTED} more"
