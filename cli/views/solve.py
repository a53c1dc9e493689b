"""How the solver's game went."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sapper.cli import terminal
from sapper.cli.views import text
from sapper.cli.views.scene import Scene
from sapper.cli.views.verdict import guess_with_risk
from sapper.engine.position import Position
from sapper.solver.analysis.lesson import Explanation, explanation_of
from sapper.solver.analysis.verdict import quick_analysis
from sapper.solver.autoplay import Solution
from sapper.solver.guessing.guess import Guess
from sapper.solver.tiers import TIERS
from sapper.solver.tiers.step import Step
from sapper.solver.words.phrases import joined, plural

UNNAMED = ("all-safe", "all-mines", "guess")
"""The summary leaves out these patterns, which only repeat the name of their rule."""


def heading(solution: Solution) -> str:
    seed = "" if solution.seed is None else f"seed {terminal.visible(solution.seed)}"
    first = f"first {solution.level.grid.name(solution.first)}"
    return "  ".join(filter(None, [solution.position.heading, "classic" if solution.classic else "", seed, first]))


def ending(solution: Solution, time_limit: float) -> Scene:
    guesses = [step for step in solution.steps if isinstance(step, Guess)]
    scene, advice = Scene(solution.position), ""
    if solution.result == "guess":
        analysis = quick_analysis(solution.position, time_limit)
        scene = Scene.of_analysis(analysis, with_odds=False)
        advice = f"The best guess is {guess_with_risk(analysis.best_guess)}." if analysis.best_guess else ""
        verdict = "A true guess remains: no cell can be proved safe. --guess plays on."
    elif solution.result == "lost":
        scene = scene.with_loss(solution.layout.mines, [guesses[-1].cell])
        verdict = f"Lost on a guess at {guess_with_risk(guesses[-1])}."
    elif solution.result == "undecided":
        verdict = "Undecided: time ran out before the next move was found. Try a longer --time-limit."
    elif guesses:
        verdict = f"Won, with {plural(len(guesses), 'guess')}."
    else:
        first = solution.level.grid.name(solution.first)
        verdict = f"Won by logic alone: no guess is needed from {first}."
    return scene.saying(verdict, advice, *_summary(solution.steps))


def step_scene(position: Position, step: Step | Guess) -> Scene:
    if isinstance(step, Step):
        return Scene.of_explanation(position, explanation_of(step))
    words = f"No cell is certainly safe, so the solver guesses. {step.text}"
    focus = frozenset({step.cell, *(step.fifty_fifty.cells if step.fifty_fifty else ())})
    return Scene.of_explanation(position, Explanation(words, step.cell, guess=step.cell, focus=focus))


def _summary(steps: Sequence[Step | Guess]) -> Iterator[str]:
    rules = Counter(step.rule for step in steps)
    kinds = [f"{rules[tier.name]:,} from {tier.label}" for tier in TIERS if rules[tier.name]]
    kinds += [plural(rules["guess"], "guess")] if rules["guess"] else []
    yield f"{plural(len(steps), 'step')}: {joined(kinds)}." if kinds else ""
    if patterns := Counter(step.pattern for step in steps if step.pattern not in UNNAMED).most_common():
        yield f"Patterns: {', '.join(f'{pattern} ({count:,})' for pattern, count in patterns)}."


def report(solution: Solution, time_limit: float) -> Iterator[str]:
    scene = ending(solution, time_limit)
    yield text.board(scene, heading(solution))
    yield from map(terminal.prose, scene.paragraphs)


def hard_steps(solution: Solution) -> Iterator[str]:
    """Draw each step that takes more than one number, on the board as it then stood, and count those between."""
    steps = solution.steps
    hard = dict.fromkeys(index for index, step in enumerate(steps) if step.rule != "basic")
    for (before, index), position in zip(pairwise([-1, *hard]), solution.positions_before(hard)):
        yield from _simple_steps(index - before - 1)
        scene = step_scene(position, steps[index])
        yield from [
            "",
            f"Step {index + 1:,}:",
            text.near_or_whole(scene, [1] if scene.guess is None else [2]),
            *map(terminal.prose, scene.paragraphs),
        ]
    yield from _simple_steps(len(steps) - max(hard, default=-1) - 1)


def _simple_steps(count: int) -> list[str]:
    return ["", f"({plural(count, 'simple step')})"] if count else []
