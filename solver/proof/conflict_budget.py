"""This module limits a SAT search, and works around a bug that python-sat has on Windows.

`conf_budget` reads its argument as a C `long` into an uninitialised 64-bit variable. A `long` has 32 bits on Windows,
so the upper half holds garbage there, and the search ignores its budget, the deadline and Ctrl-C. The workaround clears
that half in the solver's memory.

No documented call can replace it. `prop_budget` has the same bug, and Minicard does not support `dec_budget`. A timer
could call `interrupt`, but the search would then stop at a point that depends on the machine's speed, so one position
could get different answers.
"""

from __future__ import annotations

import sys
from functools import cache
from typing import Any


def allow_conflicts(solver: Any, count: int) -> None:
    """Make the next search stop after this many of the SAT solver's conflicts."""
    solver.conf_budget(count)
    if sys.platform == "win32" and (place := _place_of_budget()) is not None:
        _words_of(solver)[place + 1] = 0


@cache
def _place_of_budget() -> int | None:
    """Return the index of the 32-bit word that holds the lower half of the budget.

    It is found by watching it change.
    """
    from pysat.solvers import Minicard

    with Minicard() as solver:
        words = _words_of(solver)

        def holds(place: int, mark: int) -> bool:
            solver.conf_budget(mark)
            return bool(words[place] == mark)

        return next((place for place in range(0, 256, 2) if holds(place, 0x5A99E4) and holds(place, 0x4E99A5)), None)


def _words_of(solver: Any) -> Any:
    """Return the memory of the C++ solver, as an array of 32-bit words."""
    return _capsule_reader()(solver.minicard, None)


@cache
def _capsule_reader() -> Any:
    import ctypes

    signature = ctypes.PYFUNCTYPE(ctypes.POINTER(ctypes.c_uint32), ctypes.py_object, ctypes.c_char_p)
    return signature(("PyCapsule_GetPointer", ctypes.pythonapi))
