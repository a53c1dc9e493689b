# C types for what_if.py, used only when it is compiled.
cimport cython
from sapper.solver.core.knowledge cimport Knowledge
from sapper.solver.counting.joined_sweeps cimport JoinedSweeps

cdef int NUMBERS

@cython.final
cdef class WhatIf:
    cdef readonly JoinedSweeps graph
    cdef readonly int numbers, boxes, subsets, slots
    cdef readonly int[::1] sizes
    cdef readonly double[::1] mined, clear
    cdef int[::1] _supposed, _reached, _leads_on
    cdef double[::1] _before, _after, _choose, _weights

    @cython.locals(graph=JoinedSweeps, unseen=int, box=int)
    cpdef ask(self, safe, mined, watched)

    @cython.locals(last=int, first=int, slot=int, weight=double)
    cpdef double weight(self, int number) except -1

    @cython.locals(graph=JoinedSweeps, last=int, unseen=int, subset=int, node=int, first=int, slot=int, left=int, box=int)
    cpdef count_subsets(self, int number)

    cpdef double risk(self, int subset) except -1

    @cython.locals(
        graph=JoinedSweeps, ways=double, node=int, box=int, unwatched=int, watched_cells=int, edge=int, source=int, target=int,
        free=int, shift=int, near=int, number=int, here=int, there=int, slot=int,
    )
    cdef void _forward(self) noexcept

    @cython.locals(
        graph=JoinedSweeps, ways=double, through=double, unwatched=int, watched_cells=int, edge=int, source=int, target=int,
        free=int, shift=int, near=int, number=int, numbers=int, there=int,
    )
    cdef void _back_through(self, int box) noexcept

    @cython.locals(here=int, slot=int, through=double, onward=double)
    cdef inline double _step_back(self, int source, int number, int there, double ways) noexcept

    cdef inline void _credit(self, int subset, int mines, double weight) noexcept
    cdef inline int _unwatched(self, int box) noexcept
    cdef inline double _ways(self, int cells, int mines) noexcept
    cdef inline int _first_slot(self, int node, int number) noexcept
    cdef inline int _span(self, int node) noexcept

@cython.locals(graph=JoinedSweeps, what_if=WhatIf, odds=dict, box=int, chance=object)
cpdef dict float_odds(Knowledge knowledge, list cells)

cdef double _odds_of(WhatIf what_if, int box) except -1
