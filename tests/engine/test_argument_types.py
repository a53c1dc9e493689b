"""The API takes NumPy's integers as its own, and refuses other types by name."""

import json

import numpy as np
import pytest

from sapper.engine import Game, InputError, Layout, Level, Position
from sapper.engine.grid import Grid

GRID = Grid(20, 20)
TAKE_A_NUMBER = {
    "open": lambda n: (game := Game("expert", "1"), game.open(n), game.moves[0].cell, game.position.rows)[1:],
    "flag": lambda n: (game := Game("expert", "1"), game.flag(n), list(game.flags))[1:],
    "move": lambda n: Game("expert", "1").move(n),
    "seed": lambda n: Game("expert", n).seed,
    "cell": GRID.cell,
    "name": GRID.name,
    "names": lambda n: GRID.names([n]),
    "width": lambda n: Grid(n, 200).size,
    "level": lambda n: Level(GRID, n).mines,
    "total": lambda n: Position(["?"], n).total_mines,
    "mine": lambda n: list(Layout(GRID, [n]).mines),
    "first": lambda n: Layout.from_rows(["." * 300], n).first,
}


@pytest.mark.parametrize("call", TAKE_A_NUMBER.values(), ids=TAKE_A_NUMBER)
def test_a_number_is_any_integer_and_nothing_else(call):
    assert json.dumps(call(np.uint8(250))) == json.dumps(call(np.array(250))) == json.dumps(call(250))
    for wrong in (2.5, 2.0, True, np.True_, np.float32(2), b"A1", (1, 2, 3), [1], np.array([1.0, 2.0]), np.array(True)):
        with pytest.raises(InputError):
            call(wrong)


@pytest.mark.parametrize(
    "call",
    [
        Game,
        Game().open,
        Game().flag,
        Game.from_layout,
        Level.parse,
        Layout.from_rows,
        Position,
        GRID.names,
        lambda wrong: Layout.from_rows([wrong]),
        lambda wrong: Layout(wrong, frozenset()),
        lambda wrong: Layout(GRID, wrong),
        lambda wrong: Level(wrong, 1),
        lambda wrong: Position([wrong]),
        lambda wrong: Position(["?"], cropped=wrong),
    ],
)
@pytest.mark.parametrize("wrong", [None, 2.5, np.array(2.5), {"??": 1}])
def test_other_wrong_types(call, wrong):
    with pytest.raises(InputError):
        call(wrong)


def test_a_cell_off_the_board_has_no_name_and_no_mine():
    for call in (GRID.name, lambda cell: Layout(GRID, frozenset([cell])), lambda cell: Layout(GRID, frozenset(), cell)):
        for cell in (-1, 400):
            with pytest.raises(InputError, match="off the board"):
                call(cell)


def test_a_layouts_rows_may_be_an_array():
    assert Layout.from_rows(np.array(["*.", ".."])).rows == ("*.", "..")
