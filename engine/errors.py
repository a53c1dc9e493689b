"""A caller can cause these errors. Each message names the cause and, where there is one, the place."""

from collections.abc import Callable, Iterable, Mapping, Sized
from contextlib import suppress
from math import isnan
from numbers import Real
from operator import index
from typing import Any, TypeVar

T = TypeVar("T")


class SapperError(ValueError):
    """Every error that sapper raises on purpose is one of these."""


class InputError(SapperError):
    """A cell name, a level or a file cannot be read."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place
        """Where in the input it is, such as `line 3`."""
        self.source = ""
        """What the user calls the input."""
        self.details: dict[str, Any] = {}
        """More keys for the error's JSON."""

    def __str__(self) -> str:
        where = ", ".join(filter(None, [self.source, self.place]))
        return f"{where}: {self.cause}" if where else self.cause


class MoveError(SapperError):
    """The game takes no such move."""


class NoBoardError(SapperError):
    """No such board exists, or none was made in time."""


def at_line(number: int, cause: str) -> InputError:
    return InputError(cause, f"line {number}")


def attempt(read: Callable[..., T], *arguments: Any, place: str = "") -> T | InputError:
    """Return the result or the error, so that one bad board does not hide the others. The error gets a place."""
    try:
        return read(*arguments)
    except InputError as error:
        error.place = error.place or place
        return error


def or_raise(result: T | InputError) -> T:
    if isinstance(result, InputError):
        raise result
    return result


def quoted(text: str) -> str:
    """Return a user's text, cut short and escaped, for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def wrong_type(expected: str, value: object) -> InputError:
    found = "None" if value is None else f"a value of type {type(value).__name__}"
    return InputError(f"expected {expected}, not {found}")


def as_integer(value: Any, expected: str) -> int:
    """Return any integer as a plain `int`, even one in an array of no dimensions.

    A bool or a float is a caller's mistake, even `2.0`.
    """
    if "bool" not in type(value).__name__:  # NumPy has a bool of its own
        with suppress(TypeError):
            return index(value)
    raise wrong_type(expected, value)


def as_switch(name: str, value: object) -> bool:
    """Check a caller's True or False.

    An array is refused before it is compared, since comparing gives another array.
    """
    if isinstance(value, Sized) or value not in (None, False, True):
        raise InputError(f"{name} must be True or False, not {type(value).__name__}")
    return bool(value)


def as_list(values: Any, expected: str) -> list[Any]:
    """Return the items of a collection. Text and mappings can be looped over too, but only by a caller's mistake."""
    if isinstance(values, Iterable) and not isinstance(values, (str, bytes, Mapping)):
        with suppress(TypeError):  # an array of no dimensions only claims to be iterable
            return list(values)
    raise wrong_type(expected, values)


def as_count(name: str, value: object) -> int:
    """Check a caller's whole number, which may not be negative."""
    if (number := as_integer(value, f"a whole number for {name}")) < 0:
        raise InputError(f"{name} cannot be {number}")
    return number


def as_time_limit(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or isnan(value):
        raise wrong_type("a number of seconds for time_limit", value)
    return float(value)
