from hypothesis import given

from sapper.engine import Position
from sapper.solver import analyze

import oracle


@given(oracle.positions())
def test_why_gives_fitting_layouts_just_where_they_exist(drawn):
    rows, total = drawn
    layouts = oracle.fitting(rows, total)
    for cell in oracle.closed(rows)[:4]:
        why = analyze(Position(rows, total), why=cell).why
        for found, mined in ((why.with_mine, True), (why.without_mine, False)):
            wanted = [mines for mines in layouts if (cell in mines) == mined]
            assert found in wanted if wanted else found is None
