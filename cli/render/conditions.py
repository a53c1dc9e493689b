"""This module words and marks an answer so that it is true either way: first what is certain, then each condition."""

from __future__ import annotations

from collections.abc import Iterator

from sapper.cli.render import glyphs, report
from sapper.cli.render.glyphs import Glyph
from sapper.engine.grid import Cell
from sapper.engine.observation import Condition
from sapper.engine.position import FLAG
from sapper.solver.analysis.answer import Answer, newly_proved
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.words import phrases

WHOLE = Condition(whole=True)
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


def headline(answer: Answer) -> str:
    """Return the verdict, with no cell spoiled."""
    certain = answer.certain
    if answer.reported.possible is False:
        if certain.possible is False:
            return report.headline(answer.reported)
        return "Impossible, if this is the whole board: no layout of mines fits."
    if not answer.conditional or certain.verdict not in ("guess", "solved"):
        return report.headline(certain)
    if certain.verdict == "solved":
        return "Only mines are closed."
    if any(each.safe or each.verdict == "unstarted" for each in answer.conditional.values()):
        return "No cell is certainly safe."
    return "The numbers alone give no safe cell."


def sentences(answer: Answer, quiet: bool = False, how: str = report.ADD_MINES) -> list[str]:
    """Return a paragraph for each condition that changes the answer. `how` says how to give the total."""
    paragraphs = []
    for condition, analysis in answer.conditional.items():
        first, *rest = list(_clauses(answer, condition, analysis, quiet, how)) or [""]
        if first:
            paragraphs.append(" In that case, ".join([f"{supposing(condition)}, {first}", *rest]))
    return paragraphs


def _clauses(answer: Answer, condition: Condition, analysis: Analysis, quiet: bool, how: str) -> Iterator[str]:
    """Yield what this condition adds to the weaker ones."""
    weaker = [answer.certain]
    if condition != WHOLE and WHOLE in answer.conditional:
        weaker.append(answer.conditional[WHOLE])
    cells = "" if quiet or not analysis.possible else _settled(analysis, *newly_proved(analysis, *weaker))
    if any(each.verdict in ("safe-move", "unstarted") for each in weaker):
        yield from [f"{cells} too."] if cells else []
    elif analysis.verdict == "safe-move" and (lesson := None if quiet else report.next_move(analysis)):
        yield f"{cells}."
        yield _in_lower_case(report.advice(analysis, lesson)[0])
    elif analysis.verdict == "guess" and condition.total is None:
        yield from [f"{cells}."] if cells else []
        if len(answer.conditional) == 1:  # or else the conditions that follow give the totals
            yield _in_lower_case(report.what_is_missing(analysis, how) or "")
    else:
        verdict = _CLAUSES.get(analysis.verdict) or _in_lower_case(report.headline(analysis))
        yield " ".join([verdict, *([] if quiet else report.advice(analysis))])


def _settled(analysis: Analysis, safe: list[Cell], mines: list[Cell]) -> str:
    position = analysis.position
    unflagged = [mine for mine in mines if position.symbols[mine] != FLAG]
    return ", and ".join(
        f"{phrases.cells(position.grid, cells, most=report.LISTED)} {one if len(cells) == 1 else many}"
        for cells, one, many in ((safe, "is safe", "are safe"), (unflagged, "is a mine", "are mines"))
        if cells
    )


def _in_lower_case(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def fullest(answer: Answer) -> tuple[Condition, Analysis] | None:
    """Return the likeliest condition that has a total, or else the condition that the board is whole."""
    with_total = (each for each in answer.conditional.items() if each[0].total is not None)
    return next(with_total, None) or next(iter(answer.conditional.items()), None)


def marked(answer: Answer, with_odds: bool) -> tuple[list[Glyph], str]:
    """Return the board's marks, and for its key, a few words on the condition that some of them rest on.

    The marks assume one of several totals only where odds are wanted, since those need a total.
    """
    first = leading(answer)
    cells, drawn = glyphs.analysed(first, with_odds), ""
    whole = next((each for each in answer.conditional.items() if each[0].whole), None)
    chosen = fullest(answer) if with_odds else whole
    if chosen and chosen[1].possible:
        condition, analysis = chosen
        cells = glyphs.on_condition(cells, glyphs.analysed(analysis, with_odds))
        is_one_of_several = condition.total is not None and len(answer.observation.possible_totals) > 1
        drawn = " ".join(["if whole"] * condition.whole + [f"with {condition.total} mines"] * is_one_of_several)
    for cell in answer.observation.unsure:
        cells[cell] = glyphs.UNSURE
    return cells, drawn


def about(answer: Answer, cell: Cell) -> tuple[Condition | None, Analysis]:
    """Return the analysis that settles a cell on the weakest condition, or else the fullest one."""
    for condition, analysis in [(None, answer.certain), *answer.conditional.items()]:
        if analysis.possible and (cell in analysis.safe or cell in analysis.mines):
            return condition, analysis
    return fullest(answer) or (None, answer.certain)
