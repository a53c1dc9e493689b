"""A cursor steps through a binary replay. Numbers have their high byte first."""

from __future__ import annotations

from struct import Struct
from typing import Any

from sapper.engine.errors import InputError
from sapper.engine.formats import mbf
from sapper.engine.grid import Grid
from sapper.engine.layout import Layout


def at_byte(offset: int, cause: str) -> InputError:
    return InputError(f"byte {offset}: {cause}")


def unknown_event(offset: int, code: int) -> InputError:
    return at_byte(offset, f"{code} is not the code of an event that sapper knows; the replay may be damaged")


class Cursor:
    """Each step names the part that it reads, for the error if the data ends first."""

    def __init__(self, data: bytes, offset: int = 0) -> None:
        self.data = data
        self.offset = offset

    @property
    def rest(self) -> int:
        """So many bytes are left."""
        return len(self.data) - self.offset

    def take(self, size: int, part: str) -> bytes:
        start, self.offset = self.offset, self.offset + size
        if self.offset > len(self.data):
            raise self._cut_short(part)
        return self.data[start : self.offset]

    def number(self, size: int, part: str) -> int:
        return int.from_bytes(self.take(size, part), "big")

    def fields(self, form: Struct, part: str) -> tuple[Any, ...]:
        return form.unpack(self.take(form.size, part))

    def section(self, size: int, part: str) -> Cursor:
        """Return a cursor that cannot leave the next so many bytes."""
        start = self.offset
        self.take(size, part)
        return Cursor(self.data[: self.offset], start)

    def skip_strings(self, count: int, part: str) -> None:
        """Skip some strings, each of which ends with a zero byte."""
        for _ in range(count):
            self.offset = self.data.find(0, self.offset) + 1
            if not self.offset:
                raise self._cut_short(part)

    def pairs(self, count: int, part: str) -> list[tuple[int, int]]:
        data = self.take(2 * count, part)
        return list(zip(data[::2], data[1::2]))

    def layout(self, origin: int) -> Layout:
        """Read a board as MBF stores it, but with x and y counted from `origin`."""
        grid = Grid(*self.take(2, "board"))
        places = self.pairs(self.number(2, "board"), "mines")
        return mbf.layout_of(grid, [(x - origin, y - origin) for x, y in places])

    def check_end(self, most: int) -> None:
        """Check what follows the code that ends the events.

        If many bytes are left, damage has made that code out of another.
        """
        if self.rest > most:
            raise at_byte(self.offset - 1, f"the events end here, with {self.rest:,} bytes left; the replay is damaged")

    def _cut_short(self, part: str) -> InputError:
        return at_byte(len(self.data), f"the replay is cut short in its {part}")
