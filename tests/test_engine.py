from types import SimpleNamespace

import pytest

from sapper.engine import Game, InputError, Layout, Level, MoveError, Position
from sapper.engine.field import bbbv
from sapper.engine.grid import Grid
from sapper.engine.layout import seeded_layout
from sapper.engine.seeds import nth_seed

import oracle

EXPERT = Grid(30, 16)


def game_on(rows, first=None):
    return Game.from_layout(Layout.from_rows(rows.split(), first))


@pytest.mark.parametrize("case", oracle.cases("games"), ids=lambda case: f"{case['level']}-{case['seed']}")
def test_a_seed_has_its_layout(case):
    level = Level.parse(case["level"])
    layout = seeded_layout(level, case["seed"], level.grid.cell(case["first"]))
    assert level.grid.names(layout.mines) == case["mines"]
    assert level.grid.name(level.grid.default_first) == case["first"]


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


@pytest.mark.parametrize("text", ["9x9/73", "0x5/1", "501x2/1", "2x2/1", "huge", "9x9", "9x9/-1"])
def test_bad_levels(text):
    with pytest.raises(InputError):
        Level.parse(text)


def test_seeds_count_up():
    assert [nth_seed(seed, 2) for seed in ("8", "042", "tuesday")] == ["10", "044", "tuesday-3"]


def test_the_fullest_board_is_won_by_its_first_move():
    game = Game("9x9/72", "1")
    game.open("E5")
    assert (game.state, game.mines_left) == ("won", 0)


def test_a_huge_cascade_does_not_recurse():
    game = Game("500x500/0")
    game.open("A1")
    assert game.state == "won"


def test_a_flag_stops_moves_and_cascades_and_taking_it_off_opens_nothing():
    game = game_on("....* .....")
    game.flag("B1")
    assert not game.open("B1")
    assert (game.state, game.seconds) == ("ready", 0)
    game.open("A1")
    assert game.position.rows == ("0F01?", "0001?")
    game.flag("B1")
    assert game.position.rows == ("0?01?", "0001?")
    assert game.open("A1")  # a blank is the number 0, and chords
    assert game.position.rows == ("0001?", "0001?")


def test_the_counter_goes_below_zero():
    game = game_on("..*")
    game.flag("A1")
    game.flag("B1")
    assert game.mines_left == -1


@pytest.mark.parametrize(
    ("flags", "state", "rows"),
    [
        ([], "playing", ("???", "?1?", "???")),
        (["A1", "B1"], "playing", ("FF?", "?1?", "???")),
        (["A1"], "won", ("F10", "110", "000")),
        (["B1"], "lost", ("?F0", "110", "000")),
    ],
)
def test_a_chord_needs_exactly_its_flags_and_trusts_them(flags, state, rows):
    game = game_on("*.. ... ...", "B2")
    for flag in flags:
        game.flag(flag)
    game.open("B2")
    assert (game.state, game.position.rows) == (state, rows)


def test_the_cascade_from_a_chord_stops_at_a_flag():
    game = game_on("*....", "B1")
    game.flag("A1")
    game.flag("E1")
    game.open("B1")
    assert game.position.rows == ("F100F",)


def test_flag_mode_flags_closed_cells_and_still_chords():
    game = game_on("*.. ... ...", "B2")
    game.flag_mode = True
    game.move("A1")
    assert game.position.rows[0] == "F??"
    game.move("B2")
    assert game.state == "won"


def test_a_finished_game_takes_no_moves_and_its_clock_stops(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 100)
    monkeypatch.setattr("sapper.engine.game.time", clock)
    game = game_on("*.* ...", "B1")
    assert game.layout is None
    game.open("B2")
    clock.monotonic = lambda: 107
    game.open("A1")
    clock.monotonic = lambda: 200
    assert (game.state, game.layout.rows, game.seconds) == ("lost", ("*.*", "..."), 7)
    for move in (game.open, game.flag):
        with pytest.raises(MoveError):
            move("A2")


@pytest.mark.parametrize(("rows", "clicks"), [("*.. ... ...", 1), ("... .*. ...", 8), ("..*..", 2), (".*...", 2)])
def test_3bv(rows, clicks):
    assert bbbv(Layout.from_rows(rows.split())) == clicks


@pytest.mark.parametrize("rows", [[], ["12", "1"], ["19"], "12"])
def test_bad_positions(rows):
    with pytest.raises(InputError):
        Position(rows)
