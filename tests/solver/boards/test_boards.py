import hashlib
from collections import Counter
from itertools import combinations

import pytest

from sapper.engine import Layout, Level
from sapper.engine.deal import Stream
from sapper.engine.level import PRESETS
from sapper.solver import generate, solve
from sapper.solver.autoplay import hardest_needed
from sapper.solver.boards import _has_fifty_fifty
from sapper.solver.boards.dense import _Grower
from sapper.solver.tiers import TIERS, up_to

import oracle
from prover import wins_without_guessing

PINNED = {
    ("beginner", None): "9936f07cefbc 5764c98ae420 1ec6cd73524a",
    ("easy", None): "89731eaf14ad d8e49ccf950b a668a763e759",
    ("medium", None): "7731b9ddc374 27a301b1a8c2 bd52b28c3b4c",
    ("intermediate", None): "486bb020a3a2 06c4ef740ca8 04cc4378cbeb",
    ("hard", None): "2c3a5a450c86 0fe9bd03c62c 55ed1f44a623",
    ("expert", None): "ce2066695b9c a2e8a7b8213e f7b65b75344e",
    ("expert", "basic"): "15a4ca3ac91b 75609e802867 612f165409a2",
    ("intermediate", "pair"): "caf894dada30 856617aa0393 b6cc4e39d0e6",
    ("hard", "sat"): "e6717d57b9df 97656678eda1 adfd71b4a9d5",
    ("9x9/35", None): "df4c19c2747d 2b7514c62161 7cb2aad7bb79",
    ("16x16/99", None): "d4a033db644e 3ca82b8cb52c 76bd094be037",
    ("30x16/170", None): "78b5ddd92c81 6ee5e4d4b727 12983325de21",
    ("30x16/130", "sat"): "fefa685c986d 5a48cc3c89c0 2366dbbf6757",
    ("9x9/60", "pair"): "9f005f89c095 197ef20db1d0 0b7822246a9d",
    ("60x60/720", None): "4a930b88c1e2 a1a289ae2304 d075e1886591",
    ("10x10/45", None): "07d0308b847e 31211a10f0b1 40eb112aa1ad",
    ("11x9/50", None): "185335304603 01d73e63b695 e76bb912ac58",
    ("10x10/46", None): "76fa93601e9b 604863107481 0878821312cd",
    ("16x16/135", "sat"): "959e77f5730e 8ae0472b7ddb 3f3021bcdce8",
    ("30x16/240", None): "50d791d69b25 fb58e3fa88fe 5c3401f5e4b4",
    ("30x16/400", "basic"): "f9e16c05e510 1be12a21d9a1 d1f713250ed1",
}


def digest(board):
    return hashlib.sha256("/".join(board.layout.rows).encode()).hexdigest()[:12]


@pytest.mark.parametrize(("level", "needs"), PINNED)
def test_a_seed_keeps_its_no_guess_board(level, needs):
    """These must never change."""
    boards = [generate(level, seed, no_guess=True, needs=needs, time_limit=100) for seed in ("1", "2", "tuesday")]
    assert " ".join(map(digest, boards)) == PINNED[level, needs]


def test_changing_the_presets_changes_no_board(monkeypatch):
    def boards():
        return [generate(level, str(seed), no_guess=True) for level in ("9x9/20", "10x10/18") for seed in range(4)]

    before = boards()
    monkeypatch.setitem(PRESETS, "new", Level.parse("9x9/20"))
    monkeypatch.delitem(PRESETS, "medium")
    assert boards() == before


@pytest.mark.parametrize(
    "level", ["beginner", "hard", "9x9/35", "16x16/99", "12x3/8", "10x10/46", "10x10/75", "34x3/55"]
)
@pytest.mark.parametrize("first", ["A1", "C2"])
def test_no_guess_boards_keep_the_rules_and_are_won_by_another_method(level, first):
    for seed in range(3):
        layout = generate(level, str(seed), first=first, no_guess=True, time_limit=100).layout
        assert layout.level == Level.parse(level)
        assert layout.mines.isdisjoint(
            [layout.first, *oracle.around(layout.first, layout.grid.width, layout.grid.height)]
        )
        assert wins_without_guessing(layout.rows, layout.first)


def test_the_other_method_grades_ordinary_boards_alike():
    boards = [generate("medium", str(seed)) for seed in range(25)]
    proved = [wins_without_guessing(board.layout.rows, board.layout.first) for board in boards]
    assert proved == [board.hardest != "guess" for board in boards]
    assert set(proved) == {True, False}


@pytest.mark.parametrize("needs", ["basic", "pair", "sat"])
@pytest.mark.parametrize("level", ["beginner", "expert", "10x10/30", "10x10/60", "30x16/400"])
def test_needs_is_the_hardest_step_exactly(level, needs):
    board = generate(level, "3", needs=needs, time_limit=100)
    solution = solve(board.layout)
    assert (solution.result, solution.hardest, board.hardest) == ("won", needs, needs)


def test_drawn_by_chance_every_no_guess_board_is_equally_likely(monkeypatch):
    level = Level.parse("4x3/2")
    monkeypatch.setattr("sapper.solver.boards.DRAWN_BY_CHANCE", {str(level)})
    every = [Layout(level.grid, frozenset(mines), 0) for mines in combinations([2, 3, 6, 7, 8, 9, 10, 11], 2)]
    winnable = {layout.mines for layout in every if wins_without_guessing(layout.rows, 0)}
    drawn = Counter(generate(level, str(seed), no_guess=True).layout.mines for seed in range(100 * len(winnable)))
    assert drawn.keys() == winnable
    assert 65 < min(drawn.values()) <= max(drawn.values()) < 135


def test_the_quick_test_turns_away_only_boards_that_need_a_guess():
    boards = [generate(level, str(seed)) for level in ("hard", "5x4/5", "7x2/3") for seed in range(300)]
    turned_away = [board.hardest for board in boards if _has_fifty_fifty(board.layout)]
    assert len(turned_away) > 200
    assert set(turned_away) == {"guess"}


def test_the_quick_test_turns_away_a_square_whose_diagonals_could_swap():
    assert _has_fifty_fifty(Layout.from_rows([".*...", "*....", "..*..", "....."]))
    assert not _has_fifty_fifty(Layout.from_rows([".*...", "*....", "...*.", "....."]))


@pytest.mark.parametrize("needs", [None, "basic", "pair", "sat"])
@pytest.mark.parametrize("level", ["10x10/46", "12x12/100", "25x4/60", "100x1/50"])
def test_every_grown_layout_is_won_before_any_mine_is_moved(level, needs):
    level = Level.parse(level)
    growers = (_Grower(level, seed * 7, needs, Stream(str(seed))) for seed in range(12))
    layouts = [layout for grower in growers if (layout := grower.layout())]
    assert len(layouts) > 8
    for layout in layouts:
        assert layout.level == level
        assert hardest_needed(layout, layout.first, up_to(needs)) != "guess"


@pytest.mark.parametrize(("level", "most_buried"), [("16x16/135", 0.13), ("30x16/240", 0.07), ("30x16/400", 0.72)])
def test_very_dense_boards_leave_few_mines_in_heaps(level, most_buried):
    """A solid heap would leave most of the mines with no safe neighbour."""
    boards = [generate(level, str(seed), no_guess=True, time_limit=100).layout for seed in range(6)]
    buried = [
        each.mines.issuperset(oracle.around(mine, each.grid.width, each.grid.height))
        for each in boards
        for mine in each.mines
    ]
    assert sum(buried) / len(buried) < most_buried


def test_repair_does_not_heap_mines_in_the_far_corner():
    boards = [generate("16x16/99", str(seed), no_guess=True, time_limit=100).layout for seed in range(12)]
    corner = sum(row[-5:].count("*") for layout in boards for row in layout.rows[-5:]) / (12 * 25)
    assert 0.3 < corner < 0.53  # the board's own density is 0.4


@pytest.mark.parametrize("level", ["9x9/35", "16x16/99", "hard", "10x10/50"])
def test_boards_do_not_depend_on_how_the_solver_works(level, monkeypatch):
    quick = [generate(level, str(seed), no_guess=True, time_limit=100) for seed in range(4)]
    explained = tuple(tier._replace(quick=tier.explained) for tier in TIERS)
    for module in ("boards", "boards.dense"):
        monkeypatch.setattr(f"sapper.solver.{module}.up_to", lambda needs: explained)
    assert [generate(level, str(seed), no_guess=True, time_limit=100) for seed in range(4)] == quick
