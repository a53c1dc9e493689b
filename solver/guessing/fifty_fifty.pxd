# C types for fifty_fifty.py, used only when it is compiled.
cimport cython
from sapper.solver.core.knowledge cimport Knowledge
from sapper.solver.guessing.outcomes cimport OutcomeCounter

@cython.locals(state=bytearray, seen_by=dict, width=int, cell=int, shapes=list)
cdef list _shapes(OutcomeCounter counter)

@cython.locals(difference=dict)
cpdef fifty_fifty_of(Knowledge knowledge, tuple one_side, tuple other_side)
