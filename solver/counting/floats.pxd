# C types for floats.py, used only when it is compiled.
cimport cython
from sapper.solver.core.knowledge cimport Knowledge
from sapper.solver.counting.chain cimport Chain
from sapper.solver.counting.what_if cimport WhatIf

@cython.locals(chain=Chain, what_if=WhatIf, odds=dict, box=int, chance=object)
cpdef dict float_odds(Knowledge knowledge, list cells)

cdef double _odds_of(WhatIf what_if, int box) except -1
