# C types for faces.py, used only when it is compiled.
cimport cython

cdef class Fields:
    cdef object width
    cdef readonly dict bits
    cdef readonly object every

    cpdef seen(self, list faces)
    cpdef telling(self, seen)
    cpdef undecided(self, seen)

    @cython.locals(parts=dict, part=list)
    cpdef list divided(self, list faces, mask)

    @cython.locals(found=list, shift=object)
    cpdef list mines_in(self, list faces, cells)
