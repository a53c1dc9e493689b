"""These functions check the arguments of the public API. They accept NumPy's numbers, and raise InputError."""

from __future__ import annotations

from math import isnan
from numbers import Real

from sapper.engine.errors import InputError, as_integer
from sapper.engine.grid import AnyCell, Cell, Grid
from sapper.engine.position import Position


def position(value: object) -> Position:
    if not isinstance(value, Position):
        raise _wrong("position", "a Position, such as read_position gives", value)
    return value


def cell(value: AnyCell | None, grid: Grid) -> Cell | None:
    return None if value is None else grid.cell(value)


def how_many(name: str, value: object) -> int:
    """Return the value as an integer that is not negative. None counts as 0."""
    number = 0 if value is None else as_integer(value, f"a whole number for {name}")
    if number < 0:
        raise InputError(f"{name} cannot be {number}")
    return number


def time_limit(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise _wrong("time_limit", "a number of seconds", value)
    if isnan(value):
        raise InputError("time_limit must be a number of seconds, not nan")
    return float(value)


def _wrong(name: str, expected: str, value: object) -> InputError:
    return InputError(f"{name} must be {expected}, not {type(value).__name__}")
