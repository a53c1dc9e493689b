"""The answer of `check`. It leads with the move, and is shortened until it fits the screen."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sapper.cli import terminal
from sapper.cli.views import conditions, details, landmark, text, verdict
from sapper.cli.views.scene import MINE, MINE_IF, SAFE, SAFE_IF, WRONG_FLAG, Scene
from sapper.engine.grid import Cell
from sapper.solver.analysis.answer import Answer
from sapper.solver.analysis.lesson import Lesson, lesson_for
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.words import phrases

FEWEST_LINES, LINES_UNDER_A_TALL_BOARD = 3, 8
"""If the board leaves fewer lines than the first, it cannot be kept in sight, and the words get the second."""
SHORTENED_FIRST = (
    *("unsure", "options", "conditions", "counts", "picture", "odds", "reason", "options", "estimate"),
    *("unsure", "reason", "either way", "conditions", "landmark", "counts", "picture"),
)
"""When room is short, these parts of `_wordings` give way to their next wording in this order. The last one stays."""


def report(answer: Answer, odds: bool, explain: bool, why: Cell | None, offers_picture: bool) -> Iterator[str]:
    """Draw the board with the reason highlighted, and then the words. Unless `explain` is set, they fit the screen."""
    scene = conditions.scene_of(answer, odds)
    lesson = conditions.easiest_move(answer)[1] if why is None else lesson_for(conditions.about(answer, why)[1], why)
    board = text.board(scene.with_reason(lesson.explanation) if lesson else scene)
    room = (
        (terminal.height() if terminal.is_terminal(sys.stdout) else terminal.USUAL_LINES) - 1 - len(board.splitlines())
    )
    room = room if room >= FEWEST_LINES else LINES_UNDER_A_TALL_BOARD
    lines = _fitted(_wordings(answer, odds, offers_picture), sys.maxsize if explain else room)
    yield f"{board}\n" if explain or len(lines) < room else board
    yield from lines
    yield from details.guesses(answer)
    if explain:
        yield from details.steps(answer)
    if why is not None and not conditions.leading(answer).conflict:
        yield from details.why(answer, why)


def picture_scene(answer: Answer, odds: bool) -> Scene:
    """Mark the forced cells and the move. With no safe move, show the odds and the best guess."""
    _, lesson = conditions.easiest_move(answer)
    scene = conditions.scene_of(answer, odds or lesson is None)
    if lesson:
        scene = scene.with_reason(lesson.explanation._replace(cell=None))
    caption = _lines(_wordings(answer, odds, offers_picture=False) | {"counts": [""]})  # the key takes their place
    return replace(scene, cell=conditions.recommended(answer)).saying(*caption)


def _fitted(parts: dict[str, list[str]], room: int) -> list[str]:
    """Return the lines of the fullest wording that fits, or else of the shortest."""
    for name in SHORTENED_FIRST:
        for paragraphs in (_lines(parts), [" ".join(_lines(parts))]):
            if len(lines := "\n".join(map(terminal.wrapped, paragraphs)).splitlines()) <= room:
                return lines
        parts[name] = parts[name][1:] or parts[name]
    return terminal.wrapped(" ".join(_lines(parts))).splitlines()


def _lines(parts: dict[str, list[str]]) -> list[str]:
    return [wordings[0] for wordings in parts.values() if wordings[0]]


def _wordings(answer: Answer, odds: bool, offers_picture: bool) -> dict[str, list[str]]:
    """Return each part of the answer in the order that it is printed, with its wordings from longest to shortest."""
    first = conditions.leading(answer)
    condition, lesson = conditions.easiest_move(answer)
    if lesson:
        move, reasons = lesson.action, _reasons(lesson)
    else:
        move, reasons = "", [""] if answer.conditional else _advice(first)
    conditional = conditions.sentences(answer)
    brief = " ".join(conditions.briefly(answer))
    picture = ["To see this on your own picture, add --picture answer.png.", "--picture out.png marks your screenshot."]
    return {
        "verdict": [" ".join(filter(None, [conditions.headline(answer), move, _caveat(first)]))],
        "estimate": conditions.estimate(answer),
        "reason": reasons,
        "either way": [conditions.either_way(answer, lesson.cell) if lesson and not condition else "", ""],
        "conditions": ["\n".join(conditional), brief, "" if lesson else brief],
        "landmark": [_landmark(answer), ""],
        "odds": _odds_note(answer) if odds and not first.conflict else [""],
        "options": _how_to_settle(answer) if answer.conditional and (odds or not answer.has_certain_move) else [""],
        "unsure": _unsure(answer, lesson),
        "counts": _counts(conditions.scene_of(answer, with_odds=False)),
        "picture": [*picture, ""] if offers_picture else [""],
    }


def _reasons(lesson: Lesson) -> list[str]:
    grid, move = lesson.position.grid, lesson.move
    sources = [phrases.numbers(grid, move.reasons)] if move.reasons else []
    sources += ["the mines left"] if move.uses_total else []
    pointer = f"It follows from {' with '.join(sources)}; --why {grid.name(lesson.cell)} has the proof."
    beyond = "The board may go on past this grid. " if _looks_outside(lesson) else ""
    return [beyond + lesson.text, f"{beyond}Take the marked cells as found. {move.text}", pointer]


def _advice(analysis: Analysis) -> list[str]:
    if analysis.conflict:
        return [analysis.conflict.text, f"{analysis.conflict.claim} --explain says why."]
    advice = verdict.advice(analysis)
    if guess := analysis.best_guess:
        return [" ".join(advice), f"The best guess is {verdict.guess_with_risk(guess)}."]
    return [" ".join(advice), " ".join(advice[:1])]


def _looks_outside(lesson: Lesson) -> bool:
    """Return whether the reason involves cells beyond the grid, which the player has not typed or shown."""
    size = lesson.position.grid.size
    return any(max(each.cells, default=0) >= size for step in (*lesson.explained, lesson.move) for each in step.reasons)


def _caveat(analysis: Analysis) -> str:
    if analysis.possible is None and analysis.steps:
        return "What is marked holds only if a layout fits."
    return (
        "Time ran out, so more cells may be forced."
        if analysis.verdict == "safe-move" and not analysis.complete
        else ""
    )


def _counts(scene: Scene) -> list[str]:
    kinds = Counter(mark.kind for mark in scene.marks.values())
    safe, mines = kinds[SAFE] + kinds[SAFE_IF] + kinds[WRONG_FLAG], kinds[MINE] + kinds[MINE_IF]
    counts = {"safe cell": safe, "mine": mines, "wrong flag": kinds[WRONG_FLAG]}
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


def _odds_note(answer: Answer) -> list[str]:
    if assumption := conditions.assumption(answer):
        return [""] if conditions.estimate(answer)[0] else [f"The odds are estimated. {assumption}", assumption]
    condition, analysis = conditions.fullest(answer) or (None, answer.certain)
    if condition is None or condition.total is None:
        return [verdict.odds_note(analysis), ""]
    return [f"{conditions.supposing(condition)}, the odds are as drawn. {verdict.odds_note(analysis)}", ""]


def _how_to_settle(answer: Answer) -> list[str]:
    observation, long, short = answer.observation, [], []
    if observation.may_be_whole:
        long.append("Add --whole if it is the whole board, or --walls with the sides that are real edges.")
        short.append("--whole")
    if len(observation.possible_totals) > 1 and not observation.unsure:
        flags = phrases.joined([f"--mines {total}" for total in observation.possible_totals], "or")
        long.append(f"To give the total, flagged mines included, add {flags}.")
        short.append("--mines N")
    return [" ".join(long), f"If you know, add {' and '.join(short)}." if short else "", ""]


def _unsure(answer: Answer, lesson: Lesson | None) -> list[str]:
    """Name the cells that could not be read, except those that the reason has just settled."""
    settled = (cell for step in lesson.steps for cell in step.outside) if lesson else ()
    if not (unsure := answer.observation.unsure.difference(settled)):
        return [""]
    cells = phrases.cells(answer.observation.grid, unsure)
    unknown = f"{cells} {'could not be read' if answer.observation.is_picture else 'were left out'}"
    if answer.has_certain_move:
        return [f"{unknown}. Whatever is there, this answer holds.", f"{unknown}.", ""]
    caveat = f"{unknown}, and might change this"
    return [f"{caveat}. --set says what is there.", f"{caveat}."]


# The answers that spoil no cell

_PATTERNS = {
    "all-safe": "The pattern is a number that already has all its mines.",
    "all-mines": "The pattern is a number that needs all its closed cells.",
    "chain": "The pattern is a chain: take those numbers together.",
    "minecount": "The pattern is a minecount: compare what the numbers need with the mines that are left.",
}


def quiet_scene(answer: Answer, hint: bool) -> Scene:
    """Give the verdict and, if a hint is wanted, where to look."""
    scene, headline = Scene.as_read(answer.observation), conditions.headline(answer)
    if hint and (where := where_to_look(answer)):
        return scene.pointing_at(clues_of(conditions.easiest_move(answer)[1])).saying(f"{headline} {where}")
    missing = [] if answer.conditional else verdict.what_is_missing(conditions.leading(answer))
    return scene.saying(" ".join([headline, *missing, *conditions.sentences(answer, quiet=True)]))


def clues_of(lesson: Lesson | None) -> set[Cell]:
    """Return every number that the move rests on."""
    return {clue for step in lesson.steps for clue in step.clues} if lesson else set()


def where_to_look(answer: Answer) -> str:
    """Say where to look. If no cell is safe, there is nothing to say."""
    _, lesson = conditions.easiest_move(answer)
    if lesson is None:
        return ""
    position, main, parts = lesson.position, set(lesson.main_step.clues), []
    if others := clues_of(lesson) - main:
        parts.append(f"Work out what follows from {_numbers(lesson, others)}.")
    where = f"look at {_numbers(lesson, main)}" if main else "count the mines that are left"
    parts += [
        phrases.sentence(("also " if others else "") + where),
        _PATTERNS.get(lesson.pattern, f"The pattern is {lesson.pattern}."),
    ]
    if main and answer.observation.is_picture:
        parts.append(f"{position.grid.name(min(main))} is {landmark.place(position, min(main))}.")
    return " ".join(parts)


def _numbers(lesson: Lesson, clues: set[Cell]) -> str:
    return f"the {'number' if len(clues) == 1 else 'numbers'} at {phrases.cells(lesson.position.grid, clues)}"


def hint_json(answer: Answer) -> dict[str, Any]:
    """Return the keys that go with those of `--quiet`. They are about the same position as its verdict."""
    lesson = conditions.easiest_move(answer)[1] if answer.reported.verdict == "safe-move" else None
    return {"clues": answer.observation.grid.names(clues_of(lesson)), "pattern": lesson and lesson.pattern}
