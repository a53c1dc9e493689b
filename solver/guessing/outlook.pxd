# C types for outlook.py, used only when it is compiled.
cimport cython
from sapper.solver.core.knowledge cimport Knowledge
from sapper.solver.counting.what_if cimport WhatIf

cdef class Outcome:
    cdef readonly int mines
    cdef readonly double chance, unseen_risk
    cdef readonly list risks

cdef class Opening:
    cdef readonly object cell
    cdef readonly list cells, outcomes

cdef class Outlook:
    cdef readonly Knowledge knowledge
    cdef readonly dict box_of
    cdef long long effort
    cdef object _unseen_box
    cdef WhatIf _what_if
    cdef double _whole

    @cython.locals(near=Py_ssize_t)
    cpdef list around(self, cell)

    @cython.locals(what_if=WhatIf, around=list, cells=list, parts=list, part=int, unseen=int, mines=int, weight=double)
    cpdef Opening opening(self, cell)

    cdef _ask(self, safe, mined, probe)
    cdef list _boxes(self, cells)
