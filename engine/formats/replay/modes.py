"""RMV and EVF number the modes of play in the same way."""

from sapper.engine.errors import InputError
from sapper.engine.formats.replay.events import Result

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


def moves_mines(mode: int) -> bool:
    """Return whether the program may move mines in this mode. Raise InputError for a mode that has other rules."""
    if mode in _OTHER_RULES:
        raise other_rules(f"mode {mode} ({_OTHER_RULES[mode]})")
    if mode not in _FIXED_MINES and mode not in _MOVING_MINES:
        raise InputError(f"this game was played in mode {mode}, whose rules sapper does not know")
    return mode in _MOVING_MINES


def check_cheating(mode: int, stated_result: Result | None) -> None:
    """Cheat mode can change the rules, so refuse it unless the file states a result to check the clicks against."""
    if mode == _CHEAT and stated_result is None:
        raise InputError("this game was played in cheat mode, and the replay states no result to check its clicks by")


def other_rules(mode: str) -> InputError:
    return InputError(f"this game was played in {mode}, which has other rules than sapper's")
