# C types for what_if.py, used only when it is compiled.
cimport cython
from sapper.solver.counting.chain cimport Chain

cdef int TALLIES

@cython.final
cdef class WhatIf:
    cdef readonly Chain chain
    cdef readonly int tallies, boxes, parts, slots
    cdef readonly int[::1] sizes
    cdef readonly double[::1] mined, clear
    cdef int[::1] _supposed, _reached, _leads_on
    cdef double[::1] _before, _after, _choose, _weights

    @cython.locals(chain=Chain, unseen=int, box=int)
    cpdef ask(self, safe, mined, probe)

    @cython.locals(last=int, first=int, slot=int, weight=double)
    cpdef double weight(self, int tally) except -1

    @cython.locals(chain=Chain, last=int, unseen=int, part=int, node=int, first=int, slot=int, left=int, box=int)
    cpdef count_parts(self, int tally)

    cpdef double risk(self, int part) except -1

    @cython.locals(
        chain=Chain, ways=double, node=int, box=int, plain=int, probed=int, edge=int, source=int, target=int,
        free=int, shift=int, near=int, tally=int, here=int, there=int, slot=int,
    )
    cdef void _forward(self) noexcept

    @cython.locals(
        chain=Chain, ways=double, through=double, plain=int, probed=int, edge=int, source=int, target=int,
        free=int, shift=int, near=int, tally=int, tallies=int, there=int,
    )
    cdef void _back_through(self, int box) noexcept

    @cython.locals(here=int, slot=int, through=double, onward=double)
    cdef inline double _step_back(self, int source, int tally, int there, double ways) noexcept

    cdef inline void _credit(self, int part, int mines, double weight) noexcept
    cdef inline int _plain(self, int box) noexcept
    cdef inline double _ways(self, int cells, int mines) noexcept
    cdef inline int _first_slot(self, int node, int tally) noexcept
    cdef inline int _span(self, int node) noexcept
