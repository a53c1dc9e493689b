"""This module words the judgement of `check --move`."""

from __future__ import annotations

from typing import Any

from sapper.cli.render import conditions
from sapper.engine.grid import AnyCell
from sapper.engine.observation import NO_CONDITION, Condition
from sapper.solver.analysis.answer import Answer
from sapper.solver.teaching.judgement import Judgement, MoveKind
from sapper.solver.teaching.referee import judge

VERDICTS: dict[MoveKind, str] = {
    "first": "is the first move",
    "safe": "is provably safe",
    "forced-guess": "is a forced guess",
    "needless-guess": "is a needless guess",
    "blunder": "is a blunder",
    "undecided": "cannot be judged",
    "invalid": "is not possible",
}
GRADES = {"best": "as good as any", "good": "a good one", "inaccurate": "an inaccurate one", "poor": "a poor one"}


def judged(answer: Answer, cell: AnyCell, time_limit: float) -> dict[Condition, Judgement]:
    """Judge the move by what is certain, and under each condition."""
    every = dict.fromkeys([answer.observation.reported_condition, NO_CONDITION, *answer.conditional])
    return {each: judge(answer.analyses[each].position, cell, time_limit) for each in every}


def to_json(answer: Answer, judgements: dict[Condition, Judgement]) -> dict[str, Any]:
    reported = judgements[answer.observation.reported_condition]
    return reported.to_json() | {"assumes_whole": reported.kind != judgements[NO_CONDITION].kind}


def paragraphs(answer: Answer, judgements: dict[Condition, Judgement], quiet: bool) -> list[str]:
    """Lead with the judgement that the JSON gives. Add each other that has another kind or grade."""
    reported = answer.observation.reported_condition
    first, *rest = judgements.items()
    others = [each for each in rest if (each[1].kind, each[1].grade) != (first[1].kind, first[1].grade)]
    if not others:  # then the reason that assumes nothing will do
        return [_words(judgements[NO_CONDITION], "Opening", quiet)]
    certain = "If the board goes on" if reported.whole else "By what is certain"
    return [
        _words(judgement, f"{certain if each == NO_CONDITION else conditions.supposing(each)}, opening", quiet)
        for each, judgement in [first, *others]
    ]


def _words(judgement: Judgement, opening: str, quiet: bool) -> str:
    grade = f", and {GRADES[judgement.grade]}" if judgement.grade else ""
    reason = judgement.cause if quiet else judgement.text
    return f"{opening} {judgement.name} {VERDICTS[judgement.kind]}{grade}. {reason}".rstrip()
