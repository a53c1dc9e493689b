import pytest

from conftest import example, run


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("expert --tui", "play expert --tui"),
        ("20x10/35", "play 20x10/35"),
        ("daily", "play --daily"),
        ("new expert", "play expert"),
        ("rules", "play"),
        ("tui", "play --tui"),
        ("explore board.png", "check --tui board.png"),
        ("help", "--help"),
        ("help check", "check --help"),
        ("board.png --odds", "check board.png --odds"),
        ("best.avf", "review best.avf"),
        ("game.txt", "review game.txt"),
        ("chekc board.png", "check board.png"),
        ("--tui", "play --tui"),
        ("--seed=42 --classic", "play --seed=42 --classic"),
        ("--seed 42 expert", "play expert --seed 42"),
        ("--seed check", "play --seed check"),
        ("--board boards.txt", "play --board boards.txt"),
        ("--tui board.png", "check board.png --tui"),
        ("--tui review", "review --tui"),
        ("--paste", "check --paste"),
    ],
)
def test_a_missing_command_is_pointed_to(tmp_path, typed, meant):
    (tmp_path / "game.txt").write_text(example("lost-game.txt").read_text())
    result = run(*typed.split())
    assert (result.exit_code, result.stderr.rstrip().partition("Try: ")[2]) == (2, f"sapper {meant}")


@pytest.mark.parametrize("typed", ["xyzzy", "--xyzzy", "-x", "--versoin", "--daily --paste", "--daily board.png"])
def test_nothing_is_made_up_for_a_strange_word(typed):
    result = run(*typed.split())
    assert (result.exit_code, "Try: " in result.stderr) == (2, False)
