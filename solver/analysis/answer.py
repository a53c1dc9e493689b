"""Answering for a position that was read from a file, which may leave its sides or its total uncertain.

It finds what is certain, and then what more would follow on each condition, such as "if this is the whole board".
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sapper.engine.formats.observation import NO_CONDITION, Condition, Observation
from sapper.engine.grid import AnyCell, Cell
from sapper.solver.analysis.verdict import Analysis, Wanted, decide

if TYPE_CHECKING:
    from sapper.solver.analysis.judgement import Judgement


@dataclass(frozen=True)
class Answer:
    observation: Observation
    analyses: dict[Condition, Analysis]
    """One for each of the observation's conditions, and one that assumes nothing."""

    @property
    def certain(self) -> Analysis:
        return self.analyses[NO_CONDITION]

    @property
    def reported(self) -> Analysis:
        """Return the analysis that the JSON and the exit code report."""
        return self.analyses[self.observation.reported_condition]

    @property
    def conditional(self) -> dict[Condition, Analysis]:
        """Return the analyses whose conditions were not found to be impossible, the weakest condition first."""
        conditions = self.observation.conditions
        return {each: self.analyses[each] for each in conditions if self.analyses[each].possible is not False}

    @property
    def has_certain_move(self) -> bool:
        return self.certain.verdict == "safe-move"

    @property
    def has_total(self) -> bool:
        """Return whether the mine total is known, for certain or on some condition."""
        return any(each.position.total_mines is not None for each in (self.certain, *self.conditional.values()))

    @property
    def assumes_whole(self) -> bool:
        """Return whether the reported verdict calls a cell safe only because the grid is taken to be whole."""
        return self.reported.verdict == "safe-move" and not self.has_certain_move

    def only_if_whole(self) -> tuple[list[Cell], list[Cell]]:
        """Return the safe cells and the mines that can be proved only if the grid is the whole board."""
        whole = next((analysis for condition, analysis in self.conditional.items() if condition.whole), self.certain)
        return newly_proved(whole, self.certain)

    def judged(self, cell: AnyCell, time_limit: float) -> dict[Condition, Judgement]:
        """Judge a move as it is reported, then by what is certain, and then under each condition."""
        from sapper.solver.analysis.referee import judge

        every = dict.fromkeys([self.observation.reported_condition, NO_CONDITION, *self.conditional])
        return {each: judge(self.analyses[each].position, cell, time_limit) for each in every}

    def verdict_json(self) -> dict[str, Any]:
        """Return only the keys that give away no cell."""
        reported = self.reported
        return {"verdict": reported.verdict, "complete": reported.complete, "assumes_whole": self.assumes_whole}

    def to_json(self) -> dict[str, Any]:
        observation, names = self.observation, self.observation.grid.names
        safe, mines = self.only_if_whole()
        totals = observation.possible_totals
        return self.reported.to_json() | {
            "position": list(observation.position.rows),  # it keeps its flags, even if they were trusted
            "safe_if_whole": names(safe),
            "mines_if_whole": names(mines),
            "assumes_whole": self.assumes_whole,
            "possible_totals": list(totals) if len(totals) > 1 else [],
            "unsure": names(observation.unsure),
        }


def newly_proved(analysis: Analysis, *weaker: Analysis) -> tuple[list[Cell], list[Cell]]:
    """Return the safe cells and the mines that this analysis proves and the weaker ones do not."""
    known = {cell for each in weaker for cell in each.safe + each.mines}
    return [cell for cell in analysis.safe if cell not in known], [cell for cell in analysis.mines if cell not in known]


def answer_for(observation: Observation, wanted: Wanted) -> Answer:
    """Find the verdict on each condition, under the caller's deadline."""
    analyses = {}
    for condition in dict.fromkeys([observation.reported_condition, NO_CONDITION, *observation.conditions]):
        position = observation.given(condition)
        position = position.trusting_flags() if observation.trusts_flags else position
        analyses[condition] = decide(position, wanted, observation.unsure)
    return Answer(observation, analyses)


def answers(observation: Observation, wanted: Wanted) -> Iterator[Answer]:
    """Yield ever fuller answers, under the caller's deadline. Every verdict is found before any odds are counted."""
    remaining = {each: analysis.stages() for each, analysis in answer_for(observation, wanted).analyses.items()}
    analyses = {each: next(rest) for each, rest in remaining.items()}
    yield Answer(observation, analyses)
    for condition, rest in remaining.items():
        for analysis in rest:
            analyses = analyses | {condition: analysis}
            yield Answer(observation, analyses)
