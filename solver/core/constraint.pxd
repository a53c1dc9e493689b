# C types for constraint.py, used only when it is compiled.
cimport cython

@cython.locals(seeing=dict, reached=list, found=list, members=list, index=Py_ssize_t, start=Py_ssize_t)
cpdef list outward(constraints)

cpdef set cells_of(constraints)
