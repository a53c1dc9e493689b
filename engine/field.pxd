# C types for field.py, used only when it is compiled.
cimport cython

cdef unsigned char _CLOSED, _FLAG, _ZERO

@cython.final
cdef class Field:
    cdef public object grid
    cdef public list neighbours
    cdef public set mines
    cdef public bytearray numbers, is_open
    cdef public int safe_left

    @cython.locals(shown=list, opened=Py_ssize_t, number=int, around=tuple, near=Py_ssize_t)
    cpdef list uncover(self, Py_ssize_t cell, flags=*)

    @cython.locals(around=tuple, near=Py_ssize_t)
    cdef _add_around(self, Py_ssize_t cell, int mines)

    @cython.locals(symbols=bytearray, cell=Py_ssize_t)
    cpdef position(self, flags=*)
