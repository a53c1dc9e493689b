# C types for basic.py, used only when it is compiled.
cimport cython
from sapper.solver.core.knowledge cimport Clue, Knowledge

@cython.locals(clue=Clue)
cpdef step(Knowledge knowledge)

@cython.locals(clue=Clue, mined=dict)
cpdef all_steps(Knowledge knowledge)

cdef _by_the_total(Knowledge knowledge)

cdef bint _settles(cells, mines) except -1

cdef _all_alike(Knowledge knowledge, cells, mines, reasons, total)
