"""A compact sequence of moves. A program that plays can record millions of them, nearly all flags."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import overload

from sapper.engine.game import Move
from sapper.engine.grid import Cell


class MoveList(Sequence[Move]):
    """The moves are stored as three columns, and a `Move` is made only when one is asked for."""

    def __init__(self, moves: Iterable[Move] = ()) -> None:
        self.opens = bytearray()
        """This has 1 for each move that opens or chords, and 0 for each flag."""
        self.cells: list[Cell] = []
        self.seconds = array("d")
        for move in moves:
            self.append(move)

    def append(self, move: Move) -> None:
        self.opens.append(move.action == "open")
        self.cells.append(move.cell)
        self.seconds.append(move.seconds)

    def __len__(self) -> int:
        return len(self.cells)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        if isinstance(index, slice):
            return tuple(self[each] for each in range(len(self))[index])
        return Move("open" if self.opens[index] else "flag", self.cells[index], self.seconds[index])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def shortest_flags(self, start: int, stop: int) -> Iterator[int]:
        """Yield the indexes of a few moves that have the same effect as the run of flags from `start` to `stop`.

        Each cell's first flag is yielded once, or twice if the run leaves that cell as it was. Nothing opens during
        the run, so if any of its flags could not have been placed, the earliest such flag is among these.
        """
        index = start
        for cell, times in Counter(self.cells[start:stop]).items():
            index = self.cells.index(cell, index)
            yield from [index] if times % 2 else [index, index]
