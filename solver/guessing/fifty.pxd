# C types for fifty.py, used only when it is compiled.
cimport cython
from sapper.solver.core.knowledge cimport Knowledge
from sapper.solver.guessing.outlook cimport Outlook

@cython.locals(state=bytearray, seen_by=dict, width=int, cell=int, shapes=list)
cdef list _shapes(Outlook outlook)

@cython.locals(difference=dict)
cpdef coin_of(Knowledge knowledge, tuple heads, tuple tails)
