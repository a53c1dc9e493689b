# C types for field.py, used only when it is compiled.
cimport cython

cdef class Field:
    cdef public object grid
    cdef public list neighbours
    cdef public set mines
    cdef public bytearray numbers, is_open
    cdef public int safe_left

    @cython.locals(shown=list, number=int)
    cpdef list uncover(self, cell, flags=*)
