"""This module words the judgement of `check --move`."""

from __future__ import annotations

from sapper.cli.render import conditions
from sapper.engine.grid import AnyCell
from sapper.engine.observation import NO_CONDITION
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


def paragraphs(answer: Answer, cell: AnyCell, time_limit: float) -> list[str]:
    """Judge the move by what is certain, and then under each condition that changes its kind or its grade."""
    judged = {
        each: judge(answer.analyses[each].position, cell, time_limit) for each in (NO_CONDITION, *answer.conditional)
    }
    certain = judged.pop(NO_CONDITION)
    others = [
        _words(judgement, f"{conditions.supposing(condition)}, opening")
        for condition, judgement in judged.items()
        if (judgement.kind, judgement.grade) != (certain.kind, certain.grade)
    ]
    return [_words(certain, "By what is certain, opening" if others else "Opening"), *others]


def _words(judgement: Judgement, opening: str) -> str:
    grade = f", and {GRADES[judgement.grade]}" if judgement.grade else ""
    return f"{opening} {judgement.name} {VERDICTS[judgement.kind]}{grade}. {judgement.text}".rstrip()
