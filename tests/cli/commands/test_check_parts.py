"""`check` on parts of boards, and on grids that may be parts."""

import pytest

from sapper.engine.position import SIDES

from conftest import example, run


def test_groundwork_outside_is_told_and_the_rest_is_left_out():
    result = run("check", "--cropped", "--why", "b4", input="00\n11\n1?\n1?")
    groundwork = "The 0 at A1 touches no mine, so the 2 cells left of A1-A2 are safe."
    assert f"Open B4. The board may go on past this grid. {groundwork}" in result.words
    assert f"B4 is safe:\n1. {groundwork}" in result.stdout
    assert "above" not in result.stdout


@pytest.mark.parametrize(
    ("flags", "cropped"),
    [
        (["--cropped"], list(SIDES)),
        (["--walls", " Left , TOP,top"], ["right", "bottom"]),
        (["--walls", "top", "--walls", "right", "--cropped"], ["bottom", "left"]),
    ],
)
def test_the_options(flags, cropped):
    result = run("check", example("one-two-one.txt"), *flags, "--json", "--trust-flags")
    assert (result.objects[0]["cropped"], result.objects[0]["total_mines"]) == (cropped, None)
    assert "the total of 2 is set aside" in result.stderr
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


def test_a_cell_that_is_safe_by_the_walls_has_its_condition(tmp_path):
    rows, sentence = "???\n11?", "If this is the whole board, no guess is needed. Open C1."
    result = run("check", "--picture", "board.svg", "--explain", input=rows)
    assert (sentence in result.stdout, "Safe:" in result.stdout, result.exit_code) == (True, False, 0)
    assert "If this is the whole board:\n1. 1-1 pattern" in result.stdout
    assert "If this is the whole board:\nC1 is safe:" in run("check", "--why", "c1", input=rows).stdout
    picture = (tmp_path / "board.svg").read_text()
    assert (sentence in picture, "safe if whole" in picture, ">o<" in picture) == (True, True, False)
    quiet = run("check", "--quiet", input=rows).output
    assert quiet == "If this is the whole board, no guess is needed.\n"
    for flags, text in ((["--mines", 1], rows), (["--whole"], rows), ([], f"3x2\n{rows}")):
        assert "No guess needed. Open C1." in run("check", *flags, input=text).stdout


@pytest.mark.parametrize(
    ("text", "safe", "if_whole", "assumes"),
    [
        ("???\n11?", ["C1", "C2"], ["C1", "C2"], True),
        ("3x2\n???\n11?", ["C1", "C2"], [], False),
        ("???\n11?\n0??", ["C1", "C2", "B3", "C3"], ["C1", "C2", "C3"], False),
    ],
)
def test_programs_are_told_what_rests_on_the_walls(text, safe, if_whole, assumes):
    [answer] = run("check", "--json", input=text).objects
    assert (answer["safe"], answer["safe_if_whole"], answer["assumes_whole"]) == (safe, if_whole, assumes)
    assert run("check", "--json", "--quiet", input=text).objects[0]["assumes_whole"] == assumes


def test_a_move_that_is_safe_either_way_is_the_one_advised():
    printed = run("check", input="???\n11?\n0??").stdout
    assert ("Open B3." in printed, "If this is the whole board, C1, C2 and C3 are safe too." in printed) == (
        True,
        True,
    )


def test_a_drawing_that_is_pasted_back_states_no_walls():
    drawn = run("check", input="???\n11?").stdout
    assert run("check", "--json", input=drawn).objects[0]["assumes_whole"]


@pytest.mark.parametrize("flags", [["--cropped"], ["--walls", "top"]])
def test_whole_contradicts_the_options_for_a_part(flags):
    assert run("check", "--whole", *flags, input="??\n11").exit_code == 2


def test_four_walls_make_a_whole_board_that_keeps_its_total():
    [answer] = run("check", example("one-two-one.txt"), "--walls", "top,right,bottom,left", "--json").objects
    assert (answer["cropped"], answer["total_mines"]) == ([], 2)


def test_an_estimate_stands_in_for_the_odds_and_says_what_it_assumes():
    rows = "1???\n????"
    [answer] = run("check", "--json", "--density", "25%", input=rows).objects
    assert (answer["odds"], answer["best_guess"], answer["estimate"]["density"]) == (None, None, 0.25)
    assert (answer["estimate"]["best_guess"], answer["estimate"]["odds"]["D1"]) == ("D1", 0.25)
    assert "D1: its chance of a mine is estimated at 19%. The estimate assumes" in run("check", input=rows).words
    with_total = run("check", "--json", "--density", 25, "--mines", 2, input=rows)
    assert (with_total.objects[0]["estimate"], "--density was not needed" in with_total.stderr) == (None, True)
    assert run("check", "--json", input="???\n121").objects[0]["estimate"] is None


@pytest.mark.parametrize("density", ["0", "100", "nan", "lots"])
def test_a_density_is_a_percentage(density):
    assert "above 0 and below 100" in run("check", "--density", density, input="1?").stderr
