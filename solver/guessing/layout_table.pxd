# C types for layout_table.py, used only when it is compiled.
cimport cython

cdef int MINE, MAY_BE_MINE, MAY_BE_SAFE, LIVE

@cython.final
cdef class LayoutTable:
    cdef dict index_of
    cdef Py_ssize_t count
    cdef list beside, _bits, _mines
    cdef unsigned char[::1] _shown
    cdef int _counts
    cdef int[::1] set_of, _last_count, _kinds, _group, _starts, _next_group

    @cython.locals(mine=Py_ssize_t, near=Py_ssize_t)
    cdef _add(self, Py_ssize_t layout, list mines)

    cdef inline int shown(self, Py_ssize_t cell, Py_ssize_t layout) noexcept
    cdef inline _mines_of(self, Py_ssize_t layout)
    cdef inline bint is_mine(self, Py_ssize_t cell, Py_ssize_t layout) noexcept

    @cython.locals(bits=object, cell=Py_ssize_t)
    cdef bit_set(self, list cells)

    @cython.locals(mines=int, layout=Py_ssize_t)
    cdef int mines_in(self, Py_ssize_t cell, tuple layouts) except -1

    @cython.locals(layout=Py_ssize_t)
    cdef bint is_always_mine(self, Py_ssize_t cell, tuple layouts) except -1

    cdef frozenset ways_to_mine(self, list cells, tuple layouts)

    @cython.locals(numbers=int, mines=int, shown=int, layout=Py_ssize_t)
    cdef int kind(self, Py_ssize_t cell, tuple layouts) except -1

    @cython.locals(layout=Py_ssize_t)
    cdef bint never_both_mined(self, Py_ssize_t cell, Py_ssize_t other, tuple layouts) except -1

    @cython.locals(sets=int, layout=Py_ssize_t)
    cdef int sets_with_safe(self, Py_ssize_t cell, tuple layouts) except -1

    cdef bint any_is_live(self, list cells, tuple layouts) except -1

    @cython.locals(cell=Py_ssize_t)
    cdef list unsettled(self, list cells, tuple layouts)

    @cython.locals(cell=Py_ssize_t)
    cdef list live(self, list cells, bint must_be_safe)

    @cython.locals(groups=int, index=Py_ssize_t, cell=Py_ssize_t, slot=Py_ssize_t)
    cdef list split(self, list cells, tuple layouts)

    @cython.locals(group=int, index=Py_ssize_t, ordered=list)
    cdef list _grouped(self, tuple layouts, int groups)
