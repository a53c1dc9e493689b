import re
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from types import SimpleNamespace

import pytest

from sapper.engine import Position
from sapper.engine.formats.records import read_record
from sapper.solver import analyze
from sapper.solver.course import seeded_drills
from sapper.solver.course.drills import PATTERNS, DrillAnswer, Score

import oracle
from conftest import play, run


def train(lines, *arguments):
    result = run("train", *arguments, "--json", input=lines.replace("/", "\n"))
    assert result.exit_code == 0
    return result.objects


def basic_rules(rows, total):
    """The mines that single numbers and the total give, and whether they give a safe cell."""
    symbols, shut = "".join(rows), set(oracle.closed(rows))
    numbers = [(shut, total)] + [
        (shut.intersection(oracle.around(cell, len(rows[0]), len(rows))), int(symbol))
        for cell, symbol in enumerate(symbols)
        if symbol.isdigit()
    ]
    mines = {cell for cells, number in numbers if len(cells) == number for cell in cells}
    return mines, any(len(cells & mines) == number < len(cells) for cells, number in numbers)


@pytest.mark.parametrize("pattern", PATTERNS[1:])
def test_a_drills_easiest_safe_move_has_its_pattern(pattern):
    printed = train("skip/" * 5, pattern, "--seed", 1, "--count", 5)
    assert len({str(drill) for drill in printed[::2]}) == 5
    for drill, answer in zip(printed[::2], printed[1::2], strict=True):
        assert (list(drill), list(answer)) == (["pattern", "position", "total_mines"], ["right", "safe", "text"])
        mines, gives_safe = basic_rules(drill["position"], drill["total_mines"])
        position = Position(drill["position"], drill["total_mines"])
        assert not gives_safe
        assert mines <= set(position.cells("F")) <= set(analyze(position).mines)
        for seen in (position, position.trusting_flags()):
            checked = analyze(seen).to_json()
            assert next(step["pattern"] for step in checked["steps"] if step["safe"]) == drill["pattern"] == pattern
            assert answer["safe"] == checked["safe"]


def test_a_seed_gives_the_same_mix_and_each_round_has_every_pattern():
    first, again, other = (train("skip/" * 6, "--seed", seed, "--count", 6) for seed in ("a", "a", "b"))
    assert first == again != other
    assert sorted(drill["pattern"] for drill in first[::2]) == sorted(set(PATTERNS) - {"basic"})


def test_any_safe_cell_is_right_and_no_other_is():
    drill = next(each for each in seeded_drills("1", "1-2-1") if set(each.analysis.safe) - set(each.lesson.move.safe))
    for cell in range(drill.position.grid.size):
        right, verdict, _ = drill.answer(cell)
        assert right == (cell in drill.analysis.safe) == verdict.startswith("Right")
        assert ("is a mine" in verdict) == (cell in drill.analysis.mines)


def test_a_line_that_is_no_cell_is_asked_again_and_the_end_of_input_ends_it():
    drill, answer, _ = train("skip", "1-1", "--seed", 1)
    again, error, right, _ = train(f"z99/{answer['safe'][0].lower()}", "1-1", "--seed", 1)
    assert (again, answer["right"], right["right"]) == (drill, False, True)
    assert "off the board" in error["error"]
    assert train("quit/a1", "1-1", "--seed", 1) == [drill]


def test_the_typed_drill_draws_the_lesson_and_ends_with_the_score():
    answers = [each["safe"][0] for each in train("skip/skip", "chain", "--seed", 1)[1::2]]
    printed = run("train", "chain", "--seed", 1, "--count", 3, input="\n".join([*answers, "skip"])).stdout
    question, lesson = printed.split("Drill 2")[0].split(f"Right: {answers[0]} is safe.")
    assert not set(question.partition("Drill 1")[2].partition("~ more")[0]) & set("o!")
    assert "o safe" in lesson
    assert "Chain: " in lesson
    assert re.search(r"2 right of 3 drills\.\n.*\nchain +2/3 +\d+\.\d s +\d+\.\d s\n$", printed)


@pytest.mark.parametrize(
    ("typed", "ending"),
    [("", "\n0 right of 0 drills.\n"), ("quit", "\n0 right of 0 drills.\n"), ("skip", "-          -\n")],
)
def test_the_score_ends_a_run_with_no_count_however_soon_the_input_does(typed, ending):
    result = run("train", "1-1", "--seed", 1, input=typed)
    assert (result.exit_code, result.stdout.endswith(ending)) == (0, True)


def test_a_slip_costs_a_person_nothing_but_a_program_gets_its_verdict():
    drill = next(seeded_drills("1", "1-1"))
    opened, safe = map(drill.position.grid.name, (drill.position.symbols.index("1"), drill.lesson.cell))
    result = run("train", "1-1", "--seed", 1, input=f"{opened}\n\nhelp\nhint\n{safe}\n")
    assert "1 right of 1 drill." in result.stdout
    assert result.stderr.splitlines() == [
        f"Try again: {opened} is already open.",
        *["Try again: name one safe cell, such as d4, or type skip or quit."] * 3,
    ]
    assert train(opened, "1-1", "--seed", 1)[1]["right"] is False


def test_only_right_answers_are_timed():
    score = Score()
    for drill, right, seconds in zip(islice(seeded_drills("1", "1-1"), 4), (True, False, True, True), (9, 1, 2, 4)):
        score.add(drill, DrillAnswer(right, ""), seconds)
    tally = score.by_pattern["1-1"]
    assert (tally.asked, tally.right, tally.median_seconds, tally.best_seconds) == (4, 3, 4, 2)


def test_mistakes_are_the_positions_before_them_newest_first():
    blundered = play("c3/e2")
    guessed = play("c3/e1/a9/f1")
    play("c3/a9")  # unfinished, and so not to be spoiled
    printed = train("a6/f1/e1", "mistakes")
    assert [drill["position"] for drill in printed[::2]] == [
        each["position"] for each in (*guessed[2:0:-1], blundered[0])
    ]
    assert [answer["right"] for answer in printed[1::2]] == [True, False, True]


def test_the_full_screen_reads_saved_games_as_it_needs_them_and_on_its_own_thread(monkeypatch):
    for _ in range(3):
        play("c3/e2")
    read = []
    monkeypatch.setattr("sapper.cli.store.database.read_record", lambda text: read.append(text) or read_record(text))
    monkeypatch.setattr("sapper.cli.terminal.must_be_interactive", lambda: None)

    def screen(drills, title, log):
        with ThreadPoolExecutor(1) as thread:
            print(len(read), len(thread.submit(list, drills).result()), len(read))

    monkeypatch.setattr("sapper.cli.tui.launch.train", screen)
    assert run("train", "mistakes", "--tui").stdout == "1 3 3\n"


def test_a_lesson_opens_a_run_but_is_not_printed_for_a_program():
    assert "You see: So you know: A B C A B C 1 1 # # 1 1 ! o" in run("train", "basic").words.partition("Drill 1")[0]
    assert [list(each) for each in train("quit", "basic")] == [["pattern", "position", "total_mines"]]


def a_guess(drill):
    settled = drill.analysis.safe + drill.analysis.mines
    return drill.position.grid.name(max(cell for cell in drill.position.cells("?") if cell not in settled))


def test_a_wrong_answer_is_explained_before_the_safe_cell_is():
    drill = next(seeded_drills("1", "1-2-1"))
    guess, mine = a_guess(drill), drill.position.grid.name(drill.position.cells("F")[0])
    printed = run("train", "1-2-1", "--seed", 1, "--count", 1, input=guess).words
    assert re.search(rf"Wrong: {guess} could be a mine\..* @ .*could lie\..* is safe\. .*form a 1-2-1", printed)
    text = train(mine, "1-2-1", "--seed", 1)[1]["text"]
    assert re.match(rf"Wrong: {mine} is a mine\. The \d at .*, so {mine} is a mine\. \w+ is safe\.", text)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_every_screen_fits_80_by_24(pattern, monkeypatch):
    monkeypatch.setattr("sapper.cli.terminal.is_terminal", lambda stream: True)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NO_COLOR", "1")
    typed = ["\n"]
    for drill in islice(seeded_drills("3", pattern), 6):
        cell = max(set(drill.position.cells("?")) - set(drill.analysis.safe))
        typed += [drill.position.grid.name(cell) + "\n", *"\n" * len(drill.answer(cell).explanations)]
    printed = run("train", pattern, "--seed", 3, "--count", 6, input="".join(typed)).stdout
    screens = [screen.strip().splitlines() for screen in printed.rpartition("0 right of 6")[0].split("> ")]
    assert len(screens) > 12
    assert max(map(len, screens)) <= 24
    assert max(len(line) for screen in screens for line in screen) < 80


def test_with_no_mistakes_there_is_a_note():
    result = run("train", "mistakes")
    assert (result.exit_code, result.stdout, "no mistake" in result.stderr) == (0, "", True)


def test_a_mistake_too_wide_for_a_close_up_is_shown_on_the_whole_board(monkeypatch):
    play("c3/e2")
    monkeypatch.setattr("sapper.cli.terminal.width", lambda: 12)
    assert "9x9/10" in run("train", "mistakes").stdout


def test_on_a_terminal_the_next_drill_waits_for_enter(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("sapper.cli.terminal.is_terminal", lambda stream: True)
    printed = run("train", "1-1", "--seed", 1, input="\nskip\n\nskip\nquit\n").stdout
    assert (printed.count("Enter to go on"), "Drill 3" in printed, "0 right of 2" in printed) == (2, False, True)


def test_a_mistake_comes_back_after_a_day_and_a_week_and_is_then_retired(monkeypatch):
    def is_asked(after_days, answer="e1"):
        now[0] += after_days * 24 * 3600
        return "Drill 1" in run("train", "mistakes", input=f"{answer}\n").stdout

    now = [1e9]
    monkeypatch.setattr("sapper.cli.store.drill_log.time", SimpleNamespace(time=lambda: now[0]))
    play("c3/e2")
    assert [is_asked(0, "skip"), is_asked(0), is_asked(0.9), is_asked(0.2)] == [True, True, False, True]
    assert [is_asked(6.9), is_asked(0.2), is_asked(1000)] == [False, True, False]
