"""Analysing one position: which cells are forced, whether a guess is needed, and which guess is best."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

from sapper.engine.errors import InputError, as_count, as_switch, as_time_limit
from sapper.engine.grid import AnyCell, Cell
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.engine.position import CLOSED, FLAG, SIDES, Position, as_position
from sapper.solver.analysis.conflict import Conflict, find_conflict
from sapper.solver.analysis.mine_odds import decimal_digits, odds_json
from sapper.solver.analysis.why import Why, why_cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Contradiction
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.counting.settling_totals import settling_counts
from sapper.solver.guessing import ADVISING, PLAYING, Strategy, rounds
from sapper.solver.guessing.guess import Candidate, Guess
from sapper.solver.guessing.ranking import candidates
from sapper.solver.proof.questions import any_layout, fits
from sapper.solver.tiers import SIMPLE_TIERS, TIERS, Tier, next_step, pair
from sapper.solver.tiers.step import Step

Verdict = Literal["safe-move", "guess", "solved", "unstarted", "impossible", "undecided"]


@dataclass
class Analysis:
    position: Position
    verdict: Verdict = "undecided"
    steps: list[Step] = field(default_factory=list)
    complete: bool = True
    """False if time ran out before every forced cell was found. What is listed is still certain."""
    conflict: Conflict | None = None
    layouts: int | None = None
    odds: dict[Cell, Fraction] | None = None
    best_guess: Guess | None = None
    why: Why | None = None
    possible: bool | None = None
    """Whether any layout fits. It is None if time ran out first: the steps then hold only if one does."""
    settling_totals: list[int] | None = None
    """If a whole board with no total needs a guess, this lists each total that fits and makes some cell safe."""
    guesses: list[Candidate] | None = None
    """If they were asked for, these are the best few guesses. The first is `best_guess`."""

    def __repr__(self) -> str:
        return f"<Analysis {self.position.heading}: {self.verdict}, {len(self.safe)} safe, {len(self.mines)} mined>"

    @property
    def safe(self) -> list[Cell]:
        return sorted(cell for step in self.steps for cell in step.safe)

    @property
    def mines(self) -> list[Cell]:
        return sorted(cell for step in self.steps for cell in step.mines)

    @property
    def wrong_flags(self) -> list[Cell]:
        return [cell for cell in self.safe if self.position.symbols[cell] == FLAG]

    def to_json(self) -> dict[str, Any]:
        grid = self.position.grid
        return {
            "position": list(self.position.rows),
            "total_mines": self.position.total_mines,
            "cropped": list(self.position.cropped),
            "verdict": self.verdict,
            "safe": grid.names(self.safe),
            "mines": grid.names(self.mines),
            "wrong_flags": grid.names(self.wrong_flags),
            "steps": [step.to_json() for step in self.steps],
            "complete": self.complete,
            "possible": self.possible,
            "settling_totals": self.settling_totals,
            "conflict": self.conflict and self.conflict.to_json(),
            "layouts": None if self.layouts is None else decimal_digits(self.layouts),
            "odds": None if self.odds is None else odds_json(grid, self.odds),
            "best_guess": self.best_guess and self.best_guess.to_json(),
            "guesses": None if self.guesses is None else [each.to_json() for each in self.guesses],
            "why": self.why and self.why.to_json(),
            # A Position leaves nothing in doubt. For one that was read from a file, `Answer` fills these in.
            "safe_if_whole": [],
            "mines_if_whole": [],
            "assumes_whole": False,
            "possible_totals": [],
            "unsure": [],
        }


def analyze(
    position: Position,
    *,
    odds: bool = False,
    why: AnyCell | None = None,
    guesses: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Analysis:
    """Find every forced cell, and so decide whether a guess is needed.

    If one is, or if `odds` is set, the layouts are counted too. `why` names a closed cell to explain. `guesses` asks
    for that many of the best guesses, with their chances.
    """
    position, time_limit = as_position(position), as_time_limit(time_limit)
    odds, asked = as_switch("odds", odds), None if why is None else position.grid.cell(why)
    return _last(stages(position, odds, asked, 0 if guesses is None else as_count("guesses", guesses)), time_limit)


def quick_analysis(position: Position, time_limit: float, odds: bool = False, why: Cell | None = None) -> Analysis:
    """Analyse with no long search, for callers that wait at every move. The best guess is the one that sapper plays."""
    return _last(stages(position, odds, why, strategy=PLAYING), time_limit)


def _last(growing: Iterator[Analysis], time_limit: float) -> Analysis:
    with clock.limit(time_limit):
        *_, analysis = growing
    return analysis


def stages(
    position: Position, odds: bool = False, asked: Cell | None = None, guesses: int = 0, strategy: Strategy = ADVISING
) -> Iterator[Analysis]:
    """Yield ever fuller analyses under the caller's deadline: the verdict, the conflict or odds, and the best guess."""
    if asked is not None:
        _must_be_closed(position, asked)
    analysis, knowledge = Analysis(position), Knowledge(position)
    try:
        _deduce(analysis, knowledge)
    except Contradiction:
        yield Analysis(position, "impossible", possible=False)
        conflict = find_conflict(position)
        unexplained = None if asked is None else Why(position.grid, asked, None, None)
        yield Analysis(position, "impossible", [], conflict.minimal, conflict, why=unexplained, possible=False)
        return
    except clock.OutOfTime:
        analysis.complete = False
    if position.cropped:
        analysis.steps = useful_steps(analysis.steps)
    analysis.verdict = _verdict(analysis, knowledge)
    yield replace(analysis)
    if not analysis.complete:
        return
    is_guess = analysis.verdict == "guess"
    # The first move on an unopened board is safe. It is treated as a guess only if guesses were asked for.
    wants_advice = is_guess or (guesses > 0 and analysis.verdict == "unstarted" and not analysis.safe)
    with suppress(clock.OutOfTime, clock.TooHard):
        if asked is not None:
            analysis.why = why_cell(knowledge, asked)
        if (odds or wants_advice) and knowledge.total is not None:
            counted = Odds(knowledge)
            analysis.odds, analysis.layouts = counted.of(position.cells(CLOSED + FLAG)), counted.layouts
            if wants_advice:
                yield replace(analysis)
                yield from _advise(analysis, knowledge, counted, guesses, strategy)
        if is_guess:
            _add_settling_totals(analysis, knowledge)
    yield analysis


def _advise(
    analysis: Analysis, knowledge: Knowledge, odds: Odds, guesses: int, strategy: Strategy
) -> Iterator[Analysis]:
    """Add the best guesses to the analysis. Before a long search, yield it with the guesses found so far."""
    search_is_long = PLAYING.budgets.endgame_layouts < (analysis.layouts or 0) <= strategy.budgets.endgame_layouts
    for stuck, advice in rounds(strategy, knowledge, odds):
        analysis.best_guess = advice
        if guesses:
            analysis.guesses = candidates(stuck, advice, guesses, analysis.guesses or ())
        if search_is_long and advice.method != "endgame":
            yield replace(analysis)


def _deduce(analysis: Analysis, knowledge: Knowledge) -> None:
    """Add every step to the analysis.

    The simple steps go first, since they leave less to search. The hard ones wait until some layout is known to fit.
    """
    analysis.steps.extend(deductions(knowledge, SIMPLE_TIERS))
    if knowledge.active_clues and not any_layout(knowledge.constraints(), knowledge.total):
        raise Contradiction
    analysis.possible = True
    analysis.steps.extend(deductions(knowledge))


def deductions(knowledge: Knowledge, tiers: Sequence[Tier] = TIERS) -> Iterator[Step]:
    """Yield every step that can be made without opening a cell."""
    named: set[frozenset[Cell]] = set()
    clock.tick()
    while found := next(filter(None, (tier.explained(knowledge) for tier in tiers)), None):
        step = _keeping_long_patterns(knowledge, found, named)
        named.add(step.long_pattern_clues)
        knowledge.settle(step.safe, step.mines)
        yield step
        clock.tick()


def _keeping_long_patterns(knowledge: Knowledge, step: Step, named: set[frozenset[Cell]]) -> Step:
    """Return the step to take in place of this one, so that no 1-2-1 or 1-2-2-1 is broken up before it is named.

    A pair step is replaced by the pair at one end of the pattern. A basic step must not be replaced by a harder one, so
    it only mentions the pattern.
    """
    ends = pair.long_pattern_steps_near(knowledge, step.safe + step.mines)
    if step.rule == "basic":
        return next(
            (step._replace(long_pattern=end.long_pattern) for end in ends if end.long_pattern_clues not in named), step
        )
    return max(ends, key=lambda end: bool(end.safe), default=step)


def _must_be_closed(position: Position, cell: Cell) -> None:
    if position.symbols[cell] not in (CLOSED, FLAG):
        what = "a known mine" if position.symbols[cell] == "*" else "open"
        raise InputError(f"{position.grid.name(cell)} is already {what}: ask about a closed cell")


def _verdict(analysis: Analysis, knowledge: Knowledge) -> Verdict:
    position = analysis.position
    any_safe = any(step.safe for step in analysis.steps)
    if not analysis.complete:
        # Where nothing fits, any cell can be proved safe. So a safe cell is no verdict until a layout is known.
        return "safe-move" if any_safe and analysis.possible else "undecided"
    if not any_safe and UNDECIDED not in knowledge.state[: position.grid.size]:
        return "solved"
    if not position.started and not position.cropped:  # the game may have begun outside a cropped position
        return "unstarted"
    return "safe-move" if any_safe else "guess"


def _add_settling_totals(analysis: Analysis, knowledge: Knowledge) -> None:
    if knowledge.total is None and not analysis.position.cropped:
        counts = settling_counts(knowledge.constraints(), knowledge.undecided)
        analysis.settling_totals = [knowledge.found + mines for mines in counts]


# A part of a board


def fits_as_part(position: Position, time_limit: float) -> bool | None:
    """Return whether a layout would fit if the board went on past every side, or None if time runs out."""
    try:
        with clock.limit(time_limit):
            clock.tick()
            knowledge = Knowledge(Position(position.rows, None, SIDES))
            while next_step(knowledge, SIMPLE_TIERS):
                clock.tick()
            return fits(knowledge.constraints(), None)
    except Contradiction:
        return False
    except clock.OutOfTime:
        return None


def useful_steps(steps: Sequence[Step]) -> list[Step]:
    """Return the steps that settle the position's own cells, and those in the padding that they depend on."""
    kept = []
    mine_matters: set[Cell] = set()
    safe_matters: set[Cell] = set()
    for step in reversed(steps):
        step = step.without_cells(lambda cell: cell >= steps[0].grid.size)
        useful = tuple(cell for cell in step.outside_safe if cell in safe_matters)
        if step.safe or useful:  # a pair's text depends on whether it has a safe cell, so it must keep one
            kept.append(step._replace(outside_safe=useful))
        elif step.mines or mine_matters.intersection(step.outside_mines):
            kept.append(step)
        else:
            continue
        around = [cell for clue in step.clues for cell in step.grid.neighbours[clue]]
        mine_matters.update(around)
        # An all-safe step does not depend on safe cells, so a line of 0s along a side does not keep every step.
        if step.pattern != "all-safe":
            safe_matters.update(around)
    return kept[::-1]
