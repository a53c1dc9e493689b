# C types for sweep.py, used only when it is compiled.
cimport cython

@cython.final
cdef class Sweep:
    cdef readonly list boxes, starts, sources, targets, mines
    cdef readonly Py_ssize_t size, nodes
    cdef dict _layer

    @cython.locals(
        leads_on=bytearray, cells=list, box=Py_ssize_t, edge=Py_ssize_t, mines=int, fewest=int, most=int,
    )
    cpdef dict forced(self)

    @cython.locals(
        cells_left=list, needs=list, units=list, free_units=list, cells=list, seen_by=tuple,
        index=Py_ssize_t, need=Py_ssize_t, left=Py_ssize_t,
    )
    cdef _add_boxes(self, constraints, list boxes, double most)

    @cython.locals(layer=dict, mines=Py_ssize_t)
    cdef _add_box(self, list cells, one, too_many, enough, guards, finished)

@cython.locals(seen_by=dict, boxes=dict, indexes=tuple)
cpdef list boxes_of(constraints)

@cython.locals(waiting=list, begun=list, ordered=list, to_go=list, start=Py_ssize_t, nearest=Py_ssize_t)
cdef list _in_quick_order(list boxes, Py_ssize_t constraints)
