from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapper.engine import InputError, Layout, read_layout, read_position
from sapper.engine.formats import read, read_game
from sapper.engine.formats.reading import Options
from sapper.engine.formats.records import read_record, write_record
from sapper.engine.formats.replay import events
from sapper.engine.game import Game, Move
from sapper.engine.grid import Grid

import recorder
from conftest import ROOT, run
from recorder import LAYOUT, NAME, WIN, WRITERS, avf, evf, mvf, old_mvf, rawvf, rmv

GRID = LAYOUT.grid
CASES = ROOT / "tests" / "cases" / "replays"
every_writer = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)


def tape(script=WIN):
    return recorder.tape(GRID, script)


def moves(record):
    return ", ".join(f"{move.action} {record.layout.grid.name(move.cell)}" for move in record.moves)


def replaced(data, old, new):
    assert old in data
    return data.replace(old, new, 1)


# Every form of every format


@every_writer
@pytest.mark.parametrize(
    ("script", "state", "made", "seconds", "clicks"),
    [
        (WIN, "won", "open D4, flag B1, open A2", [0, 0.2, 0.8], (2, 1, 1)),
        ("open D4, flag A1, middle B2, open H7", "lost", "open D4, flag A1, open B2", [0, 0.1, 0.4], (1, 1, 1)),
        ("open D4, open off, flag H7, mv A1", "playing", "open D4, flag H7", [0, 0.3], (2, 1, 0)),
    ],
    ids=["won", "lost", "unfinished"],
)
def test_a_game_is_read_as_it_was_played(write, script, state, made, seconds, clicks):
    record = read_game(write(LAYOUT, tape(script)))
    assert record.layout == Layout(GRID, LAYOUT.mines, GRID.cell("D4"))
    assert (record.played().state, moves(record), record.clicks) == (state, made, clicks)
    assert [move.seconds for move in record.moves] == seconds
    assert (record.moves_mines, record.notes) == (False, ())
    assert read_record(write_record(record)).moves == record.moves


@st.composite
def games(draw, grid):
    """A game played by the rules alone, with the gestures that would make its moves."""
    cells = st.integers(0, grid.size - 1)
    game = Game.from_layout(Layout(grid, draw(st.frozensets(cells, max_size=99))))
    gestures = []
    for action, cell in [("open", draw(cells)), *draw(st.lists(st.tuples(st.sampled_from(["open", "flag"]), cells)))]:
        if not game.over:
            is_chord = action == "open" and game.is_open(cell)
            gestures.append(f"{draw(st.sampled_from(['chord', 'middle'])) if is_chord else action} {grid.name(cell)}")
            game.apply(Move(action, cell, 0))
    return game, ",".join(gestures)


@every_writer
@settings(max_examples=15)
@given(st.sampled_from([Grid(8, 8), Grid(16, 16), Grid(30, 16)]).flatmap(games))
def test_any_game_goes_round(write, drawn):
    game, script = drawn
    found = read_game(write(game.hidden_layout, recorder.tape(game.grid, script))).played()
    assert [move[:2] for move in found.moves] == [move[:2] for move in game.moves]
    assert (found.hidden_layout.mines, found.state) == (game.hidden_layout.mines, game.state)


@pytest.mark.parametrize("name", [name for name in WRITERS if not name.startswith("mvf-0.")])
def test_a_custom_board_that_is_taller_than_wide(name):
    layout = Layout.from_rows(["..*", "...", "...", "...", "*.."], "A1")
    assert read_layout(WRITERS[name](layout, recorder.tape(layout.grid, "open A1"))) == layout


@pytest.mark.parametrize("name", [name for name in WRITERS if not name.startswith("evf")])
def test_the_setting_for_question_marks(name):
    script = tape("open D4, flag flag flag B1")
    assert moves(read_game(WRITERS[name](LAYOUT, script))) == "open D4, flag B1, flag B1, flag B1"
    assert moves(read_game(WRITERS[name](LAYOUT, script, marks=True))) == "open D4, flag B1, flag B1"


@every_writer
def test_a_first_cell_that_is_a_mine(write):
    record = read_game(write(LAYOUT, tape("open B1")))
    assert (record.layout.first, record.first, record.played().exploded) == (None, 1, [1])


@pytest.mark.parametrize("name", WRITERS)
def test_a_replay_is_a_layout_by_its_content_or_by_name(name):
    data = WRITERS[name](LAYOUT, tape())
    assert read(data) == read(data, Options(format=name.partition("-")[0]))
    assert read_layout(data) == Layout(GRID, LAYOUT.mines, GRID.cell("D4"))


def test_the_commands_that_take_a_layout(tmp_path, home):
    (tmp_path / "game").write_bytes(rawvf(LAYOUT, tape()))
    results = [
        run("convert", "game", "--to", "json"),
        run("solve", "--board", "game", "--json"),
        run("play", "--board", "game", "--json", "--record", "kept", input="a1\n"),
        run("check", "game"),
    ]
    converted, solved, played, checked = results
    assert (converted.objects[0]["layout"], converted.objects[0]["first"]) == (list(LAYOUT.rows), "D4")
    assert (solved.objects[0]["first"], solved.objects[0]["result"]) == ("D4", "won")
    assert played.objects[-1]["state"] == "won"
    assert "sapper solve --board game" in checked.stderr
    written = [path.read_bytes() for path in (tmp_path / "kept", *home.iterdir())]
    assert not [each for each in written + [result.output.encode() for result in results] if NAME in each]


# Damage


@every_writer
def test_a_file_cut_anywhere_is_refused_or_is_the_start_of_its_game(write):
    data = write(LAYOUT, tape("open D4, lc B1, lr B2, flag B1, chord A2"))  # cut at B1, a release would lose
    whole = read_game(data)
    refusals = set()
    for length in range(len(data)):
        try:
            record = read_game(data[:length])
        except InputError as error:
            refusals.add(str(error))
        else:
            assert [move[:2] for move in record.moves] == [move[:2] for move in whole.moves[: len(record.moves)]]
            assert record.layout.mines == LAYOUT.mines
    assert any("cut short" in refusal for refusal in refusals)
    assert not any("quill" in refusal.lower() for refusal in refusals)


@every_writer
def test_a_file_cut_anywhere_is_no_other_board(write):
    data = write(LAYOUT, tape())
    for length in range(2, len(data)):  # one byte can be a digit or a star, and so a position
        with suppress(InputError):
            assert read(data[:length])[0].board.mines == LAYOUT.mines


AVF, RMV, RAWVF = avf(LAYOUT, tape()), rmv(LAYOUT, tape()), rawvf(LAYOUT, tape())
LOSS = tape("open D4, open B1")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the input is empty"),
        ("???\n121", "nor .* AVF, RMV, EVF, MVF or RAWVF"),
        (None, "expected text or bytes"),
        (avf(LAYOUT, tape(), rc=99), r"byte 1\d\d: 99 is not the code of an event"),
        (AVF[:6] + b"\x09" + AVF[7:], "mine 1, at x=1 y=8, is outside the 8x8 board"),
        (AVF[:8] + AVF[6:8] + AVF[10:], "mine 2, at B1, is listed twice"),
        (AVF[:20], "byte 20: the replay is cut short in its mines"),
        (AVF[:30], "byte 26: no whole summary follows the mines"),
        (replaced(AVF, b"]", b"}"), "no whole summary"),
        (AVF[: AVF.index(b"]") + 4], "no events follow"),
        (avf(LAYOUT, [*tape("open D4"), ("rc", 9000, 0, 0), ("rr", 200, 0, 0)]), "goes back from 9.0 to 0.2 seconds"),
        (replaced(RMV, b"rmv\0\2", b"rmv\0\3"), "byte 4: this is version 3 of RMV"),
        (replaced(RMV, b"\x09\0\0\x0b", b"\x08\0\0\x0b"), "8 is not the code of an event"),
        (replaced(RMV, b"\x09\0\0\x0b", b"\x11\0\0\x0b"), r"the events end here, with \d+ bytes left"),
        (replaced(evf(LAYOUT, tape()), b"path\0", b"path\0\0"), r"the events end here, with \d+ bytes left"),
        (rmv(LAYOUT, tape(), end=15), "says that the game was lost, but by its clicks it was won at A2"),
        (evf(LAYOUT, LOSS, won=True), "says that the game was won, but by its clicks it was lost at B1"),
        (replaced(evf(LAYOUT, tape()), b"path\0", b"path\0\x64"), "100 is not the code of an event"),
        (evf(LAYOUT, tape(), 3)[:-33] + b"\x0d", "13 is not the code of an event"),
        (evf(LAYOUT, tape("pf off")), "a flag from before the start is off the board"),
        (mvf(LAYOUT, tape(), year=9), "byte 27: this is no release"),
        (old_mvf(LAYOUT, tape("open D4, flag B1") * 4), "byte 58: this event's time is out of order"),
        (rawvf(LAYOUT, LOSS, Status="won"), "says that the game was won"),
        (rawvf(LAYOUT, tape(), Mines=11), "line 6: this says 11 mines, but the board has 10"),
        (rawvf(LAYOUT, tape(), Width=None), "no line above the board gives its 'Width:'"),
        (rawvf(LAYOUT, tape(), Width=NAME.decode()), "line 4: expected a whole number after 'Width:'$"),
        (rawvf(LAYOUT, tape(), Width=9), "line 9: expected row 1 of the board: 9 cells"),
        (rawvf(LAYOUT, tape(), Width=900), "sides run from 1 to 500"),
        (rawvf(LAYOUT, tape(), Height=7, Mines=None), "line 15: expected an event"),
        (rawvf(LAYOUT, tape(), SquareSize=0), "a size of 0 pixels"),
        (rawvf(LAYOUT, tape(), SuperClick="maybe"), "line 8: expected On or Off"),
        (replaced(RAWVF, b"Board:", b""), "no line says 'Board:'"),
        (replaced(RAWVF, b"0.300 rc", b"0.300 rx"), "line 25: expected an event"),
        (replaced(RAWVF, b"0.300 rc 2 1 (31 0)", b"0.300 rc 2 1"), "line 25: expected an event"),
        (RAWVF + RAWVF, "expected an event"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_game(data)


def test_naming_the_format_gives_the_cause_for_a_file_that_is_not_recognised():
    data = replaced(evf(LAYOUT, tape()), b"\x01\xff", b"\x01\xfe")
    with pytest.raises(InputError, match="the board has 9 mines, but the header says 10"):
        read(data, Options(format="evf"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (rmv(LAYOUT, tape("open D4"), end=16), "says that the game was won, but by its clicks it was unfinished"),
        (rawvf(LAYOUT, tape("open D4"), Status="loss"), "was lost, but by its clicks it was unfinished"),
        (rawvf(LAYOUT, tape("open D4"), Time="9.50"), "took 9.5 seconds, but its moves stop at 0 with no result"),
        (avf(LAYOUT, tape(), bbbv=3), "says that its 3BV is 3, but its mines make 2"),
        (rawvf(LAYOUT, tape(), BBBV=3), "says that its 3BV is 3, but its mines make 2"),
        (rawvf(LAYOUT, tape(), **{"3BV": 4}), "says that its 3BV is 4, but its mines make 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_replay_that_contradicts_itself_is_refused(data, cause):
    for command in (["convert"], ["review", "-"]):
        result = run(*command, input=data)
        assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)


def test_what_the_file_says_rightly_draws_no_note():
    files = [
        avf(LAYOUT, tape(), bbbv=2),
        rmv(LAYOUT, LOSS, end=15),
        evf(LAYOUT, tape(), won=True),
        rawvf(LAYOUT, tape(), BBBV=2, Time="9.50"),
        rawvf(LAYOUT, tape("open D4, flag B1"), Time="1.10"),
    ]
    assert [read_game(data).notes for data in files] == [()] * 5


@every_writer
def test_the_limit_on_events_counts_the_pointers_travel(write, monkeypatch):
    monkeypatch.setattr(events, "MAX_EVENTS", 100)
    assert read_game(write(LAYOUT, tape())).moves
    with pytest.raises(InputError, match="too many events: the limit is 100"):
        read_game(write(LAYOUT, tape("open D4" + ", mv A1" * 100)))


# Modes


@pytest.mark.parametrize("write", [partial(rmv, end=16), partial(evf, won=True)], ids=["rmv", "evf"])
def test_the_numbered_modes_that_move_mines(write):
    assert [mode for mode in range(11) if read_game(write(LAYOUT, tape(), mode=mode)).moves_mines] == [6, 7, 8, 9, 10]
    assert "where they ended" in run("convert", input=write(LAYOUT, tape(), mode=10)).stderr


def test_the_named_modes_that_move_mines():
    fixed = ["Classic", "Classic NG", "UPK", "Density", "Cheat (hinted)", "Eff Boards", "competitive_solvable"]
    fixed.append("No Guess")
    records = {mode: read_game(rawvf(LAYOUT, tape(), Mode=mode)) for mode in [*fixed, "Lucky", "weak_guessable"]}
    assert [mode for mode, record in records.items() if not record.moves_mines] == fixed
    assert [mode for mode, record in records.items() if not record.notes] == fixed
    assert read_game(avf(LAYOUT, tape(), thousandths=True, lucky=True)).moves_mines


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (rmv(LAYOUT, tape(), mode=11), r"mode 11 \(recursive chords\)"),
        (evf(LAYOUT, tape(), mode=12), r"mode 12 \(recursive flags\)"),
        (evf(LAYOUT, tape(), mode=17), "mode 17, whose rules sapper does not know"),
        (mvf(LAYOUT, tape(), mode=4), "cheat mode"),
        (evf(LAYOUT, LOSS, mode=2), "cheat mode, and the replay states no result"),
        (rmv(LAYOUT, tape("open D4"), mode=2), "cheat mode, and the replay states no result"),
        (rawvf(LAYOUT, tape(), Mode="no-rule"), "line 8: .* a mode whose rules sapper does not know"),
        (rawvf(LAYOUT, tape(), Mode="Classic with lives"), "a mode whose rules sapper does not know"),
        (rawvf(LAYOUT, tape(), Level="Marathon"), "Marathon"),
        (rawvf(LAYOUT, tape(), Mode="Cheat"), "cheat mode"),
        (rawvf(LAYOUT, tape(), Mode="flag_recursive"), "recursive"),
        (rawvf(LAYOUT, tape(), superflag="on"), "SuperFlag"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_modes_with_other_rules_are_refused_by_name(data, name):
    for reader in (read_game, read_layout):
        with pytest.raises(InputError, match=name):
            reader(data)


@pytest.mark.parametrize(("name", "cell"), [("mine-added-by-click.evf", "C6"), ("mine-added-by-chord.evf", "H6")])
@pytest.mark.parametrize("command", ["review", "convert", "solve --board", "play --board"])
def test_a_punished_guess_is_refused_as_a_game_and_as_a_layout(name, cell, command):
    result = run(*command.split(), CASES / name)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"by adding a mine, and may have done so at the last click, on {cell}" in result.stderr


punishing_writers = pytest.mark.parametrize(
    "write",
    [
        partial(evf, mode=6),
        partial(evf, mode=7),
        partial(rmv, mode=6),
        partial(rawvf, Mode="strong-solvable"),
        partial(rawvf, Mode="weak_solvable"),
    ],
    ids=["evf-6", "evf-7", "rmv-6", "rawvf-6", "rawvf-7"],
)


@punishing_writers
@pytest.mark.parametrize(
    ("rows", "script"),
    [
        pytest.param(["*.*.", "....", "...."], "open B2, open C1", id="a click"),
        pytest.param(["***.", "....", "...."], "open B2, flag A1, chord B2", id="a chord that adds two"),
        pytest.param(["***.", "....", "...."], "open B2, flag A1, lc rc lr B2, rr off", id="a late second release"),
        pytest.param(["**", "..", ".."], "open A3, open B1", id="the stored board is won a click earlier"),
    ],
)
def test_a_last_click_that_may_have_been_punished_is_refused(write, rows, script):
    layout = Layout.from_rows(rows)
    with pytest.raises(InputError, match="punishes a guess by adding a mine"):
        read_game(write(layout, recorder.tape(layout.grid, script)))


@punishing_writers
@pytest.mark.parametrize(
    ("script", "state"),
    [
        pytest.param(WIN, "won", id="won by a chord"),
        pytest.param("open D4, open A1", "won", id="won by a click"),
        pytest.param("open C1", "playing", id="a number beside a mine"),
        pytest.param("open D4, open B1", "lost", id="without that mine the first opening would have reached the cell"),
        pytest.param("open D4, flag A1, chord B2", "lost", id="a chord that acts on the stored number"),
        pytest.param("open D4, flag B1", "playing", id="a flag"),
    ],
)
def test_a_game_to_which_no_mine_can_have_been_added_is_read(write, script, state):
    record = read_game(write(LAYOUT, tape(script)))
    assert (record.layout.mines, record.played().state) == (LAYOUT.mines, state)


@pytest.mark.parametrize("mode", [0, 5, 8, 9, 10])
def test_the_other_modes_add_no_mine(mode):
    layout = Layout.from_rows(["*.*.", "....", "...."])
    assert read_game(evf(layout, recorder.tape(layout.grid, "open B2, open C1"), mode=mode)).played().exploded == [2]


# What one program has


@pytest.mark.parametrize(
    ("name", "made", "clicks"),
    [
        ("opening-removes-flag.rawvf", "open A1, flag D2, flag D2, open E3", (2, 1, 0)),
        ("rilian-click.rawvf", "open D1, open A2", (1, 0, 1)),
    ],
)
def test_a_game_that_is_won_by_its_programs_own_rule(name, made, clicks):
    record = read_game((CASES / name).read_bytes())
    assert (record.played().state, moves(record), record.clicks) == ("won", made, clicks)


# What one format has


@pytest.mark.parametrize("filler", [b"\3" * 5, b"\x0c\x09\5\x0b\3\x09"])
def test_avf_finds_its_first_event_wherever_that_falls(filler):
    layout = Layout(Grid(60, 20), frozenset([61]))
    for cell in ["A1", "P1", "Q1", "U1", "AF17", "AG1", "BH20"]:
        assert (
            moves(read_game(avf(layout, recorder.tape(layout.grid, f"open {cell}"), filler=filler))) == f"open {cell}"
        )


def test_avf_has_other_codes_for_releases_and_one_for_shift():
    data = avf(LAYOUT, tape("open D4, flag H7, middle D4, flag B1, sc lr A2"), lr=21, rr=145, mr=193)
    assert (read_game(data).played().state, read_game(data).clicks) == ("won", (1, 2, 2))


@pytest.mark.parametrize(
    ("name", "milliseconds"),
    [("avf", 300_120), ("avf-freesweeper", 300_127), ("evf-4", 300_127), ("mvf-5", 999_990), ("mvf-7", 2_100_127)],
)
def test_a_long_game_keeps_its_time(name, milliseconds):
    script = [("lc", 0, 3, 3), ("lr", 0, 3, 3), ("mv", 13, 0, 0), ("rc", milliseconds, 0, 0)]
    assert read_game(WRITERS[name](LAYOUT, script)).played().seconds == milliseconds / 1000


@pytest.mark.parametrize("version", [1, 2])
def test_rmv_places_its_early_flags(version):
    record = read_game(rmv(LAYOUT, tape("open D4, chord A2"), version, early_flags=[1, 63]))
    assert (moves(record), record.clicks) == ("flag B1, flag H8, open D4, open A2", (1, 2, 1))


def test_evf_may_have_a_long_checksum():
    data = replaced(evf(LAYOUT, tape()), b"\0\4abcd", b"\1\0" + bytes(256))
    assert read_game(data) == read_game(AVF)


@given(st.integers(0, 65535), st.sampled_from([5, 7]))
def test_mvf_under_any_key(key, year):
    assert read_game(mvf(LAYOUT, tape(), year, key=key)) == read_game(AVF)


def test_mvf_takes_a_samples_presses_before_its_releases():
    data = old_mvf(LAYOUT, tape("open D4, flag B1, lc rc lr A2"))
    both_down = bytes([0, 50, 5, 0, 15, 0, 16, 0])
    assert read_game(replaced(data, both_down, b"")).played().state == "won"


def test_old_mvf_lets_go_of_what_is_still_down():
    assert read_game(old_mvf(LAYOUT, tape("open D4, lc A1"))).played().state == "won"


def test_an_mbf_board_is_not_taken_for_old_mvf():
    with pytest.raises(InputError, match="not a recorded game"):
        read_game(recorder.board(LAYOUT))


@pytest.mark.parametrize(
    "saving",
    [
        lambda text: text,
        str.upper,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n\n\t").replace(" ", "  "),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode().replace(NAME, b"\x81\x40\x85\x8d\0"),
        lambda text: text.replace("0.", "0,"),
        lambda text: text.replace(")", ") (lr)"),
        lambda text: text.replace("Events:\n", "").replace("RawVF_Version: Rev6\n", "").replace(" 2 1 (", " 7 7 ("),
        lambda text: text + "1.000 won\n1.000 sx 12\nflag 2 1",
    ],
)
def test_rawvf_however_it_is_saved(saving):
    assert read_game(saving(RAWVF.decode())) == read_game(AVF)


def test_text_that_has_a_replays_sign_is_still_text():
    assert read_position("\ufeff⬜⬜⬜⬜⬜⬜⬜\n1111111".encode("utf-32-be")).rows == ("???????", "1111111")
    assert read_position("Width: 3\nHeight: 2\nBoard:\n???\n121").rows == ("???", "121")
