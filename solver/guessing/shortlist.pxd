# C types for shortlist.py, used only when it is compiled.
cimport cython
from sapper.solver.guessing.outlook cimport Outlook

@cython.locals(
    neighbours=list, is_unseen=bytearray, safeties=double[::1], kinds=dict,
    cell=Py_ssize_t, near=Py_ssize_t, blank=double, unknowns=int,
)
cpdef list unseen_kinds(Outlook outlook, dict risk, list unseen, double unseen_risk)
