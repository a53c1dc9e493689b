"""From buttons to moves. On this board D4 opens all but A1, and A2 shows a 1 for the mine at B1."""

import pytest

from sapper.engine import Layout
from sapper.engine.formats import read_game

from recorder import LAYOUT, avf, evf, rawvf, tape

GRID = LAYOUT.grid


def outcome(script, write=rawvf, **settings):
    """The moves after the first, and the left, right and chord clicks, the first too."""
    record = read_game(write(LAYOUT, tape(GRID, f"open D4, {script}"), **settings))
    return ", ".join(f"{move.action} {GRID.name(move.cell)}" for move in record.moves[1:]), record.clicks


@pytest.mark.parametrize(
    ("script", "moves", "clicks"),
    [
        pytest.param("lc B1, lr A1", "open A1", (2, 0, 0), id="a cell opens where the button is let go"),
        pytest.param("lc A1, lr off", "", (2, 0, 0), id="let go off the board"),
        pytest.param("lr A1", "", (1, 0, 0), id="let go without a press"),
        pytest.param("flag open A1", "flag A1", (2, 1, 0), id="a flag shields its cell"),
        pytest.param("flag B1, open A2", "flag B1", (2, 1, 0), id="a left click is no chord"),
        pytest.param("chord middle A1", "", (1, 0, 2), id="a chord opens no closed cell"),
        pytest.param("rc B1, rr A1", "flag B1", (1, 1, 0), id="a flag goes where the button is pressed"),
        pytest.param("flag D4, flag off", "", (1, 2, 0), id="idle right clicks"),
        pytest.param("rc lc lr rr D4, rc lc rr lr D4", "", (1, 0, 2), id="a right press that becomes a chord"),
        pytest.param("rc B1, lc lr A2", "flag B1, open A2", (1, 1, 1), id="the 1.5-click"),
        pytest.param("flag B1, lc rc rr A2", "flag B1, open A2", (1, 1, 1), id="a chord on the right release"),
        pytest.param("lc rc rr D4, lr A1", "", (1, 0, 1), id="a spent left press"),
        pytest.param("lc rc rr lr D4, open A1", "open A1", (2, 0, 1), id="the next press is fresh"),
        pytest.param("rc open open open rr D4", "", (1, 0, 3), id="right held, left clicked"),
        pytest.param("lc flag flag lr B1", "", (1, 0, 2), id="left held, right clicked"),
        pytest.param("chord off", "", (1, 0, 1), id="a chord off the board"),
        pytest.param("chord A2", "", (1, 0, 1), id="a chord short of flags"),
        pytest.param("sc lr A1, open A1", "open A1", (2, 0, 1), id="shift lasts for one press"),
        pytest.param("open A1, flag B1, open H7", "open A1", (2, 0, 0), id="nothing after the end"),
        pytest.param("mt flag flag flag A1", "flag A1, flag A1", (1, 3, 0), id="marks switched on"),
    ],
)
def test_the_buttons(script, moves, clicks):
    assert outcome(script) == (moves, clicks)


def test_a_question_mark_is_no_flag_and_opens_like_any_cell():
    assert outcome("flag flag B1, chord A2, flag flag open A1", QuestionMarks="on") == (
        "flag B1, flag B1, flag A1, flag A1, open A1",
        (2, 4, 1),
    )


def test_with_superclick_a_left_click_on_a_number_is_a_chord():
    assert outcome("flag B1, open H7, flag off", SuperClick="On")[1] == (2, 1, 0)
    assert outcome("flag B1, open A2", SuperClick="On") == ("flag B1, open A2", (1, 1, 1))


@pytest.mark.parametrize("chord", ["lc cc rr", "rc cc lr", "l r l", "r l r", "m m"])
def test_events_that_leave_the_button_or_its_way_unsaid(chord):
    assert outcome(f"r r B1, {chord} A2", evf) == ("flag B1, open A2", (1, 1, 1))


@pytest.mark.parametrize(
    ("write", "settings", "moves"),
    [
        (avf, {"version": 44}, "open A1"),
        (avf, {"version": 45}, ""),
        (avf, {"thousandths": True}, ""),
        (rawvf, {"Program": "Minesweeper Arbiter", "Version": "0.44"}, "open A1"),
        (rawvf, {"Program": "Minesweeper Arbiter", "Version": "0.43 demo3"}, "open A1"),
        (rawvf, {"Program": "Minesweeper Arbiter", "Version": "0.45 DEBUG"}, ""),
        (rawvf, {"Program": "Another", "Version": "0.43"}, ""),
    ],
)
def test_only_old_arbiter_has_rilian_clicks(write, settings, moves):
    assert outcome("lc rc rr lr A1", write, **settings) == (moves, (1, 0, 1))


@pytest.mark.parametrize(
    ("script", "moves"),
    [
        pytest.param("lc rc lr rr A1", "", id="the left button is let go first"),
        pytest.param("flag A1, lc rc rr lr A1", "flag A1", id="a flag shields its cell"),
        pytest.param("flag B1, lc rc rr D4, lr A2", "flag B1", id="it is no second chord"),
        pytest.param("lc rc rr D4, lr A1", "open A1", id="it opens where the left button is let go"),
    ],
)
def test_what_a_rilian_click_opens(script, moves):
    assert outcome(script, avf, version=43)[0] == moves


@pytest.mark.parametrize(
    ("program", "script", "state", "flags", "clicks"),
    [
        ("LlamaSweeper", "flag D1, flag E1, flag A1, open E3", "won", ["A1"], (1, 3, 0)),
        ("Another", "flag D1, flag E1, flag A1, open E3", "playing", ["A1", "D1", "E1"], (1, 3, 0)),
        ("LlamaSweeper", "open B2, flag A1, flag E1, middle B2", "won", ["A1"], (1, 2, 1)),
        ("LlamaSweeper", "open B2, flag C1, flag E1, middle B2", "lost", ["C1"], (1, 2, 1)),
        ("LlamaSweeper", "flag C1, open B2", "playing", ["C1"], (1, 1, 0)),
    ],
)
def test_only_llamasweepers_openings_remove_flags(program, script, state, flags, clicks):
    layout = Layout.from_rows(["*....", ".....", "....."])
    record = read_game(rawvf(layout, tape(layout.grid, script), Program=program))
    game = record.played()
    assert (game.state, layout.grid.names(game.flags), record.clicks) == (state, flags, clicks)


def test_the_clock_starts_at_the_first_opened_cell():
    events = [(kind, time - 650, x, y) for kind, time, x, y in tape(GRID, "flag B1, open B1, open D4, middle A2")]
    assert [move.seconds for move in read_game(rawvf(LAYOUT, events)).moves] == [0, 0, 0.2]


def test_a_clock_that_is_set_back_a_little_stands_still():
    events = [*tape(GRID, "open D4"), ("rc", 900, 0, 0), ("rr", 800, 0, 0), ("rc", 850, 0, 0)]
    assert [move.seconds for move in read_game(rawvf(LAYOUT, events)).moves] == [0, 0.8, 0.8]


def test_one_chord_can_blow_two_mines():
    layout = Layout.from_rows(["*.*", "...", "..."])
    game = read_game(rawvf(layout, tape(layout.grid, "open B2, flag A3, flag C3, chord B2"))).played()
    assert layout.grid.names(game.exploded) == ["A1", "C1"]
