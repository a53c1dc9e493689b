"""Setting a SAT solver's budget, around a fault that python-sat has on Windows."""

from __future__ import annotations

import sys
from functools import cache
from typing import Any


def allow_conflicts(solver: Any, count: int) -> None:
    """Make the next search stop after so many conflicts.

    python-sat reads the count as a C `long` into a 64-bit variable. On Windows that leaves the upper half as stack
    litter, and the search then heeds no budget, no deadline and no Ctrl-C. So that half is cleared in the solver.
    A timer could stop it too, but Windows would then give other answers than the rest.
    """
    solver.conf_budget(count)
    if sys.platform == "win32" and (place := _place_of_budget()) is not None:
        _words_of(solver)[place + 1] = 0


@cache
def _place_of_budget() -> int | None:
    """Which of a solver's words is the lower half of its budget: the one that follows what it is set to."""
    from pysat.solvers import Minicard

    with Minicard() as solver:
        words = _words_of(solver)

        def holds(place: int, mark: int) -> bool:
            solver.conf_budget(mark)
            return bool(words[place] == mark)

        return next((place for place in range(0, 256, 2) if holds(place, 0x5A99E4) and holds(place, 0x4E99A5)), None)


def _words_of(solver: Any) -> Any:
    """The memory of the C++ solver, as 32-bit words."""
    return _capsule_reader()(solver.minicard, None)


@cache
def _capsule_reader() -> Any:
    import ctypes

    signature = ctypes.PYFUNCTYPE(ctypes.POINTER(ctypes.c_uint32), ctypes.py_object, ctypes.c_char_p)
    return signature(("PyCapsule_GetPointer", ctypes.pythonapi))
