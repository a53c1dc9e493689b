import pytest

from sapper.engine import InputError, read_position

from conftest import at_a_terminal, run
from painter import saved, window

HELD_DOWN = ["001??????", "012??????", "01???????", "012??0?0?", "001??????"]
"""F4 and H4 are closed, but are drawn as blanks."""
NEEDS_THE_TOTAL = ["00000", "22100", "??200", "??200"]


@pytest.fixture(autouse=True)
def pictures(tmp_path):
    (tmp_path / "held.png").write_bytes(saved(window(HELD_DOWN, 8), 24))
    (tmp_path / "uncounted.png").write_bytes(saved(window(NEEDS_THE_TOTAL), 24))


def test_unsure_cells_are_listed_until_all_are_set():
    result = run("check", "held.png", "--json")
    assert (result.exit_code, result.objects[0]["unsure"]) == (2, ["F4", "H4"])
    assert run("check", "held.png", "--json", "--set", "f4=?").objects[0]["unsure"] == ["H4"]
    [answer] = run("check", "held.png", "--json", "--set", "f4=?", "--set", "H4=F").objects
    assert (answer["position"][3], answer["total_mines"]) == ("012????F?", 9)


def test_the_board_is_drawn_with_its_unsure_cells_and_does_not_read_back():
    result = run("convert", "held.png")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "4  . 1 2 # # ~ # ~ #" in result.stderr
    assert "--set F4=" in result.stderr
    with pytest.raises(InputError):
        read_position(result.stderr.partition("Error")[0])


def test_a_terminal_is_asked_about_each_cell():
    code, printed = at_a_terminal("12\n#\nf\n", "convert", "held.png")
    assert (code, printed.count("F4 (Enter for 0)")) == (0, 2)
    assert "9x5/9" in printed
    assert "012????F?" in printed


def test_stopping_the_questions_lists_what_is_left():
    code, printed = at_a_terminal("?\nq\n", "check", "held.png")
    assert (code, "board, H4 cannot be read" in printed) == (2, True)


@pytest.mark.parametrize(("typed", "code"), [("many\n3\n", 0), ("\n", 1)])
def test_a_terminal_is_asked_for_a_total_that_would_change_the_verdict(typed, code):
    exit_code, printed = at_a_terminal(typed, "check", "uncounted.png")
    assert (exit_code, "How many mines" in printed) == (code, True)
    assert "How many mines" not in run("check", "uncounted.png").output
