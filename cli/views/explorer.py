"""What the explorer shows of an answer, for the cell under the cursor."""

from __future__ import annotations

from sapper.cli.views import conditions, verdict
from sapper.cli.views.scene import Scene
from sapper.engine.formats.observation import Observation
from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, SIDES, Position
from sapper.solver.analysis.answer import Answer
from sapper.solver.analysis.lesson import Explanation, explain_cell
from sapper.solver.words.phrases import plural


def explain(answer: Answer, cursor: Cell, with_odds: bool, can_undo: bool) -> Scene:
    """On a closed cell, give its reason. Elsewhere, say what to do next."""
    observation, first = answer.observation, conditions.leading(answer)
    unsure = _about_unsure_cells(observation, cursor)
    if first.possible is None:  # any cell can be proved safe where nothing fits, so none is marked
        return Scene.as_read(observation).saying(unsure, verdict.headline(first))
    if unsure and conditions.recommended(answer) is None:
        return Scene.as_read(observation).saying(unsure, "The answer depends on what these cells show.")
    scene = conditions.scene_of(answer, with_odds)
    if not first.possible:
        cause = first.conflict.text if first.conflict else "Finding the cause..."
        return scene.saying(conditions.headline(answer), cause, _ways_out(observation.position, can_undo))
    reason = _reason(answer, cursor)
    advice = [] if reason.safe or reason.mines else _advice(answer)
    if with_odds and not (advice and conditions.estimate(answer)[0]):
        advice.append(conditions.assumption(answer))
    return scene.with_reason(reason._replace(cell=None)).saying(unsure, _verdict(answer), reason.text, *advice)


def _about_unsure_cells(observation: Observation, cursor: Cell) -> str:
    if not observation.unsure:
        return ""
    unread = f"{plural(len(observation.unsure), 'cell')} marked ~ could not be read."
    if cursor not in observation.unsure:
        return f"{unread} Enter goes to the next."
    name, likeliest = observation.grid.name(cursor), observation.likeliest.symbols[cursor]
    return f"{unread} {name} looks most like {likeliest}. Enter agrees; or type what it shows."


def _reason(answer: Answer, cursor: Cell) -> Explanation:
    observation = answer.observation
    is_closed = observation.position.symbols[cursor] in (CLOSED, FLAG) and cursor not in observation.unsure
    condition, analysis = conditions.about(answer, cursor)
    if not is_closed or not analysis.possible or not observation.position.started:
        return Explanation()
    if observation.trusts_flags and observation.position.symbols[cursor] == FLAG:
        return Explanation()
    reason = explain_cell(analysis, cursor)
    return reason._replace(text=f"{conditions.supposing(condition)}, {reason.text}") if condition else reason


def _verdict(answer: Answer) -> str:
    # The board shows which cells are forced, so the words only count them.
    analysis = answer.certain
    unflagged = sum(analysis.position.symbols[mine] != FLAG for mine in analysis.mines)
    counts = {"safe cell": len(analysis.safe), "unflagged mine": unflagged, "wrong flag": len(analysis.wrong_flags)}
    found = ", ".join(plural(count, noun) for noun, count in counts.items() if count)
    parts = [conditions.headline(answer), f"{found}." if found else ""]
    if analysis.verdict == "safe-move" and not analysis.complete:
        parts.append("Time ran out, so there may be more.")
    if answer.observation.may_be_whole and answer.conditional and answer.observation.position.started:
        parts.append("Press C to say whether this is the whole board.")
    return " ".join(filter(None, parts))


def _advice(answer: Answer) -> list[str]:
    analysis, position = answer.certain, answer.observation.position
    if not position.started:
        return ["Type what each open cell shows."]
    if lesson := conditions.easiest_move(answer)[1]:
        return [f"{lesson.action} Put the cursor on any closed cell for its reason."]
    if analysis.best_guess:
        return [analysis.best_guess.text]
    has_marks = FLAG in position.symbols or KNOWN_MINE in position.symbols  # then the advice goes on to say what N is
    how = "press T for the total" + (" N" if has_marks else "")
    guess = conditions.estimate(answer)[0]
    if answer.conditional:
        return [guess, *conditions.sentences(answer, how=how)]
    if analysis.verdict == "guess" and position.cropped:
        return [guess, "The rest of the board may still give a safe cell."]
    return [guess, " ".join(verdict.what_is_missing(analysis, how))]


def _ways_out(position: Position, can_undo: bool) -> str:
    ways = {
        "U undoes an edit.": can_undo,
        "Type over a cell to correct it.": not can_undo,
        "T changes the total.": position.total_mines is not None,
        "If the board goes on past this grid, C marks those sides.": position.cropped != SIDES,
    }
    return " ".join(way for way, is_open in ways.items() if is_open)
