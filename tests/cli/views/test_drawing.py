import json
import re
from itertools import islice, product
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.cli import terminal
from sapper.cli.views import glyphs, scene
from sapper.cli.views.drills import answer_scene, question_scene
from sapper.cli.views.glyphs import glyph_of
from sapper.cli.views.scene import Mark, Scene
from sapper.cli.views.text import close_up
from sapper.engine import Position, read_position
from sapper.engine.formats import read
from sapper.solver.course import seeded_drills
from sapper.solver.words.steps import links_of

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


def test_no_tint_is_the_colour_of_safe_or_mine():
    marks = [
        *(Mark("?", tint=tint) for tint in (1, 2, 3)),
        Mark(scene.SAFE),
        Mark(scene.MINE),
    ]
    assert len({glyph_of(mark).background for mark in marks}) == 5


def test_a_close_up_keeps_the_boards_labels_and_says_where_it_is_cut():
    position = Position(["?" * 30] * 12)
    drawn = close_up(Scene(position, window=frozenset(map(position.grid.cell, ["B10", "AC11"]))), reach=1)
    assert [line.split() for line in drawn.splitlines()] == [
        ["A", "B", "C", "AB", "AC", "AD"],
        list("~~~~~~~"),
        *([str(row), *"###~###"] for row in range(9, 13)),
        ["~", "more", "of", "the", "board"],
    ]


def test_an_argument_by_cases_has_a_line_for_each_case(monkeypatch):
    monkeypatch.setattr("sapper.solver.proof.chains.MOST_TRIES", 9)
    links_of.cache_clear()
    rows = "112??4??/???3???2/2??2?4??/?3?2??21/???4??2?/??2??2??".replace("/", "\n")
    printed = run("check", "--explain", "--mines", 15, input=rows).stdout
    links_of.cache_clear()
    assert re.search(r"\n {3,4}If (\w+) is a mine: .*\n(?:.*\n)* {3,4}If instead \1 is safe: ", printed)


def test_in_colour_closed_cells_are_filled_and_unseen_odds_stay_grey(monkeypatch):
    monkeypatch.setattr(terminal, "in_colour", lambda: True)
    *_, opened, odds = run("play", "--seed", 42, input="c3\nodds\n").stdout.split("\n\n")
    tile = f"48;5;{glyphs.TILE}m"
    assert [board.splitlines()[5].count(tile) for board in (opened, odds)] == [4, 3]
    assert read_position(opened) == read_position(odds)


@pytest.mark.parametrize("pattern", ["basic", "1-1", "1-2-1", "chain", "minecount"])
def test_a_close_up_reads_back_as_a_part(pattern):
    for drill in islice(seeded_drills("7", pattern), 8):
        truth, solution = drill.position, drill.answer(None).explanations[0]
        for shown, reach in product([question_scene(drill), answer_scene(drill, solution)], [1, 2]):
            drawn = close_up(shown, reach)
            if "~" not in drawn and not shown.marks:
                drawn += "\n# closed  F flag"  # as under a drill's question
            [reading] = read(drawn)
            part, unsure = reading.board, reading.found.unsure
            for cell in set(range(part.grid.size)) - unsure:
                assert part.symbols[cell] == truth.symbols[truth.grid.cell(part.grid.name(cell))]
            result = run("check", "--explain", "--trust-flags", input=drawn)
            named = re.search(r"Safe: (.*)\.", result.stdout)
            assert result.exit_code == 0 or (pattern, result.exit_code) == ("minecount", 1)
            assert not named or set(named[1].split()) <= set(truth.grid.names(drill.analysis.safe))


@pytest.mark.parametrize(
    ("text", "cropped"),
    [
        ("   A  B\n1  #  #  ~\n2  1  1  ~\n~ more of the board", ["right"]),
        ("   A  B\n1  #  #  ~\n2  1  1  ~", ["right", "bottom"]),  # the paste may have lost its last rows
        ("      C  D\n   ~  ~  ~\n4  ~  #  #\n5  ~  1  1\n   ~  ~  ~\n~ more of the board", ["top", "bottom", "left"]),
    ],
)
def test_a_close_up_is_cut_where_it_leaves_lines_out(text, cropped):
    assert run("check", "--json", input=text).objects[0]["cropped"] == cropped


def test_no_cell_that_a_close_up_leaves_out_is_named():
    result = run("check", input="   A  B     F\n1  .  .  ~  #\n2  .  .  ~  1\n~ more of the board")
    assert (result.exit_code, "Open" in result.stdout) == (1, False)


@pytest.mark.parametrize("text", ["1  ~  #  #  ~\n2  ~  1  1  ~", "1  #  #  #\n2  1  2  1\n   ~  ~  ~"])
def test_a_close_up_without_its_letters_is_refused(text):
    assert "line 1: this close-up has lost its column letters" in run("check", input=text).stderr
