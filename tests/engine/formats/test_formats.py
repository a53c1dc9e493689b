import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.engine import InputError, Layout, Position, formats, read_layout, read_position
from sapper.engine.formats import read
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.own_text import read_own_text
from sapper.engine.formats.source import Source
from sapper.engine.formats.writers import WRITERS
from sapper.engine.grid import Grid
from sapper.engine.labels import column_name

import oracle
from conftest import run

ROWS = ("F100", "?200", "?100")
MINES = ("*...", "....", "*...")
CASES = [case for case in oracle.cases("positions") if case["verdict"] != "impossible"]


def table(rows, between, row="{}"):
    return "\n".join(row.format(between.join(cells), n) for n, cells in enumerate(rows, 1))


def letters(rows):
    return [column_name(x) for x in range(len(rows[0]))]


def numbers(rows, start=1):
    return [str(x + start) for x in range(len(rows[0]))]


SAVINGS = {
    "plain": lambda r: table(r, ""),
    "lower case": lambda r: table(r, "").lower(),
    "spaces": lambda r: table(r, " "),
    "tabs": lambda r: table(r, "\t"),
    "commas": lambda r: table(r, ", "),
    "semicolons": lambda r: table(r, ";"),
    "bars": lambda r: table(r, "|"),
    "quoted csv": lambda r: table(r, '","', '"{}"'),
    "padded csv": lambda r: "My game,,\n,,\n" + table(r, ",", ",{},,") + "\n,,,",
    "windows": lambda r: ("\ufeff" + table(r, "").replace("\n", "\r\n") + "\r\n").encode(),
    "old mac": lambda r: table(r, "").replace("\n", "\r"),
    "utf-16": lambda r: table(r, "\t").encode("utf-16"),
    "utf-32": lambda r: table(r, "").encode("utf-32"),
    "blank lines": lambda r: table(r, " ", "\n{}  \n"),
    "indented": lambda r: table(r, "", "\t  {}\t"),
    "title": lambda r: "Is this a guess?\n# saved on 2026-01-05\n" + table(r, "") + "\nThanks!",
    "fence": lambda r: "```text\n" + table(r, "") + "\n```",
    "quote marks": lambda r: table(r, " ", "> > {}"),
    "frame": lambda r: "+----+\n" + table(r, " ", "| {} |") + "\n+----+",
    "hash frame": lambda r: table(["#" * len(r[0]), *r, "#" * len(r[0])], "", "#{}#"),
    "underlined title": lambda r: f"Stuck\n{'-' * max(len(r[0]), 3)}\n" + table(r, ""),
    "listed": lambda r: table(r, " ", "{1}. {0}"),
    "data frame": lambda r: ",".join(numbers(r, 0)) * (len(r[0]) > 2) + "\n" + table(r, ","),
    "box": lambda r: "┌──┐\n" + table(r, "", "│{}│") + "\n└──┘",
    "letters": lambda r: "   " + " ".join(letters(r)) + "\n" + table(r, " ", "{1:>2} {0}"),
    "both sides": lambda r: "   " + " ".join(letters(r)) + "\n" + table(r, " ", "{1:>2} {0} {1}"),
    "numbers": lambda r: "   " + " ".join(numbers(r, 0)) + "\n" + table(r, " ", "{1}: {0}"),
    "numbered csv": lambda r: "," + ",".join(numbers(r)) + "\n" + table(r, ",", "{1},{0}"),
    "numbered rows": lambda r: table(r, "", "{1} {0}"),
    "markdown": lambda r: "| |" + "|".join(letters(r)) + "|\n|---|---|\n" + table(r, " | ", "| {1} | {0} |"),
    "json": lambda r: json.dumps(r),
    "json cells": lambda r: json.dumps({"grid": [[int(s) if s.isdigit() else s for s in row] for row in r]}, indent=1),
    "python": lambda r: str([list(row) for row in r]),
    "no-break spaces": lambda r: table(r, "\xa0"),
    "emoji": lambda r: "".join(
        s + "\ufe0f\u20e3" if s.isdigit() else {"?": "⬜", "F": "🚩"}.get(s, s) for s in table(r, "")
    ),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_known_position_however_it_is_saved(saving):
    for case in CASES:
        assert list(read_position(SAVINGS[saving](case["position"])).rows) == case["position"], case["name"]


@pytest.mark.parametrize(
    "symbols", ["H0F", "x.F", "x0F", "?-*", "U0F", ".0!", "-0m", "#.F", "#0F", "?0x", "?.F", "_0F"]
)
@pytest.mark.parametrize("between", ["", " "])
def test_a_dialect_is_read_rightly_unless_a_zero_touches_closed_cells(symbols, between):
    for case in CASES:
        text = table(case["position"], between).translate(str.maketrans("?0F", symbols))
        try:
            found = read_position(text).trusting_flags().rows
        except InputError as error:
            assert "closed=" in str(error) or "write 0" in str(error)
            position = Position(case["position"])
            zeros = position.cells("0")
            assert any(position.symbols[near] in "?F" for cell in zeros for near in position.grid.neighbours[cell])
        else:
            assert found == Position(case["position"]).trusting_flags().rows, case["name"]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("4x3/2\nF100\n?200\n?100", 2),
        ("4x3x2\nF100\nH200\nH100", 2),
        ("4x3x2\nM100\nh200\nm100\nGame created by a program", 2),
        ("mines: 2\nF100\n?200\n?100", 2),
        ("F100\n?200\n?100\n\n2 mines", 2),
        ("Small game, 2 mines\nF100\n?200\n?100", 2),
        ("mines,2,,\nF,1,0,0\n?,2,0,0\n?,1,0,0", 2),
        ("Mines left: 1\nF100\n?200\n?100", None),
        ("I think there are 3 mines near the edge\nF100\n?200\n?100", None),
        ("x 1 0 0\n? 2 0 0\n? 1 0 0", None),
        ("*1--\n?2--\n?1--", None),
        ("F,1,,\n?,2,,\n?,1,,\n4x3/2", 2),
        ("9,1,0,0\n11,2,0,0\n11,1,0,0", None),
        ("[[11,1,0,0],[10,2,0,0],[10,1,0,0]]", None),
        ('{"columns": 4, "rows": 3, "totalMines": 2, "board": ["F1..", "#2..", "#1.."]}', 2),
        (
            "# MINESWEEPER-BOARD v0.1\nrows: 3\ncolumns: 4\nmines: 2\n"
            "[real]\n*100\n2200\n*100\n[view]\nF100\nU200\nU100",
            2,
        ),
        ("https://example.com/?analysis=aeadaaac2dSlcSlc", 2),
        ("🚩1️⃣⬛⬛\n⬜2️⃣⬛⬛\n⬜1️⃣⬛⬛", None),
    ],
)
def test_one_position_in_many_formats(text, total):
    found = run("convert", "--to", "json", input=text).objects
    assert found == [{"total_mines": total, "position": list(ROWS)}]


@pytest.mark.parametrize(
    ("data", "first"),
    [
        ("*...\n....\n*...", None),
        ("4x3/2 D1\n* . . .\n. . . .\n* . . .", "D1"),
        ("*000\n0000\n*000", None),
        ("*100\n2200\n*100", None),
        ("||💣||||1️⃣||||0️⃣||||0️⃣||\n||2️⃣||||2️⃣||0️⃣0️⃣\n||💣||||1️⃣||0️⃣0️⃣", None),
        ("||:boom:||||:one:||:blue::blue:\n:two::two::blue::blue:\n:red_flag::one::blue::blue:", None),
        ("x 1 0 0\n2 2 0 0\nx 1 0 0", None),
        (bytes([4, 3, 0, 2, 0, 0, 0, 2]), None),
        ("04 03 00 02 00 00 00 02", None),
        ("0403000200000002", None),
        ("b=43&m=g20", None),
        ("https://example.com/#/game?b=0403&m=g20", None),
        ("4x3:3,0,u808", "D1"),
        ("4x3n2:808", None),
        ("https://example.com/mines.html#4x3:3,0,ma84", "D1"),
        ("SAVEFILE:41:Puzzles\nPARAMS  :5:4x3n2\nDESC    :8:3,0,ma84", "D1"),
    ],
)
def test_one_layout_in_many_formats(data, first):
    assert read_layout(data) == Layout.from_rows(MINES, first)


@st.composite
def layouts(draw):
    grid = Grid(draw(st.integers(1, 12) | st.sampled_from([16, 30, 130])), draw(st.integers(1, 17)))
    first = draw(st.integers(0, grid.size - 1))
    return Layout(grid, draw(st.frozensets(st.integers(0, grid.size - 1), max_size=60)) - {first}, first)


@given(layouts(), st.sampled_from([name for name, each in WRITERS.items() if each.holds != "position"]))
def test_layouts_go_round(layout, form):
    kept = layout if form in ("text", "json", "tatham") else Layout(layout.grid, layout.mines)
    assert [reading.board for reading in read(WRITERS[form].write(layout))] == [kept]


@given(oracle.positions(), st.sampled_from(["text", "json", "mine"]))
def test_positions_go_round(drawn, form):
    position = Position(*drawn)
    if form == "mine":
        position = Position([row.replace("*", "F") for row in position.rows], position.total_mines or 0)
    assert read_position(WRITERS[form].write(Observation.of(position)), reading=1) == position


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        ("???\n12\n000", "line 2: expected 3 cells like line 1, found 2"),
        ("1z1\n???", "line 1: 'z' is not a cell"),
        ("1abc?\n?????\n?????", "line 1: this looks like a row"),
        ("????? oops\n?????\n11211", "line 1: this looks like a row"),
        ("???\nand another\n121", "line 2: there is text between"),
        ("3 3 2\n???\n121", "line 1: these numbers are neither a row nor the size"),
        ("???\n1O1", "'O' is not a cell"),
        ("191\n???", "'9' is not a cell"),
        ("30x16x99\nHHH\n121", "says 30x16, but the rows make 3x2"),
        ("mines: 2\nmines: 3\n???\n121", "line 2: this says 3 mines"),
        ("..-\n1--", "could be .* --closed"),
        ("1 ?     1\n?   1 1", "may have been trimmed|expected 5 cells"),
        ("Almost 4x3, 2 mines\n????\n11??", "line 1: this says 4x3, but the rows make 4x2"),
        ("Row: ?2??\n????\n11??", "line 1: this looks like a row"),
        ("[[1 1 ... 1]\n [0 0 ... 0]]", "line 1: the list is cut short"),
        ('{"board": [[1, 9]], "revealed": [[1, 0]]}', "revealed is kept apart"),
        ("01#\n01#\n##", "line 3: expected 3 cells like line 1, found 2"),
        ("0 1 -\n0 1 -\n- -", "line 3: expected 3 cells"),
        ("###\n1###\n####", "line 1: expected 4 cells"),
        ("###\n111\n##", "line 3: expected 3 cells"),
        ("0 0 1 ? ?\n0 0 1 ? ?\n1 1 2 ? ?\n? ? ? ?", "line 4: expected 5 cells"),
        ("..1##\n..1##\n119##\n#####", "'9' is not a cell"),
        ("  A B C D\n1 1 ? ?\n2 ? ? ?\n3 ? ? 1", "4 column letters, but 3 cells"),
        (",,#VALUE!,\n2,,,\n,,,1", "line 1: '#VALUE!' is not a cell"),
        ("|\n|1|?|\n|1|?|z", "line"),
        ("| \n|?|1|\n|??|1|1|", "line"),
        ("?mines/4/3/g100g200", "is the link whole"),
        ("#.\n..", "--closed"),
        ("3x3\n???\n131", "says 3x3, but the rows make 3x2"),
        ("A B C D\n? ? ?\n1 1 1", "column letters"),
        ("100000x10000/5\n???", "line 1: .*sides run from 1 to 500"),
        ("?" * 501, "sides run from 1 to 500"),
        ("?" * 100_001, "line 1: the line is too long"),
        ("[" * 100 + "]" * 100, "nest"),
        ('{"position": ["??", ', "brackets|bad JSON"),
        ('{"position": [["?", {}]]}', "row 1"),
        (b"\x00\x00\xff\xfe\x01", "not text"),
        ("b=1&m=004g", "is the link whole"),
        ("9x9n10#12345", "only a seed"),
        ("4x3:0,0,u808", "A1, holds a mine"),
        ("04 03 00 02 00 00 09 02", "outside"),
        ("04 03 00 02 01 01 01 01", "listed twice"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_a_row_of_dashes_in_a_frame_is_still_a_row():
    assert read_position("Almost\n|12---|\n|-----|\n|-----|").rows == ("12???", "?????", "?????")


def test_boards_whose_sizes_look_like_rows():
    assert [reading.board.rows for reading in read("3x2\n???\n121\n3x1\n?1?")] == [("???", "121"), ("?1?",)]


def test_closed_and_from_settle_a_reading_and_it_is_said():
    result = run("convert", "--closed", "-", input="..-\n1--")
    assert (result.stdout, "'-' as closed" in result.stderr) == ("00?\n1??\n", True)
    assert run("convert", "--from", "dot-closed", input="..-\n1--").stdout == "??0\n100\n"


def test_the_wrong_kind_gets_the_command_that_was_meant():
    assert "sapper solve --board -" in run("check", input="\n".join(MINES)).stderr
    assert "sapper check -" in run("solve", "--board", "-", input="\n".join(ROWS)).stderr


def test_a_link_stands_for_a_file_and_the_opening_is_said():
    result = run("solve", "--board", "b=43&m=g20", "--json")
    assert result.objects[0]["first"] == "C1"
    assert "starts at C1" in result.stderr
    assert run("solve", "--board", "b=43&m=g20", "--first", "A1").exit_code == 2


@given(st.sampled_from(CASES[:40]), st.data())
def test_one_wrong_character_never_changes_the_shape(case, data):
    rows = list(case["position"])
    y, x = data.draw(st.integers(0, len(rows) - 1)), data.draw(st.integers(0, len(rows[0]) - 1))
    rows[y] = rows[y][:x] + data.draw(st.sampled_from("azZ9$%&=~/é")) + rows[y][x + 1 :]
    assert read_position("\n".join(case["position"])).grid == Position(case["position"]).grid
    with suppress(InputError):
        assert read_position("\n".join(rows)).grid == Position(case["position"]).grid


@pytest.mark.parametrize("between", ["", "\n", "\r\n\r\n"])
def test_several_boards_in_own_text_are_read_as_the_reader_of_any_text_reads_them(between):
    text = between.join(["3x2/1\n???\n11?\n", "2x2\n1F\n??\n", "4x1/2\n*2??\n"])
    quickly, slowly = read_own_text(Source(text)), formats.read(text + "\n# a comment")
    assert [each.found for each in quickly] == [each.found for each in slowly]
    assert (len(quickly), read_own_text(Source("???\n11?\n" + text))) == (3, [])
