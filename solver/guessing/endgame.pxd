# C types for endgame.py, used only when it is compiled.
cimport cython

cdef class Endgame:
    cdef double budget
    cdef dict known
    cdef object everything
    cdef readonly dict splits

    @cython.locals(size=int)
    cdef int _sum(self, list parts, int bound, list splits, int beat) except -1

    @cython.locals(known=int, won=int, split=tuple, telling=list, free=list)
    cdef int _wins(self, alive, int size, list splits, int beat) except -1

    @cython.locals(most=int, survivors=int, options=list)
    cdef int _best_guess(self, alive, list telling, int beat) except -1
