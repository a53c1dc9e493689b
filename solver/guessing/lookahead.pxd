# C types for lookahead.py, used only when it is compiled.
cimport cython
from sapper.solver.counting.chain cimport Chain

@cython.locals(
    safety=double, progress=double, next_risk=double, second_risk=double, after_one=double, after_two=double,
    weight=double, chance=double, least=double, second=double, in_fifty=double, sealing=double, freed=int,
)
cdef _prospect(outlook, cell, Chain chain, set dead, list coins)

@cython.locals(freed=int, box=Py_ssize_t, least=double, second=double, unplaced=double, expected=double, risk=double)
cdef tuple _next_move(list mined, double weight, int mines, list sizes, list telling)
