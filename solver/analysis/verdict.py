"""Analysing one position: which cells are forced, whether a guess is needed, and which guess is best."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sapper.engine.errors import InputError, as_count, as_switch, as_time_limit
from sapper.engine.grid import AnyCell, Cell
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.engine.position import CLOSED, FLAG, SIDES, Position, as_position
from sapper.solver.analysis.mine_odds import USUAL_DENSITY, Counts, Estimate, decimal_digits, estimated, odds_json
from sapper.solver.core import clock
from sapper.solver.core.constraint import Contradiction
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.proof.questions import any_layout, fits
from sapper.solver.tiers import SIMPLE_TIERS, TIERS, Tier, next_step, pair
from sapper.solver.tiers.step import Step

if TYPE_CHECKING:
    from sapper.solver.analysis.conflict import Conflict
    from sapper.solver.analysis.why import Why
    from sapper.solver.guessing.guess import Candidate, Guess

    Advice = tuple[Guess | None, list[Candidate] | None]

Verdict = Literal["safe-move", "guess", "solved", "unstarted", "impossible", "undecided"]
StepFinder = Callable[[Knowledge, Sequence[Tier]], Iterator[Step]]


class Wanted(NamedTuple):
    """What an analysis is to offer beside its verdict. On a guess, it has the odds and the best guess in any case."""

    odds: bool = False
    why: Cell | None = None
    guesses: int = 0
    density: Fraction = USUAL_DENSITY
    is_quick: bool = False
    """The best guess is the one that sapper plays, with no long search."""
    explains_mines: bool = True
    """If not, and no cell is safe, the steps may come without their reasons."""


@dataclass
class Analysis:
    """The verdict and the forced cells. All else is worked out when it is first read, in the time that is left."""

    position: Position
    verdict: Verdict = "undecided"
    steps: list[Step] = field(default_factory=list)
    possible: bool | None = None
    """Whether any layout fits. It is None if time ran out first: the steps then hold only if one does."""
    ran_out_of_time: bool = False
    wanted: Wanted = field(default_factory=Wanted)
    unsure: frozenset[Cell] = frozenset()
    """Cells that may be open already."""
    seconds_left: float = field(default=inf, compare=False)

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

    @property
    def complete(self) -> bool:
        """False if more cells may be forced, or if the conflict is not minimal. What is listed is still certain."""
        return self.conflict.minimal if self.conflict else not self.ran_out_of_time

    def is_clear_of_unsure(self, cell: Cell) -> bool:
        """Return whether no unsure cell could be a number that sees this cell or a neighbour."""
        neighbours = self.position.grid.neighbours
        return all(self.unsure.isdisjoint(neighbours[near]) for near in (cell, *neighbours[cell]))

    @property
    def layouts(self) -> int | None:
        return self._counts.layouts

    @property
    def odds(self) -> dict[Cell, Fraction] | None:
        return self._counts.odds

    @property
    def estimate(self) -> Estimate | None:
        """What stands in for the odds, where there is no total."""
        return self._counts.estimate

    @property
    def best_guess(self) -> Guess | None:
        return self._advice[0]

    @property
    def guesses(self) -> list[Candidate] | None:
        """The best few guesses, if they were asked for. The first is `best_guess`."""
        return self._advice[1]

    @cached_property
    def conflict(self) -> Conflict | None:
        if self.verdict != "impossible":
            return None
        from sapper.solver.analysis.conflict import find_conflict

        with self._in_time():
            return find_conflict(self.position)
        return None  # time ran out

    @cached_property
    def why(self) -> Why | None:
        if self.wanted.why is None or self.ran_out_of_time:
            return None
        from sapper.solver.analysis.why import Why, why_cell

        if not self.possible:
            return Why(self.position.grid, self.wanted.why, None, None)
        with self._in_time():
            return why_cell(self._knowledge(), self.wanted.why)
        return None  # time ran out

    @cached_property
    def settling_totals(self) -> list[int] | None:
        """On a guess for a whole board with no total, each total that fits and makes some cell safe."""
        if self.verdict != "guess" or self.position.total_mines is not None or self.position.cropped:
            return None
        from sapper.solver.counting.settling_totals import settling_counts

        with self._in_time():
            knowledge = self._knowledge()
            return [knowledge.found + mines for mines in settling_counts(knowledge.constraints(), knowledge.undecided)]
        return None  # time ran out

    @property
    def _wants_advice(self) -> bool:
        # The first move on an unopened board is safe. It is treated as a guess only if guesses were asked for.
        return self.verdict == "guess" or (self.wanted.guesses > 0 and self.verdict == "unstarted" and not self.safe)

    @cached_property
    def _counts(self) -> Counts:
        if self.possible and not self.ran_out_of_time and (self.wanted.odds or self._wants_advice):
            with self._in_time():
                knowledge, closed = self._knowledge(), self.position.cells(CLOSED + FLAG)
                if knowledge.total is not None:
                    counted = Odds(knowledge)
                    return Counts(counted, counted.layouts, counted.of(closed))
                if self.wanted.odds or self.verdict == "guess":
                    closed = [cell for cell in closed if cell not in self.unsure]
                    return Counts(estimate=estimated(self.position, knowledge, closed, self.wanted.density))
        return Counts()

    @cached_property
    def _advice(self) -> Advice:
        advice: Advice = None, None
        with self._in_time():
            for better in self._better_advice():
                advice = better
        return advice

    def _better_advice(self) -> Iterator[Advice]:
        """Yield the best guesses that a quick look finds, and then those of a search for perfect play."""
        if not self._wants_advice or (counted := self._counts.counted) is None:
            return
        from sapper.solver.guessing import ADVISING, PLAYING, rounds, safest_of
        from sapper.solver.guessing.grading import candidates

        if self.unsure:  # looking ahead would rest on what those cells show
            if guess := safest_of(self._knowledge(), counted, filter(self.is_clear_of_unsure, self.odds or ())):
                yield guess, None
            return
        ranked = None
        for stuck, best in rounds(PLAYING if self.wanted.is_quick else ADVISING, self._knowledge(), counted):
            if self.wanted.guesses:
                ranked = candidates(stuck, best, self.wanted.guesses, ranked or ())
            yield best, ranked

    def _knowledge(self) -> Knowledge:
        knowledge = Knowledge(self.position)
        for step in self.steps:
            knowledge.settle(step.safe + step.outside_safe, step.mines + step.outside_mines)
        return knowledge

    @contextmanager
    def _in_time(self) -> Iterator[None]:
        """Run a block in the time that is left. If it runs out, or the work is too hard, go on after the block."""
        with (
            clock.limit(self.seconds_left),
            clock.without_garbage_collection(),
            suppress(clock.OutOfTime, clock.TooHard),
        ):
            try:
                yield
            finally:
                self.seconds_left = clock.seconds_left()

    def stages(self) -> Iterator[Analysis]:
        """Work everything out under the caller's deadline. Yield ever fuller copies, which work out nothing more."""
        known = copy(self)
        known.conflict = known.why = known.settling_totals = None
        known._counts, known._advice = Counts(), (None, None)
        yield copy(known)
        known.conflict, known.why, known._counts = self.conflict, self.why, self._counts
        known.settling_totals = self.settling_totals
        yield copy(known)
        with suppress(clock.OutOfTime, clock.TooHard):
            for advice in self._better_advice():
                known._advice = advice
                yield copy(known)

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
            "why": self.why and self.why.to_json(),
            "settling_totals": self.settling_totals,
            "conflict": self.conflict and self.conflict.to_json(),
            "layouts": None if self.layouts is None else decimal_digits(self.layouts),
            "odds": None if self.odds is None else odds_json(grid, self.odds),
            "estimate": self.estimate and self.estimate.to_json(),
            "best_guess": self.best_guess and self.best_guess.to_json(),
            "guesses": None if self.guesses is None else [each.to_json() for each in self.guesses],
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

    If one is, or if `odds` is set, the analysis has the odds too. `why` names a closed cell to explain. `guesses` asks
    for that many of the best guesses, with their chances.
    """
    position, time_limit = as_position(position), as_time_limit(time_limit)
    odds, asked = as_switch("odds", odds), None if why is None else position.grid.cell(why)
    with clock.limit(time_limit):
        return decide(position, Wanted(odds, asked, 0 if guesses is None else as_count("guesses", guesses)))


def quick_analysis(position: Position, time_limit: float, odds: bool = False, why: Cell | None = None) -> Analysis:
    """Analyse with no long search, and leave nothing for later, for callers that wait at every move."""
    with clock.limit(time_limit):
        *_, analysis = decide(position, Wanted(odds, why, is_quick=True)).stages()
    return analysis


def decide(position: Position, wanted: Wanted, unsure: frozenset[Cell] = frozenset()) -> Analysis:
    """Find the verdict and the forced cells, under the caller's deadline."""
    if wanted.why is not None:
        _must_be_closed(position, wanted.why)
    analysis, knowledge = Analysis(position, wanted=wanted, unsure=unsure), Knowledge(position)
    try:
        if wanted.explains_mines or position.cropped:
            analysis.steps.extend(_every_step(analysis, knowledge, deductions))
        elif _meets_a_safe_cell(analysis, knowledge):
            return decide(position, wanted._replace(explains_mines=True), unsure)
    except Contradiction:
        return Analysis(position, "impossible", [], False, wanted=wanted, seconds_left=clock.seconds_left())
    except clock.OutOfTime:
        analysis.ran_out_of_time = True
    if position.cropped:
        analysis.steps = useful_steps(analysis.steps)
    analysis.verdict, analysis.seconds_left = _verdict(analysis, knowledge), clock.seconds_left()
    if unsure:  # proving one safe gives no move
        analysis.steps = [step.without_cells(unsure.__contains__) for step in analysis.steps]
        if analysis.verdict == "safe-move" and not analysis.safe:
            analysis.verdict = "undecided" if analysis.ran_out_of_time else "guess"
    return analysis


def _every_step(analysis: Analysis, knowledge: Knowledge, steps_of: StepFinder) -> Iterator[Step]:
    """The simple steps go first, since they leave less to search.

    The hard ones wait until some layout is known to fit.
    """
    yield from steps_of(knowledge, SIMPLE_TIERS)
    if knowledge.active_clues and not any_layout(knowledge.constraints(), knowledge.total):
        raise Contradiction
    analysis.possible = True
    yield from steps_of(knowledge, TIERS)


def _meets_a_safe_cell(analysis: Analysis, knowledge: Knowledge) -> bool:
    """Add quick steps to the analysis, until one has a safe cell."""
    for step in _every_step(analysis, knowledge, _quick_steps):
        if step.safe:
            return True
        analysis.steps.append(step)
    return False


def _quick_steps(knowledge: Knowledge, tiers: Sequence[Tier]) -> Iterator[Step]:
    clock.tick()
    while step := next_step(knowledge, tiers, quick=True):
        yield step
        clock.tick()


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
    if analysis.ran_out_of_time:
        # Where nothing fits, any cell can be proved safe. So a safe cell is no verdict until a layout is known.
        return "safe-move" if any_safe and analysis.possible else "undecided"
    if not any_safe and UNDECIDED not in knowledge.state[: position.grid.size]:
        return "solved"
    if not position.started and not position.cropped:  # the game may have begun outside a cropped position
        return "unstarted"
    return "safe-move" if any_safe else "guess"


# A part of a board


def fits_as_part(position: Position, time_limit: float) -> bool | None:
    """Return whether a layout would fit if the board went on past every side, or None if time runs out."""
    try:
        with clock.limit(time_limit):
            knowledge = Knowledge(Position(position.rows, None, SIDES))
            list(_quick_steps(knowledge, SIMPLE_TIERS))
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
