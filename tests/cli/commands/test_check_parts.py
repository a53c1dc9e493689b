"""`check` on parts of boards, and on grids that may be parts."""

import re

import pytest

from sapper.engine.position import SIDES

from conftest import example, run


def test_groundwork_outside_is_told_and_the_rest_is_left_out():
    result = run("check", "--cropped", "--why", "b4", input="00\n11\n1?\n1?")
    groundwork = "The 0 at A1 touches no mine, so the 2 cells left of A1-A2 are safe."
    assert f"Start with B4. {groundwork}" in result.stdout
    assert f"B4 is safe:\n1. basic  {groundwork}" in result.stdout
    assert "above" not in result.stdout


@pytest.mark.parametrize(
    ("flags", "cropped"),
    [
        (["--cropped"], list(SIDES)),
        (["--walls", " Left , TOP,top"], ["right", "bottom"]),
        (["--walls", "top", "--walls", "right", "--cropped"], ["bottom", "left"]),
        (["--walls", "top,right,bottom,left"], []),
    ],
)
def test_the_options(flags, cropped):
    result = run("check", example("one-two-one.txt"), *flags, "--json", "--trust-flags")
    assert (result.objects[0]["cropped"], result.objects[0]["total_mines"]) == (cropped, None)
    assert "the total of 2 is set aside" in result.stderr
    assert "taken as walls" not in result.stderr
    assert run("check", example("one-two-one.txt"), *flags, "--mines", 2).exit_code == 2


@pytest.mark.parametrize("walls", ["", ",", "up", "top,middle"])
def test_walls_that_are_no_sides(walls):
    result = run("check", "--walls", walls, input="??\n11")
    assert (result.exit_code, "expected top, right, bottom, left" in result.stderr) == (2, True)


@pytest.mark.parametrize("flags", [[], ["--json"], ["--odds", "--explain"]])
def test_a_part_that_is_pasted_back_stays_one(flags):
    printed = run("check", "--walls", "right,bottom,left", *flags, input="??\n11").stdout
    for text in (printed, run("convert", input=printed).stdout):
        assert run("check", "--json", input=text).objects[0]["cropped"] == ["top"]
        assert run("check", "--mines", 1, input=text).exit_code == 2


@pytest.mark.parametrize("flags", [[], ["--json"], ["--quiet"]])
def test_an_impossible_grid_that_could_be_a_part(flags):
    result = run("check", *flags, input="???\n343")
    assert (result.exit_code, "--cropped" in result.stderr) == (3, True)
    result = run("check", *flags, input="???\n???\n?80")
    assert (result.exit_code, "--cropped" in result.stderr) == (3, False)


def test_a_cell_that_is_safe_by_the_walls_is_named(tmp_path):
    rows = "???\n11?"
    for flags in ([], ["--json"], ["--picture", "board.svg"]):
        assert (
            "C1 C2 are safe only because the grid's edges are taken as walls" in run("check", *flags, input=rows).stderr
        )
    assert "walls" in (tmp_path / "board.svg").read_text()
    quiet = run("check", "--quiet", input=rows).output
    assert "every safe cell is safe only because" in quiet
    assert not re.search(r"[A-C][12]", quiet)
    for result in (run("check", "--mines", 1, input=rows), run("check", input="???\n121")):
        assert (result.exit_code, "walls" in result.stderr) == (0, False)
