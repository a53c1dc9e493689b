"""Twins: layouts that agree on every cell that is safe in both. No way of playing wins more than one of them."""

from __future__ import annotations

from collections.abc import Callable

from sapper.solver.guessing.faces import FIELD, Fields


def families(fields: Fields, faces: list[int], spend: Callable[[int], None]) -> dict[int, int]:
    """Each face's family, by number. Any two of a family are twins, though some twins are in different families.

    The layouts are divided until every cell is dead. A safe cell parts no twins, and the safest guess parts few.
    """
    family_of: dict[int, int] = {}
    pending = [faces]
    while pending:
        part = pending.pop()
        seen = fields.seen(part)
        if telling := fields.telling(seen):
            spend(len(part))
            opened = telling & ~seen or fields.mines_in(part, telling)[0][1]
            pending += fields.divided(part, opened * FIELD)
        else:
            family_of.update(dict.fromkeys(part, len(family_of)))
    return family_of


def sealed_pair(faces: list[int], halves: list[int], spend: Callable[[int], None]) -> int:
    """One of two cells that share a mine which no other number can ever place, or 0. Nothing beats opening it at once.

    `halves` has the cells that are a mine in just half of the layouts.
    """
    mined = [cell for cell in halves if faces[0] & cell]
    safe = [cell for cell in halves if not faces[0] & cell]
    for cell in mined:
        spend(len(faces))
        seen_with = 0
        for face in faces:
            if face & cell:
                seen_with |= face
        for other in safe:
            if not seen_with & other:
                spend(len(faces))
                outside = ~((cell | other) * FIELD)
                if 2 * len({face & outside for face in faces}) == len(faces):
                    return cell
    return 0
