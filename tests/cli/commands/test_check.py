import pytest

from conftest import example, run

EXITS = {"safe-move": 0, "guess": 1, "impossible": 3}


@pytest.mark.parametrize(
    ("name", "verdict", "rule", "uses_total"),
    [
        ("basic", "safe-move", "basic", False),
        ("one-two-one", "safe-move", "pair", False),
        ("chain", "safe-move", "sat", False),
        ("mine-count", "safe-move", "sat", True),
        ("fifty-fifty", "guess", None, None),
        ("impossible", "impossible", None, None),
    ],
)
def test_each_example_teaches_its_thing(name, verdict, rule, uses_total):
    result = run("check", example(f"{name}.txt"), "--json")
    (answer,) = result.objects
    assert (answer["verdict"], result.exit_code) == (verdict, EXITS[verdict])
    if rule:
        step = next(step for step in answer["steps"] if step["safe"])
        assert (step["rule"], step["uses_total"]) == (rule, uses_total)


def test_each_input_is_answered_and_the_largest_code_wins():
    result = run("check", example("fifty-fifty.txt"), "nowhere.txt", example("basic.txt"), "--json")
    assert [each.get("verdict") for each in result.objects] == ["guess", None, "safe-move"]
    assert (result.objects[1]["file"], result.exit_code) == ("nowhere.txt", 2)


def test_flags_are_notes_unless_trusted():
    assert run("check", "--json", input="?F?\n121").objects[0]["wrong_flags"] == ["B1"]
    assert run("check", "--trust-flags", input="?F?\n121").exit_code == 3
    assert run("check", "--trust-flags", "--json", input="F??\n121").objects[0]["mines"] == ["C1"]


def test_a_total_is_never_assumed():
    rows = "\n".join(["1" + "?" * 8] + ["?" * 9] * 8)
    result = run("check", input=rows)
    assert result.exit_code == 1
    assert "--mines N (beginner has 10)" in result.stdout
    assert run("check", "--mines", 1, input="beginner\n" + rows).exit_code == 0
    assert run("check", "--mines", 81, input=rows).exit_code == 3


def test_quiet_spoils_nothing():
    assert run("check", example("chain.txt"), "--quiet").stdout == "No guess needed.\n"
    (answer,) = run("check", "--quiet", "--json", input="???\n121").objects
    assert answer == {"file": "-", "verdict": "safe-move", "complete": True}


def test_why_proves_a_cell_or_shows_both_ways():
    assert "B1 is a mine:" in run("check", example("one-two-one.txt"), "--why", "b1").stdout
    both = run("check", "--why", "a1", input="??\n11").stdout
    assert "1  * o" in both
    assert "1  o *" in both
    assert run("check", "--why", "a2", input="??\n11").exit_code == 2
