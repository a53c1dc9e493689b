import random

import pytest

from sapper.engine import Game, InputError, Layout
from sapper.engine.formats import read_game
from sapper.engine.formats.records import parse_record, read_record, write_record
from sapper.engine.game import Move
from sapper.engine.record import Record

from conftest import example

TEXT = example("lost-game.txt").read_text()


def test_a_move_is_applied_at_the_callers_time():
    game = Game("beginner", "42")
    moves = [Move("open", 20, 0.0), Move("flag", 13, 61.5)]
    assert [game.apply(move) for move in (*moves, Move("open", 13, 99.0))] == [True, True, False]
    assert (game.moves, game.seconds) == (moves, 61.5)
    game.open("E1")
    assert game.moves[-1].seconds == 61.5 <= game.seconds


def test_a_record_is_written_as_it_was_read():
    assert write_record(Record.of(read_record(TEXT).played())) == TEXT


def test_reading_is_apart_from_checking():
    record = parse_record("# a note\r\n\r\n" + TEXT.replace("open E1", "open A1"))
    with pytest.raises(InputError, match="line 9: 'open A1' does nothing"):
        record.played()
    with pytest.raises(InputError, match="move 2: 'open A1' does nothing"):
        Record(record.deal, record.layout, record.moves).played()


@pytest.mark.parametrize("data", [TEXT, "# mine\n" + TEXT, TEXT.encode("utf-16"), bytearray(TEXT.encode())])
def test_the_reader_of_games_takes_a_record(data):
    assert read_game(data) == read_record(TEXT)


def test_a_damaged_record_is_refused_as_a_record():
    with pytest.raises(InputError, match="line 7: 'open A1' does nothing"):
        read_game(TEXT.replace("open E1", "open A1"))


def test_a_record_has_a_click_for_each_move():
    game = Game.from_layout(Layout.from_rows([".*.", "...", "..."]))
    assert all([game.flag("B1"), game.open("A3"), game.flag("C1"), game.flag("C1"), game.open("A2")])
    assert (Record.of(game).clicks, Record.of(game).first) == ((1, 3, 1), 6)


def game_with_many_flags(seed):
    rng, game = random.Random(seed), Game("4x4/3", str(seed))
    while not game.over and len(game.moves) < 60:
        game.apply(Move("open" if rng.random() < 0.1 else "flag", rng.randrange(16), float(len(game.moves))))
    return game


@pytest.mark.parametrize(
    ("bad", "error"), [("flag J9 1.000\n", "J9. is off the board"), ("flag C3 1.000\n" * 2, "C3' does nothing")]
)
def test_a_bad_move_among_many_is_refused_with_its_own_line(bad, error):
    flags = "flag I9 1.000\n" * 1500
    with pytest.raises(InputError, match=f"line 1507: .*{error}"):
        read_record(TEXT.replace("open E1", flags + bad + flags + "open E1"))
