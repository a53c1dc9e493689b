# C types for endgame.py, used only when it is compiled.
cimport cython

from sapper.solver.guessing.layout_table cimport LayoutTable

cdef long long VISITS_PER_TICK

# No state leads back to itself, so the garbage collector need not look at these.
@cython.final
@cython.no_gc
cdef class Choice:
    cdef list cells, branches
    cdef long long bound, won
    cdef bint is_dominated

@cython.final
@cython.no_gc
cdef class State:
    cdef tuple layouts
    cdef list cells, moves
    cdef Choice best
    cdef long long most
    cdef bint is_exact

@cython.final
@cython.no_gc
cdef class Branch:
    cdef State state
    cdef long long times, counted

cdef class Endgame:
    cdef long long _effort, _left, _cost
    cdef LayoutTable _table
    cdef State _start
    cdef list _cells, _live, _alone, _first_moves
    cdef dict _by_layouts, _by_mines
    cdef object _best

    @cython.locals(table=LayoutTable)
    cdef _begin(self, tuple layouts, list cells)

    @cython.locals(move=Choice, index=Py_ssize_t, most=cython.longlong, won=cython.longlong)
    cdef long long _search(self, State state, long long to_beat, int depth) except -1

    @cython.locals(branch=Branch, after=State, won=cython.longlong, inexact_wins=cython.longlong, aim=cython.longlong, share_of_excess=cython.longlong)
    cdef long long _wins(self, State state, Choice move, long long to_beat, int depth) except -1

    @cython.locals(table=LayoutTable, layouts=tuple, lost=tuple, won=int, branches=list, after=State)
    cdef tuple _try(self, State state, Choice move)

    @cython.locals(later=Choice, index=Py_ssize_t)
    cdef _dominate(self, list moves, Py_ssize_t tried, tuple lost)

    @cython.locals(safe=list, live=list, guesses=list)
    cdef State _state(self, tuple layouts, list cells)

    @cython.locals(table=LayoutTable, live=list, pending=list, sets=int, layout=Py_ssize_t)
    cdef _number_the_sets(self, tuple layouts, list cells)

    @cython.locals(table=LayoutTable, halves=list)
    cdef list _unavoidable_guess(self, tuple layouts, list undecided, list live)

    @cython.locals(table=LayoutTable)
    cdef bint _can_swap(self, cell, other, tuple layouts, list undecided) except -1

    @cython.locals(before=cython.longlong)
    cdef _spend(self, long long visits)

@cython.locals(branch=Branch)
cdef _add_branch(list branches, State state)

cdef list _best_first(list moves)
cpdef long long _bound(Choice move)
