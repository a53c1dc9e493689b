# C types for sweep.py, used only when it is compiled. Sets of cells stay Python's ints, since they may pass 64 bits.
cimport cython

@cython.locals(following=dict, chains=tuple, others=list, clicks=Py_ssize_t, flags=Py_ssize_t)
cdef dict _after(chord, dict states)

cdef _add(dict states, chord, done, tuple chains, Py_ssize_t clicks, chosen)

@cython.final
cdef class Contender:
    cdef readonly tuple state, chains
    cdef readonly Py_ssize_t clicks
    cdef readonly object assets
    cdef unsigned long long first_assets

    @cython.locals(lead=Py_ssize_t, lacking=cython.ulonglong)
    cdef bint can_match(self, Contender other) except -1

@cython.locals(kept=list, contender=Contender, rival=Contender)
cdef dict _without_hopeless(dict states)

@cython.locals(unused=list, unmatched=list, clicks=Py_ssize_t, lacking=object)
cpdef Py_ssize_t clicks_for_chains(tuple chains, tuple rival_chains) except -1
