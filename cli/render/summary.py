"""The words under the board of `check` lead with the move, and are shortened until the whole answer fits the screen."""

from __future__ import annotations

from collections.abc import Callable

from sapper.cli.render import conditions, landmark, report
from sapper.engine.position import FLAG
from sapper.solver.analysis.answer import Answer
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.teaching.lesson import Lesson
from sapper.solver.words import phrases

SHORTENED_FIRST = (
    *("unsure", "options", "conditions", "counts", "picture", "odds", "reason"),
    *("unsure", "options", "reason", "conditions", "landmark", "picture", "counts"),
)
"""When room is short, these parts of `_wordings` give way to their next wording in this order. The last one stays."""


def paragraphs(
    answer: Answer, odds: bool, offers_picture: bool = False, fits: Callable[[list[str]], bool] = lambda _: True
) -> list[str]:
    """Return the fullest wording of the answer that `fits`, or else the shortest."""
    parts = _wordings(answer, odds, offers_picture)
    for name in SHORTENED_FIRST:
        lines = _lines(parts)
        if fits(lines):
            return lines
        if fits([" ".join(lines)]):
            return [" ".join(lines)]
        parts[name] = parts[name][1:] or parts[name]
    return [" ".join(_lines(parts))]


def caption(answer: Answer, odds: bool) -> list[str]:
    """Return the words for under a picture, whose key takes the place of the counts."""
    return _lines(_wordings(answer, odds, offers_picture=False) | {"counts": [""]})


def _lines(parts: dict[str, list[str]]) -> list[str]:
    return [wordings[0] for wordings in parts.values() if wordings[0]]


def _wordings(answer: Answer, odds: bool, offers_picture: bool) -> dict[str, list[str]]:
    """Return each part of the answer in the order that it is printed, with its wordings from longest to shortest."""
    first = conditions.leading(answer)
    move, *reasons = _move_and_reasons(first) if answer.has_certain_move or not answer.conditional else ("", "")
    conditional = conditions.sentences(answer)
    brief = " ".join(conditions.briefly(answer))
    picture = ["To see this on your own picture, add --picture answer.png.", "--picture out.png marks your screenshot."]
    return {
        "verdict": [" ".join(filter(None, [conditions.headline(answer), move, _caveat(first)]))],
        "reason": reasons,
        "conditions": ["\n".join(conditional), brief, "" if answer.has_certain_move else brief],
        "landmark": [_landmark(answer), ""],
        "odds": [_odds_note(answer), ""] if odds and not first.conflict else [""],
        "options": _how_to_settle(answer) if answer.conditional and (conditional or odds) else [""],
        "unsure": _unsure(answer),
        "counts": _counts(first),
        "picture": [*picture, ""] if offers_picture else [""],
    }


def _move_and_reasons(analysis: Analysis) -> list[str]:
    """Return what to do, and then each wording of the reason."""
    grid = analysis.position.grid
    if analysis.conflict:
        text = analysis.conflict.text
        return ["", text, f"{text.partition('.')[0]}. --explain says why."]
    if lesson := report.next_move(analysis):
        name, move = grid.name(lesson.cell), lesson.move
        sources = [phrases.numbers(grid, move.reasons)] if move.reasons else []
        sources += ["the mines left"] * move.uses_total
        pointer = f"It follows from {' with '.join(sources)}; --why {name} has the proof."
        beyond = "The board may go on past this grid. " * _looks_outside(lesson)
        short = f"Take the marked cells as found. {move.text}"
        return [report.move(lesson), beyond + lesson.text, beyond + short, pointer]
    advice = " ".join(report.advice(analysis))
    if guess := analysis.best_guess:
        return ["", advice, f"The best guess is {report.guess_with_risk(guess)}."]
    return ["", advice, advice.partition(". ")[0].removesuffix(".") + "." if advice else ""]


def _looks_outside(lesson: Lesson) -> bool:
    """Return whether the reason involves cells beyond the grid, which the player has not typed or shown."""
    size = lesson.position.grid.size
    return any(max(each.cells, default=0) >= size for step in (*lesson.explained, lesson.move) for each in step.reasons)


def _caveat(analysis: Analysis) -> str:
    if analysis.possible is None and analysis.steps:
        return "What is marked holds only if a layout fits."
    return "Time ran out, so more cells may be forced." * (analysis.verdict == "safe-move" and not analysis.complete)


def _counts(analysis: Analysis) -> list[str]:
    """Count the cells that the board marks."""
    unflagged = sum(analysis.position.symbols[mine] != FLAG for mine in analysis.mines)
    counts = {"safe cell": len(analysis.safe), "mine": unflagged, "wrong flag": len(analysis.wrong_flags)}
    found = [phrases.plural(count, noun) for noun, count in counts.items() if count]
    if not found:
        return [""]
    return [
        f"The board marks {phrases.joined(found)}. --explain lists and proves them.",
        f"{', '.join(found)}: see --explain.",
    ]


def _landmark(answer: Answer) -> str:
    cell, position = conditions.recommended(answer), answer.observation.position
    if cell is None or not answer.observation.is_picture:
        return ""
    return f"{position.grid.name(cell)} is {landmark.place(position, cell)}."


def _odds_note(answer: Answer) -> str:
    condition, analysis = conditions.fullest(answer) or (None, answer.certain)
    if condition is None or condition.total is None:
        return report.odds_note(analysis)
    return f"{conditions.supposing(condition)}, the odds are as drawn. {report.odds_note(analysis)}"


def _how_to_settle(answer: Answer) -> list[str]:
    observation, long, short = answer.observation, [], []
    if observation.may_be_whole:
        long.append("Add --whole if it is the whole board, or --walls with the sides that are real edges.")
        short.append("--whole")
    if len(observation.possible_totals) > 1 and not observation.unsure:
        flags = phrases.joined([f"--mines {total}" for total in observation.possible_totals], "or")
        long.append(f"To give the total, flagged mines included, add {flags}.")
        short.append("--mines N")
    return [" ".join(long), f"If you know, add {' and '.join(short)}." * bool(short), ""]


def _unsure(answer: Answer) -> list[str]:
    if not (unsure := answer.observation.unsure):
        return [""]
    cells = phrases.cells(answer.observation.grid, unsure)
    return [f"{cells} could not be read. Whatever is there, this answer holds.", f"{cells} could not be read.", ""]
