# C types for table.py, used only when it is compiled.
cimport cython

from sapper.solver.counting.sweep cimport Sweep

@cython.final
cdef class Table:
    cdef readonly Sweep sweep
    cdef readonly list boxes, ways
    cdef readonly Py_ssize_t least
    cdef Py_ssize_t _slot, _empty_slots
    cdef object _mask
    cdef list _shifts, _mined

    cpdef list mined(self, list weights)
    cdef list _mined_by_count(self)

    @cython.locals(sweep=Sweep, shifts=list, ways=list, choose=list, box=Py_ssize_t, edge=Py_ssize_t)
    cdef list _forward(self)

    @cython.locals(sweep=Sweep, shifts=list, before=list, choose=list, after=dict, layer=dict, box=Py_ssize_t, edge=Py_ssize_t)
    cdef list _backward(self)

    cdef list _unpack(self, packed)
