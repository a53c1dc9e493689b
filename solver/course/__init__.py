"""Drills of the patterns: which comes next in a run of one pattern, in a mix, or in the course."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from math import inf

from sapper.engine.deal import Stream
from sapper.solver.course.drill_search import Form, find
from sapper.solver.course.drills import PATTERNS, Drill
from sapper.solver.course.introductions import INTRODUCTIONS
from sapper.solver.words.phrases import plural

PLAIN_DRILLS = 3
"""A pattern is drilled this many times in its plain form before it is disguised."""
TO_PASS = 5
"""The course moves on from a pattern after this many right answers."""
GAP = 2
"""At least this many other drills come before a missed pattern is brought back."""

SUBTRACT = "Subtract from each number the flags that it touches: a 3 next to two flags counts as a 1."


class Progress:
    """A player's answers summed up, which decides what the course asks next."""

    def __init__(self, answers: Iterable[tuple[str, bool]] = ()) -> None:
        """Each answer is a pattern and whether the player was right. The oldest comes first."""
        self.right: Counter[str] = Counter()
        self.missed: set[str] = set()
        """A pattern stays missed until the player comes back to it from another one, and is right at once."""
        self._asked: list[str] = []
        for pattern, is_right in answers:
            self.add(pattern, is_right)

    def add(self, pattern: str, is_right: bool) -> None:
        self.right[pattern] += is_right
        if not is_right:
            self.missed.add(pattern)
        elif self._asked[-1:] != [pattern]:
            self.missed.discard(pattern)
        self._asked.append(pattern)

    @property
    def passed(self) -> list[str]:
        return [pattern for pattern in PATTERNS if self.right[pattern] >= TO_PASS]

    @property
    def learning(self) -> str | None:
        """Return the first pattern that the player has not passed, or None if the course is finished."""
        return next((pattern for pattern in PATTERNS if pattern not in self.passed), None)

    def next_pattern(self) -> str:
        """Return a missed pattern if one is due, and otherwise the one being learned.

        After the course, the patterns take turns.
        """
        learning, recent = self.learning, self._asked[-GAP:]
        last_asked = {pattern: index for index, pattern in enumerate(self._asked)}
        rested = sorted(set(self.passed) - set(recent), key=last_asked.__getitem__)
        due = [pattern for pattern in rested if pattern in self.missed]
        if learning is None:
            return (due or rested)[0]
        return due[0] if due and set(recent) == {learning} else learning


class Schedule:
    """When a player's own mistake is asked again: a day after a right answer, a week after a second, then never."""

    WAITS = (0, 24 * 3600, 7 * 24 * 3600, inf)

    def __init__(self) -> None:
        self._right_in_a_row: Counter[str] = Counter()
        self.due_at: dict[str, float] = {}

    def add(self, position: str, is_right: bool, now: float) -> None:
        right = min(self._right_in_a_row[position] + 1, len(self.WAITS) - 1) if is_right else 0
        self._right_in_a_row[position], self.due_at[position] = right, now + self.WAITS[right]

    def is_due(self, position: str, now: float) -> bool:
        return self.due_at.get(position, now) <= now


def course(seed: str, progress: Progress) -> Iterator[Drill]:
    """Yield drills for ever. The caller adds each answer to the progress before it takes the next drill."""
    stream, introduced = _stream(seed), set()
    while True:
        pattern = progress.next_pattern()
        if pattern == progress.learning:
            place = f"lesson {PATTERNS.index(pattern) + 1} of {len(PATTERNS)}"
            remark = f"{place}: {plural(TO_PASS - progress.right[pattern], 'right answer')} to go"
        elif pattern in progress.missed:
            remark = "you missed this pattern before"
        else:
            yield replace(find(pattern, "any", stream), remark="you have passed every lesson, so they are mixed")
            continue
        yield replace(_taught(pattern, progress.right[pattern], pattern not in introduced, stream), remark=remark)
        introduced.add(pattern)


def seeded_drills(seed: str, pattern: str | None = None) -> Iterator[Drill]:
    """Yield drills for ever. With no pattern, each round has every one but the basic rules, in a random order."""
    stream = _stream(seed)
    if pattern is not None:
        yield from (_taught(pattern, done, done == 0, stream) for done in count())
    while True:
        waiting = [each for each in PATTERNS if each != "basic"]
        while waiting:
            yield find(waiting.pop(stream.below(len(waiting))), "any", stream)


def _stream(seed: str) -> Stream:
    return Stream(f"sapper-drills|{seed}")


def _taught(pattern: str, done: int, is_new: bool, stream: Stream) -> Drill:
    """Return the drill that suits a player who has done so many. The two basic rules take turns from the start."""
    is_plain = done % 2 == 0 if pattern == "basic" else done < PLAIN_DRILLS
    form: Form = "plain" if is_plain else "disguised"
    introduction = INTRODUCTIONS[pattern] if is_new else None
    return replace(find(pattern, form, stream), introduction=introduction, tip=_tip(pattern, is_plain))


def _tip(pattern: str, is_plain: bool) -> str:
    if pattern == "basic" and is_plain:
        return "Look for a number that already touches as many flags as it has mines."
    if pattern == "basic":
        return "No mine is flagged yet. Find a mine first, then a number that needs no more."
    if pattern == "minecount":
        return "Every closed cell is in view. Compare the mines left with the unflagged mines that the numbers need."
    if pattern == "chain":
        return f"Take {'three' if is_plain else 'three or four'} numbers together. {SUBTRACT}"
    if is_plain:
        return f"Look for {pattern} along a line of closed cells. It may run in any direction."
    return f"Flags disguise this {pattern}. {SUBTRACT}"
