"""What `check` says about the mine total."""

import pytest

from sapper.cli.views import verdict
from sapper.engine import Position, read_position
from sapper.solver.analysis import conflict
from sapper.solver.analysis.adviser import hint
from sapper.solver.core import clock
from sapper.solver.proof import questions

from conftest import ROOT, run

TOO_FEW = ROOT / "tests" / "cases" / "too-few-mines.txt"


def test_the_totals_are_told_as_the_counter_shows_them():
    for flags in ([], ["--quiet"], ["--trust-flags"]):
        result = run("check", *flags, input="1????\n??F??\n????1")
        assert result.exit_code == 1
        assert "The numbers alone give no safe cell." in result.stdout
        assert "true guess" not in result.stdout
        assert "the counter plus 1" in result.stdout
    assert "counter shows 1;" in run("check", input="1????\n??F??\n????1").stdout
    assert "no mine total would give a safe cell, so it is a true guess." in run("check", input="??\n11").words


def test_many_totals_are_told_briefly():
    position = Position(["F*?"])
    assert "shows 0, 1 or 5 to 8;" in verdict._about_the_total(position, [2, 3, 7, 8, 9, 10], "")[0]
    assert "8, 10 or certain counts up to 96 " in verdict._about_the_total(position, list(range(2, 100, 2)), "")[0]


@pytest.mark.parametrize(
    ("total", "words", "minimal"),
    [
        (40, "need at least 104 mines, but only 40", True),
        (103, "need at least 104 mines, but only 103", False),
        (168, "room for at most 167 mines, but 168", False),
        (250, "room for at most 167 mines, but 250", True),
    ],
)
def test_a_total_out_of_reach_needs_no_search(total, words, minimal, monkeypatch):
    monkeypatch.setattr(questions, "WalkingFormula", None)
    monkeypatch.setattr(conflict, "smaller_unsatisfiable", None)
    result = run("check", TOO_FEW, "--mines", total, "--json")
    (answer,) = result.objects
    assert (result.exit_code, answer["complete"], answer["possible"]) == (3, minimal, False)
    assert answer["conflict"]["uses_total"]
    assert words in answer["conflict"]["text"]


def test_every_output_says_when_no_layout_is_known(monkeypatch, tmp_path):
    def out_of_time(*_):
        raise clock.OutOfTime

    monkeypatch.setattr("sapper.solver.analysis.verdict.any_layout", out_of_time)
    for flags in ([], ["--quiet"], ["--json"], ["--quiet", "--json"], ["--picture", "board.svg"]):
        result = run("check", TOO_FEW, *flags)
        assert result.exit_code == 4
        assert "the position may be impossible" in result.words
        assert "Start with" not in result.output
    assert "before any layout" in (tmp_path / "board.svg").read_text()
    (answer,) = run("check", TOO_FEW, "--json").objects
    assert (answer["verdict"], answer["complete"], answer["possible"]) == ("undecided", False, None)
    assert hint(read_position(TOO_FEW.read_text()), True, 100).step["safe"]  # a game always has a layout


@pytest.mark.parametrize("text", ["2x2/4\n??\n??", "2x2/4\n*?\nF?", "1x1/1\n?", "2x2/2\n*?\n??"])
def test_no_safe_first_move_is_promised_where_it_could_be_a_mine(text):
    for flags in ([], ["--quiet"], ["--trust-flags"]):
        result = run("check", *flags, input=text)
        assert result.exit_code in (0, 1)
        assert "is safe" not in result.stdout
