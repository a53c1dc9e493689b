# C types for chain.py, used only when it is compiled.
cimport cython
from sapper.solver.counting.sweep cimport Sweep

cdef class Chain:
    cdef readonly list sweeps
    cdef readonly int width, nodes
    cdef int last_start
    cdef double[::1] weights, before, after, choose
    cdef int[::1] least, most

    @cython.locals(
        before=double[::1], least=int[::1], most=int[::1], sweep=Sweep, ways=double,
        width=int, start=int, box=int, size=int, edge=int, source=int, target=int, mines=int, low=int, high=int, k=int,
    )
    cdef _forward(self)

    @cython.locals(node=int, k=int, weight=double)
    cpdef double weight(self, int end)

    @cython.locals(
        before=double[::1], after=double[::1], least=int[::1], most=int[::1], sweep=Sweep,
        ways=double, in_box=double, through=double, onward=double,
        width=int, node=int, start=int, box=int, size=int, edge=int, source=int, target=int, mines=int, k=int,
    )
    cpdef list mined(self, int end)
