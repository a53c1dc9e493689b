import io
import os
import re
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from rich.cells import cell_len

from sapper.cli import workers
from sapper.engine import Layout
from sapper.solver.reviewing import many_games

import recorder
from conftest import OWN_TERMINAL, ROOT, at_a_terminal, example, press_ctrl_c, run

ONE_TWO_ONE = Layout.from_rows(["..*..", ".*.*.", *["....."] * 2])


def game(script=recorder.WIN, layout=recorder.LAYOUT, writer=recorder.evf):
    return writer(layout, recorder.tape(layout.grid, script))


WON, LOST = game(), game("open A4, open B2", ONE_TWO_ONE)


@pytest.fixture(autouse=True)
def cores(monkeypatch):
    """There is one core, so that no pool starts, until a test sets another number."""

    def set_cores(count):
        monkeypatch.setattr(os, "cpu_count", lambda: count)

    set_cores(1)
    return set_cores


def evfs(*games):
    units = (recorder.NAME + b"\0" + recorder.number(len(each), 4) + each + b"sum" for each in games)
    return b"\0\0\3" + b"".join(units)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


def answers(*arguments, **options):
    objects = run("review", *arguments, "--json", **options).objects
    return [(each["file"].replace(os.sep, "/"), each.get("result") or each["error"]) for each in objects]


MIXED = {
    "z.avf": game(writer=recorder.avf),
    "may/no suffix": LOST,
    "may/set": evfs(WON, LOST),
    "may.txt": example("lost-game.txt").read_bytes(),
    "notes.txt": b"Board: a good day\n",
    "empty": b"",
    ".DS_Store": b"\0\0\0\1Bud1" + bytes(100),
    "__MACOSX/._z.avf": b"\0\5\x16\7" + bytes(100),
}
IN_MIXED = {"may/no suffix": "lost", "may/set/1": "won", "may/set/2": "lost", "may.txt": "lost", "z.avf": "won"}


@pytest.mark.parametrize("place", ["folder", "a.zip", "no suffix", "-"])
def test_a_folder_and_its_zip_give_the_same_games_in_the_same_order(place):
    packed = zipped({"may/": b""} | MIXED)
    write({"a.zip": packed, "no suffix": packed} | {f"folder/{name}": content for name, content in MIXED.items()})
    assert answers(place, input=packed) == [(f"{place}/{name}", result) for name, result in IN_MIXED.items()]
    result = run("review", place, input=packed)
    assert (result.exit_code, result.stderr) == (0, "Skipped 4 files that are not games.\n")
    assert recorder.NAME.decode() not in result.stdout


def test_each_game_can_be_reviewed_alone_by_the_name_that_it_was_given():
    write({"folder/a.zip": zipped(MIXED | {"../odd\\name": WON, "may/set2": evfs(*[WON] * 10)})})
    objects = run("review", "folder", "--json").objects
    assert len(objects) == 16
    for each in objects:
        assert run("review", each["file"], "--json").objects == [each]
    assert run("review", "folder/a.zip/may/set/2").stdout.startswith("Lost by mistake after 2 moves")
    assert "folder/a.zip/june: no replay or recorded game was found there" in run("review", "folder/a.zip/june").stderr


def test_a_damaged_replay_is_named_and_the_rest_are_reviewed():
    write({"f/1.evf": WON, "f/2.AVF": b"", "f/3": WON[:-20], "f/4.evfs": evfs(LOST, WON)[:-9], "f/5.zip": b"PK\3\4"})
    result = run("review", "f")
    assert (result.exit_code, "2 games: 1 won, 1 lost by mistake." in result.stdout) == (2, True)
    assert re.findall(r"Error: f.(\S+):", result.stderr) == ["2.AVF", "3", "4.evfs", "5.zip"]
    assert [name for name, _ in answers("f")] == ["f/1.evf", "f/2.AVF", "f/3", "f/4.evfs/1", "f/4.evfs", "f/5.zip"]


def test_metasweepers_own_set_is_taken_apart():
    folder = ROOT / "tests" / "cases" / "replays"
    ((_, alone),) = answers(folder / "mine-added-by-click.evf")
    causes = [error.partition(": ")[2] for _, error in answers(folder / "set.evfs")]
    assert causes == [alone.partition(": ")[2]] * 2


@pytest.mark.parametrize("place", ["folder", "empty.zip", "empty.evfs"])
def test_a_place_with_no_game_is_an_error(place):
    write({"folder/notes.txt": b"none", "empty.zip": zipped({}), "empty.evfs": evfs()})
    result = run("review", place)
    assert (result.exit_code, result.stdout, f"{place}: no replay or recorded" in result.stderr) == (2, "", True)


@pytest.mark.skipif(os.name == "nt", reason="needs named pipes and links")
def test_a_pipe_or_a_circle_of_links_in_a_folder_is_skipped():
    write({"f/1.evf": WON})
    os.mkfifo("f/2.evf")
    os.symlink(".", "f/again")
    assert answers("f") == [("f/1.evf", "won")]


@pytest.mark.parametrize(
    ("offset", "value", "cause"),
    [
        (8, b"\1", "needs a password"),
        (10, b"\x09", "packed in a way that sapper does not read"),
        (16, b"sum!", "part of the zip file is damaged"),
        (24, b"\0\0\0\xf0", "too large when unpacked: the limit is 64 MB"),
        (24, b"\1\0\0\0", "part of the zip file is damaged"),
    ],
    ids=["encrypted", "Deflate64", "checksum", "4 GB", "larger than stated"],
)
def test_an_entry_that_cannot_be_unpacked_is_named(offset, value, cause):
    data = bytearray(zipped({"1.evf": WON, "2.evf": WON}))
    start = data.index(b"PK\1\2") + offset
    data[start : start + len(value)] = value
    (name, error), other = answers("-", input=bytes(data))
    assert (name, cause in error, other) == ("-/1.evf", True, ("-/2.evf", "won"))


def test_a_video_in_a_zip_is_skipped_unread(monkeypatch):
    monkeypatch.setattr("sapper.cli.input.game_search.MAX_FILE_BYTES", 1000)
    write({"a.zip": zipped({"1.evf": WON, "video": WON + bytes(1000)})})
    assert answers("a.zip") == [("a.zip/1.evf", "won")]


def test_a_zip_whose_memory_cannot_be_bounded_is_not_unpacked():
    result = run("review", "-", input=zipped({"1.evfs": evfs(WON)}, zipfile.ZIP_BZIP2))
    assert (result.exit_code, "unpack the zip file first" in result.words) == (2, True)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED])
def test_no_damage_to_a_zip_gives_a_traceback(method):
    data = zipped({"é.evfs": evfs(WON)}, method)
    codes = Counter(
        run("review", "-", "--json", input=data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :]).exit_code
        for at in range(4, len(data), 2)
    )
    assert set(codes) == {0, 2}


def test_the_number_of_packed_files_has_a_limit(monkeypatch):
    for module in ("cli.input.game_search", "engine.formats.replay.evfs"):
        monkeypatch.setattr(f"sapper.{module}.MAX_PACKED_FILES", 2)
    write({"2.zip": zipped(dict.fromkeys("ab", WON)), "3.zip": zipped(dict.fromkeys("abc", WON))})
    write({"2.evfs": evfs(WON, WON), "3.evfs": evfs(WON, WON, WON)})
    assert run("review", "2.zip", "2.evfs").exit_code == 0
    assert len(re.findall("too many", run("review", "3.zip", "3.evfs").stderr)) == 2


def test_the_table_fits_80_columns_whatever_the_names():
    names = {"a" * 90 + "1.evf": WON, "扫雷" * 30 + "2.evf": LOST, "\x1b[2J.evf": game("flag A1")}
    write({"a.zip": zipped(names)})
    table = run("review", "a.zip").stdout.partition("To go through")[0]
    assert (max(map(cell_len, table.splitlines())) < 80, "\x1b" in table) == (True, False)
    assert [line.split()[:7] for line in table.splitlines()[2:5]] == [
        ["8x8/10", "unfinished", "0.00", "2", "-", "-", "0"],
        ["8x8/10", "won", "0.80", "2", "2.50", "50%", "0"],
        ["5x4/3", "mistake", "0.20", "8", "5.00", "50%", "1"],
    ]
    assert re.search(r"a\.\.\.a+1\.evf\n.*扫.*2\.evf\n", table)


def test_too_many_games_to_list_give_those_most_worth_a_look(monkeypatch):
    monkeypatch.setattr(many_games, "MOST_LISTED", 3)
    late, careless = game("open A4, open C2, open B2", ONE_TWO_ONE), game("open A4, open A1", ONE_TWO_ONE)
    write({"s": evfs(WON, careless, LOST, late)})
    text = run("review", "s").stdout
    assert (text.startswith("4 games"), re.findall(r"\n  s/(\d)", text)) == (True, ["4", "3", "2"])


def test_a_pattern_is_called_slow_only_when_it_was_seen_often_enough():
    slow = [game(f"open A4, mv mv mv mv open C2, open A2, {'mv ' * n}flag C1", ONE_TWO_ONE) for n in range(10)]
    simple = [game(recorder.WIN.replace("mv ", "mv " * n)) for n in range(5)]
    write({"9": evfs(*slow[:9], *simple), "10": evfs(*slow, *simple)})
    assert "took longest" not in run("review", "9").stdout
    assert "took longer: the 1-2-1 pattern 0.60 s (10 moves in 10 games)" in run("review", "10").words


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_the_output_is_the_same_on_any_number_of_cores(form, cores):
    write({"s": evfs(*[LOST, WON, WON[:-20]] * 20)})
    alone = run("review", "s", *form)
    cores(3)
    pooled = run("review", "s", *form)
    assert (pooled.exit_code, pooled.stdout, pooled.stderr) == (2, alone.stdout, alone.stderr)


def process_id(_):
    return os.getpid()


@pytest.mark.parametrize(("count", "is_here"), [(2, True), (3, False)])
def test_two_games_start_no_pool(count, is_here, cores):
    cores(2)
    assert (os.getpid() in list(workers.on_every_core(process_id, "abc"[:count], count, len))) == is_here


@pytest.mark.parametrize(("size", "most_read"), [(0, 2 * workers.TASKS_AHEAD + 1), (workers.BYTES_AHEAD, 2)])
def test_only_a_few_games_are_read_ahead(size, most_read, cores):
    cores(2)
    tasks = iter(range(1000))
    results = workers.on_every_core(process_id, tasks, 1000, lambda _: size)
    next(results)
    results.close()
    assert next(tasks) == most_read


def test_a_terminal_gets_a_progress_bar():
    write({"s": evfs(WON, WON)})
    code, printed = at_a_terminal("", "review", "s")
    assert (code, "2/2" in printed) == (0, True)


def test_ctrl_c_is_quiet_while_a_large_game_is_on_its_way_to_a_worker():
    write({"s": evfs(*[game("open D4, " + "mv " * 20_000 + "open A1")] * 200)})
    two_cores = "import os; os.cpu_count = lambda: 2; from sapper.cli.__main__ import main; main()"
    command = [sys.executable, "-c", two_cores, "review", "s", "--json"]
    process = subprocess.Popen(command, stdout=-1, stderr=-1, **OWN_TERMINAL)
    process.stdout.readline()
    press_ctrl_c(process)
    assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)


def test_the_full_screen_takes_one_game_of_a_set():
    write({"s": evfs(WON, WON)})
    code, printed = at_a_terminal("", "review", "s", "--tui")
    assert (code, "name one, such as s/1" in printed) == (2, True)


def test_a_game_that_is_saved_twice_counts_once():
    write({"f/win.evf": WON, "f/set.evfs": evfs(WON, LOST)})
    words = run("review", "f").words
    assert "2 games: 1 won, 1 lost by mistake. A game that was saved twice counts once: 1 repeat left out." in words
    assert "win.evf" not in words
    assert len(run("review", "f", "--json").objects) == 3
