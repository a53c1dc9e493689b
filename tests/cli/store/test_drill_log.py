import sqlite3
from contextlib import closing

import pytest

from sapper.cli.store.database import Store
from sapper.cli.store.drill_log import DrillLog
from sapper.solver.course import seeded_drills

from conftest import ROOT, play, run


def pass_the_basic_rules():
    answers = run("train", "basic", "--seed", 1, "--count", 5, "--json", input="skip\n" * 5).objects[1::2]
    return run("train", "basic", "--seed", 1, "--count", 5, input="\n".join(each["safe"][0] for each in answers))


def test_the_course_goes_on_from_earlier_runs_but_a_seed_or_json_ignores_them():
    def ignoring():
        return run("train", "--seed", 1, input="skip").stdout, run("train", "--seed", 1, "--json").stdout

    before = ignoring()
    assert "The two basic rules" in run("train", input="skip").stdout
    pass_the_basic_rules()
    printed = run("train", input="skip\n" * 2).words
    assert printed.startswith("Drills: the course The 1-1 pattern")
    assert "you missed this pattern before" in printed.partition("Drill 3")[2]
    assert printed.endswith("You have passed 1 of 7 lessons. Next comes the 1-1 pattern. Run sapper train to go on.")
    assert ignoring() == before
    assert "Remember" not in "".join(before)


def test_a_program_leaves_no_answers_in_the_store(home):
    mixed = run("train", "--json", "--count", 3, input="skip\n" * 3).objects[::2]
    assert (len({drill["pattern"] for drill in mixed}), home.exists()) == (3, False)


def test_a_store_that_only_train_has_written_serves_every_command():
    pass_the_basic_rules()
    assert (run("history", "--json").objects, run("stats", "--json").objects[0]["games"]) == ([], 0)
    assert run("history").exit_code == run("stats").exit_code == 0
    play("c3/e2")
    assert [game["ending"] for game in run("history", "--json").objects] == ["mistake"]
    assert Store(print).drill_answers() == [("basic", True)] * 5


def test_a_released_store_gains_a_table_and_keeps_its_version_and_its_games(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "sapper.db")) as db:
        db.executescript((ROOT / "tests" / "cases" / "store-version-1.sql").read_text())
        before = set(db.iterdump())
        assert run("train", input="skip").stderr == ""
        assert before < set(db.iterdump())
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    assert Store(print).drill_answers() == [("basic", False)]
    assert len(run("history", "--json").objects) == 2


@pytest.mark.parametrize("fault", ["damaged", "no folder", "locked"])
def test_a_store_that_fails_does_not_stop_the_course(home, fault):
    path = home if fault == "no folder" else home / "sapper.db"
    if fault == "locked":
        pass_the_basic_rules()
    else:
        path.parent.mkdir(exist_ok=True)
        path.write_text("not a database " * 99)
    before = path.read_bytes()
    with closing(sqlite3.connect(path if fault == "locked" else ":memory:", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        result = run("train", input="skip\n" * 3)
    assert (result.exit_code, "0 right of 3 drills" in result.stdout) == (0, True)
    assert [line.split()[1] for line in result.stderr.splitlines()] == ["read", "save"]
    assert path.read_bytes() == before


def test_an_answer_given_during_a_lock_is_saved_afterwards(home):
    play("c3")
    warnings, drill = [], next(seeded_drills("1", "1-1"))
    log = DrillLog(warnings.append)
    with closing(sqlite3.connect(home / "sapper.db", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        log.add(drill, drill.answer(None), 1)
    log.close()
    log.close()
    assert (Store(print).drill_answers(), warnings) == ([("1-1", False)], [])
