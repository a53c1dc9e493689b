"""This module prints the answer of `check`."""

from __future__ import annotations

import sys

from sapper.cli import terminal
from sapper.cli.render import conditions, draw, glyphs, guess_table, nudge, report, summary
from sapper.cli.render.why import show_why
from sapper.engine.grid import Cell
from sapper.solver.analysis.answer import Answer
from sapper.solver.teaching.lesson import lesson_for

SCREEN_LINES = 24
"""Even in a pipe, the answer and the prompt that follows it fit this many lines."""
FEWEST_LINES, LINES_UNDER_A_TALL_BOARD = 3, 8
"""If the board leaves fewer lines than the first, it cannot be kept in sight, and the words get the second."""


def show(answer: Answer, odds: bool, explain: bool, why: Cell | None, offers_picture: bool) -> None:
    """Print the board with the reason highlighted, and then the words. Unless `explain` is set, they fit the screen."""
    first, position = conditions.leading(answer), answer.observation.position
    cells, condition = conditions.marked(answer, odds)
    lesson = conditions.easiest_move(answer)[1] if why is None else lesson_for(conditions.about(answer, why)[1], why)
    if lesson:
        cells = glyphs.with_reason(cells, lesson.marks, lesson.cell)
    board = draw.board(position.heading, position.grid, cells, condition)
    room = (terminal.height() if terminal.is_terminal(sys.stdout) else SCREEN_LINES) - 1 - len(board.splitlines())
    room = room if room >= FEWEST_LINES else LINES_UNDER_A_TALL_BOARD

    def wrapped(paragraphs: list[str]) -> list[str]:
        return [line for paragraph in paragraphs for line in terminal.wrapped(paragraph).splitlines()]

    lines = wrapped(
        summary.paragraphs(answer, odds, offers_picture, lambda each: explain or len(wrapped(each)) <= room)
    )
    terminal.show("\n".join([board, *[""] * (explain or len(lines) < room), *lines]))
    _show_guesses(answer)
    if explain:
        _show_steps(answer)
    if why is not None and not first.conflict:
        _show_why(answer, why)


def show_quietly(answer: Answer, name: str | None, hint: bool) -> None:
    observation, position = answer.observation, answer.observation.position
    if observation.is_picture or hint:  # the user must be able to see what the verdict is about
        board = glyphs.with_unsure(position, observation.unsure)
        board = glyphs.pointing(board, nudge.clues_of(conditions.easiest_move(answer)[1]) if hint else ())
        terminal.show(draw.board(position.heading, position.grid, board))
    text = quiet_text(answer, hint)
    terminal.say(f"{name}: {text}" if name else text)


def quiet_text(answer: Answer, hint: bool) -> str:
    """Return the verdict with no cell spoiled, and if a hint is wanted, where to look."""
    if hint and (where := nudge.words(answer)):
        return f"{conditions.headline(answer)} {where}"
    conditional = conditions.sentences(answer, quiet=True)
    missing = None if answer.conditional else report.what_is_missing(conditions.leading(answer))
    return " ".join(filter(None, [conditions.headline(answer), missing, *conditional]))


def _show_guesses(answer: Answer) -> None:
    if answer.certain.guesses:
        terminal.show()
        guess_table.show(answer.certain.guesses)
    for condition, analysis in answer.conditional.items():
        if analysis.guesses:
            terminal.show(f"\n{conditions.supposing(condition)}:")
            guess_table.show(analysis.guesses)


def _show_steps(answer: Answer) -> None:
    first = conditions.leading(answer)
    if first.steps:
        terminal.show()
        report.show_lists(first)
        report.show_steps(first.steps)
    settled = {*first.safe, *first.mines}
    for condition, analysis in answer.conditional.items():
        if steps := [step for step in analysis.steps if not settled.issuperset(step.safe + step.mines)]:
            terminal.show(f"\n{conditions.supposing(condition)}:")
            report.show_steps(steps)
        if condition.total is None:  # the conditions that follow build on this one
            settled.update(analysis.safe, analysis.mines)


def _show_why(answer: Answer, cell: Cell) -> None:
    terminal.show()
    condition, analysis = conditions.about(answer, cell)
    if not analysis.why:
        terminal.show("Time ran out before --why could be answered.")
        return
    if condition:
        terminal.show(f"{conditions.supposing(condition)}:")
    show_why(analysis, analysis.why)
