# C types for knowledge.py, used only when it is compiled.
cimport cython

cdef unsigned char _UNDECIDED, _SAFE, _MINE

@cython.final
@cython.no_gc
@cython.freelist(512)
cdef class Clue:
    cdef readonly object cell
    cdef readonly tuple around
    cdef readonly int number, size, lacking
    cdef bytearray _state
    cdef int queues, shared

    @cython.locals(near=Py_ssize_t)
    cdef list undecided_cells(self)

    cpdef constraint(self)

@cython.final
cdef class ClueQueue:
    cdef int _mark
    cdef list _clues
    cdef Py_ssize_t size

    cdef add(self, Clue clue)
    cdef Clue first(self)

    @cython.locals(clue=Clue)
    cdef Clue take(self)

@cython.final
cdef class Knowledge:
    cdef readonly object grid, total_mines
    cdef ClueQueue for_basic, for_pair
    cdef readonly list neighbours, clues
    cdef readonly bytearray state
    cdef readonly int undecided, found
    cdef readonly dict active_clues
    cdef readonly set for_sat
    cdef public dict proved

    @cython.locals(cell=Py_ssize_t, states=bytearray)
    cpdef list cells(self, unsigned char state)

    @cython.locals(member=Clue, other=Clue)
    cpdef tuple group(self, Clue start)

    @cython.locals(cell=Py_ssize_t, around=tuple, near=Py_ssize_t, other=Clue)
    cdef list partners(self, Clue clue)

    cdef bint is_undecided(self, Py_ssize_t cell) except -1

    cpdef list constraints(self)

    @cython.locals(cell=Py_ssize_t, number=int)
    cpdef reveal(self, list shown)

    cpdef settle(self, safe, mines)

    @cython.locals(around=tuple, state=bytearray, near=Py_ssize_t, found=int, undecided=int, lacking=int, clue=Clue)
    cpdef read(self, Py_ssize_t cell, int number)

    @cython.locals(cell=Py_ssize_t)
    cdef _read_all(self, bytes symbols)

    cdef hand_to_pair(self)

    @cython.locals(clue=Clue)
    cdef hand_one_to_sat(self)

    @cython.locals(around=tuple, near=Py_ssize_t, clue=Clue)
    cdef _settle(self, Py_ssize_t cell, bint mined)

    cdef _changed(self, Clue clue)
