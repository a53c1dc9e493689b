# C types for outlook.py, used only when it is compiled.
cimport cython
from sapper.solver.core.knowledge cimport Knowledge
from sapper.solver.counting.what_if cimport WhatIf

@cython.final
cdef class Opening:
    cdef readonly list mines, chances
    cdef readonly int own, cells
    cdef double[::1] risks

    cpdef double risk(self, int outcome, int index)
    cpdef double unseen_risk(self, int outcome)
    cpdef bint frees(self, int outcome, int index)

@cython.final
cdef class Outlook:
    cdef readonly Knowledge knowledge
    cdef readonly dict box_of, index_of
    cdef readonly list frontier
    cdef long long effort
    cdef object _unseen_box, _plain_parts
    cdef WhatIf _what_if
    cdef double _whole

    @cython.locals(near=Py_ssize_t)
    cpdef list around(self, cell)

    @cython.locals(
        what_if=WhatIf, opening=Opening, around=list, parts=int[::1], weight=double,
        unseen=int, index=int, mines=int, first=int,
    )
    cpdef Opening opening(self, cell)

    cdef _parts(self, list probe)
    cdef _ask(self, safe, mined, probe)
    cdef list _boxes(self, cells)
