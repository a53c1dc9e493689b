"""How many clicks a game took."""

from typing import NamedTuple


class Clicks(NamedTuple):
    left: int
    right: int
    chord: int
