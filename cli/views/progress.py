"""A player's past games, statistics and trends."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import date
from itertools import zip_longest
from statistics import fmean
from typing import TYPE_CHECKING

from sapper.cli import terminal

if TYPE_CHECKING:
    from sapper.cli.store.entry import HistoryRow
    from sapper.cli.store.level_stats import LevelStats

BLOCKS = " ▁▂▃▄▅▆▇█" if terminal.can_print("▁") else " _.-:=+*#"
"""Eighths of a line. Old code pages have no such blocks."""
BEST_TIMES = 10
COLUMNS = ("id", "played", "level", "result", "time", "seed")
RESULTS = {"mistake": "lost: mistake", "bad-luck": "lost: bad luck", "undecided": "lost"}


def _as_row(game: HistoryRow) -> tuple[str, ...]:
    deal = game.deal
    return (
        str(game.row),
        f"{game.played_at.astimezone():%Y-%m-%d %H:%M}",
        deal.name,
        RESULTS.get(game.ending, game.ending),
        f"{game.seconds:.2f} s",
        "-" if deal.seed is None else terminal.visible(deal.seed),
    )


def history(games: Iterable[HistoryRow]) -> str:
    return terminal.table([COLUMNS, *map(_as_row, games)], figures=(0, 4))


RECORDS = ("level", "games", "wins", "mistake", "luck", "practice", "streak", "best time", "3BV/s")
AVERAGES = ("level", "win rate", "mean time", "mean 3BV/s", "efficiency")


def _records(level_stats: LevelStats) -> tuple[str, ...]:
    counts = (
        len(level_stats.results),
        level_stats.wins,
        level_stats.mistakes,
        level_stats.bad_luck,
        level_stats.practice,
    )
    return (
        level_stats.title,
        *map(str, counts),
        f"{level_stats.streak}/{level_stats.best_streak}",
        _figure("{:.2f} s", level_stats.best_seconds),
        _figure("{:.2f}", level_stats.best_bbbv_per_second),
    )


def _averages(level_stats: LevelStats) -> list[tuple[str, ...]]:
    """Return a level's rows of averages. With enough games, the latest are set against the earlier ones."""
    periods = {level_stats.title: level_stats.overall}
    if level_stats.earlier.games:
        periods |= {f"  last {level_stats.recent.games}": level_stats.recent, "  before those": level_stats.earlier}
    return [
        (
            name,
            _figure("{:.0%}", averages.win_rate),
            _figure("{:.2f} s", averages.mean_seconds),
            _figure("{:.2f}", averages.mean_bbbv_per_second),
            _figure("{:.0%}", averages.efficiency),
        )
        for name, averages in periods.items()
    ]


def _figure(pattern: str, value: float | None) -> str:
    return "-" if value is None else pattern.format(value)


def statistics(levels: Sequence[LevelStats]) -> Iterator[str]:
    yield terminal.table([RECORDS, *map(_records, levels)]) + "\n"
    yield terminal.table([AVERAGES, *(row for each in levels for row in _averages(each))])
    for each in levels:
        if len(each.timed) > 1:
            yield f"\n{each.title}, from your first win to your latest:"
            for name, values, unit in _trends(each):
                (line,) = chart(values, width=48, height=1)
                yield f"  {name:<7}{line}  {min(values):.2f} to {max(values):.2f}{unit}"


def level_page(level: LevelStats, width: int, height: int) -> Iterator[str]:
    """Give one level's record, its trends with so many lines for each, and its best times."""
    won = f"Won {level.wins:,} of {len(level.results):,}   streak {level.streak}, best {level.best_streak}"
    yield (
        f"{won}\nLost {level.mistakes:,} by mistake, and {level.bad_luck:,} by bad luck"
        if "fair" not in level.variant
        else won
    )
    for name, values, unit in _trends(level) if len(level.timed) > 1 else ():
        heading = f"{name}, from your first win to your latest: {min(values):.2f} to {max(values):.2f}{unit}"
        yield "\n".join([heading, *(f"|{line}" for line in chart(values, width - 1, height, stretch=True))])
    best = sorted(level.timed, key=lambda result: result.seconds)[:BEST_TIMES]
    times = [
        f"{place:>2}. {each.seconds:6.2f} s  {date.fromtimestamp(each.played_at)}" for place, each in enumerate(best, 1)
    ]
    columns = zip_longest(times[: BEST_TIMES // 2], times[BEST_TIMES // 2 :], fillvalue="")
    yield (
        "\n".join(["Best times", *map("   ".join, columns)])
        if best
        else "No win has been timed yet. Practice sets no records."
    )


def _trends(level: LevelStats) -> list[tuple[str, list[float], str]]:
    wins = level.timed
    return [("Time", [win.seconds for win in wins], " s"), ("3BV/s", [win.bbbv / win.seconds for win in wins], "")]


def chart(values: Sequence[float], width: int, height: int, stretch: bool = False) -> list[str]:
    """Draw a bar for each value, or for the mean of each run of them. The lowest is still a bar."""
    bars = min(len(values), width)
    means = [fmean(values[len(values) * bar // bars : len(values) * (bar + 1) // bars]) for bar in range(bars)]
    low, high, eighths = min(means), max(means), 8 * height
    tops = [1 + round((eighths - 1) * (mean - low) / (high - low or 1)) for mean in means]
    repeats = min(width // bars, 3) if stretch else 1
    return [
        "".join(BLOCKS[min(max(top - 8 * line, 0), 8)] * repeats for top in tops) for line in reversed(range(height))
    ]


def drills_page(answers: Sequence[tuple[str, bool]], patterns: Iterable[str], passed: Container[str]) -> str:
    asked, right = (
        Counter(pattern for pattern, _ in answers),
        Counter(pattern for pattern, is_right in answers if is_right),
    )
    rows = [(each, f"{right[each]}/{asked[each]}", "passed" if each in passed else "") for each in patterns]
    return terminal.table([("pattern", "right", ""), *rows])
