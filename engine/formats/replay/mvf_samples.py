"""Minesweeper Clone samples the state of the buttons, so an event is a change between two samples."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sapper.engine.formats.replay.events import Event, Mouse

ALL_UP = (0, 0, 0)
_PRESSES = (Mouse.LEFT_DOWN, Mouse.RIGHT_DOWN, Mouse.MIDDLE_DOWN)
_RELEASES = (Mouse.LEFT_UP, Mouse.RIGHT_UP, Mouse.MIDDLE_UP)


class Sample(NamedTuple):
    down: tuple[int, int, int]
    """These are the left, right and middle buttons, with 0 for one that is up."""
    milliseconds: int
    x: int
    y: int


def changes(samples: Iterable[Sample]) -> Iterator[Event]:
    before = ALL_UP
    for down, milliseconds, x, y in samples:
        presses = [mouse for mouse, was, now in zip(_PRESSES, before, down) if now and not was]
        releases = [mouse for mouse, was, now in zip(_RELEASES, before, down) if was and not now]
        for mouse in presses + releases:
            yield Event(mouse, milliseconds, x, y)
        before = down
