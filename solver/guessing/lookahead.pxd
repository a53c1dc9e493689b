# C types for lookahead.py, used only when it is compiled.
cimport cython
from sapper.solver.guessing.outlook cimport Opening, Outlook

cdef double DEAD, STUCK_COST, UNSEEN_COST, MOST_DOUBT

@cython.final
cdef class NextMove:
    cdef bint frees_any
    cdef int freed
    cdef double dead_end, risk, second_risk, cost, doubt

    cdef inline void offer(self, double risk, double cost) noexcept

@cython.final
cdef class LookAhead:
    cdef Outlook outlook
    cdef list coins, candidates
    cdef dict openings, pockets
    cdef double least_risk
    cdef double[::1] risks, promises

    @cython.locals(
        opening=Opening, move=NextMove, outcome=int, chance=double, safety=double, progress=double, next_cost=double,
        second_risk=double, after_one=double, after_two=double, dead_end_cost=double, blank=double, doubt=double,
        in_fifty=double, sealing=double, pocket=double, small=double, under_way=double,
    )
    cpdef prospect(self, cell)

    @cython.locals(opening=Opening, outcome=int, safety=double, progress=double)
    cdef _find_promises(self)

    @cython.locals(index=int)
    cdef bint _frees_a_telling_cell(self, Opening opening, int outcome) except -1

    @cython.locals(move=NextMove, index=int, risk=double, before=double, promise=double, _=int)
    cdef NextMove _next_move(self, Opening opening, int outcome)

    @cython.locals(opening=Opening, outcome=int, chance=double, best=double)
    cdef double _chance_of_being_freed(self, int index) except -1

cdef dict _pockets(Outlook outlook, groups)
cdef double _few(int count, double half) except -1
