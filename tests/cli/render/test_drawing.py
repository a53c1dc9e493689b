import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.cli import terminal
from sapper.cli.render import close_up, glyphs
from sapper.engine import Position, read_position

import oracle
from conftest import example, run

CASES = oracle.cases("positions")
EXITS = {"safe-move": 0, "guess": 1, "impossible": 3}


@pytest.mark.parametrize("flags", [[], ["--odds", "--explain"]])
def test_every_drawing_reads_back(flags):
    for case in CASES[:-3]:
        position = Position(case["position"], case["total_mines"])
        result = run("check", *flags, input=json.dumps(case))
        assert result.exit_code == EXITS[case["verdict"]]
        assert read_position(result.stdout) == position, case["name"]


@given(oracle.positions(), st.sampled_from([[], ["--odds"]]))
def test_any_small_drawing_reads_back(drawn, flags):
    text = json.dumps({"position": drawn[0], "total_mines": drawn[1]})
    assert read_position(run("check", *flags, input=text).stdout) == Position(*drawn)


def test_a_coloured_drawing_reads_back_and_has_the_same_glyphs(monkeypatch):
    plain = run("check", example("chain.txt"), "--odds").stdout
    monkeypatch.setattr(terminal, "in_colour", lambda: True)
    coloured = run("check", example("chain.txt"), "--odds").stdout
    assert coloured != plain == terminal.click.unstyle(coloured)
    assert read_position(coloured) == read_position(plain)


def test_uncertain_odds_are_never_drawn_as_certain():
    rows = "\n".join(["1" + "?" * 19] + ["?" * 20] * 19)
    for total, shown in ((2, " 01 01"), (396, " 99 99")):
        printed = run("check", "--odds", "--mines", total, input=rows).stdout
        assert shown in printed
        assert " 00" not in printed


def test_the_picture_is_svg_with_the_boards_marks(tmp_path):
    run("check", example("one-two-one.txt"), "--picture", "board.svg")
    texts = [each.text for each in ElementTree.parse(tmp_path / "board.svg").iter("{http://www.w3.org/2000/svg}text")]
    assert "o!o!o11211" in "".join(texts)
    assert run("check", example("basic.txt"), "--picture", "shot.gif").exit_code == 2


def test_the_teams_never_take_the_colour_of_safe_or_mine():
    papers = [glyph.background for glyph in (*glyphs.TEAMS.values(), glyphs.FORCED_SAFE, glyphs.FORCED_MINE)]
    assert len(set(papers)) == 5


def test_the_picture_outlines_the_teams(tmp_path):
    run("check", example("one-two-one.txt"), "--picture", "board.svg")
    outlines = [
        each.tag.partition("}")[2] for each in ElementTree.parse("board.svg").iter() if each.get("fill") == "none"
    ]
    assert (outlines.count("rect"), outlines.count("circle")) == (4 + 2, 4 + 2)  # on the board, and in the key


def test_a_close_up_keeps_the_boards_labels_and_says_where_it_is_cut():
    grid = Position(["?" * 30] * 12).grid
    drawn = close_up.drawn(grid, [glyphs.PLAIN["?"]] * grid.size, [grid.cell("B10"), grid.cell("AC11")])
    assert [line.split() for line in drawn.splitlines()] == [
        ["A", "B", "C", "AB", "AC", "AD"],
        list("~~~~~~~"),
        *([str(row), *"###~###"] for row in range(9, 13)),
        ["~", "more", "of", "the", "board"],
    ]


def test_an_argument_by_cases_keeps_its_lines():
    printed = run("check", "--explain", "--mines", 9, input="??11?\n?2??1\n1??1?\n???2?\n2????\n?23??").stdout
    assert re.search(r"Chain: Suppose that D6 is safe.\n {3,4}The 3 at C6 has no cell to spare", printed)


def test_in_colour_closed_cells_are_filled_and_unseen_odds_stay_grey(monkeypatch):
    monkeypatch.setattr(terminal, "in_colour", lambda: True)
    *_, opened, odds = run("play", "--seed", 42, input="c3\nodds\n").stdout.split("\n\n")
    tile = f"48;5;{glyphs.TILE}m"
    assert [board.splitlines()[5].count(tile) for board in (opened, odds)] == [4, 3]
    assert read_position(opened) == read_position(odds)
