import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.cli import terminal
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
    assert run("check", example("basic.txt"), "--picture", "shot.png").exit_code == 2
