"""Fair games and automatic moves, held to a brute force that shares no code with sapper."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from sapper.engine import Game, Layout, Position, read_game
from sapper.engine.deal import Deal, Stream
from sapper.engine.formats.records import write_record
from sapper.engine.record import Record
from sapper.solver import judge, review, solve
from sapper.solver.assists import make_simple_moves, open_fairly
from sapper.solver.core.clock import TooHard
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.exact import random_frontier

import oracle


def fair_game(seed, level="6x4/6"):
    game = Game.from_deal(replace(Deal.seeded(level, seed), fair=True))
    open_fairly(game, 0)
    return game


def chances(game):
    rows = list(game.position.rows)
    return oracle.odds(rows, oracle.fitting(rows, game.level.mines))


def careful_move(game, dice):
    odds = chances(game)
    return dice.choice([cell for cell in odds if odds[cell] == 0] or [cell for cell in odds if odds[cell] < 1])


def test_who_guesses_only_when_forced_wins_and_no_number_changes():
    laid_again = 0
    for seed in range(60):
        game, dice = fair_game(seed), random.Random(seed)
        while not game.over:
            before, layout = game.position.symbols, game.hidden_layout
            open_fairly(game, careful_move(game, dice))
            laid_again += game.hidden_layout != layout
            assert all(old == new for old, new in zip(before, game.position.symbols) if old.isdigit())
            assert len(game.hidden_layout.mines) == 6
        assert game.state == "won"
        reviewed = review(read_game(write_record(Record.of(game))))
        assert (reviewed.game.position, reviewed.ending, reviewed.mistakes) == (game.position, "won", [])
    assert laid_again > 20


def test_the_kind_that_judge_gives_decides_a_move():
    kinds = Counter()
    for seed in range(150):
        game, dice = fair_game(seed, "9x9/14"), random.Random(seed)
        while not game.over:
            cell = dice.choice(game.position.cells("?"))
            judged = judge(game.position, cell).kind
            move = open_fairly(game, cell)
            assert move.kind == judged or (move.kind, move.unavoidable) == ("forced-guess", True)
            assert (game.state == "lost") == (move.kind in ("needless-guess", "blunder"))
            kinds[move.kind] += 1
        assert review(game).ending in ("won", "mistake")
    assert min(kinds[kind] for kind in ("safe", "forced-guess", "needless-guess", "blunder")) > 0


def test_a_game_that_is_read_back_at_every_move_is_the_same_game():
    for seed in range(20):
        game, resumed, dice = fair_game(seed), fair_game(seed), random.Random(seed)
        while not game.over:
            cell = careful_move(game, dice)
            resumed = read_game(write_record(Record.of(resumed))).played()
            open_fairly(game, cell)
            open_fairly(resumed, cell)
            assert resumed.hidden_layout == game.hidden_layout


def on_layout(rows, *opened):
    layout = Layout.from_rows(rows)
    game = Game.from_deal(replace(Deal.ready_made(layout), fair=True), layout)
    for name in opened:
        game.open(name)
    return game


def test_a_first_cell_is_safe_even_on_a_ready_made_board():
    game = on_layout(["*..", "..*"])
    open_fairly(game, 0)
    assert (game.state != "lost", len(game.hidden_layout.mines)) == (True, 2)


def test_a_chord_that_takes_a_risk_opens_only_its_riskiest_cell():
    game = on_layout(["*...", "...*", "..*."], "B2")
    game.flag("A1")
    game.flag("C3")
    move = open_fairly(game, game.grid.cell("B2"))
    assert (move.kind, game.moves[-1].cell, game.state) == ("forced-guess", move.opened, "playing")


def test_a_layout_is_drawn_evenly():
    rows, total = ["?????", "?2?1?", "?????", "?????"], 4
    knowledge, stream = Knowledge(Position(rows, total)), Stream("even")
    drawn = Counter(
        cell for _ in range(4000) for cell in random_frontier(knowledge.constraints(), knowledge.total, stream)
    )
    odds = oracle.odds(rows, oracle.fitting(rows, total))
    assert all(drawn[cell] / 4000 == pytest.approx(float(odds[cell]), abs=0.025) for cell in odds if cell < 15)


def test_a_group_that_is_too_wide_to_count_still_gets_a_layout(monkeypatch):
    def too_hard(*_):
        raise TooHard

    monkeypatch.setattr("sapper.solver.assists.random_frontier", too_hard)
    for seed in range(15):
        game, dice = fair_game(seed), random.Random(seed)
        while not game.over:
            open_fairly(game, careful_move(game, dice))
        assert game.state == "won"


def what_one_number_proves(game):
    symbols, grid = game.position.symbols, game.grid
    for cell in game.position.cells("012345678"):
        closed = [near for near in oracle.around(cell, grid.width, grid.height) if symbols[near] in "?F"]
        flags = sum(symbols[near] == "F" for near in closed)
        if int(symbols[cell]) in (flags, len(closed)):
            yield from (near for near in closed if symbols[near] == "?")


@pytest.mark.parametrize("seed", range(20))
def test_auto_leaves_nothing_that_one_number_proves(seed):
    game = Game("expert", seed)
    game.open("D4")
    make_simple_moves(game, opens=True)
    assert (game.state != "lost", game.flags <= game.hidden_layout.mines) == (True, True)
    assert not list(what_one_number_proves(game))
    assert game.over == (solve("expert", seed).hardest == "basic")


def test_auto_neither_trusts_nor_moves_a_wrong_flag():
    game = Game("beginner", 42)
    game.open("C3")
    game.flag("E1")  # which is safe
    make_simple_moves(game, opens=True)
    assert (game.state, game.position.symbols[4], game.flags - game.hidden_layout.mines) == ("playing", "F", {4})


def test_auto_flag_opens_nothing():
    game = Game("beginner", 42)
    game.open("C3")
    numbers = game.position.cells("012345678")
    make_simple_moves(game, opens=False)
    assert (game.position.cells("012345678"), game.grid.names(game.flags)) == (numbers, ["E2", "B6"])
