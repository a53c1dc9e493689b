from sapper.cli.store.database import Store
from sapper.cli.tui.home import Home

from conftest import play, run
from piloting import piloted


async def pick(user, label):
    """Click the row of a list that has these words."""
    y, line = next((y, line) for y, line in enumerate(user.lines) if label in line[:28] and y > 0)
    await user.pilot.click(offset=(line.index(label), y))
    await user.settle()


def after_two_games():
    play("c3/e2")
    play("c3", "--seed", 1)
    return Home()


@piloted(after_two_games, colours=[True])
async def test_every_screen_leads_back_home(user):
    shown = {
        "Resume": "seed 1",
        "Today's board": "seed daily-",
        "Drills": "The two basic rules",
        "Your mistakes": "your mistakes",
        "Review the last game": "E2: blunder",
        "Past games": "lost: mistake",
        "Statistics": "Won 0 of 1",
        "New game": "[x] no-guess",
    }
    for label, words in shown.items():
        await pick(user, label)
        assert words in user.text
        await user.press("q")
        assert isinstance(user.app.screen, Home)


@piloted(after_two_games, colours=[True])
async def test_a_past_game_is_picked_from_its_list(user):
    await pick(user, "Past games")
    await user.press("down", "enter")
    assert "E2: blunder" in user.text


@piloted(Home, colours=[True])
async def test_a_new_game_remembers_what_was_chosen(user):
    await user.press("enter")
    for label in ("no-guess", "fair", "auto", "Custom size"):
        await pick(user, label)
    await user.press(*"12x9", "slash", *"20", "enter", "home", "enter")
    session = user.app.screen.session
    assert (session.game.deal.name, session.auto) == ("12x9/20 fair", "auto")
    await user.press("q")
    assert "set to 12x9/20 fair auto." in user.message


def with_a_damaged_store():
    path = Store(print).path
    path.parent.mkdir()
    path.write_text("no database at all")
    return Home()


@piloted(with_a_damaged_store, colours=[True])
async def test_a_store_that_cannot_be_read_still_lets_one_play(user):
    assert "Cannot read your saved games" in user.text
    await user.press("enter", "enter", "enter")
    assert user.app.screen.session.game.state != "ready"
    assert Store(print).path.read_text() == "no database at all"


def test_away_from_a_terminal_the_usage_is_printed():
    assert (run().exit_code, "Usage:" in run().output) == (2, True)


@piloted(Home, colours=[True])
async def test_todays_board_goes_on_where_it_was_left(user):
    for _ in range(2):
        await pick(user, "Today's board")
        assert "practice" not in user.text
        await user.press("q")
    assert (len(Store(print).history()), "> Today's board" in user.text) == (1, True)


@piloted(after_two_games, colours=[True])
async def test_an_unfinished_game_is_resumed_from_the_list_and_not_reviewed(user):
    await pick(user, "Past games")
    await user.press("enter")
    assert user.app.screen.session.game.seed == "1"
