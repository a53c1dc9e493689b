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
    assert "--mines N (beginner has 10)" in result.words
    assert run("check", "--mines", 1, input="beginner\n" + rows).exit_code == 0
    assert run("check", "--mines", 81, input=rows).exit_code == 3


def test_quiet_spoils_nothing():
    assert run("check", example("chain.txt"), "--quiet").stdout == "No guess needed.\n"
    (answer,) = run("check", "--quiet", "--json", input="???\n121").objects
    assert answer == {"file": "-", "verdict": "safe-move", "complete": True, "assumes_whole": False}


def test_why_proves_a_cell_or_shows_both_ways():
    assert "B1 is a mine:" in run("check", example("one-two-one.txt"), "--why", "b1").stdout
    both = run("check", "--why", "a1", input="??\n11").stdout
    assert "1  * o" in both
    assert "1  o *" in both
    assert run("check", "--why", "a2", input="??\n11").exit_code == 2


def test_guesses_are_listed_in_json_and_in_a_table():
    result = run("check", example("fifty-fifty.txt"), "--guesses", "5", "--json")
    (answer,) = result.objects
    first, second = answer["guesses"]
    assert (result.exit_code, answer["best_guess"]["cell"], second["cell"]) == (1, "A1", "A2")
    assert first == {"cell": "A1", "mine_odds": 0.5, "win_odds": 0.5, "progress": 0, "shows": [0, 0.5] + [0] * 7}
    lines = [line.split() for line in run("check", example("fifty-fifty.txt"), "--guesses", "1").stdout.splitlines()]
    assert lines[lines.index(["cell", "mine", "win", "opens", "more", "shows", "1"]) + 1] == [
        "A1",
        "50.0%",
        "50.0%",
        "-",
        "50.0%",
    ]


def test_guesses_change_no_verdict(tmp_path):
    (tmp_path / "new.txt").write_text("3x2/1\n???\n???\n")
    unopened = run("check", str(tmp_path / "new.txt"), "--guesses", "2", "--json")
    safe = run("check", example("basic.txt"), "--guesses", "2", "--json")
    assert (unopened.exit_code, unopened.objects[0]["verdict"], len(unopened.objects[0]["guesses"])) == (
        0,
        "unstarted",
        2,
    )
    assert (safe.exit_code, safe.objects[0]["guesses"]) == (0, None)


@pytest.mark.parametrize(("text", "flags"), [("???\n???\n", []), ("1??\n???\n", ["--cropped"])])
def test_guesses_say_what_they_lack(text, flags):
    assert "needs the whole board and its mine total" in run("check", "--guesses", 2, *flags, input=text).stderr


def test_advice_to_open_a_flagged_cell_says_so():
    said = [" ".join(run("check", input=f"2x2/1\n{row}\n11\n").stdout.split()) for row in ("FF", "??")]
    assert ["A1 is flagged, but nothing proves that flag" in each for each in said] == [True, False]


def test_evil_is_a_heading():
    assert run("check", "--json", input="Evil\n" + ("?" * 30 + "\n") * 20).objects[0]["total_mines"] == 130


@pytest.mark.parametrize("flags", [["0"], ["few"], ["2", "--quiet"], ["2", "--tui"]])
def test_guesses_are_refused_where_they_make_no_sense(flags):
    result = run("check", example("fifty-fifty.txt"), "--guesses", *flags)
    assert result.exit_code == 2
    assert "--guesses" in result.stderr
