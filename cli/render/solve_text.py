"""This module describes how the solver's game ended, for printing and for the full screen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sapper.cli import terminal
from sapper.cli.render import glyphs, report
from sapper.engine.layout import Layout
from sapper.solver.analysis.verdict import quick_analysis
from sapper.solver.guessing import Guess
from sapper.solver.play.autoplay import Solution
from sapper.solver.tiers.step import Step
from sapper.solver.words.phrases import pattern_name, plural

RULES = {"basic": "from one number", "pair": "from two", "sat": "from more"}
UNNAMED = ("all-safe", "all-mines", "guess")
"""The summary leaves out these patterns, which only repeat the name of their rule."""


class Ending(NamedTuple):
    heading: str
    cells: list[glyphs.Glyph]
    paragraphs: list[str]


def ending(solution: Solution, layout: Layout, classic: bool, time_limit: float) -> Ending:
    position, grid = solution.position, layout.grid
    guesses = [step for step in solution.steps if isinstance(step, Guess)]
    first = grid.name(solution.first)
    cells, advice = glyphs.plain(position), []
    if solution.result == "guess":
        analysis = quick_analysis(position, time_limit)
        cells = glyphs.analysed(analysis, False)
        if guess := analysis.best_guess:
            advice = [f"The best guess is {report.guess_with_risk(guess)}."]
        verdict = "A true guess remains: no cell can be proved safe. --guess plays on."
    elif solution.result == "lost":
        cells = glyphs.lost(position, layout.mines, [guesses[-1].cell])
        verdict = f"Lost on a guess at {report.guess_with_risk(guesses[-1])}."
    elif solution.result == "undecided":
        verdict = "Undecided: time ran out before the next move was found. Try a longer --time-limit."
    elif guesses:
        verdict = f"Won, with {_guesses(len(guesses))}."
    else:
        verdict = f"Won by logic alone: no guess is needed from {first}. Its hardest step is {solution.hardest}."
    seed = "" if solution.seed is None else f"  seed {terminal.visible(solution.seed)}"
    heading = f"{position.heading}{'  classic' * classic}{seed}  first {first}"
    return Ending(heading, cells, [verdict, *advice, *_summary(solution.steps)])


def _guesses(count: int) -> str:
    return f"{count} {'guess' if count == 1 else 'guesses'}"


def _summary(steps: Sequence[Step | Guess]) -> list[str]:
    """Return lines that count the steps by rule and by pattern."""
    rules = Counter(step.rule for step in steps)
    kinds = [f"{rules[rule]} {rule} ({meaning})" for rule, meaning in RULES.items()]
    kinds += [_guesses(rules["guess"])] * bool(rules["guess"])
    lines = [f"{plural(len(steps), 'step')}: {', '.join(kinds)}."]
    if patterns := Counter(step.pattern for step in steps if step.pattern not in UNNAMED).most_common():
        named = [f"{pattern_name(pattern).removesuffix(' pattern')} ({count})" for pattern, count in patterns]
        lines.append(f"Patterns (see sapper train): {', '.join(named)}.")
    return lines
