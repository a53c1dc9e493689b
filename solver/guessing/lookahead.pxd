cimport cython
from sapper.solver.guessing.outlook cimport Outlook, Opening

@cython.locals(opening=Opening, outcome=int, own=int, size=int, promises=double[::1], before=double[::1], freed_by=double[::1], index=int, each=double, safety=double, progress=double)
cpdef dict prospects(Outlook outlook, groups, dict risk, list unseen, double unseen_risk, list coins, budgets)

@cython.locals(blank=double, unknowns=int, index=Py_ssize_t, state=bytearray, neighbours=list, kinds=dict, beside=set)
cdef list _candidates(Outlook outlook, dict risk, list unseen, double unseen_risk, budgets)

@cython.locals(
    outcome=int, own=int, always=bint, chance=double, known=int, safety=double, progress=double, squares=double,
    freed=int, new=int, found=int, halves=int, any_free=int, least=double, second=double, third=double, best=double,
    near_least=double, dead_end=double, spread=double, moved=double, index=int, each=double, hope=double, was=double,
    rest=double, stuck=int, lowest=double, lower=double, in_fifty=double, sealing=double,
)
cdef _prospect(Outlook outlook, Opening opening, double[::1] before, double[::1] promises, list coins, double least_now, state, about, freed_by)
