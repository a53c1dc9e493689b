"""The endgame search packs each layout into one integer, so that a few bit operations compare all its cells.

Each cell has a field of bits that says what opening it would show. Bit 0 is set for a mine. A safe cell has its number
in bits 1 to 4, and the complement of its number in bits 5 to 8. So the bitwise OR of some layouts, called their
`union`, shows which cells can be mines, and which can show two different numbers. A set of cells is held as the sum of
their mine bits.
"""

from __future__ import annotations

from collections.abc import Callable

from sapper.engine.grid import Cell, Grid
from sapper.solver.core import clock

FIELD = 0b1111_1111_1
NUMBER = 0b0000_1111_0
COMPLEMENT = 0b1111_0000_0


class LayoutPacker:
    """A packer knows where each cell's field lies in a packed layout."""

    def __init__(self, cells: list[Cell], layouts: int) -> None:
        # Mine bits are also added up over the layouts, so a field must have room for that count.
        self.width = max(FIELD.bit_length(), layouts.bit_length())
        self.bits = {cell: 1 << index * self.width for index, cell in enumerate(cells)}
        self.all_cells = sum(self.bits.values())

    def pack(self, grid: Grid, layouts: list[tuple[Cell, ...]]) -> list[int]:
        """Pack the layouts. The numbers ignore mines outside the packer's cells, which are the same in every layout."""
        bits = self.bits
        beside = {cell: sum([bits[near] for near in grid.neighbours[cell] if near in bits]) for cell in bits}
        complements = self.all_cells * COMPLEMENT
        packed_layouts = []
        for layout in layouts:
            mines = numbers = 0
            for cell in layout:
                mines += bits[cell]
                numbers += beside[cell]
            shown = (numbers << 1) | ((numbers << 5) ^ complements)
            packed_layouts.append(shown & ~(mines * FIELD) | mines)
            if len(packed_layouts) % 256 == 0:
                clock.tick()
        return packed_layouts

    def union_of(self, packed_layouts: list[int]) -> int:
        union = 0
        for packed in packed_layouts:
            union |= packed
        return union

    def live(self, union: int) -> int:
        """Return the cells that can show more than one number.

        The others are dead: opening them never reveals anything.
        """
        both_ways = union & union >> 4
        both_ways |= both_ways >> 2
        return (both_ways >> 1 | both_ways >> 2) & self.all_cells

    def undecided(self, union: int) -> int:
        """Return the cells that are mines in some layouts and safe in others."""
        return union & (union >> 1 | union >> 5) & self.all_cells

    def grouped_by(self, packed_layouts: list[int], mask: int) -> list[list[int]]:
        """Group the layouts by their bits under this mask."""
        branches: dict[int, list[int]] = {}
        for packed in packed_layouts:
            shown = packed & mask
            branch = branches.get(shown)
            if branch is None:
                branches[shown] = [packed]
            else:
                branch.append(packed)
        return list(branches.values())

    def mines_in(self, packed_layouts: list[int], cells: int) -> list[tuple[int, int]]:
        """Return, for each of these cells, the number of layouts with a mine there and the cell's bit.

        The safest is first.
        """
        counts = 0
        for packed in packed_layouts:
            counts += packed & cells
        found = []
        while cells:
            shift = cells.bit_length() - 1
            bit = 1 << shift
            found.append((counts >> shift, bit))
            counts &= bit - 1
            cells ^= bit
        found.sort()
        return found


def indistinguishable_sets(
    packer: LayoutPacker, packed_layouts: list[int], spend: Callable[[int], None]
) -> dict[int, int]:
    """Number the layouts so that any two with the same number agree on every cell that is safe in both.

    No way of playing can win more than one layout of such a set. The layouts are split until every cell is dead.
    Splitting on a safe cell separates no indistinguishable layouts, and splitting on the safest guess separates few.
    Separating some only weakens the bound.
    """
    set_of: dict[int, int] = {}
    pending = [packed_layouts]
    while pending:
        branch = pending.pop()
        union = packer.union_of(branch)
        if live := packer.live(union):
            spend(len(branch))
            opened = live & ~union or packer.mines_in(branch, live)[0][1]
            pending += packer.grouped_by(branch, opened * FIELD)
        else:
            set_of.update(dict.fromkeys(branch, len(set_of)))
    return set_of


def unavoidable_pair(packed_layouts: list[int], halves: list[int], spend: Callable[[int], None]) -> int:
    """Return one cell of a two-cell 50/50 that no other number can resolve, or 0. No move beats opening it at once.

    `halves` lists the cells that are mines in exactly half of the layouts.
    """
    mined = [cell for cell in halves if packed_layouts[0] & cell]
    safe = [cell for cell in halves if not packed_layouts[0] & cell]
    for cell in mined:
        spend(len(packed_layouts))
        union_with_mine = 0
        for packed in packed_layouts:
            if packed & cell:
                union_with_mine |= packed
        for other in safe:
            if not union_with_mine & other:
                spend(len(packed_layouts))
                outside = ~((cell | other) * FIELD)
                if 2 * len({packed & outside for packed in packed_layouts}) == len(packed_layouts):
                    return cell
    return 0
