"""This module prints the answer of `check`, and saves it as a picture."""

from __future__ import annotations

from sapper.cli import terminal
from sapper.cli.render import close_up, conditions, draw, glyphs, guess_table, report
from sapper.cli.render.why import show_why
from sapper.engine.grid import Cell
from sapper.solver.analysis.answer import Answer
from sapper.solver.words import phrases


def show(answer: Answer, odds: bool, explain: bool, why: Cell | None) -> None:
    first, position = conditions.leading(answer), answer.observation.position
    terminal.show(draw.board(position.heading, position.grid, *conditions.marked(answer, odds)) + "\n")
    for paragraph in _paragraphs(answer, odds):
        terminal.say(paragraph)
    lesson = report.next_move(first)
    if lesson and lesson.marks.has_teams and why is None:  # --why draws its own
        close_up.show(lesson)
    _show_guesses(answer)
    if explain:
        _show_steps(answer)
    if why is not None and not first.conflict:
        _show_why(answer, why)


def show_quietly(answer: Answer, name: str | None) -> None:
    observation, position = answer.observation, answer.observation.position
    if observation.is_picture:  # the user must be able to see what the verdict is about
        terminal.show(draw.board(position.heading, position.grid, glyphs.with_unsure(position, observation.unsure)))
    conditional = conditions.sentences(answer, quiet=True)
    missing = None if answer.conditional else report.what_is_missing(conditions.leading(answer))
    text = " ".join(filter(None, [conditions.headline(answer), missing, *conditional]))
    terminal.say(f"{name}: {text}" if name else text)


def save(path: str, answer: Answer, odds: bool) -> None:
    from sapper.cli import files
    from sapper.cli.render import svg

    position = answer.observation.position
    board, condition = conditions.marked(answer, odds)
    if lesson := report.next_move(conditions.leading(answer)):
        board = glyphs.with_teams(board, lesson.marks)
    files.replace(path, svg.picture(position.grid, board, position.heading, _paragraphs(answer, odds), condition))


def _paragraphs(answer: Answer, odds: bool) -> list[str]:
    first = conditions.leading(answer)
    paragraphs = [report.verdict(first, conditions.headline(answer))]
    if answer.has_certain_move or not answer.conditional:
        paragraphs += report.advice(first, report.next_move(first))
    conditional = conditions.sentences(answer)
    paragraphs += conditional
    if odds and not first.conflict:
        paragraphs.append(_odds_note(answer))
    if answer.conditional and (conditional or odds):
        paragraphs.append(_how_to_settle(answer))
    if unsure := answer.observation.unsure:
        cells = phrases.cells(first.position.grid, unsure)
        paragraphs.append(f"{cells} (marked ~) could not be read. Whatever is there, this answer holds.")
    return paragraphs


def _odds_note(answer: Answer) -> str:
    condition, analysis = conditions.fullest(answer) or (None, answer.certain)
    if condition is None or condition.total is None:
        return report.odds_note(analysis)
    return f"{conditions.supposing(condition)}, the odds are as drawn. {report.odds_note(analysis)}"


def _how_to_settle(answer: Answer) -> str:
    observation, ways = answer.observation, []
    if observation.may_be_whole:
        ways.append("Add --whole if it is the whole board, or --walls with the sides that are real edges.")
    if len(observation.possible_totals) > 1 and not observation.unsure:
        flags = phrases.joined([f"--mines {total}" for total in observation.possible_totals], "or")
        ways.append(f"To give the total, flagged mines included, add {flags}.")
    return " ".join(ways)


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
