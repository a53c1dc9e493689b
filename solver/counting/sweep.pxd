# C types for sweep.py, used only when it is compiled.
cimport cython

cdef class Sweep:
    cdef readonly list boxes, starts, sources, targets, mines
    cdef readonly Py_ssize_t size, nodes
    cdef readonly dict ends

    @cython.locals(layer=dict, mines=Py_ssize_t)
    cdef _add_box(self, list cells, one, too_many, enough, guards, finished)

@cython.locals(seen_by=dict, boxes=dict, waiting=list, begun=list, order=list, last=list, box=tuple, indexes=tuple)
cdef list _boxes_in_order(constraints, probe)
