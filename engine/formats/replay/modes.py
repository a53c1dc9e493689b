"""The modes of play, as RMV and EVF number them."""

from sapper.engine.errors import InputError

_FIXED_MINES = range(6)
"""Standard, a board seen before, cheat, density, Windows 7, and a no-guess board that is laid once."""
_MOVING_MINES = range(6, 11)
"""The program forgives a guess, or punishes it, by laying the mines anew."""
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
    """Whether the program may move mines in this mode. Raises InputError for one that has other rules."""
    if mode in _OTHER_RULES:
        raise other_rules(f"mode {mode} ({_OTHER_RULES[mode]})")
    if mode not in _FIXED_MINES and mode not in _MOVING_MINES:
        raise InputError(f"this game was played in mode {mode}, whose rules sapper does not know")
    return mode in _MOVING_MINES


def other_rules(mode: str) -> InputError:
    return InputError(f"this game was played in {mode}, which has other rules than sapper's")
