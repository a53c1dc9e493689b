# C types for outcomes.py, used only when it is compiled.
cimport cython
from sapper.solver.core.knowledge cimport Knowledge
from sapper.solver.counting.what_if cimport WhatIf

@cython.final
cdef class CellOutcomes:
    cdef readonly list mines, chances
    cdef readonly int own_index, cells
    cdef double[::1] risks

    cpdef double risk(self, int outcome, int index)
    cpdef double unseen_risk(self, int outcome)
    cpdef bint proves_safe(self, int outcome, int index)

@cython.final
cdef class OutcomeCounter:
    cdef readonly Knowledge knowledge
    cdef readonly dict box_of, index_of
    cdef readonly list frontier
    cdef long long effort
    cdef object _unseen_box, _unwatched_subsets
    cdef WhatIf _what_if
    cdef double _whole

    @cython.locals(near=Py_ssize_t)
    cpdef list around(self, cell)

    @cython.locals(
        what_if=WhatIf, outcomes=CellOutcomes, around=list, subsets=int[::1], weight=double,
        unseen=int, index=int, mines=int, first=int,
    )
    cdef CellOutcomes prepaid_outcomes_of(self, cell)

    @cython.locals(around=list, mines=int, numbers=int)
    cdef bint can_show_two_numbers(self, cell) except -1

    cpdef spend(self)

    cdef _subsets(self, list watched)
    cdef _ask(self, safe, mined, watched)
    cdef list _boxes(self, cells)
