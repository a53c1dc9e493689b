"""The fewest clicks, against searches that share nothing with the sweep, and against the game itself."""

import random
from itertools import combinations, product

import pytest

from sapper.engine import Game, Layout
from sapper.engine.deal import Deal
from sapper.engine.field import Field, bbbv
from sapper.engine.game import Move
from sapper.engine.grid import Grid
from sapper.solver import clicks, generate
from sapper.solver.clicks import shortest_win, winning_clicks
from sapper.solver.clicks.chords import all_chords, useful_chords
from sapper.solver.clicks.order import in_sweep_order
from sapper.solver.clicks.sweep import clicks_for_chains, sweep


def random_layout(seed, width, height, densities=(0.1, 0.15, 0.2, 0.3)):
    dice, size = random.Random(seed), width * height
    first, *mines = dice.sample(range(size), 1 + round(size * dice.choice(densities)))
    return Layout(Grid(width, height), frozenset(mines), first)


def played(layout, moves):
    """Play from a closed board. Each move must change it."""
    game = Game.from_deal(Deal.ready_made(layout), layout)
    for action, cell in moves:
        assert game.apply(Move("flag" if action == "flag" else "open", cell, 0))
    return game


def by_breadth_first_search(layout, flaggable):
    paths, seen = [[]], set()
    while True:
        longer = []
        for path in paths:
            game = played(layout, path)
            moves = [("flag", cell) for cell in flaggable if not game.is_open(cell)]
            moves += [("open", cell) for cell in range(layout.grid.size) if game.targets(cell)]
            for move in moves:
                after = played(layout, [*path, move])
                if after.state == "won":
                    return len(path) + 1
                state = frozenset(after.flags), tuple(map(after.is_open, range(layout.grid.size)))
                if not after.over and state not in seen:
                    seen.add(state)
                    longer.append([*path, move])
        paths = longer


def test_the_count_is_that_of_a_search_over_every_move():
    layouts = [random_layout(seed, *size) for seed in range(4) for size in ((1, 1), (5, 1), (3, 2), (3, 3))]
    layouts += [
        Layout.from_rows(rows) for rows in (["...", "*..", "..*"], [".*.", "...", ".*."], ["...", ".*.", "..."])
    ]
    for layout in layouts:
        win = shortest_win(layout)
        flaggable = range(layout.grid.size) if layout.grid.size <= 6 else layout.mines
        assert (len(win.clicks), win.optimal) == (by_breadth_first_search(layout, flaggable), True), layout.rows
    assert len(win.clicks) < bbbv(layout)


def test_no_set_of_chords_does_better():
    for seed in range(12):
        layout = random_layout(seed, 4, 3, (0.15, 0.25))
        numbers = [cell for cell, number in enumerate(Field(layout).numbers) if number and cell not in layout.mines]
        sets = (chosen for size in range(5) for chosen in combinations(numbers, size))
        assert len(shortest_win(layout).clicks) == min(len(winning_clicks(layout, chosen)) for chosen in sets)


def by_plain_sweep(layout):
    """Try every chord and drop no state. A state is the cells that matter still, with the chains as sets."""
    chords = sorted(all_chords(layout))
    openings = frozenset(frozenset([opening]) for chord in chords for opening in chord.openings)
    states = {(frozenset(), tuple(sorted(map(tuple, openings)))): bbbv(layout)}
    for turn, chord in enumerate(chords):
        later = chords[turn + 1 :]
        matters = {cell for each in later for cell in each.mines + each.lone_numbers}
        links = {cell for each in later for cell in (each.cell, *each.openings)}
        following = {}
        for (done, chains), cost in states.items():
            met = [chain for chain in chains if {chord.cell, *chord.openings}.intersection(chain)]
            joined = [*(chain for chain in chains if chain not in met), sum(met, chord.numbers + chord.openings)]
            price = 2 - len(met) + len(set(chord.mines) - done) - len(set(chord.lone_numbers) - done)
            taken = done.union(chord.mines, chord.lone_numbers), joined, cost + price
            for cells, groups, total in ((done, chains, cost), taken):
                groups = sorted(filter(None, (tuple(sorted(links.intersection(group))) for group in groups)))
                key = cells & matters, tuple(groups)
                following[key] = min(total, following.get(key, total))
        states = following
    return min(states.values())


def test_dropping_chords_and_states_loses_nothing():
    needs_a_link = Layout.from_rows(["......", "....*.", ".*....", "......", ".**...", ".....*", "....*."])
    for layout in [needs_a_link, *(random_layout(seed, 4, 9) for seed in range(25))]:
        assert len(shortest_win(layout).clicks) == by_plain_sweep(layout), layout.rows


def clicks_saved(chains, later):
    """`later` holds the chains that the later chords would form by themselves."""
    groups = [chain for chain in later if chain]
    apart = len(groups) + len(chains)
    for chain in chains:
        groups = [group for group in groups if not group & chain] + [sum(group for group in groups if group & chain)]
    return apart - len(groups)


def test_a_rivals_chains_never_cost_more_than_is_allowed_for():
    dice = random.Random(1)
    futures = [
        [sum(1 << cell for cell in range(4) if labels[cell] == label) for label in (1, 2, 3)]
        for labels in product(range(4), repeat=4)
    ]
    for _ in range(100):
        chains, rival = (tuple(dice.choices(range(1, 16), k=dice.randrange(4))) for _ in range(2))
        opened, by_rival = (
            {cell for cell in range(4) for chain in each if chain >> cell & 1} for each in (chains, rival)
        )
        worst = max(clicks_saved(chains, later) - clicks_saved(rival, later) for later in futures)
        assert worst <= len(opened - by_rival) + clicks_for_chains(chains, rival), (chains, rival)


def test_every_order_and_every_chord_give_the_same_count():
    for seed in range(25):
        layout = random_layout(seed, 8, 7)
        chosen, is_proved = sweep(sorted(all_chords(layout)), 10**6)
        assert (len(winning_clicks(layout, chosen)), is_proved) == (len(shortest_win(layout).clicks), True)


@pytest.mark.parametrize("size", [(9, 9), (3, 20), (14, 10)])
def test_the_clicks_win_at_the_last_one(size):
    for seed in range(10):
        layout = random_layout(seed, *size)
        win = shortest_win(layout)
        assert played(layout, win.clicks).state == "won"
        for number, (action, cell) in enumerate(win.clicks if seed == 0 else []):
            assert played(layout, win.clicks[:number]).is_open(cell) == (action == "chord")


def test_the_win_starts_at_the_first_cell_only_if_that_costs_nothing():
    assert shortest_win(Layout.from_rows([".*.*."], "E1")).moves == ["open E1", "open A1", "open C1"]
    assert shortest_win(Layout.from_rows(["*..."], "B1")).moves == ["open C1"]


def test_a_narrow_sweep_proves_nothing(monkeypatch):
    layout = generate("intermediate", "1").layout
    shortest = shortest_win(layout)
    monkeypatch.setattr(clicks, "WIDE_SWEEPS", (1,))
    narrow = shortest_win(layout)
    assert (shortest.optimal, narrow.optimal, played(layout, narrow.clicks).state) == (True, False, "won")
    assert len(shortest.clicks) <= len(narrow.clicks) < bbbv(layout)


def test_with_no_time_the_answer_is_the_best_that_is_known():
    layout = generate("intermediate", "1").layout
    hurried = shortest_win(layout, -1)
    assert (len(hurried.clicks), hurried.optimal, played(layout, hurried.clicks).state) == (bbbv(layout), False, "won")
    best = shortest_win(layout).clicks
    assert len(shortest_win(layout, -1, [cell for action, cell in best if action == "chord"]).clicks) == len(best)


def test_a_large_board_is_swept_in_bands():
    layout = random_layout(1, 42, 42, [0.2])
    chosen, is_proved = sweep(in_sweep_order(useful_chords(layout), layout.grid), 2)
    assert (played(layout, winning_clicks(layout, chosen)).state, is_proved) == ("won", False)
    assert len(winning_clicks(layout, chosen)) < 0.75 * bbbv(layout)
