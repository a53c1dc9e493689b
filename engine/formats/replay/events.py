"""Every format's reader gives back a `Replay`, with its events."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeVar

from sapper.engine.errors import InputError
from sapper.engine.layout import Layout
from sapper.engine.limits import MAX_EVENTS

T = TypeVar("T")
Result = Literal["won", "lost"]

CLASSIC_CELL_SIZE = 16
"""A cell is this many pixels wide in Windows' own game."""
LAST_ARBITER_WITH_RILIAN_CLICKS = 44
"""Version 0.44."""


class Mouse(Enum):
    LEFT_DOWN = auto()
    LEFT_UP = auto()
    RIGHT_DOWN = auto()
    RIGHT_UP = auto()
    MIDDLE_DOWN = auto()
    MIDDLE_UP = auto()
    SHIFT_LEFT_DOWN = auto()
    BOTH_DOWN = auto()
    """Whichever of left and right was up goes down."""
    LEFT_CHANGE = auto()
    """The left button goes down if it was up, and up if it was down. The next two do the same for their buttons."""
    RIGHT_CHANGE = auto()
    MIDDLE_CHANGE = auto()
    EARLY_FLAG = auto()
    """A flag that was placed before the recording began."""
    SWITCH_MARKS = auto()
    """Question marks are turned on, or off."""


NUMBERED_BUTTONS = {
    2: Mouse.LEFT_DOWN,
    3: Mouse.LEFT_UP,
    4: Mouse.RIGHT_DOWN,
    5: Mouse.RIGHT_UP,
    6: Mouse.MIDDLE_DOWN,
    7: Mouse.MIDDLE_UP,
}
"""RMV and EVF share these codes."""


class Event(NamedTuple):
    """Each event has its own place, in pixels from the board's top left, so the travel between them is not kept."""

    mouse: Mouse
    milliseconds: int
    x: int
    y: int


class Replay(NamedTuple):
    layout: Layout
    events: Sequence[Event]
    cell_size: int = CLASSIC_CELL_SIZE
    question_marks: bool = False
    left_chords: bool = False
    """Whether a plain left click on an open cell is a chord."""
    rilian_clicks: bool = False
    """Whether the left button still opens a cell when it is let go after the right one, at the end of a
    chord.
    """
    openings_remove_flags: bool = False
    """Whether a cascade opens flagged cells too."""
    moves_mines: bool = False
    """Whether the program may have moved mines during play. The layout is then where they ended."""
    adds_mines: bool = False
    """Whether the program punishes a guess by adding a mine under it. The layout then includes that mine."""
    stated_result: Result | None = None
    stated_bbbv: int = 0
    """The 3BV that the file states, or 0 if it gives none."""
    stated_seconds: float = 0
    """The game's time, in a format whose events have no end mark. It is 0 where the file gives none."""


def within_limit(events: Iterable[T]) -> Iterator[T]:
    """Pass on a file's events, in whatever form it stores them, and refuse the file if they are too many."""
    for count, event in enumerate(events, 1):
        if count > MAX_EVENTS:
            raise InputError(f"the replay has too many events: the limit is {MAX_EVENTS:,}")
        yield event


# The modes of play, which RMV and EVF number in the same way

ADDING_MINES = (6, 7)
"""Metasweeper punishes a guess in these modes by adding a mine under it."""
_CHEAT = 2
_FIXED_MINES = range(6)
"""Mines stay put in these modes: standard, a board seen before, cheat, density, Windows 7, and plain no-guess."""
_MOVING_MINES = range(6, 11)
"""In these modes, the program forgives a guess by laying the mines anew, or punishes it."""
_OTHER_RULES = {
    11: "recursive chords",
    12: "recursive flags",
    13: "recursive chords and flags",
    14: "no-guess with recursive chords",
    15: "no-guess with recursive flags",
    16: "no-guess with recursive chords and flags",
    65535: "no rules",
}


def mode_moves_mines(mode: int) -> bool:
    """Return whether the program may move mines in this mode. Raise InputError for a mode that has other rules."""
    if mode in _OTHER_RULES:
        raise other_rules(f"mode {mode} ({_OTHER_RULES[mode]})")
    if mode not in _FIXED_MINES and mode not in _MOVING_MINES:
        raise InputError(f"this game was played in mode {mode}, whose rules sapper does not know")
    return mode in _MOVING_MINES


def check_cheating(mode: int, stated_result: Result | None) -> None:
    # Cheat mode can change the rules, so refuse it unless the file states a result to check the clicks against.
    if mode == _CHEAT and stated_result is None:
        raise InputError("this game was played in cheat mode, and the replay states no result to check its clicks by")


def other_rules(mode: str) -> InputError:
    return InputError(f"this game was played in {mode}, which has other rules than sapper's")
