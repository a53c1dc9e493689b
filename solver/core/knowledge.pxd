# C types for knowledge.py, used only when it is compiled.
cimport cython

cdef unsigned char _UNDECIDED, _MINE

@cython.final
cdef class Clue:
    cdef readonly object cell
    cdef readonly int number, lacking
    cdef readonly list cells
    cdef bint awaits_pair

    cpdef constraint(self)

@cython.final
cdef class Knowledge:
    cdef readonly object grid, total_mines, for_basic, for_pair
    cdef readonly list neighbours, clues
    cdef readonly bytearray state
    cdef readonly int undecided, found
    cdef readonly dict active_clues
    cdef readonly set for_sat
    cdef public dict proved

    @cython.locals(cell=Py_ssize_t, states=bytearray)
    cpdef list cells(self, unsigned char state)

    @cython.locals(member=Clue)
    cpdef tuple group(self, Clue start)

    cpdef list constraints(self)

    @cython.locals(around=tuple, state=bytearray, near=Py_ssize_t, found=int, undecided=int, lacking=int, clue=Clue)
    cpdef read(self, Py_ssize_t cell, int number)

    @cython.locals(cell=Py_ssize_t)
    cdef _read_all(self, bytes symbols)

    cpdef hand_to_pair(self)

    @cython.locals(clue=Clue)
    cpdef hand_one_to_sat(self)

    @cython.locals(near=Py_ssize_t, clue=Clue)
    cdef _settle(self, cell, bint mined)

    @cython.locals(count=int)
    cdef _changed(self, Clue clue)

    cdef _queue_for_pair(self, Clue clue)
