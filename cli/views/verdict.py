"""One analysis in words: the verdict, the next move, and what could still make a guess needless."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapper.engine.grid import Cell
from sapper.engine.level import PRESETS
from sapper.engine.position import FLAG, KNOWN_MINE, SIDES, Position
from sapper.solver.analysis.lesson import Lesson, easiest_safe_move
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.words import phrases

if TYPE_CHECKING:
    from sapper.solver.guessing.guess import Guess

MOST_WAYS_TOLD = 10**6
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


def guess_with_risk(guess: Guess) -> str:
    return f"{guess.grid.name(guess.cell)}, whose chance of a mine is {phrases.percent(guess.mine_odds)}"


def next_move(analysis: Analysis) -> Lesson | None:
    """Return the lesson for the easiest safe move. No move is advised until some layout is known to fit."""
    return easiest_safe_move(analysis) if analysis.possible else None


def advice(analysis: Analysis, lesson: Lesson | None = None) -> list[str]:
    """Say what to do next. The lesson is the one from `next_move`, if there is one."""
    if analysis.conflict:
        return [analysis.conflict.text]
    if lesson:
        return [f"{lesson.action} {lesson.text}"]
    if guess := analysis.best_guess:
        supposing = "Suppose that the first move could hit a mine. " if analysis.verdict == "unstarted" else ""
        return [supposing + guess.text + unproved_flag(analysis.position, guess.cell)]
    if analysis.verdict != "guess":
        return []
    return what_is_missing(analysis) or ["There was no time to work out the best guess."]


def unproved_flag(position: Position, guess: Cell) -> str:
    """Return a sentence to follow the advice, if the cell to guess has a flag on it."""
    is_flagged = position.symbols[guess] == FLAG
    return f" {position.grid.name(guess)} is flagged, but nothing proves that flag." if is_flagged else ""


def what_is_missing(analysis: Analysis, how: str = ADD_MINES) -> list[str]:
    """Say what could still make a guess needless, the total or more of the board, and spoil no cell."""
    if analysis.verdict != "guess" or analysis.position.total_mines is not None:
        return []
    if analysis.position.cropped:
        walls = ", or name its real edges with --walls" if analysis.position.cropped == SIDES else ""
        return [f"The rest of the board may still give a safe cell: check more of it{walls}."]
    return _about_the_total(analysis.position, analysis.settling_totals, how)


def odds_note(analysis: Analysis) -> str:
    if analysis.layouts is None:
        return "The odds were too hard to count. A longer --time-limit may help."
    if analysis.layouts > MOST_WAYS_TOLD:
        return "The odds are exact: they count every way that the mines can lie."
    ways = "just 1 way" if analysis.layouts == 1 else f"{analysis.layouts:,} ways, all equally likely"
    return f"The mines can lie in {ways}."


def _about_the_total(position: Position, totals: list[int] | None, how: str) -> list[str]:
    """Advise on a whole board whose numbers alone give no safe cell.

    `totals` are the mine totals that would give one.
    """
    marked = position.symbols.count(FLAG) + position.symbols.count(KNOWN_MINE)
    option = _option(position, marked, how)
    if totals is None:
        return [f"The mine total may give a safe cell, and would give exact odds: {option}."]
    if not totals:
        return ["No mine total would give a safe cell, so it is a true guess.", f"For exact odds, {option}."]
    if min(totals) < marked:  # a counter below zero is no help, and the marks may be a lost game's mines
        option = _option(position, 0, how)
        when = f"the board has {_ranges(totals)} {'mine' if totals == [1] else 'mines'} in all"
    else:
        when = f"your mine counter shows {_ranges([total - marked for total in totals])}"
    return [f"Some cell is safe if {when}; with any other count, none is.", f"For the cell or exact odds, {option}."]


def _option(position: Position, marked: int, how: str) -> str:
    presets = "".join(f" ({name} has {level.mines})" for name, level in PRESETS.items() if level.grid == position.grid)
    return f"{how}{presets}" + (f", where N is the counter plus {marked}" if marked else "")


def _ranges(counts: list[int]) -> str:
    """Write numbers as in `2, 3 or 7 to 12`. If there are very many, the later ones are left to the JSON."""
    runs: list[list[int]] = []
    for count in counts:
        if runs and runs[-1][-1] == count - 1:
            runs[-1].append(count)
        else:
            runs.append([count])
    words: list[str] = []
    for run in runs:
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    if len(words) > phrases.LISTED:
        words[phrases.LISTED - 2 :] = [f"certain counts up to {counts[-1]} (--json has all the totals)"]
    return phrases.joined(words, "or")
