cimport cython
cdef class Scorer:
    cdef int units
    cdef double[::1] bias, out, traits, afters, shared, sums
    @cython.locals(unit=int, at=int, value=double, score=double, chance=double, worth=double, after=tuple)
    cpdef double score(self, prospect)
