# C types for outlook.py, used only when it is compiled.
cimport cython
from sapper.solver.core.knowledge cimport Knowledge
from sapper.solver.counting.what_if cimport WhatIf

@cython.final
cdef class Opening:
    cdef readonly object cell
    cdef readonly list new_cells, mines, chances
    cdef readonly int cells
    cdef double[::1] risks

    cpdef double risk(self, int outcome, int index)
    cpdef double unseen_risk(self, int outcome)

@cython.final
cdef class Outlook:
    cdef readonly Knowledge knowledge
    cdef readonly dict box_of, index_of
    cdef readonly list frontier
    cdef int[::1] _parts
    cdef long long effort
    cdef object _unseen_box
    cdef WhatIf _what_if
    cdef double _whole

    @cython.locals(near=Py_ssize_t)
    cpdef list around(self, cell)

    @cython.locals(
        what_if=WhatIf, opening=Opening, around=list, new_cells=list, parts=int[::1], weight=double,
        unseen=int, own=int, index=int, mines=int, first=int,
    )
    cpdef Opening opening(self, cell)

    cdef _ask(self, safe, mined, probe)
    cdef list _boxes(self, cells)
