"""The true positions: games in progress and paper puzzles."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from .choices import pick

LEVELS = {(9, 9, 10): 8, (8, 8, 10): 3, (10, 10, 10): 2, (16, 16, 40): 4, (30, 16, 99): 3}


class Board(NamedTuple):
    kind: str
    rows: list
    mines: int
    wrong_flag: bool


def drawn(random):
    kind = pick(random, {"played": 7, "puzzle": 3})
    while True:
        width, height, count = dimensions(random)
        near = neighbours(width, height)
        mines = set(random.sample(range(width * height), count))
        numbers = Counter(cell for mine in mines for cell in near[mine])
        safe = [cell for cell in range(width * height) if cell not in mines]
        opened = played(random, safe, numbers, near) if kind == "played" else clues(random, safe, numbers, near)
        if len(opened) == len(safe) or not any(numbers[cell] for cell in opened):
            continue
        flags = flagged(random, kind, opened, numbers, near)
        mistakes = [cell for cell in safe if cell not in opened] if random.random() < 0.03 else []
        mistakes = [cell for cell in mistakes if not opened.isdisjoint(near[cell])]
        wrong_flag = len(mistakes) > 1
        if wrong_flag:
            flags.add(random.choice(mistakes))
        shown = "".join(str(numbers[c]) if c in opened else "F" if c in flags else "?" for c in range(width * height))
        return Board(kind, [shown[y * width : (y + 1) * width] for y in range(height)], count, wrong_flag)


def dimensions(random):
    scale = pick(random, {"tiny": 9, "usual": 68, "level": 18, "wide": 4.7, "huge": 0.3})
    if scale == "level":
        return pick(random, LEVELS)
    if scale == "huge":
        return random.randint(70, 90), random.randint(65, 75), random.choice([1000, 1100, random.randint(1001, 1300)])
    widths, heights = {"tiny": [(3, 5), (3, 5)], "usual": [(5, 16), (5, 16)], "wide": [(17, 30), (5, 16)]}[scale]
    width, height = random.randint(*widths), random.randint(*heights)
    if scale != "wide" and random.random() < 0.4:
        width = height = min(width, height)
    return width, height, max(1, round(width * height * random.uniform(0.1, 0.23)))


@lru_cache(maxsize=400)
def neighbours(width, height):
    steps = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
    return [
        [(y + dy) * width + x + dx for dx, dy in steps if 0 <= x + dx < width and 0 <= y + dy < height]
        for y in range(height)
        for x in range(width)
    ]


def played(random, safe, numbers, near):
    """The cells open after a first click that cascades and some more, mostly beside what is open."""
    opened, closed, frontier = set(), set(safe), set()

    def click(first):
        waiting = [first]
        while waiting:
            cell = waiting.pop()
            if cell in closed:
                closed.remove(cell)
                opened.add(cell)
                frontier.discard(cell)
                frontier.update(closed.intersection(near[cell]))
                waiting += [] if numbers[cell] else near[cell]

    zeros = [cell for cell in safe if not numbers[cell]]
    if zeros:
        click(random.choice(zeros))
        goal = len(safe) * random.choice([0, random.uniform(0.1, 0.6), random.uniform(0.4, 0.95)])
        while len(opened) < goal:
            click(random.choice(sorted(frontier if frontier and random.random() < 0.93 else closed)))
    return opened


def clues(random, safe, numbers, near):
    candidates = safe if random.random() < 0.5 else [cell for cell in safe if numbers[cell]]
    wanted = round(len(near) * random.uniform(0.1, 0.5))
    return set(random.sample(candidates, min(wanted, len(candidates))))


def flagged(random, kind, opened, numbers, near):
    """None, some or all of the mines that a single number gives away."""
    share = pick(random, {0: 40, 0.5: 25, 1: 35} if kind == "played" else {0: 90, 0.5: 5, 1: 5})
    found = set()
    for cell in opened if share else ():
        closed = [other for other in near[cell] if other not in opened]
        if len(closed) == numbers[cell]:
            found.update(closed)
    return {cell for cell in sorted(found) if random.random() < share}
