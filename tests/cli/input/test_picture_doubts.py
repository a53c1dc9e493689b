import re

import pytest

from sapper.engine import read_position

from conftest import at_a_terminal, run
from painter import saved, window

HELD_DOWN = ["001??????", "012??????", "01???????", "012??0?0?", "001??????"]
"""F4 and H4 are closed, but are drawn as blanks."""
NEEDS_THE_TOTAL = ["0000000", "2210000", "??20000", "??20000"]
"""It is wide enough for the painted timer to leave the counter in view."""
HELD, UNCOUNTED = ("held.png", "--size", "9x5"), ("uncounted.png", "--size", "7x4")
"""A frame proves the walls of an unusual board only with its size."""
OPEN = ("right", "bottom", "left")
"""A board that is cropped at the bottom could be scrolled sideways too."""


@pytest.fixture(autouse=True)
def pictures(tmp_path):
    (tmp_path / "held.png").write_bytes(saved(window(HELD_DOWN, 8), 24))
    (tmp_path / "uncounted.png").write_bytes(saved(window(NEEDS_THE_TOTAL), 24))


def test_the_cells_that_are_sure_give_an_answer():
    result = run("check", *HELD, "--json")
    [answer] = result.objects
    assert (result.exit_code, answer["unsure"], answer["position"][3]) == (0, ["F4", "H4"], "012??????")
    assert (answer["total_mines"], answer["possible_totals"]) == (None, [8, 9, 10])
    assert "F4 and H4 could not be read" in run("check", *HELD).stdout
    assert run("check", *HELD, "--why", "f4").exit_code == 2


def test_an_estimate_leaves_out_unsure_cells_and_exact_odds_wait_for_them():
    [answer] = run("check", *HELD, "--json", "--odds").objects
    assert ("G4" in answer["estimate"]["odds"], {"F4", "H4"} & answer["estimate"]["odds"].keys()) == (True, set())
    result = run("check", *HELD, "--json", "--odds", "--mines", 8)
    assert (result.exit_code, result.objects[0]["unsure"]) == (2, ["F4", "H4"])
    assert run("check", *HELD, "--json", "--set", "f4=?").objects[0]["unsure"] == ["H4"]
    [answer] = run("check", *HELD, "--json", "--set", "f4=?", "--set", "H4=F").objects
    assert (answer["position"][3], answer["total_mines"]) == ("012????F?", 9)


def test_the_board_is_drawn_with_its_unsure_cells_which_read_back_as_closed():
    result = run("convert", *HELD)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "4  . 1 2 # # ~ # ~ #" in result.stderr
    assert "--set F4=" in result.stderr.replace('"', "")
    assert read_position(run("check", *HELD).stdout).rows[3] == "012??????"


def test_unsure_cells_are_asked_about_if_no_other_cell_is_safe(tmp_path):
    (tmp_path / "stuck.png").write_bytes(saved(window(["2????????", "?????????", "?????0???", *["?" * 9] * 2], 8), 24))
    result = run("check", "stuck.png", "--json")
    assert (result.exit_code, result.objects[0]["unsure"]) == (2, ["F3"])


@pytest.fixture
def frameless(tmp_path):
    """The picture ends where the board does, at the bottom. Only that wall and the total make a cell safe."""
    image = window(NEEDS_THE_TOTAL, 3)
    (tmp_path / "tight.png").write_bytes(saved(image.crop((0, 0, image.width, image.height - 12)), 24))
    return tmp_path / "tight.png"


def test_a_side_with_no_frame_gives_a_conditional_answer(frameless):
    result = run("check", frameless, "--json")
    [answer], [whole] = result.objects, run("check", frameless, "--json", "--whole").objects
    assert (result.exit_code, answer["cropped"], answer["total_mines"], answer["safe"]) == (1, [*OPEN], None, [])
    assert (whole["cropped"], whole["total_mines"], whole["safe_if_whole"]) == ([], 3, [])
    assert answer["safe_if_whole"] == whole["safe"] != []
    assert "If this is the whole board, with 3 mines, " in run("check", frameless).stdout
    assert run("check", frameless, "--json", "--mines", 3).objects == [answer]
    assert read_position(frameless.read_bytes(), 3).cropped == OPEN
    assert read_position(frameless.read_bytes(), whole=True).heading == "7x4/3"
    assert run("convert", frameless, "--whole").stdout.startswith("7x4/3")


def test_a_counter_with_unproved_walls_gets_its_condition_and_no_question(frameless):
    exit_code, printed = at_a_terminal("", "check", frameless)
    assert (exit_code, "If this is the whole board, with 3 mines" in printed, "Type" in printed) == (1, True, False)


def test_a_large_board_with_no_counter_gets_a_guess_and_no_question(tmp_path):
    (tmp_path / "early.png").write_bytes(saved(window(["01???????", "13???????", *["?" * 9] * 7]), 24))
    exit_code, printed = at_a_terminal("", "check", "early.png")
    assert (exit_code, "The best guess is I1" in printed, "How many" in printed) == (1, True, False)


@pytest.mark.parametrize("total", [[], ["--mines", 8]])
def test_an_unsure_cell_far_from_the_guess_does_not_block_it(tmp_path, total):
    (tmp_path / "stuck.png").write_bytes(saved(window(["2????????", "?????????", "?????0???", *["?" * 9] * 2]), 24))
    result = run("check", "stuck.png", *total)
    assert (result.exit_code, "F3 could not be read, and might change this" in result.words) == (1, True)
    assert re.search("guess is [A-CI][1-5]", result.words)
    assert "true guess" not in result.words


def test_a_terminal_is_asked_about_each_cell():
    code, printed = at_a_terminal("12\n#\nf\n", "convert", *HELD)
    assert (code, printed.count("F4 (Enter for 0)")) == (0, 2)
    assert "9x5/9" in printed
    assert "012????F?" in printed


def test_stopping_the_questions_lists_what_is_left():
    code, printed = at_a_terminal("?\nq\n", "check", *HELD, "--odds", "--mines", "8")
    assert (code, "board, H4 cannot be read" in printed) == (2, True)


@pytest.mark.parametrize(("typed", "code"), [("many\n3\n", 0), ("\n", 1)])
def test_a_terminal_is_asked_for_a_total_that_would_change_the_verdict(typed, code):
    exit_code, printed = at_a_terminal(typed, "check", *UNCOUNTED)
    assert (exit_code, "How many mines" in printed) == (code, True)
    assert "How many mines" not in run("check", *UNCOUNTED).output
