"""Wording and marking an answer so that it is true either way: first what is certain, then each condition."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from sapper.cli.views import verdict
from sapper.cli.views.scene import UNSURE, Scene
from sapper.engine.formats.observation import Condition
from sapper.engine.grid import Cell
from sapper.engine.position import FLAG, Position
from sapper.solver.analysis.answer import Answer, newly_proved
from sapper.solver.analysis.lesson import Lesson, easiest_safe_move
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.words import phrases

WHOLE = Condition(whole=True)
LISTED = 12
"""A sentence names at most this many cells. The board marks the rest."""
_CLAUSES = {
    "safe-move": "no guess is needed.",
    "guess": "a true guess remains.",
    "solved": "it is solved: only mines are closed.",
    "undecided": "time ran out before a safe cell was found.",
}


def supposing(condition: Condition) -> str:
    """Return the words that open a conditional sentence."""
    if condition.total is None:
        return "If this is the whole board"
    mines = phrases.plural(condition.total, "mine")
    return f"If this is the whole board, with {mines}" if condition.whole else f"If the board has {mines} in all"


def leading(answer: Answer) -> Analysis:
    """Return the analysis that an answer starts with.

    A typed grid that is impossible may hold a typing mistake, so no cell of it is called safe.
    """
    return answer.reported if answer.reported.possible is False else answer.certain


def if_whole(answer: Answer) -> tuple[Condition, Analysis] | None:
    """Return the analysis of the grid as a whole board, if it may be one and nothing proves it."""
    return next((each for each in answer.conditional.items() if each[0].whole), None)


def as_typed(answer: Answer) -> Analysis:
    """Return the analysis that reasons come from. Only a board that is known to be cut needs cells off the grid."""
    whole = if_whole(answer)
    return whole[1] if whole and whole[1].complete and not answer.observation.looks_like_part else leading(answer)


def headline(answer: Answer) -> str:
    """Return the verdict, with no cell spoiled."""
    certain = answer.certain
    if answer.reported.possible is False:
        if certain.possible is False:
            return verdict.headline(answer.reported)
        return "Impossible, if this is the whole board: no layout of mines fits."
    if answer.observation.unsure and certain.verdict == "guess" and not easiest_move(answer)[1]:
        return "No cell is certainly safe."
    if not answer.conditional or certain.verdict not in ("guess", "solved"):
        return verdict.headline(certain)
    if certain.verdict == "solved":
        return "Only mines are closed."
    if (whole := if_whole(answer)) and whole[1].verdict == "safe-move":
        return f"{supposing(whole[0])}, no guess is needed."
    if any(each.safe or each.verdict == "unstarted" for each in answer.conditional.values()):
        return "No cell is certainly safe."
    return "The numbers alone give no safe cell."


def sentences(answer: Answer, quiet: bool = False, how: str = verdict.ADD_MINES) -> list[str]:
    """Return a paragraph for each condition that changes the answer. `how` says how to give the total."""
    paragraphs = []
    for condition, analysis in answer.conditional.items():
        if condition == easiest_move(answer)[0]:  # the verdict has that
            continue
        first, *rest = list(_clauses(answer, condition, analysis, quiet, how)) or [""]
        if first:
            paragraphs.append(" In that case, ".join([f"{supposing(condition)}, {first}", *rest]))
    return paragraphs


def briefly(answer: Answer) -> Iterator[str]:
    """Yield one short sentence for each condition that changes the answer."""
    if answer.has_certain_move:
        if safe := answer.only_if_whole()[0]:
            whole = next(each for each in answer.conditional if each.whole)
            cells = phrases.cells(answer.observation.grid, safe, most=4)
            yield f"{supposing(whole)}, {cells} {'is' if len(safe) == 1 else 'are'} safe too."
        return
    for condition, analysis in () if easiest_move(answer)[1] else answer.conditional.items():
        if lesson := verdict.next_move(analysis):
            yield f"{supposing(condition)}, {_in_lower_case(lesson.action)}"
        elif analysis.best_guess:
            yield f"{supposing(condition)}, guess {verdict.guess_with_risk(analysis.best_guess)}."


def _clauses(answer: Answer, condition: Condition, analysis: Analysis, quiet: bool, how: str) -> Iterator[str]:
    """Yield what this condition adds to the weaker ones."""
    weaker = [answer.certain]
    if condition != WHOLE and WHOLE in answer.conditional:
        weaker.append(answer.conditional[WHOLE])
    cells = "" if quiet or not analysis.possible else _settled(analysis, *newly_proved(analysis, *weaker))
    if any(each.verdict in ("safe-move", "unstarted") for each in weaker):
        yield from [f"{cells} too."] if cells and newly_proved(analysis, *weaker)[0] else []
    elif analysis.verdict == "safe-move" and (lesson := None if quiet else verdict.next_move(analysis)):
        yield f"{cells}."
        yield _in_lower_case(verdict.advice(analysis, lesson)[0])
    elif analysis.verdict == "guess" and condition.total is None:
        yield from [f"{cells}."] if cells else []
        if len(answer.conditional) == 1:  # or else the conditions that follow give the totals
            yield _in_lower_case(" ".join(verdict.what_is_missing(analysis, how)))
    else:
        clause = _CLAUSES.get(analysis.verdict) or _in_lower_case(verdict.headline(analysis))
        clause = "there is still none." if analysis.unsure and analysis.verdict == "guess" else clause
        yield " ".join([clause, *([] if quiet else verdict.advice(analysis))])


def _settled(analysis: Analysis, safe: list[Cell], mines: list[Cell]) -> str:
    position = analysis.position
    unflagged = [mine for mine in mines if position.symbols[mine] != FLAG]
    return ", and ".join(
        f"{phrases.cells(position.grid, cells, most=LISTED)} {one if len(cells) == 1 else many}"
        for cells, one, many in ((safe, "is safe", "are safe"), (unflagged, "is a mine", "are mines"))
        if cells
    )


def _in_lower_case(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def fullest(answer: Answer) -> tuple[Condition, Analysis] | None:
    """Return the likeliest condition that has a total, or else the condition that the board is whole."""
    with_total = (each for each in answer.conditional.items() if each[0].total is not None)
    return next(with_total, None) or next(iter(answer.conditional.items()), None)


def estimating(answer: Answer) -> Analysis | None:
    """Return the analysis whose estimate is shown. There is none if some condition has a total, and so exact odds."""
    return None if answer.has_total or not leading(answer).possible else as_typed(answer)


def scene_of(answer: Answer, with_odds: bool) -> Scene:
    """Mark what is certain, and then what a condition adds. One of several totals is assumed only if it must be."""
    observation = answer.observation
    scene = Scene.of_analysis(leading(answer), with_odds)
    chosen = fullest(answer) if with_odds or observation.unsure else if_whole(answer)
    if chosen and chosen[1].possible:
        condition, analysis = chosen
        words = ["if whole"] if condition.whole else []
        if condition.total is not None and len(observation.possible_totals) > 1:
            words.append(f"with {condition.total} mines")
        scene = scene.with_conditional(Scene.of_analysis(analysis, with_odds), " ".join(words))
    if (stuck := estimating(answer)) and stuck.estimate:
        scene = scene.with_estimate(stuck.estimate.odds if with_odds else {}, _estimated_guess(stuck))
    shown = Position(
        scene.position.rows, observation.position.total_mines, observation.position.cropped, labels=observation.labels
    )
    return replace(scene, position=shown).marking(UNSURE, observation.unsure)


def about(answer: Answer, cell: Cell) -> tuple[Condition | None, Analysis]:
    """Return the weakest condition that settles a cell, or else the fullest one, and the analysis that explains it."""
    for condition, analysis in [(None, answer.certain), *answer.conditional.items()]:
        if analysis.possible and (cell in analysis.safe or cell in analysis.mines):
            return condition, analysis if condition else as_typed(answer)
    return fullest(answer) or (None, answer.certain)


def easiest_move(answer: Answer) -> tuple[Condition | None, Lesson | None]:
    """Return the easiest safe move that is certain, or else one that holds on the condition that the board is whole."""
    first, typed, whole = leading(answer), as_typed(answer), if_whole(answer)
    if first.possible and (certain := set(first.safe)):
        cells = (next((cell for cell in step.safe if cell in certain), None) for step in typed.steps)
        return None, easiest_safe_move(typed, [cell for cell in cells if cell is not None])
    lesson = whole and verdict.next_move(whole[1])
    return (whole[0], lesson) if whole and lesson else (None, None)


def either_way(answer: Answer, cell: Cell) -> str:
    """Say that a certain cell is more certain than its reason shows, if that takes the grid for the whole board."""
    name, state = answer.observation.grid.name(cell), "safe" if cell in answer.certain.safe else "a mine"
    is_on_the_whole = as_typed(answer) is not leading(answer)
    return f"That takes this as the whole board, but {name} is {state} even if it goes on." if is_on_the_whole else ""


def recommended(answer: Answer) -> Cell | None:
    """Return the cell of the easiest safe move, or else the move on the likeliest condition, or by the estimate."""
    if lesson := easiest_move(answer)[1]:
        return lesson.cell
    if analysis := estimating(answer):
        return _estimated_guess(analysis)
    _, analysis = fullest(answer) or (None, leading(answer))
    move = verdict.next_move(analysis) or analysis.best_guess
    return move.cell if move else None


def _estimated_guess(analysis: Analysis) -> Cell | None:
    """Return the estimate's best guess, or the safest cell that is clear of the unsure ones."""
    if not analysis.estimate or analysis.verdict != "guess" or (best := analysis.estimate.best_guess) is None:
        return None
    odds = analysis.estimate.odds
    clear = (cell for cell in odds if odds[cell] < 1 and analysis.is_clear_of_unsure(cell))
    return best if analysis.is_clear_of_unsure(best) else min(clear, key=odds.__getitem__, default=None)


def estimate(answer: Answer) -> list[str]:
    """Return a long and a short way to give the guess that an estimate advises."""
    analysis = estimating(answer)
    if not (analysis and analysis.estimate) or (cell := recommended(answer)) is None or easiest_move(answer)[1]:
        return [""]
    name, risk = analysis.position.grid.name(cell), phrases.percent(analysis.estimate.odds[cell], 0)
    flagged = verdict.unproved_flag(analysis.position, cell)
    late = " With so few cells left, the mine total may change the choice." if needs_total(answer) else ""
    return [
        f"The best guess is {name}: its chance of a mine is estimated at {risk}.{flagged} {assumption(answer)}{late}",
        f"Guess {name}, estimated at {risk} for a mine density of {phrases.percent(analysis.estimate.density)}.",
    ]


def assumption(answer: Answer) -> str:
    """Say what the estimate rests on, if there is one."""
    analysis = estimating(answer)
    if not (analysis and analysis.estimate):
        return ""
    board = "that this is the whole board, with " if answer.conditional and not analysis.position.cropped else ""
    return f"The estimate assumes {board}a mine density of {phrases.percent(analysis.estimate.density)}."


def needs_total(answer: Answer) -> bool:
    """Return whether no cell is safe, and the total may well give one or change the guess."""
    analysis = estimating(answer)
    if analysis is None or analysis.verdict != "guess" or analysis.position.cropped:
        return False
    return analysis.estimate is None or analysis.estimate.needs_total
