"""The typed game."""

import re
import sys
from datetime import datetime, timezone
from pathlib import Path
from types import SimpleNamespace

import pytest

from sapper.cli import session, terminal
from sapper.cli.store.database import Store
from sapper.cli.typed import play as typed
from sapper.engine import Position
from sapper.solver import generate

import oracle
from conftest import example, play, run


def test_each_line_but_quit_is_answered_and_no_mine_shows_early():
    answers = play("/help/mode/mode/c3/quit/e1")
    assert [each["state"] for each in answers] == ["ready"] * 4 + ["playing"]
    assert answers[-1].keys() == {
        "level", "seed", "fair", "state", "position", "total_mines", "mines_left", "seconds", "flag_mode", "error",
    }  # fmt: skip
    assert (answers[-1]["level"], answers[-1]["seed"], answers[-1]["position"][0]) == ("9x9/10", "42", "0001?????")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 5", "C5 or E3"),
        ("f 4", "half a flag command"),
        ("e1 z99", "off the board"),
        ("f", "expected a cell"),
        ("hnit", "not a command"),
        ("d1", "0 flags around it"),
        ("f a1", "is open"),
        ("e1 fe2", "a line of its own"),
        ("fj1", "off the board"),
        ("new 3x3/5", "at most 0 mines"),
    ],
)
def test_a_bad_line_changes_nothing_and_says_why(line, cause):
    before, after = run("play", "--seed", 42, "--json", input=f"c3\n{line}\n").objects
    assert cause in after["error"]
    assert after["position"] == before["position"]


@pytest.mark.parametrize(
    ("line", "cell", "shown"),
    [("f4", 32, "1"), ("f f 4", 32, "F"), ("f 4f", 32, "F"), ("1 e", 4, "2"), ("mode/e1", 4, "F")],
)
def test_ways_to_type_a_move(line, cell, shown):
    assert "".join(play(f"c3/{line}")[-1]["position"])[cell] == shown


@pytest.mark.parametrize(
    ("level", "line", "flags"),
    [
        ("beginner", "fa8", "A8"),
        ("beginner", "FA 8", "A8"),
        ("beginner", "ff4", "F4"),
        ("beginner", "fa8 b8 fc8", "A8 B8 C8"),
        ("expert", "fad16", "AD16"),
        ("156x9/10", "fa8", "A8"),
        ("157x9/10", "fa8", ""),
        ("157x9/10", "fb8", "B8"),
        ("157x9/10", "f fa8", "FA8"),
    ],
)
def test_f_before_a_cell_flags_it_unless_that_is_a_cell_itself(level, line, flags):
    (answer,) = play(line, level, "--seed", 2)
    position = Position(answer["position"])
    assert (answer["error"], position.grid.names(position.cells("F"))) == (None, flags.split())
    assert (answer["state"] == "ready") == bool(flags)


def test_a_pause_hides_the_board_and_takes_no_move():
    early, before, paused, move, hint, after = play("pause/c3/pause/e1/hint/")
    assert "nothing to pause" in early["error"]
    assert [(each["paused"], each["position"]) for each in (paused, move, hint)] == [(True, None)] * 3
    assert all("paused" in each["error"] for each in (move, hint))
    assert (after["position"], "paused" in after) == (before["position"], False)
    assert "#" not in run("play", "--seed", 42, input="c3\npause\n").stdout.partition("Paused at")[2]


def test_a_pause_costs_no_time_even_if_the_game_is_left_and_resumed(monkeypatch):
    now = [0]
    monkeypatch.setattr("sapper.engine.game.time", SimpleNamespace(monotonic=lambda: now[0]))

    def typed_after(waits_and_lines, *arguments):
        def lines(_):
            for seconds, line in waits_and_lines:
                now[0] += seconds
                yield line

        monkeypatch.setattr(typed, "typed_lines", lines)
        return [each["seconds"] for each in run("play", *arguments, "--json").objects]

    first = [(0, "c3"), (5, "pause"), (100, "help"), (100, ""), (2, "e1"), (1, "pause"), (100, "quit")]
    assert typed_after(first, "--seed", 42) == [0, 5, 5, 5, 7, 8]
    assert typed_after([(3, "e2")], "--resume") == [11]
    assert [move["seconds"] for move in run("review", "--json").objects[0]["moves"]] == [0, 7, 11]


def test_a_loss_is_saved_first_and_gets_its_ending_after_ctrl_c(monkeypatch):
    judge, endings = session.judged_moves, []

    def interrupted_once(*arguments, **options):
        endings.append(Store(print).results()[0].ending)
        if len(endings) == 1:
            raise KeyboardInterrupt
        return judge(*arguments, **options)

    monkeypatch.setattr(session, "judged_moves", interrupted_once)
    run("play", "--seed", 42, input="c3\ne2\n")
    assert (endings[0], Store(print).results()[0].ending) == ("undecided", "mistake")


@pytest.mark.parametrize("asked", ["hint/hint", "hint/hint/hint", "why c2", "why d2", "f a8/d2"])
def test_at_80_by_24_long_text_is_paged_under_the_whole_board(monkeypatch, asked):
    lines = ["d4", *asked.split("/")]
    whole = run("play", "expert", "--seed", 2, input="\n".join(lines)).stdout.rpartition("  16\n")[2]

    def typing(prompt):
        yield from lines[:-1]
        print("START")
        yield lines[-1]
        while "Enter for more" in prompt():
            yield ""

    for name, value in {"COLUMNS": "80", "LINES": "24", "NO_COLOR": "1"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(terminal, "is_terminal", lambda stream: True)
    monkeypatch.setattr(typed, "typed_lines", typing)
    pages = run("play", "expert", "--seed", 2).stdout.partition("START\n\n")[2].split("\n\n")
    assert all(page.startswith("30x16/99") and len(page.splitlines()) <= 23 for page in pages)
    assert max(len(line) for page in pages for line in page.splitlines()) <= 80
    texts = [re.split(r"\n16 .*\n(?:Key.*\n)?", page)[1] for page in pages]
    assert " ".join(texts).split() == re.sub("Key.*", "", whole).split()


def test_only_a_number_that_was_open_before_the_line_chords():
    assert play("f e2/c3 d1")[-1]["position"][0] == "0001?????"
    assert play("f e2/c3/d1")[-1]["position"][0] == "00012????"


def test_a_loss_shows_the_mines_and_how_to_replay():
    result = run("play", "--seed", 42, input="c3\nf e1\ne2\na9\n")
    assert result.exit_code == 0
    assert "1  . . . 1 X * # # #\n2  . . . 1 @ # # # *" in result.stdout
    assert "A mistake: E2 was provably a mine" in result.stdout
    assert "sapper play beginner --seed 42" in result.stdout
    assert "takes no more moves" in result.stderr


def test_a_lost_board_with_its_lesson_can_be_pasted_back():
    lost = run("play", "--seed", 42, input="c3\nf1\n").stdout.split("\n\n")[-1]
    assert "o safe" in lost
    assert run("check", "-", "--json", input=lost).objects[0]["total_mines"] == 10


def test_expert_fits_80_by_24():
    screen = run("play", "expert", "--no-guess", input="mode").stdout.split("\n\n")[-1].splitlines()
    assert 16 < len(screen) <= 21
    assert max(map(len, screen)) < 80


def test_the_daily_board_is_the_dates_no_guess_board():
    (answer,) = play("", "--daily")
    seed = f"daily-{datetime.now(timezone.utc):%Y-%m-%d}"
    mines = generate("beginner", seed, no_guess=True).layout.mines
    opened = {cell for cell, symbol in enumerate("".join(answer["position"])) if symbol.isdigit()}
    assert (answer["seed"], 20 in opened) == (seed, True)
    assert [row.replace("F", "?") for row in answer["position"]] == oracle.rows_of(9, 9, mines, opened)


def test_a_no_guess_board_that_cannot_be_made_is_exit_4():
    assert run("play", "4x4/1", "--needs", "sat", input="a1").exit_code == 4


def test_a_hint_goes_further_each_time_and_starts_again_after_a_move():
    printed = run("play", "--seed", 42, input="c3\nhint\nhint\nhint\ne1\nhint\n").stdout
    where, reasoning, cell, again = [
        screen.splitlines()[-1] for screen in printed.split("\n\n") if "." in screen.splitlines()[-1]
    ]
    assert where.startswith("There is a safe move. Look around D1.")
    assert "E2 is a mine" in reasoning
    assert "E1" not in where + reasoning
    assert cell.startswith("Open E1.")
    assert again.startswith("There is a safe move.")


def test_a_hint_includes_unflagged_mines_and_skips_flagged_ones():
    assert [(each["hint"]["safe"], each["hint"]["mines"]) for each in play("c3/hint/f e2/hint")[1::2]] == [
        (["E1"], ["E2"]),
        (["E1"], []),
    ]


def test_a_wrong_flag_is_pointed_out_only_when_asked():
    _, flagged, hinted = play("c3/f a6/hint")
    assert flagged["error"] is None
    assert hinted["hint"]["text"].startswith("The flag on A6 is wrong.")


def test_odds_add_up_to_the_total():
    assert sum(play("c3/odds")[-1]["odds"].values()) == pytest.approx(10)


def test_record_replaces_no_other_file_and_keeps_every_game(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert run("play", "--record", "notes.txt").exit_code == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"
    play("c3/new/a1", "--record", "game.txt")
    assert [run("review", name, "--json").objects[0]["moves"][0]["cell"] for name in ("game.txt", "game-2.txt")] == [
        "C3",
        "A1",
    ]


@pytest.mark.parametrize(
    ("lines", "arguments"),
    [("quit", []), ("new", []), ("f a1", []), ("", ["--daily"]), ("", ["--board", "2x3:0,2,u80"])],
)
def test_a_game_that_was_not_played_replaces_no_record(tmp_path, lines, arguments):
    play("c3/e2", "--seed", 42, "--record", "game.txt")
    finished = (tmp_path / "game.txt").read_text()
    play(lines, *arguments, "--record", "game.txt")
    assert (tmp_path / "game.txt").read_text() == finished


def test_neither_resuming_nor_a_later_game_replaces_a_record_unasked(tmp_path):
    finished = example("lost-game.txt").read_text()
    for name in ("g.txt", "g-2.txt"):
        (tmp_path / name).write_text(finished)
    run("play", "--seed", 42, input="c3")
    run("play", "--resume", "--record", "g.txt", input="quit")
    assert (tmp_path / "g.txt").read_text() == finished
    assert "g-3.txt" in run("play", "--record", "g.txt", input="c3\nnew\nc3").output
    assert (tmp_path / "g-2.txt").read_text() == finished
    assert "open C3" in (tmp_path / "g-3.txt").read_text()


def test_a_dash_is_no_file_to_write(tmp_path):
    assert run("play", "--record", "-", input="c3").exit_code == 2
    assert not (tmp_path / "-").exists()


def test_a_record_needs_a_name():
    result = run("play", "--record", "")
    assert (result.exit_code, "empty" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("seed", "words"),
    [("42", "beginner --seed 42"), ("a b&c", 'beginner --seed "a b&c"'), ("$5 %OS%", '--board "9x9:2,2,m')],
)
def test_the_replay_command_suits_both_of_windows_shells(monkeypatch, seed, words):
    monkeypatch.setattr("sapper.cli.terminal.WINDOWS", True)
    layout = generate("beginner", seed).layout
    lost = run("play", "--seed", seed, input=f"c3\n{layout.grid.name(min(layout.mines))}\n")
    assert f"sapper play {words}" in lost.stdout


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ("open e1", "2"),
        ("mode/open e1", "2"),
        ("Reveal E1", "2"),
        ("o e1", "2"),
        ("f e2/chord d1", "2"),
        ("f e2/c d1", "2"),
        ("chord e1", "?"),
        ("mark e1", "F"),
        ("f e1/unflag e1", "?"),
        ("unflag e1", "?"),
    ],
)
def test_the_verbs_that_people_try(lines, shown):
    assert play(f"c3/{lines}")[-1]["position"][0][4] == shown


def test_a_letter_that_is_a_verb_is_still_a_column():
    assert play("c 3")[-1]["position"] == play("c,3")[-1]["position"] == play("c3")[-1]["position"]


def test_rules_and_help_say_how_to_play():
    rules, helped = play("rules/help")
    assert all(words in rules["rules"] for words in ("A number counts", "you win", "chord", "# closed", "X wrong"))
    assert helped["help"].startswith(rules["rules"])


def test_why_gives_a_proof_or_says_either_way():
    first, _, safe, mine, either, opened = play("why a1/c3/why e1/why e2/why i9/why d1")
    assert "the first cell always is" in first["why"]["text"]
    assert (safe["why"]["text"][:11], safe["why"]["with_mine"]) == ("E1 is safe.", None)
    assert mine["why"]["text"].startswith("E2 is a mine. The 1 at D3")
    assert either["why"]["text"].startswith("I9 can go either way: its chance of a mine is 11.7%")
    assert "D1 is open" in opened["error"]


def test_retry_is_the_same_minefield_with_its_first_cell_open():
    nothing, opened, _, lost, again, lost_again = play("retry/c3/f a9/e2/retry/f1")
    assert "nothing to retry" in nothing["error"]
    assert (again["state"], again["position"]) == ("playing", opened["position"])
    assert lost_again["layout"] == lost["layout"]
    assert [move["cell"] for move in run("review", "--json").objects[0]["moves"]] == ["C3", "F1"]


def test_retry_does_not_open_a_first_cell_that_was_a_mine(tmp_path):
    (tmp_path / "board.txt").write_text("*..\n...\n..*\n")
    assert [each["state"] for each in play("a1/retry/b1", "--board", "board.txt")] == ["lost", "ready", "playing"]


def test_new_takes_a_level_and_a_seed_as_typed():
    answer = play("NEW Expert My Seed")[0]
    assert (answer["level"], answer["seed"]) == ("30x16/99", "My Seed")


def test_new_goes_through_the_boards_of_a_file(tmp_path):
    run("generate", "--seed", 7, "--count", 2, "--output", "boards.txt")
    second = run("generate", "--seed", 7, "--count", 2, "--json").objects[1]["layout"]
    mine = "".join(second).index("*")
    lost, after = play(f"new/{'abcdefghi'[mine % 9]}{mine // 9 + 1}/new", "--board", "boards.txt")[1:]
    assert lost["layout"] == second
    assert (after["state"], after["level"]) == ("ready", "9x9/10")


@pytest.mark.parametrize(("lines", "notes"), [("new", 0), ("new/new", 1), ("new/new/new", 1), ("new/new easy", 0)])
def test_new_says_when_the_boards_of_a_file_have_run_out(lines, notes):
    run("generate", "--seed", 7, "--count", 2, "--output", "boards.txt")
    result = run("play", "--board", "boards.txt", input=lines.replace("/", "\n"))
    assert result.stderr.count("this one is random") == notes


@pytest.mark.parametrize(("height", "is_lesson_last"), [(24, False), (60, True)])
def test_a_loss_leaves_every_row_on_the_screen(monkeypatch, height, is_lesson_last):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", str(height))
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(terminal, "is_terminal", lambda stream: stream is not sys.stdin)
    layout = generate("expert", "2").layout
    mine = layout.grid.name(min(layout.mines))
    printed = run("play", "expert", "--seed", 2, input=f"{layout.first_name}\n{mine}\n").stdout
    above_the_prompt = "\n".join(printed.splitlines()[1 - height :])
    assert re.search(r"^ 1 .*@(.*\n){15}16 ", above_the_prompt, re.MULTILINE)
    assert "Replay it" in above_the_prompt
    assert (printed.rindex("A mistake") > printed.rindex("\n16 ")) == is_lesson_last


def test_an_error_suggests_only_what_works():
    unstarted, _, undo, playing, typo, _, over, hint, late_typo = (
        each["error"] for each in play("undo/c3/undo/xyzzy/hnit/e2/xyzzy/hint/hnit")
    )
    assert ("no undo" in unstarted, "retry" in unstarted, "retry" in undo) == (True, False, True)
    assert playing.endswith("expected a cell such as d4, f d4, hint, help or quit")
    assert typo.endswith("did you mean hint?")
    assert all(each.endswith("retry, review, new or quit") for each in (over, hint, late_typo))


def test_review_is_for_after_the_game():
    _, early, _, after = play("c3/review/e2/review")
    assert ("after the game" in early["error"], "review" in early) == (True, False)
    assert [move["kind"] for move in after["review"]["moves"]] == ["first", "blunder"]
    assert "Move 2, E2: blunder." in run("play", "--seed", 42, input="c3\ne2\nreview\n").stdout


def test_after_a_loss_errors_know_that_why_and_odds_still_answer():
    typo, on_an_open_cell = (each["error"] for each in play("c3/e2/whyy e2/why d1")[-2:])
    assert typo.endswith("did you mean why?")
    assert on_an_open_cell.endswith("ask about a closed cell")


def test_odds_before_the_first_move_say_that_it_is_safe():
    assert "first cell is always safe" in run("play", input="odds\n").stdout
    assert "first cell is always safe" not in run("play", "--seed", 42, input="c3\nodds\n").stdout


def test_an_error_is_wrapped_on_a_terminal_and_one_line_in_a_pipe(monkeypatch):
    def error_lines():
        return run("play", input="new expret\n").stderr.splitlines()

    (whole,) = error_lines()
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(terminal, "is_terminal", lambda stream: stream is not sys.stdin)
    wrapped = error_lines()
    assert (" ".join(wrapped), max(map(len, wrapped)) < 40) == (whole, True)


def test_a_review_at_the_prompt_keeps_its_verdict_on_the_screen(monkeypatch):
    def typing(prompt):
        yield from ["d4", "f3"]
        print("START")
        yield "review"

    for name, value in {"COLUMNS": "80", "LINES": "24", "NO_COLOR": "1"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(terminal, "is_terminal", lambda stream: True)
    monkeypatch.setattr(typed, "typed_lines", typing)
    lines = run("play", "expert", "--seed", 15).stdout.partition("START\n")[2].splitlines()
    assert (lines[0].startswith("Lost by mistake"), len(lines) <= 23) == (True, True)


def test_a_win_has_the_same_time_in_its_review(monkeypatch):
    def typing(prompt):
        yield "a1"
        now[0] += 43.97496  # a record keeps thousandths, and 43.975 would round the other way
        yield "c1"

    now = [0.0]
    monkeypatch.setattr("sapper.engine.game.time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(typed, "typed_lines", typing)
    Path("board.txt").write_text("3x1/1\n.*.")
    seconds = re.search(r"Won in (\S+ s)", run("play", "--board", "board.txt").stdout)[1]
    assert f" {seconds} " in run("review").stdout.splitlines()[0]
