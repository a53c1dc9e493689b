"""What `check` adds when it is asked: every step, the reason for one cell, the best guesses, or a move's judgement."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

from sapper.cli import terminal
from sapper.cli.views import conditions, text
from sapper.cli.views.scene import CLEAR, Scene
from sapper.engine.formats.observation import NO_CONDITION, Condition
from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE
from sapper.solver.analysis.answer import Answer
from sapper.solver.analysis.lesson import explain_cell, lesson_for
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.words import phrases

if TYPE_CHECKING:
    from sapper.solver.analysis.judgement import Judgement, MoveKind
    from sapper.solver.guessing.guess import Candidate

VERDICTS: dict[MoveKind, str] = {
    "first": "is the first move",
    "safe": "is provably safe",
    "forced-guess": "is a forced guess",
    "needless-guess": "is a needless guess",
    "blunder": "is a blunder: it is a mine",
    "undecided": "cannot be judged",
    "invalid": "is not possible",
}
GRADES = {"best": "as good as any", "good": "a good one", "inaccurate": "an inaccurate one", "poor": "a poor one"}


def steps(answer: Answer) -> Iterator[str]:
    first, typed = conditions.leading(answer), conditions.as_typed(answer)
    if first.steps:
        yield from ["", *_forced_cells(first)]
    if first.steps and typed is first:
        yield from numbered([step.text for step in first.steps])
    elif first.steps:
        yield "That holds even if the board goes on."
    settled = {*first.safe, *first.mines} if typed is first else set()
    for condition, analysis in answer.conditional.items():
        if new := [step.text for step in analysis.steps if not settled.issuperset(step.safe + step.mines)]:
            yield from [f"\n{conditions.supposing(condition)}:", *numbered(new)]
        if condition.total is None:  # the conditions that follow build on this one
            settled.update(analysis.safe, analysis.mines)


def _forced_cells(analysis: Analysis) -> Iterator[str]:
    position = analysis.position
    unflagged = [mine for mine in analysis.mines if position.symbols[mine] != FLAG]
    for label, cells in {"Safe": analysis.safe, "Mines": unflagged, "Wrong flags": analysis.wrong_flags}.items():
        if cells:
            yield terminal.prose(f"{label}: {' '.join(position.grid.names(cells))}.")
    if right := len(analysis.mines) - len(unflagged):
        yield f"{phrases.plural(right, 'flag')} {'is' if right == 1 else 'are'} proved right."


def numbered(texts: Sequence[str]) -> Iterator[str]:
    indent = len(str(len(texts)))
    for number, each in enumerate(texts, 1):
        yield terminal.prose(f"{number:>{indent}}. {each}", " " * (indent + 2))


def why(answer: Answer, cell: Cell) -> Iterator[str]:
    yield ""
    condition, analysis = conditions.about(answer, cell)
    if not analysis.why:
        yield "Time ran out before --why could be answered."
        return
    if condition:
        yield f"{conditions.supposing(condition)}:"
    position, grid = analysis.position, analysis.position.grid
    name, with_mine, without_mine = grid.name(cell), analysis.why.with_mine, analysis.why.without_mine
    if lesson := lesson_for(analysis, cell):
        yield f"{name} is {'safe' if with_mine is None else 'a mine'}:"
        yield from numbered([f"{found} {step.text}".lstrip() for found, step in lesson.told])
        yield from filter(None, ["" if condition else conditions.either_way(answer, cell)])
        return
    assert with_mine is not None and without_mine is not None
    outside = ", with any mines that a number lacks lying outside the part" if position.cropped else ""
    yield terminal.prose(f"{explain_cell(analysis, cell).text} Both of these fit{outside} (* mine, o safe):")
    shown = min(grid.width, max((terminal.width() - 16) // 4, 4))
    start = min(max(grid.xy(cell)[0] - shown // 2, 0), grid.width - shown)
    clear = Scene(position).marking(CLEAR, position.cells(CLOSED + FLAG))
    ways = {f"{name} a mine": with_mine, f"{name} safe": without_mine}
    scenes = {
        way: clear.marking(KNOWN_MINE, mines).pointing_at(with_mine ^ without_mine) for way, mines in ways.items()
    }
    yield text.side_by_side(scenes, range(start, start + shown))


def guesses(answer: Answer) -> Iterator[str]:
    if answer.certain.guesses:
        yield from ["", *_guess_table(answer.certain.guesses)]
    for condition, analysis in answer.conditional.items():
        if analysis.guesses:
            yield from [f"\n{conditions.supposing(condition)}:", *_guess_table(analysis.guesses)]


def _guess_table(candidates: Sequence[Candidate]) -> Iterator[str]:
    searched = any(each.win_odds is not None for each in candidates)
    numbers = [number for number in range(9) if any(each.shows and each.shows[number] for each in candidates)]
    rows = [["cell", "mine", *(["win"] if searched else []), "opens more", *(f"shows {number}" for number in numbers)]]
    for each in candidates:
        shows = [each.shows[number] if each.shows else None for number in numbers]
        chances = [each.mine_odds, *([each.win_odds] if searched else []), each.progress, *shows]
        rows.append([each.grid.name(each.cell), *map(_figure, chances)])
    yield terminal.table(rows)
    for note in _notes(candidates, any("?" in row for row in rows)):
        yield terminal.prose(note)


def _figure(chance: Fraction | float | None) -> str:
    if chance is None:
        return "?"
    shown = phrases.percent(chance).replace("under ", "<").replace("over ", ">")
    return "-" if chance == 0 else shown if "." in shown else shown.replace("%", ".0%")


def _notes(candidates: Sequence[Candidate], has_gaps: bool) -> list[str]:
    notes = [
        f"{above.grid.name(above.cell)} is placed higher as the cell that a hint gives, after a shorter search."
        for above, below in pairwise(candidates)
        if above.win_odds and below.win_odds and above.win_odds < below.win_odds
    ]
    return notes + (["A ? was too hard to work out in the time."] if has_gaps else [])


def judged_move(answer: Answer, judgements: dict[Condition, Judgement], quiet: bool) -> list[str]:
    """Lead with the judgement that the JSON gives. Add each other that has another kind or grade."""
    reported = answer.observation.reported_condition
    first, *rest = judgements.items()
    others = [each for each in rest if (each[1].kind, each[1].grade) != (first[1].kind, first[1].grade)]
    if not others:  # then no condition is needed
        typed = conditions.as_typed(answer)
        told = next((each for each in judgements if answer.analyses[each] is typed), NO_CONDITION)
        return [_words(judgements[told], "Opening", quiet)]
    certain = "If the board goes on" if reported.whole else "By what is certain"
    is_off_the_grid = conditions.as_typed(answer) is not answer.certain  # the reason that assumes nothing
    return [
        _words(judgement, f"{conditions.supposing(each)}, opening", quiet)
        if each != NO_CONDITION
        else _words(judgement, f"{certain}, opening", quiet or is_off_the_grid)
        for each, judgement in [first, *others]
    ]


def _words(judgement: Judgement, opening: str, quiet: bool) -> str:
    grade = f", and {GRADES[judgement.grade]}" if judgement.grade else ""
    proof = judgement.lesson.text if judgement.kind == "blunder" and judgement.lesson else judgement.text
    reason = judgement.cause if quiet else proof
    return f"{opening} {judgement.name} {VERDICTS[judgement.kind]}{grade}. {reason}".rstrip()
