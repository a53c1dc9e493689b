from types import SimpleNamespace

import pytest

from sapper.engine import Game, Layout, MoveError


def game_on(rows, first=None):
    return Game.from_layout(Layout.from_rows(rows.split(), first))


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


def test_the_layout_keeps_its_first_cell():
    game = Game("beginner", "42")
    game.open("C3")
    game.open("E2")
    again = Game.from_layout(game.layout)
    again.open("E2")
    assert (game.layout.first_name, again.layout, again.position) == ("C3", game.layout, game.position)


def test_3bv_cleared_counts_an_opening_once_its_rim_is_open_too():
    game = Game.from_layout(Layout.from_rows(["..*.*...*."]))  # two openings, and D1 and J1 alone
    cleared = [game.bbbv_cleared]
    for action, cell in map(str.split, ["flag H1", "open G1", "open D1", "open B1", "open A1", "flag H1", "open H1"]):
        assert getattr(game, action)(cell)
        cleared.append(game.bbbv_cleared)
    assert cleared == [0, 0, 0, 1, 1, 2, 2, 3]
    assert (game.open("I1"), game.bbbv_cleared, Game().bbbv_cleared) == (True, 3, 0)
