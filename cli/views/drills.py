"""What the typed drills and the full-screen ones both show."""

from __future__ import annotations

from collections.abc import Iterator

from sapper.cli import terminal
from sapper.cli.store.drill_log import DrillLog
from sapper.cli.views.scene import ANY_NUMBER, Scene
from sapper.solver.analysis.lesson import Explanation
from sapper.solver.course import Progress
from sapper.solver.course.drills import PATTERNS, Drill, DrillAnswer, PatternScore
from sapper.solver.course.introductions import INTRODUCTIONS, Introduction
from sapper.solver.words.phrases import plural

REACH = 2
"""A drill shows this many lines around the cells that matter, so that its edges do not point at the answer."""


def introduction_scene(introduction: Introduction) -> Scene:
    scene = Scene.of_explanation(introduction.position, introduction.explanation)
    scene = scene.marking(ANY_NUMBER, map(scene.position.grid.cell, introduction.any_number.split()))
    return scene.saying(f"Remember: {introduction.rule}", introduction.example)


def question_scene(drill: Drill) -> Scene:
    return Scene(drill.position, window=drill.focus)


def answer_scene(drill: Drill, explanation: Explanation) -> Scene:
    caption = " The board shows one way that the mines could lie." if explanation.layout else ""
    return Scene.of_explanation(drill.position, explanation).saying(explanation.text + caption)


def timed_verdict(answer: DrillAnswer, seconds: float) -> str:
    return f"{answer.verdict} ({seconds:.1f} s)" if answer.right else answer.verdict


def score(log: DrillLog) -> Iterator[str]:
    overall, by_pattern = log.score.overall, log.score.by_pattern
    yield f"\n{overall.right} right of {plural(overall.asked, 'drill')}."
    if by_pattern:
        yield terminal.table([("pattern", "right", "usual time", "best time"), *map(_row, by_pattern.items())])
    if log.progress:
        yield terminal.prose(f"{standing(log.progress)} Run sapper train to go on.")


def standing(progress: Progress) -> str:
    if progress.learning is None:
        return "You have passed every lesson."
    title = INTRODUCTIONS[progress.learning].title.lower()
    return f"You have passed {len(progress.passed)} of {len(PATTERNS)} lessons. Next comes {title}."


def _row(entry: tuple[str, PatternScore]) -> tuple[str, ...]:
    pattern, tally = entry
    times = ["-" if seconds is None else f"{seconds:.1f} s" for seconds in (tally.median_seconds, tally.best_seconds)]
    return pattern, f"{tally.right}/{tally.asked}", *times
