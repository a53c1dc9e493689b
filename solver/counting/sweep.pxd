# C types for sweep.py, used only when it is compiled.
cimport cython

cdef class Sweep:
    cdef readonly list boxes, starts, sources, targets, mines
    cdef readonly Py_ssize_t size, nodes
    cdef dict _layer

    @cython.locals(layer=dict, mines=Py_ssize_t)
    cdef _add_box(self, list cells, one, too_many, enough, guards, finished)

@cython.locals(seen_by=dict, boxes=dict, indexes=tuple)
cpdef list boxes_of(constraints)

@cython.locals(waiting=list, begun=list, order=list, box=tuple)
cdef list _in_quick_order(list boxes, Py_ssize_t constraints)
