from datetime import date

import pytest

from sapper.engine import Layout, Level
from sapper.engine.deal import Deal
from sapper.engine.formats.records import parse_record, write_record
from sapper.engine.grid import Grid
from sapper.engine.level import NEEDS, FirstMove
from sapper.engine.record import Record
from sapper.solver.tiers import RULES

import oracle

BLIND, OPENED = Layout.from_rows(["*."]), Layout.from_rows(["*."], "B1")


@pytest.mark.parametrize(
    ("deal", "layout", "style", "next_style"),
    [
        (Deal.seeded("easy"), None, "plain", "plain"),
        (Deal.seeded("easy", no_guess=True), None, "no-guess", "no-guess"),
        (Deal.seeded("3x3/8", classic=True), None, "classic", "classic"),
        *[(Deal.seeded("easy", needs=rule), None, rule, rule) for rule in NEEDS],
        (Deal.daily(Level.parse("easy"), date(2026, 1, 2)), None, "daily", "no-guess"),
        (Deal.ready_made(BLIND), BLIND, "ready-made", "plain"),
        (Deal.ready_made(OPENED), OPENED, "ready-made", "plain"),
    ],
)
def test_each_kind_of_deal_is_stored_and_followed(deal, layout, style, next_style):
    record = Record(deal, layout)
    assert (deal.style, deal.another(Level.parse("hard")).style) == (style, next_style)
    assert parse_record(write_record(record)) == record
    assert deal.first_move.is_safe == (layout is not BLIND)


def test_a_board_can_need_any_of_the_solvers_rules():
    assert NEEDS == RULES


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 4), (2, 2), (3, 2), (4, 5)])
def test_the_ring_is_the_cell_and_its_neighbours(width, height):
    grid, cells = Grid(width, height), range(width * height)
    rooms = [sorted({*cells} - {first, *oracle.around(first, width, height)}) for first in cells]
    assert [FirstMove.RING.room(grid, first) for first in cells] == rooms
    assert FirstMove.RING.most_mines(grid) == min(map(len, rooms))
