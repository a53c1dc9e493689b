# C types for endgame.py, used only when it is compiled.
cimport cython

from sapper.solver.guessing.faces cimport Fields

cdef class State:
    cdef list faces, moves
    cdef long long most
    cdef bint is_exact
    cdef dict outcomes

cdef class Outcome:
    cdef object outdone
    cdef long long won
    cdef dict states

cdef class Endgame:
    cdef long long _effort, _left, _cost
    cdef Fields _fields
    cdef State _start
    cdef dict _family_of, _by_seen, _by_mines
    cdef object _telling, _best

    @cython.locals(outcome=Outcome, best=object, outdone=object, hope=cython.longlong, most=cython.longlong, won=cython.longlong)
    cdef tuple _best_move(self, State state, long long beat, int depth)

    @cython.locals(state=State, doubtful=list, won=cython.longlong, in_doubt=cython.longlong, times=cython.longlong, hope=cython.longlong, aim=cython.longlong)
    cdef long long _wins(self, Outcome outcome, long long beat, int depth) except -1

    @cython.locals(outcome=Outcome, fields=Fields, survivors=list, part=list)
    cdef Outcome _outcome(self, State state, cells)

    @cython.locals(family_of=dict)
    cdef State _state(self, list faces, seen, telling)

    @cython.locals(fields=Fields, family_of=dict, always_mined=dict)
    cdef list _guesses(self, list faces, telling)

    @cython.locals(before=cython.longlong)
    cpdef _spend(self, long long looks)
