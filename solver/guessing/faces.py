"""Layouts in the form that the search for perfect play reads quickest.

A layout's *face* is one integer with a field of bits for each cell, which says what opening that cell would show.
Bit 0 of a field is a mine. A safe cell has its number in bits 1 to 4, and the complement of that in bits 5 to 8. So the
OR of some faces, called what is `seen`, has every cell that can be a mine and every cell that can show two numbers.
A set of cells is held as their mine bits.
"""

from __future__ import annotations

from sapper.engine.grid import Cell, Grid
from sapper.solver.core import clock

FIELD = 0b1111_1111_1
NUMBER = 0b0000_1111_0
COMPLEMENT = 0b1111_0000_0


class Fields:
    """Where each cell lies in a face."""

    def __init__(self, cells: list[Cell], layouts: int) -> None:
        # Mine bits are also added up over the layouts, so a field must have room for that count.
        self.width = max(FIELD.bit_length(), layouts.bit_length())
        self.bits = {cell: 1 << index * self.width for index, cell in enumerate(cells)}
        self.every = sum(self.bits.values())

    def faces(self, grid: Grid, layouts: list[tuple[Cell, ...]]) -> list[int]:
        """The numbers leave out the mines that are in none of these cells, which are the same in every layout."""
        bits = self.bits
        beside = {cell: sum([bits[near] for near in grid.neighbours[cell] if near in bits]) for cell in bits}
        complements = self.every * COMPLEMENT
        faces = []
        for layout in layouts:
            mines = numbers = 0
            for cell in layout:
                mines += bits[cell]
                numbers += beside[cell]
            shown = (numbers << 1) | ((numbers << 5) ^ complements)
            faces.append(shown & ~(mines * FIELD) | mines)
            if len(faces) % 256 == 0:
                clock.tick()
        return faces

    def seen(self, faces: list[int]) -> int:
        seen = 0
        for face in faces:
            seen |= face
        return seen

    def telling(self, seen: int) -> int:
        """The cells that can show more than one number. The others are dead: they tell nothing, here or later."""
        both_ways = seen & seen >> 4
        both_ways |= both_ways >> 2
        return (both_ways >> 1 | both_ways >> 2) & self.every

    def undecided(self, seen: int) -> int:
        """The cells that are a mine in some layouts, and show a number in others."""
        return seen & (seen >> 1 | seen >> 5) & self.every

    def divided(self, faces: list[int], mask: int) -> list[list[int]]:
        """The faces, grouped by these bits."""
        parts: dict[int, list[int]] = {}
        for face in faces:
            shown = face & mask
            part = parts.get(shown)
            if part is None:
                parts[shown] = [face]
            else:
                part.append(face)
        return list(parts.values())

    def mines_in(self, faces: list[int], cells: int) -> list[tuple[int, int]]:
        """For each of these cells, the faces with a mine there and its bit. The safest comes first."""
        counts = 0
        for face in faces:
            counts += face & cells
        found = []
        while cells:
            shift = cells.bit_length() - 1
            bit = 1 << shift
            found.append((counts >> shift, bit))
            counts &= bit - 1
            cells ^= bit
        found.sort()
        return found
