# C types for packed_layouts.py, used only when it is compiled.
cimport cython

cdef class LayoutPacker:
    cdef object width
    cdef readonly dict bits
    cdef readonly object all_cells

    cpdef union_of(self, list packed_layouts)
    cpdef live(self, union)
    cpdef undecided(self, union)

    @cython.locals(branches=dict, branch=list)
    cpdef list grouped_by(self, list packed_layouts, mask)

    @cython.locals(found=list, shift=object)
    cpdef list mines_in(self, list packed_layouts, cells)
