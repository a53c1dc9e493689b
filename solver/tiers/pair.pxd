# C types for pair.py, used only when it is compiled.
cimport cython
from sapper.solver.core.knowledge cimport Clue, Knowledge

@cython.locals(clue=Clue, other=Clue, shared=int)
cpdef step(Knowledge knowledge)

@cython.locals(near=Py_ssize_t, other=Clue)
cdef list _partners(Knowledge knowledge, Clue clue)
