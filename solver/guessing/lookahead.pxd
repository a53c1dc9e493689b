# C types for lookahead.py, used only when it is compiled.
cimport cython
from sapper.solver.guessing.outcomes cimport CellOutcomes, OutcomeCounter

cdef int UNKNOWN, MANY_SAFE
cdef double STUCK_COST, UNSEEN_COST, MOST_VARIANCE_CHANGE

@cython.final
cdef class NextMove:
    cdef int live_safe_cells
    cdef double risk, second_risk, cost, variance_change

@cython.final
cdef class LookAhead:
    cdef OutcomeCounter counter
    cdef list possible_fifty_fifties
    cdef dict outcomes_by_cell, isolation_by_cell
    cdef double least_risk
    cdef double[::1] risks, progress_chances
    cdef int[::1] live

    @cython.locals(
        outcomes=CellOutcomes, move=NextMove, outcome=int, chance=double, safety=double, next_cost=double,
        second_risk=double, after_one=double, after_two=double, zero_chance=double, variance_change=double,
        in_fifty_fifty=double, completes_fifty_fifty=double, isolation=double,
    )
    cpdef features_of(self, cell)

    @cython.locals(outcomes=CellOutcomes)
    cpdef double chance_of_a_safe_cell(self, cell) except -1

    @cython.locals(index=int)
    cdef _leave_for_later(self, bint every_cell)

    cdef bint _is_live(self, int index) except -1

    @cython.locals(outcomes=CellOutcomes, outcome=int, safety=double, progress=double)
    cdef double _progress_chance(self, int index) except -1

    @cython.locals(index=int, found=int)
    cdef int _live_safe_cells(self, CellOutcomes outcomes, int outcome, int most) except -1

    @cython.locals(move=NextMove, index=int, risk=double, before=double, unseen_risk=double)
    cdef NextMove _next_move(self, CellOutcomes outcomes, int outcome)

cdef dict _isolation_by_cell(OutcomeCounter counter, groups)

@cython.locals(
    neighbours=list, is_unseen=bytearray, safeties=double[::1], kinds=dict,
    cell=Py_ssize_t, near=Py_ssize_t, zero_chance=double, unseen_neighbours=int,
)
cpdef list equivalent_unseen_cells(OutcomeCounter counter, dict risk, list unseen, double unseen_risk)
