import pytest

from sapper.engine import InputError
from sapper.engine.grid import Grid

import oracle

EXPERT = Grid(30, 16)


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 4), (4, 1), (2, 2), (2, 5), (3, 3), (7, 4)])
def test_neighbours(width, height):
    expected = [tuple(oracle.around(cell, width, height)) for cell in range(width * height)]
    assert Grid(width, height).neighbours == expected


@pytest.mark.parametrize("name", ["D4", "d4", "4d", "d 4", "d,4", "4 4", " D, 4 "])
def test_ways_to_name_a_cell(name):
    assert EXPERT.cell(name) == 93


def test_every_name_reads_back():
    grid = Grid(500, 2)
    assert [grid.cell(grid.name(cell)) for cell in range(grid.size)] == list(range(grid.size))
    assert EXPERT.name(479) == "AD16"


@pytest.mark.parametrize(
    ("name", "cause"), [("3 5", "C5 or E3"), ("AE1", "A1 to AD16"), ("A0", "off the board"), ("", "not a cell")]
)
def test_bad_cell_names(name, cause):
    with pytest.raises(InputError, match=cause):
        EXPERT.cell(name)
