"""An analysis in words: the verdict, the next step, every step, and one cell's why."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.cli import terminal
from sapper.cli.render import close_up, draw, glyphs, settling
from sapper.engine.grid import Cell, Grid
from sapper.engine.position import FLAG, KNOWN_MINE, SIDES
from sapper.solver.analysis.mine_odds import decimal_digits
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.analysis.why import Why
from sapper.solver.guessing import Guess
from sapper.solver.teaching.lesson import Lesson, easiest_safe_move, lesson_for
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
    """The verdict, with no cell spoiled."""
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
    """No move is advised until some layout is known to fit."""
    return easiest_safe_move(analysis) if analysis.possible else None


def advice(analysis: Analysis, lesson: Lesson | None = None) -> list[str]:
    """What to do next. The lesson is the `next_move`, if there is one."""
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
    """What could still make a guess needless, where sapper was not shown everything. It spoils no cell."""
    if analysis.verdict != "guess" or analysis.position.total_mines is not None:
        return None
    if analysis.position.cropped:
        walls = ", or name its real edges with --walls" if analysis.position.cropped == SIDES else ""
        return f"The rest of the board may still give one: check more of it{walls}."
    return settling.advice(analysis.position, analysis.settling_totals, how)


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
    margin = len(str(len(steps)))
    for number, step in enumerate(steps, 1):
        terminal.say(f"{number:>{margin}}. {step.rule:<5}  {step.text}", " " * (margin + 9))


def show_why(analysis: Analysis, why: Why) -> None:
    position, name = analysis.position, analysis.position.grid.name(why.cell)
    if why.with_mine is None or why.without_mine is None:
        lesson = lesson_for(analysis, why.cell)
        assert lesson is not None
        _show_proof(f"{name} is {'safe' if why.with_mine is None else 'a mine'}:", lesson)
        return
    grid = position.grid
    odds = f", a mine in {phrases.percent(analysis.odds[why.cell])} of layouts" if analysis.odds else ""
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
    show_steps([*lesson.explained, lesson.move])
    if lesson.marks.has_teams:
        close_up.show(lesson)


def listed(grid: Grid, cells: list[Cell]) -> str:
    names = " ".join(grid.names(cells[:LISTED]))
    return names if len(cells) <= LISTED else f"{names} and {len(cells) - LISTED} more"
