"""Odds and no-guess boards beside ms_toollib, and how mines spread: python benchmarks/peers.py"""

import multiprocessing
from statistics import mean, median

import ms_toollib

from common import SAPPER, cpu, peer_board, process, stuck_positions, yardstick
from sapper.engine import Level
from sapper.solver import generate
from sapper.solver.analysis.mine_odds import mine_odds
from sapper.solver.autoplay import Player
from sapper.solver.counting import sweep, table

BOARDS = {
    "expert": 200,
    "30x16/130": 100,
    "30x16/170": 100,
    "30x30/240": 40,
    "100x100/2000": 10,
    "9x9/35": 100,
    "16x16/99": 100,
}
PEER_SECONDS = 15
ODDS_POSITIONS = 1000


def odds(positions, turn):
    """The two take turns on so many positions. With turns of one, each finds the CPU's caches full of the other."""
    ms_toollib.cal_probability_onboard(peer_board(positions[0]), 99)  # its first call takes a hundred times as long
    for exact in (False, True):
        ours, theirs = [], []
        for start in range(0, len(positions), turn):
            batch = positions[start : start + turn]
            for position in [each.trusting_flags() for each in batch]:
                sweep._quick_sweep.cache_clear()
                table._kept_table.cache_clear()
                ours.append(cpu(mine_odds, position, exact=exact))
            theirs += [cpu(ms_toollib.cal_probability_onboard, board, 99) for board in list(map(peer_board, batch))]
        for name, average in (("mean", mean), ("median", median), ("slowest", max)):
            us, them = 1000 * average(ours), 1000 * average(theirs)
            print(f"odds, {turn=}, {exact=}, {name}: {us:.3f} ms, ms_toollib {them:.3f} ms, {them / us:.2f}x as fast")


def peer_boards(name, level, count, results):
    grid = level.grid
    x, y = grid.xy(grid.default_first)
    for _ in range(count):
        made = []
        seconds = cpu(
            lambda out=made: out.extend(getattr(ms_toollib, name)(grid.height, grid.width, level.mines, y, x))
        )
        results.put((seconds, made[1]))


def peer(name, level, count, y):
    """The peer runs in a process of its own, since on dense boards it may not finish."""
    results = multiprocessing.SimpleQueue()
    worker = multiprocessing.Process(target=peer_boards, args=(name, level, count, results))
    worker.start()
    worker.join(PEER_SECONDS)
    worker.kill()
    runs = []
    while not results.empty():
        runs.append(results.get())
    made = sum(succeeded for _, succeeded in runs)
    if not made:
        return f"none in {len(runs)} tries" if len(runs) == count else f"none in {PEER_SECONDS} s"
    return f"{sum(seconds for seconds, _ in runs) / made / y:.4f} Y ({made} of {len(runs)})"


def boards(y):
    for name, count in BOARDS.items():
        level = Level.parse(name)
        ours = [cpu(generate, level, str(seed), no_guess=True) for seed in range(count)]
        peers = "; ".join(
            f"{each} {peer(each, level, count, y)}" for each in ("laymine_solvable", "laymine_solvable_adjust")
        )
        print(f"{name}: {mean(ours) / y:.4f} Y, slowest of {count} {max(ours) / y:.3f} Y; {peers}", flush=True)
    print(f"generate 100x100/2000 --no-guess: {process(SAPPER, 'generate', '100x100/2000', '--no-guess', '--seed', 1)}")


def spread(layout):
    """Mines and cells: on the edges, in the corners, in the last tenth to be settled, and beside a mine."""
    grid, mines = layout.grid, layout.mines
    outside = set(range(grid.size)) - {layout.first, *grid.neighbours[layout.first]}
    player = Player(layout, layout.first)
    for _ in player.play():
        if player.knowledge.undecided <= len(outside) / 10:
            break
    regions = [
        [cell for cell in outside if len(grid.neighbours[cell]) == 5],
        [cell for cell in outside if len(grid.neighbours[cell]) == 3],
        player.knowledge.cells(0),
        [cell for mine in mines for cell in grid.neighbours[mine] if cell in outside],
    ]
    return [(sum(cell in mines for cell in region), len(region) * len(mines) / len(outside)) for region in regions]


def spreads():
    print("density, where an ordinary board has 1: edges, corners, last tenth, beside a mine")
    for name in ("expert", "30x16/130", "30x16/170", "16x16/99", "9x9/35"):
        regions = zip(*(spread(generate(name, str(seed), no_guess=True).layout) for seed in range(300)))
        print(f"{name:<10}", *(f"{sum(m for m, _ in region) / sum(e for _, e in region):.2f}" for region in regions))


if __name__ == "__main__":
    y = yardstick()
    positions = stuck_positions(ODDS_POSITIONS)
    for turn in (ODDS_POSITIONS, 1):
        odds(positions, turn)
    boards(y)
    spreads()
