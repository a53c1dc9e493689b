# C types for pair.py, used only when it is compiled.
cimport cython
from sapper.solver.core.knowledge cimport Clue, ClueQueue, Knowledge

@cython.locals(queue=ClueQueue, clue=Clue, other=Clue, shared=int)
cdef tuple _next_pair(Knowledge knowledge)

@cython.locals(other=Clue)
cpdef list steps_at(Knowledge knowledge, Clue clue)

cdef _overlap(Knowledge knowledge, Clue greater, Clue lesser)
cdef tuple _own_cells(Clue clue, Clue other)
cdef tuple _long_pattern_from(Knowledge knowledge, Clue one, Clue two)
cdef bint _is_one_two(Clue one, Clue two) except -1
cdef Clue _beyond(Knowledge knowledge, Clue first, Clue second)
