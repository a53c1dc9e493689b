"""Where the clicks of a won game went."""

import random
from dataclasses import replace

from sapper.engine import Game, Layout
from sapper.engine.game import Clicks
from sapper.engine.record import Record
from sapper.solver import generate
from sapper.solver.clicks import shortest_win
from sapper.solver.clicks.coaching import MissedChord, efficiency

RING = Layout.from_rows(["...", ".*.", "..."])


def won(layout, moves):
    game = Game.from_layout(replace(layout, first=None))
    for move in moves:
        *verb, cell = move.split()
        assert game.flag(cell) if verb == ["flag"] else game.open(cell)
    assert game.state == "won"
    return Record.of(game)


def losses(game):
    return game.idle_clicks, game.unused_flag_clicks, game.useless_chord_clicks


def test_the_shortest_win_loses_nothing():
    layout = generate("intermediate", "3").layout
    game = efficiency(won(layout, shortest_win(layout).moves), 10)
    assert (game.clicks, losses(game), game.missed_chords) == (game.fewest_clicks, (0, 0, 0), [])


def test_a_chord_is_missed_only_where_its_number_was_open():
    game = efficiency(won(RING, ["B1", "A1", "C1", "A2", "C2", "A3", "C3", "B3"]), 10)
    assert (game.clicks, game.fewest_clicks, game.optimal) == (8, 5, True)
    assert game.missed_chords == [MissedChord(RING.grid.cell("B1"), move=2, replaces=4, flags=1)]


def test_each_kind_of_waste_is_counted():
    moves = ["flag C3", "flag C3", "A1", "B1", "flag B2", "A1", "C1", "C2", "A3", "B3", "C3"]
    record = won(RING, moves)
    game = efficiency(record, 10)
    assert (losses(game), game.useless_chords) == ((0, 2, 1), 1)
    assert losses(efficiency(replace(record, mouse_clicks=Clicks(9, 4, 2)), 10)) == (4, 2, 1)


def test_moves_that_took_no_click_are_not_counted():
    record = won(RING, ["flag C3", "flag C3", "A1", "B1", "C1", "A2", "C2", "A3", "B3", "C3"])
    assert losses(efficiency(replace(record, mouse_clicks=Clicks(7, 1, 0)), 10)) == (0, 1, 0)


def careless_win(layout, dice):
    game = Game.from_layout(layout)
    while not game.over:
        cell = dice.randrange(layout.grid.size)
        game.flag(cell) if cell in layout.mines else game.open(cell)
    return Record.of(game)


def test_the_losses_fit_in_the_difference_and_the_missed_chords_save_what_is_said():
    advised = 0
    for seed in range(30):
        layout = generate("easy", str(seed)).layout
        record = careless_win(layout, random.Random(seed))
        game = efficiency(record, 10)
        assert min(losses(game)) >= 0
        assert sum(losses(game)) <= game.clicks - game.fewest_clicks
        chords = {record.opening(chord.move): chord.cell for chord in game.missed_chords}
        advised += len(chords)
        assert len(chords) == len(game.missed_chords)
        saving = sum(chord.saving for chord in game.missed_chords)
        assert clicks_with(chords, record) <= game.clicks - saving
    assert advised > 20


def clicks_with(chords, record):
    """Replay the game with chords before some of its moves. A flag that is placed early for one of them stays."""
    game, before, early = record.new_game(), record.new_game(), set()
    for index, move in enumerate(record.moves):
        if index in chords:
            mines = record.layout.mines.intersection(game.grid.neighbours[chords[index]])
            early |= mines
            for mine in mines - game.flags:
                game.flag(mine)
            assert game.is_open(chords[index])
            game.open(chords[index])
        is_replaced = move.cell in early or game.is_open(move.cell) != before.is_open(move.cell)
        if not (game.over or is_replaced):
            game.apply(move)
        before.apply(move)
    assert game.state == "won"
    return len(game.moves)
