"""This module prints a review: the moves that took a risk, the summary, and the totals of several games."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from sapper.cli import terminal
from sapper.cli.render import close_up, draw, glyphs
from sapper.engine.grid import Cell
from sapper.engine.position import Position
from sapper.solver.core.grade import LEAST_SHARE
from sapper.solver.play.review.game_review import Review, ReviewTotals
from sapper.solver.play.review.judged_move import JudgedMove
from sapper.solver.play.review.pauses import SHORTEST, Pause
from sapper.solver.teaching.lesson import Marks
from sapper.solver.words.phrases import pattern_name, percent, plural

DRAWN_CELLS = 1_000_000
"""Each drawing goes over the whole board. Past this many cells in all, only the last move is drawn."""
TALLEST_WHOLE = 30
"""A mistake is drawn close up if its board has more rows than this, or is too wide for the terminal."""
REACH = 2
"""A close-up reaches far enough to show the numbers next to a cell, and all of their neighbours."""
MOST_PATTERNS = 5
MOST_UNJUDGED = 10

KINDS = {
    "first": "the first move",
    "safe": "provably safe",
    "forced-guess": "forced guess",
    "needless-guess": "needless guess",
    "blunder": "blunder",
    "undecided": "not judged in time",
}
ENDINGS = {
    "won": "won",
    "mistake": "lost by mistake",
    "bad-luck": "lost by bad luck",
    "lost": "lost in a mode that moves mines",
    "undecided": "lost on a move not judged",
    "unfinished": "unfinished",
}


def show(review: Review) -> None:
    _show_last_board(review)
    _show_risks(review)
    _sum_up_risks(review)
    _show_summary(review)


def show_move(number: int, move: JudgedMove, position: Position) -> None:
    """Show one move, on the whole board as it stood before."""
    terminal.show(_whole_board(number, move, position) + "\n")
    terminal.say(describe_move(number, move))


def show_totals(totals: ReviewTotals) -> None:
    kinds = totals.kinds
    endings = _counted((words, totals.endings[ending]) for ending, words in ENDINGS.items())
    ungraded = ("not graded", kinds["forced-guess"] - totals.grades.total())
    grades = _counted([*((grade, totals.grades[grade]) for grade in LEAST_SHARE), ungraded])
    terminal.say(f"Totals of {plural(totals.endings.total(), 'game')}: {endings}.")
    terminal.say(f"Needless guesses: {kinds['needless-guess']}. Blunders: {kinds['blunder']}.")
    terminal.say(f"Forced guesses: {grades or 'none'}.")
    if totals.missed:
        patterns = ", ".join(
            f"{pattern_name(pattern)} ({count})" for pattern, count in totals.missed.most_common(MOST_PATTERNS)
        )
        terminal.say(f"Patterns most often missed: {patterns}.")


def _counted(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{count} {what}" for what, count in counts if count)


# The moves


def _show_last_board(review: Review) -> None:
    game, position = review.game, review.game.position
    cells = glyphs.plain(position)
    if game.layout and game.exploded:
        cells = glyphs.lost(position, game.layout.mines, game.exploded)
    seed = "" if game.seed is None else f"  seed {terminal.visible(game.seed)}"
    terminal.show(draw.board(position.heading + "  classic" * game.deal.classic + seed, game.grid, cells) + "\n")


def _show_risks(review: Review) -> None:
    drawings_left = DRAWN_CELLS // review.game.grid.size
    for number, move in enumerate(review.moves, 1):
        if not move.mine_odds:
            continue
        terminal.say(describe_move(number, move), "  ")
        if went_wrong(move) and (drawings_left > 0 or move is review.moves[-1]):
            drawings_left -= 1
            _show_mistake(number, move, review.position_before(number))


def _sum_up_risks(review: Review) -> None:
    kinds = {move.kind for move in review.moves}
    risks = sum(1 for move in review.moves if move.mine_odds)
    if risks and "blunder" not in kinds and not review.record.moves_mines:
        which = "that move" if risks == 1 else "all of those"
        terminal.say(f"The chance of surviving {which} was {percent(review.survival_odds)}.")
    if "undecided" in kinds:
        terminal.say(_unjudged(review))
    elif "safe" in kinds and not risks:
        terminal.show("Every move after the first was provably safe.")


def _unjudged(review: Review) -> str:
    numbers = [str(number) for number, move in enumerate(review.moves, 1) if move.kind == "undecided"]
    listed = ", ".join(numbers[:MOST_UNJUDGED]) + (", ..." if len(numbers) > MOST_UNJUDGED else "")
    return f"Time ran out on {plural(len(numbers), 'move')} (number {listed}). Try a longer --time-limit."


def _as_shown(move: JudgedMove) -> JudgedMove:
    """A grade and a best guess rest on odds, so neither is shown where the mode may move mines."""
    return replace(move, graded=None) if move.moves_mines and move.graded else move


def went_wrong(move: JudgedMove) -> bool:
    move = _as_shown(move)
    return move.is_mistake or move.grade == "inaccurate"


def describe_move(number: int, move: JudgedMove) -> str:
    name, text = move.grid.name, move.text_without_odds if move.moves_mines else move.text
    move = _as_shown(move)
    kind = "unavoidable guess" if move.unavoidable else f"{move.grade} guess" if move.grade else KINDS[move.kind]
    chord = " (chord)" if move.is_chord else ""
    parts = [f"Move {number}, {name(move.cell)}{chord}: {kind}.", text]
    if move.kind == "blunder" and move.missed:
        parts.append(f"The easiest safe move was {name(move.missed.cell)} ({pattern_name(move.missed.pattern)}).")
    if move.missed_guess:
        parts.append(f"The best guess was {name(move.missed_guess.cell)} ({percent(move.missed_guess.mine_odds)}).")
    return " ".join(filter(None, parts))


def _show_mistake(number: int, move: JudgedMove, position: Position) -> None:
    grid = position.grid
    if grid.height <= TALLEST_WHOLE and 2 * grid.width + 4 <= terminal.width():
        terminal.show("\n" + _whole_board(number, move, position))
    else:
        terminal.show("\n" + close_up.drawn(grid, marked(move, position), _focus(move), REACH))
    terminal.show()


def _focus(move: JudgedMove) -> set[Cell]:
    """Return the cell that was opened and the better one, and the lesson's cells too if there is room."""
    better = _as_shown(move).better
    cells = {move.opened} if better is None else {move.opened, better}
    with_lesson = cells.union(move.lesson.focus if move.lesson else ())
    return with_lesson if close_up.fits(move.grid, with_lesson, REACH) else cells


def _whole_board(number: int, move: JudgedMove, position: Position) -> str:
    return draw.board(f"{position.heading}  before move {number}", position.grid, marked(move, position))


def marked(move: JudgedMove, position: Position) -> list[glyphs.Glyph]:
    """Mark the cell that was opened, the better one, the lesson's cells, and any wrong flags that a chord trusted."""
    marks = move.lesson.marks if move.lesson else Marks()
    if move.safe_move is None:
        cells = glyphs.with_marks(position, marks, guess=_as_shown(move).better)
    else:
        cells = glyphs.with_marks(position, marks._replace(safe=marks.safe | {move.safe_move}))
    for flag in move.wrong_flags:
        cells[flag] = glyphs.WRONG_FLAG
    cells[move.opened] = glyphs.PLAYED
    return cells


# The summary


def _show_summary(review: Review) -> None:
    if not review.moves:
        terminal.show("Unfinished: no cell was opened.")
        return
    terminal.show(f"{review.result.capitalize()} after {plural(len(review.moves), 'move')} and {review.seconds:.2f} s.")
    terminal.say(_speed(review))
    terminal.say(_efficiency(review))
    if review.pauses:
        terminal.show("Longest pauses:")
    for pause in review.pauses:
        when = f"before move {pause.move}, from {pause.start:.2f} s"
        terminal.say(f"  {pause.seconds:.2f} s {when}: {_waiting(review, pause)}.", "    ")
    if review.result == "lost":
        terminal.say(_loss(review.moves[-1]))


def _loss(last: JudgedMove) -> str:
    if _as_shown(last).is_mistake:
        return "The last move was a mistake."
    if last.moves_mines and last.kind != "undecided":
        return last.text_without_odds or "The first cell was a mine."
    return last.verdict


def _speed(review: Review) -> str:
    done = "all" if review.result == "won" else review.bbbv_cleared
    rate = f", at {review.bbbv_cleared / review.seconds:.2f} 3BV a second" if review.seconds >= SHORTEST else ""
    clicks = plural(review.bbbv or 0, "click")
    return f"Without flags, the board takes {clicks} (its 3BV). You cleared {done} of that{rate}."


def _efficiency(review: Review) -> str:
    """Describe the efficiency as players reckon it, which is the 3BV that was cleared for each click."""
    left, right, chord = review.clicks
    clicks = left + right + chord
    efficiency = review.bbbv_cleared / clicks
    kinds = f"{left} left, {right} right, {chord} chord"
    return f"You made {plural(clicks, 'click')} ({kinds}), for an efficiency of {efficiency:.0%}."


def _waiting(review: Review, pause: Pause) -> str:
    if pause.cell is not None and pause.pattern:
        return f"a safe move was waiting at {review.game.grid.name(pause.cell)} ({pattern_name(pause.pattern)})"
    if pause.pattern is None:
        return "time ran out before a safe move was found"
    return "no cell was safe, and a 50/50 was waiting" if pause.pattern == "50/50" else "no cell was safe"
