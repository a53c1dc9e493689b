# C types for endgame.py, used only when it is compiled.
cimport cython

from sapper.solver.guessing.packed_layouts cimport LayoutPacker

cdef class State:
    cdef list packed_layouts, moves
    cdef long long most
    cdef bint is_exact
    cdef dict outcomes

cdef class MoveOutcome:
    cdef object dominated
    cdef long long won
    cdef dict states

cdef class Endgame:
    cdef long long _effort, _left, _cost
    cdef LayoutPacker _packer
    cdef State _start
    cdef dict _set_of, _by_union, _by_mines
    cdef object _live, _best

    @cython.locals(
        outcome=MoveOutcome, best=object, dominated=object, upper_bound=cython.longlong, most=cython.longlong,
        won=cython.longlong,
    )
    cdef tuple _best_move(self, State state, long long to_beat, int depth)

    @cython.locals(
        state=State, inexact=list, won=cython.longlong, inexact_wins=cython.longlong, times=cython.longlong,
        upper_bound=cython.longlong, aim=cython.longlong,
    )
    cdef long long _wins(self, MoveOutcome outcome, long long to_beat, int depth) except -1

    @cython.locals(outcome=MoveOutcome, packer=LayoutPacker, survivors=list, branch=list)
    cdef MoveOutcome _outcome(self, State state, cells)

    @cython.locals(set_of=dict)
    cdef State _state(self, list packed_layouts, union, live)

    @cython.locals(packer=LayoutPacker, set_of=dict, always_mined=dict)
    cdef list _guesses(self, list packed_layouts, live)

    @cython.locals(before=cython.longlong)
    cpdef _spend(self, long long visits)
