# C types for joined_sweeps.py, used only when it is compiled.
cimport cython
from sapper.solver.counting.sweep cimport Sweep

cdef class JoinedSweeps:
    cdef readonly list boxes
    cdef readonly int nodes, unseen, total_mines
    cdef int[::1] starts, sources, targets, mines, fewest, most, slots
    cdef list _weights

    @cython.locals(sweep=Sweep, boxes=int, edges=int, box=int, edge=int, start=int, index=int)
    cdef _string_together(self, list sweeps)

    @cython.locals(edge=int, source=int, target=int, node=int)
    cdef _lay_slots(self)

    @cython.locals(last=int, slots=int, most_left=int, cells=int, ways=double, slot=int, left=int)
    cpdef weights(self, int singled_out)
