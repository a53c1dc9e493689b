"""An analysis in words: the verdict, the next step, every step, and one cell's why."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.cli import draw, glyphs, terminal
from sapper.engine.grid import Cell, Grid
from sapper.engine.level import PRESETS
from sapper.solver.analysis import Analysis
from sapper.solver.guessing import Guess
from sapper.solver.lesson import easiest_safe_move, proof
from sapper.solver.odds import decimal_digits
from sapper.solver.step import Step
from sapper.solver.why import Why
from sapper.solver.words import phrases

LISTED = 24

HEADLINES = {
    "safe-move": "No guess needed.",
    "guess": "A true guess remains.",
    "solved": "Solved: only mines are closed.",
    "unstarted": "Nothing is open yet, and the first move is safe.",
    "impossible": "Impossible: no layout of mines fits.",
    "undecided": "Undecided: time ran out before a safe cell was found. Try a longer --time-limit.",
}


def verdict(analysis: Analysis) -> str:
    grid = analysis.position.grid
    unflagged = [mine for mine in analysis.mines if analysis.position.symbols[mine] != "F"]
    lists = {"Safe": analysis.safe, "Mines": unflagged, "Wrong flags": analysis.wrong_flags}
    parts = [HEADLINES[analysis.verdict]]
    parts += [f"{label}: {_listed(grid, cells)}." for label, cells in lists.items() if cells]
    if right := len(analysis.mines) - len(unflagged):
        parts.append(f"{phrases.plural(right, 'flag')} {'is' if right == 1 else 'are'} proved right.")
    if analysis.verdict == "safe-move" and not analysis.complete:
        parts.append("Time ran out, so more cells may be forced.")
    return " ".join(parts)


def advice(analysis: Analysis) -> list[str]:
    """What to do next."""
    position, grid = analysis.position, analysis.position.grid
    if analysis.conflict:
        return [analysis.conflict.text]
    if lesson := easiest_safe_move(analysis.steps):
        *earlier, step = lesson
        mines = [mine for each in earlier for mine in each.mines]
        unflagged = [each for each in earlier if any(position.symbols[mine] != "F" for mine in each.mines)]
        groundwork = " ".join(each.text for each in unflagged)
        if len(unflagged) > 2:
            groundwork = f"First, {phrases.settled(grid, (), mines)} (--explain says why)."
        return [" ".join(filter(None, [f"Start with {grid.name(step.safe[0])}.", groundwork, step.text]))]
    if analysis.best_guess:
        return [analysis.best_guess.text]
    if analysis.verdict == "guess" and position.total_mines is None:
        presets = [f" ({name} has {level.mines})" for name, level in PRESETS.items() if level.grid == grid]
        return [f"The mine total may settle it, and would give the odds: add --mines N{''.join(presets)}."]
    return ["The guesses were too hard to weigh in the time."] if analysis.verdict == "guess" else []


def odds_note(analysis: Analysis) -> str:
    if analysis.layouts is None:
        known = analysis.position.total_mines is not None
        return "The odds were too hard to count." if known else "Odds need the mine total: add --mines N."
    digits = decimal_digits(analysis.layouts)
    many = f"{analysis.layouts:,}" if len(digits) < 13 else f"About {digits[0]}.{digits[1]}e{len(digits) - 1}"
    return "Just 1 layout fits." if analysis.layouts == 1 else f"{many} layouts fit, all equally likely."


def show_steps(steps: Sequence[Step | Guess]) -> None:
    margin = len(str(len(steps)))
    for number, step in enumerate(steps, 1):
        terminal.say(f"{number:>{margin}}. {step.rule:<5}  {step.text}", " " * (margin + 9))


def show_why(analysis: Analysis, why: Why) -> None:
    position, name = analysis.position, analysis.position.grid.name(why.cell)
    if why.with_mine is None or why.without_mine is None:
        terminal.show(f"{name} is {'safe' if why.with_mine is None else 'a mine'}:")
        show_steps(proof(analysis.steps, why.cell))
        return
    grid = position.grid
    odds = f", a mine in {phrases.percent(analysis.odds[why.cell])} of layouts" if analysis.odds else ""
    terminal.say(f"{name} can go either way{odds}. Both of these fit (* mine, o safe):")
    shown = min(grid.width, max((terminal.width() - 16) // 4, 4))
    start = min(max(grid.xy(why.cell)[0] - shown // 2, 0), grid.width - shown)
    boards = []
    for mines in (why.with_mine, why.without_mine):
        board = glyphs.plain(position)
        for cell in position.cells("?F"):
            board[cell] = glyphs.PLAIN["*"] if cell in mines else glyphs.Glyph(glyphs.SAFE.text, glyphs.GREY)
        boards.append(glyphs.pointing(board, why.with_mine ^ why.without_mine))
    terminal.show(draw.side_by_side(grid, [f"{name} a mine", f"{name} safe"], boards, range(start, start + shown)))


def _listed(grid: Grid, cells: list[Cell]) -> str:
    names = " ".join(grid.names(cells[:LISTED]))
    return names if len(cells) <= LISTED else f"{names} and {len(cells) - LISTED} more"
