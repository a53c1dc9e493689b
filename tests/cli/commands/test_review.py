import itertools
import re
from pathlib import Path

import pytest

from sapper.engine import Game, InputError, Layout, read_game
from sapper.solver import review as review_game

import recorder
from conftest import example, play, run


@pytest.mark.parametrize(
    ("lines", "ending", "kinds"),
    [
        ("c3/e1/a9", "unfinished", ["first", "safe", "needless-guess"]),
        ("c3/f1", "mistake", ["first", "needless-guess"]),
        ("c3/e2", "mistake", ["first", "blunder"]),
        ("c3/f e1/d1", "mistake", ["first", "blunder"]),
    ],
)
def test_review_judges_each_move(lines, ending, kinds):
    play(lines, "--seed", 42, "--record", "game.txt")
    (review,) = run("review", "game.txt", "--json").objects
    assert (review["ending"], [move["kind"] for move in review["moves"]]) == (ending, kinds)
    assert review["moves"][-1]["wrong_flags"] == (["E1"] if "f e1" in lines else [])
    assert review["moves"][-1]["safe_move"]
    assert review["survival_odds"] == pytest.approx(1 - review["moves"][-1]["mine_odds"])


def test_a_lost_coin_flip_is_bad_luck():
    assert (
        play("a1", "--board", "2x3:0,2,u80")[-1]["text"]
        == "Bad luck: no cell was safe, and A1's chance of a mine was 50%."
    )
    (review,) = run("review", "--json").objects
    assert (review["ending"], review["moves"][-1]["kind"], review["moves"][-1]["mine_odds"]) == (
        "bad-luck",
        "forced-guess",
        0.5,
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_solvers_own_games_have_no_needless_guess(seed):
    solved = run("solve", "hard", "--seed", seed, "--guess", "--json").objects[0]
    moves = [cell for step in solved["steps"] for cell in step.get("safe", [step.get("cell")])]
    play(" ".join(["c3", *moves]), "hard", "--seed", seed)
    (review,) = run("review", "--json").objects
    guesses = [(step["cell"], step["mine_odds"], "forced-guess") for step in solved["steps"] if step["rule"] == "guess"]
    assert [(m["cell"], m["mine_odds"], m["kind"]) for m in review["moves"] if m["mine_odds"]] == guesses
    assert [move["grade"] for move in review["moves"] if move["grade"]] == ["best"] * len(guesses)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("sapper-game 1", "sapper-game 2", "newer sapper"),
        ("open E1", "open A1", "line 7: .* does nothing"),
        ("9x9/10", "9x9/11", "line 5"),
    ],
)
def test_a_bad_record_is_refused(old, new, cause):
    result = run("review", "-", input=example("lost-game.txt").read_text().replace(old, new))
    assert result.exit_code == 2
    assert re.search(cause, result.stderr)


@pytest.mark.parametrize(("lines", "cell"), [("c3/e2", "E2"), ("c3/f1", "E1")])
def test_a_loss_explains_the_one_cell_that_it_calls_provable(lines, cell):
    text = play(lines)[-1]["text"]
    assert re.findall(r"(\w+) was provably", text) == [cell]
    assert text.count("provably") == 1
    assert re.search(rf"so {cell} is (safe|a mine)\.$", text)


def test_a_poor_guess_is_a_mistake_at_the_loss_in_the_review_and_in_the_stats():
    text = play("d4/f3", "expert", "--seed", 15)[-1]["text"]
    assert text.startswith("A mistake")
    assert "a 95.1% chance of a mine, and C2 only 4.9%" in text
    (review,) = run("review", "--json").objects
    move = review["moves"][-1]
    assert (review["ending"], move["kind"], move["grade"], move["best_guess"]) == (
        "mistake",
        "forced-guess",
        "poor",
        "F6",
    )
    (level,) = run("stats", "--json").objects[0]["levels"]
    assert (level["mistakes"], level["bad_luck"]) == (1, 0)
    assert re.search(r"3  # # 1 1 3 > # (.*\n){3} 6  # # # # # \+ #", run("review").stdout)


def test_a_sealed_fifty_fifty_is_no_mistake_while_cells_are_safe():
    assert play("c3/a8", "--seed", 185)[-1]["text"].startswith("Bad luck: that guess had to be made some time")
    (review,) = run("review", "--json").objects
    move = review["moves"][-1]
    assert (review["ending"], move["kind"], move["grade"], move["unavoidable"]) == (
        "bad-luck",
        "forced-guess",
        "best",
        True,
    )
    assert run("check", input=run("review", "--move", 2, "--json").stdout).exit_code == 0
    (level,) = run("stats", "--json").objects[0]["levels"]
    assert (level["mistakes"], level["bad_luck"]) == (0, 1)
    assert "no mistake to go over" in run("train", "mistakes").stderr


def test_a_guess_that_is_not_judged_in_time_gets_no_grade(monkeypatch):
    play("d4/f3", "expert", "--seed", 15)
    monkeypatch.setattr("sapper.solver.core.clock.monotonic", itertools.count().__next__)
    result = run("review", "--time-limit", 1e-9, "--json")
    (review,) = result.objects
    assert (result.exit_code, review["ending"], review["moves"][-1]["grade"]) == (4, "undecided", None)
    assert "Time ran out" in run("review", "--time-limit", 1e-9).stdout


def test_the_board_is_drawn_at_each_mistake_and_reads_back():
    game = example("lost-game.txt")
    text = run("review", game, "--explain").stdout
    assert re.findall(r"9x9/10  before move (\d)", text) == ["3", "4"]
    assert "6  o ! 2 1 2 # # # #\n7  # # # # # # # # #\n8  # # # # # # # # #\n9  > # #" in text
    drawn = [each["position"] for each in run("check", "--json", input=text).objects]
    assert drawn[1:] == [run("review", game, "--move", number, "--json").objects[0]["position"] for number in (3, 4)]


def test_a_blunder_with_no_safe_cell_is_shown_the_best_guess():
    file = replay("game", "open A3, open A5", Layout.from_rows(["*.", "..", "..", "..", "**"]), recorder.rawvf)
    text = run("review", file, "--move", 2).stdout
    assert "1  + #" in text
    assert re.search(r"blunder\. A5 was provably a mine\..* The best guess was A1 \(50%\)", text)


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_any_moves_position_pipes_into_check(form):
    seen = [state["position"] for state in play("/c3/e1/a9/f f2/f e2/e1")]
    for number, position in zip((1, 2, 3, 4), (*seen[:3], seen[5])):
        shown = run("review", example("lost-game.txt"), "--move", number, *form).stdout
        (checked,) = run("check", "--json", input=shown).objects
        assert (checked["position"], checked["total_mines"]) == (position, 10)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--move 3", "no move 3: this game has 2"),
        ("game.txt --move 3", "game.txt: there is no move 3"),
        ("--move 0", "no move 0: this game has 2"),
        ("game.txt --move -1", "no move -1"),
        ("--game 0", "no saved game 0"),
        ("--game 2", "no saved game 2"),
        (f"--game {10**30}", "sapper history lists them"),
        ("game.txt --game 1", "--game cannot be used with"),
    ],
)
def test_a_move_or_game_that_is_not_there_is_refused(arguments, cause):
    play("c3/e2", "--seed", 42, "--record", "game.txt")
    result = run("review", *arguments.split())
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_the_summary():
    (review,) = run("review", example("lost-game.txt"), "--json").objects
    assert (review["first"], review["exploded"], review["seconds"]) == ("C3", ["F1"], 6.397)
    assert (review["bbbv"], review["bbbv_cleared"], review["clicks"]) == (18, 3, {"left": 3, "right": 4, "chord": 1})
    assert [move["seconds"] for move in review["moves"]] == [0, 1.971, 3.179, 6.397]
    # Flags were placed between the last two moves, so those 3.2 s are no pause.
    assert [(pause["seconds"], pause["move"]) for pause in review["pauses"]] == [(1.971, 2), (1.208, 3), (1.004, 4)]
    text = run("review", example("lost-game.txt")).stdout
    assert "3BV 3 of 18   0.47/s   8 clicks (3 left, 4 right, 1 chord)   38% efficient" in text


def replay(name, script, layout=recorder.LAYOUT, writer=recorder.rmv, **options):
    Path(name).write_bytes(writer(layout, recorder.tape(layout.grid, script), **options))
    return name


ONE_TWO_ONE = Layout.from_rows(["..*..", ".*.*.", *["....."] * 2])


def test_a_pause_names_the_pattern_that_was_waiting():
    file = replay("game", "open A4, mv mv mv mv open C2", ONE_TWO_ONE, recorder.rawvf)
    assert run("review", file, "--json").objects[0]["pauses"] == [{"seconds": 0.6, "move": 2, "pattern": "1-2-1"}]
    assert "hesitated" not in run("review", file).stdout


def test_several_files_end_with_their_totals():
    files = [replay(name, f"open A4, open {name}", ONE_TWO_ONE, recorder.rawvf) for name in ("A1", "C1", "B2")]
    result = run("review", *files, "missing", replay("won", recorder.WIN, writer=recorder.avf))
    assert (result.exit_code, "missing: no such file" in result.stderr) == (2, True)
    assert "4 games: 1 won, 2 lost by mistake, 1 unfinished. Forced guesses: none." in result.words
    assert "another cell was safe 2 times a cell that was provably a mine 1 time" in result.words
    assert "safe move by: the 1-2-1 pattern 3 times in 3 games To practise, try: sapper train 1-2-1" in result.words
    assert [each["file"] for each in run("review", *files, "missing", "--json").objects] == [*files, "missing"]


@pytest.mark.parametrize("form", ["avf", "rmv-2", "evf-4", "mvf-7", "rawvf"])
def test_an_unfinished_replay_shows_its_mines_and_not_its_player(form):
    file = replay("game", "open D4, open D4, flag B1", writer=recorder.WRITERS[form])
    (review,) = run("review", file, "--json").objects
    assert (review["result"], review["layout"]) == ("unfinished", list(recorder.LAYOUT.rows))
    assert review["clicks"] == {"left": 2, "right": 1, "chord": 0}
    assert recorder.NAME.decode() not in run("review", file).output
    assert run("history", "--json").objects == []


def test_a_replays_first_click_is_no_guess_even_on_a_mine():
    file = replay("game", "open B1", writer=recorder.avf)
    (review,) = run("review", file, "--json").objects
    (move,) = review["moves"]
    assert (move["kind"], move["mine_odds"], move["grade"], review["survival_odds"]) == ("first", 0, None, 1)
    assert (review["first"], review["exploded"], review["ending"]) == ("B1", ["B1"], "bad-luck")
    text = run("review", file).stdout
    assert ("The first cell, B1, was a mine" in text, "provably safe" in text) == (True, False)


def test_a_first_move_that_was_a_guess_is_listed_with_its_odds():
    Path("board.txt").write_text("*..\n...\n")
    play("c2", "--board", "board.txt")
    text = run("review", "--game", 1, "--explain").stdout
    assert "Move 1, C2: the first move. C2 had a 16.7% chance" in text
    assert "surviving the one risky move was 83.3%" in text


def test_a_mistake_on_a_large_board_is_drawn_close_up():
    play("d4/bh60", "60x60/500", "--seed", 1)
    text = run("review", "--game", 1).stdout.partition("Move 2")[2]
    assert "> played  o safe" in text
    assert len(text.splitlines()) < 30


def test_the_api_reviews_a_file_or_a_game():
    file = example("lost-game.txt")
    reviewed = review_game(read_game(file.read_bytes()))
    assert {"file": str(file)} | reviewed.to_json() == run("review", file, "--json").objects[0]
    game = Game("beginner", "42")
    game.open("C3")
    before = game.position
    game.open("E2")
    reviewed = review_game(game)
    assert (reviewed.ending, reviewed.position_before(2), reviewed.moves[1].better) == ("mistake", before, 4)
    for wrong in (
        lambda: review_game("game.txt"),
        lambda: reviewed.position_before("1"),
        lambda: reviewed.position_before(0),
    ):
        with pytest.raises(InputError):
            wrong()


def test_a_chord_is_named_as_one_and_its_wrong_flag_is_drawn():
    text = run("review", example("lost-game.txt"), "--move", 4).stdout
    assert "Move 4, E1 (chord): needless guess. The chord at E1 trusted a wrong flag on F2." in text
    assert "2  . . . 1 F X #" in text


def test_a_chord_on_flags_that_were_right_by_luck_names_the_cell_at_risk():
    play("c3/e1/f e2/f f1/e1", "--seed", 42)
    text = run("review", "--game", 1).stdout
    assert "Move 3, E1 (chord): needless guess. The chord at E1 opened F2. F2 had a" in text


def test_a_loss_leads_with_its_last_move_and_draws_only_that_board():
    lines = run("review", example("lost-game.txt")).stdout.splitlines()
    assert lines[0] == "Lost by mistake after 4 moves and 6.40 s (9x9/10, seed 42)."
    assert lines[1].startswith("Move 4, E1 (chord): needless guess.")
    assert [line[:21] for line in lines if line.startswith("9x9/10")] == ["9x9/10  before move 4"]
    assert lines[-1] == "Add --explain to see 1 more mistake."


def test_a_game_that_was_not_lost_leads_with_its_riskiest_mistake():
    play("c3/g1/i1/a9", "--seed", 42)
    odds = [move["mine_odds"] for move in run("review", "--game", 1, "--json").objects[0]["moves"]]
    assert odds[2] > max(odds[1], odds[3]) > 0
    text = run("review", "--game", 1).stdout
    assert re.findall(r"The riskiest mistake: Move (\d)|before move (\d)", text) == [("3", ""), ("", "3")]


def test_a_short_terminal_keeps_the_first_line_in_view(monkeypatch):
    monkeypatch.setattr("sapper.cli.terminal.height", lambda: 12)
    lines = run("review", replay("game", "open A4, open B2", ONE_TWO_ONE)).stdout.splitlines()
    assert (len(lines) < 12, lines[-1]) == (True, "Add --explain to see your speed.")


def test_a_game_with_no_mistake_draws_no_board():
    lines = run("review", replay("won", recorder.WIN)).stdout.splitlines()
    assert (lines[0], len(lines)) == ("Won after 2 moves and 0.80 s (8x8/10).", 3)


@pytest.mark.parametrize(
    ("script", "said", "unsaid"),
    [
        ("flag A1", "Unfinished: no cell was opened", "0 moves"),
        ("open A4", "Unfinished after 1 move", "provably safe"),
        ("open A4, open C2", "Every move after the first was provably safe.", "surviving"),
        ("open A4, open B2", "B2 was provably a mine.", "surviving"),
    ],
)
def test_the_summing_up_says_nothing_empty(script, said, unsaid):
    text = run("review", replay("game", script, ONE_TWO_ONE, recorder.rawvf)).stdout
    assert (said in text, unsaid in text) == (True, False)


def test_moves_that_were_not_judged_share_one_line(monkeypatch):
    monkeypatch.setattr("sapper.solver.core.clock.monotonic", itertools.count().__next__)
    text = run("review", example("lost-game.txt"), "--time-limit", 1e-9, "--explain").stdout
    assert "Time ran out on 3 moves (number 2, 3, 4). Try a longer --time-limit." in text
    assert "Move 2" not in text


ODDS = re.compile(r"luck|chance|surviv|risk|odds|%|best|poor|\+")


def dealt(level, seed, first):
    game = Game(level, seed)
    game.open(first)
    return game.hidden_layout


POOR_GUESS = dealt("expert", "15", "D4")


@pytest.mark.parametrize(
    ("layout", "script", "said", "ending"),
    [
        (POOR_GUESS, "open D4, open F3", "Move 2, F3: forced guess. No cell was safe, so F3 was a guess.", "mistake"),
        (Layout.from_rows(["*.", "..", ".."]), "open A3, open A1", "No cell was safe, so A1 was a guess.", "bad-luck"),
        (ONE_TWO_ONE, "open A4, open A1", "A1 was a guess, but A2 was provably safe.", "unfinished"),
        (Layout.from_rows(["*.", "..", "..", "..", "**"]), "open A3, open A5", "A5 was provably a mine.", "mistake"),
        (ONE_TWO_ONE, "open B2", "Move 1, B2: the first move.", "bad-luck"),
    ],
    ids=["a poor guess", "a 50/50", "a needless guess", "a blunder", "the first cell"],
)
def test_where_mines_move_only_the_json_has_luck_and_odds(layout, script, said, ending):
    file = replay("game", script, layout, recorder.evf, mode=10)
    whole, last_move = run("review", file, file, "--explain"), run("review", file, "--move", script.count("open"))
    assert said in last_move.stdout
    assert (
        ODDS.findall(re.sub(r"\d+% efficient", "", whole.output + last_move.output + run("review", file).output)) == []
    )
    assert "the board shows where they ended" in whole.stderr
    (moving,) = run("review", file, "--json").objects
    (fixed,) = run("review", replay("game", script, layout, recorder.evf), "--json").objects
    assert (moving, moving["ending"]) == (fixed | {"moves_mines": True}, ending)


def test_where_mines_move_a_forced_guess_is_neither_graded_nor_a_mistake():
    files = [replay(str(mode), "open D4, open F3", POOR_GUESS, recorder.evf, mode=mode) for mode in (0, 10)]
    assert not re.search("mistake|> played", run("review", files[1], "--explain").stdout)
    words = run("review", *files).words
    assert "2 games: 1 lost by mistake, 1 lost in a mode that moves mines." in words
    assert "Forced guesses: 1 poor, 1 not graded. Mistakes: a poor choice when a guess was forced 1 time" in words


def test_where_mines_move_an_unavoidable_guess_is_not_said_to_lack_a_safe_cell():
    file = replay("game", "open C3, open A8", dealt("beginner", "185", "C3"), recorder.evf, mode=10)
    assert run("review", file).stdout.splitlines()[1].endswith(". A8 was a guess that had to be made some time.")


@pytest.mark.parametrize(
    ("header", "last_line", "said"),
    [("", "1.0 lc (8 2", "line 6: .* cut short"), ("Mode: Zen\n", "", "line 1: .* rules sapper does not know")],
)
def test_what_is_amiss_in_a_rawvf_is_said_in_the_manuals_words(header, last_line, said):
    text = f"{header}Width: 2\nHeight: 1\nBoard:\n*0\n0.0 lc (24 8)\n{last_line}"
    assert re.search(said, run("review", "-", input=text).stderr)
