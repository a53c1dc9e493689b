"""The review of many games: a table of them, and what the player should work on."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from sapper.cli import terminal
from sapper.cli.views import clicks
from sapper.cli.views.review import ENDINGS
from sapper.solver.course.introductions import INTRODUCTIONS
from sapper.solver.guessing.guess import LEAST_SHARE
from sapper.solver.reviewing.many_games import SIMPLE, GameSummary, ReviewTotals
from sapper.solver.words.phrases import pattern_name, plural

MOST_PATTERNS = 4
LEAST_MISSES = 2
SHORTEST_NAME = 16

_HEADINGS = ("board", "ending", "time", "3BV", "3BV/s", "eff.", "mistakes")
_TEXT_COLUMNS = 2
_SHORT_ENDINGS = {"bad-luck": "bad luck", "undecided": "lost"}


def report(totals: ReviewTotals) -> Iterator[str]:
    if totals.listed:
        yield from _table(totals.listed)
    yield from summary(totals)
    if totals.worth_a_look and not totals.listed:
        yield from _worth_a_look(totals.worth_a_look)
    example = (totals.worth_a_look or totals.listed)[:1]
    if example and example[0].name != "-":
        yield "\nTo go through one game, name it:"
        yield f"  sapper review {terminal.shell_word(example[0].name)}"


def summary(totals: ReviewTotals) -> Iterator[str]:
    kinds, grades = totals.kinds, totals.grades
    endings = _counted((words, totals.endings[ending]) for ending, words in ENDINGS.items())
    yield terminal.wrapped(f"{plural(totals.games, 'game')}: {endings}.")
    if totals.repeats:
        yield terminal.wrapped(f"A game that was saved twice counts once: {plural(totals.repeats, 'repeat')} left out.")
    mistakes = {
        "a guess while another cell was safe": kinds["needless-guess"],
        "a cell that was provably a mine": kinds["blunder"],
        "a poor choice when a guess was forced": grades["poor"],
    }
    ungraded = ("not graded", kinds["forced-guess"] - grades.total())
    yield terminal.wrapped(
        f"Forced guesses: {_counted([*((grade, grades[grade]) for grade in LEAST_SHARE), ungraded]) or 'none'}."
    )
    if kinds["undecided"]:
        yield terminal.wrapped(f"Time ran out on {plural(kinds['undecided'], 'move')}. Try a longer --time-limit.")
    if any(mistakes.values()):
        yield from _list("Mistakes:", [(what, plural(count, "time")) for what, count in mistakes.items() if count])
    else:
        yield "No mistake was found."
    yield from _patterns(totals)
    if totals.clicks.games:
        yield ""
        yield from clicks.efficiency_totals(totals.clicks)


def _patterns(totals: ReviewTotals) -> Iterator[str]:
    missed = [pattern for pattern, count in totals.missed.most_common(MOST_PATTERNS) if count >= LEAST_MISSES]
    slow = totals.slow_patterns()[:MOST_PATTERNS]
    if missed:
        yield from _list(
            "Most often, you missed a safe move by:",
            [
                (pattern_name(each), _in_games(totals.missed[each], "time", totals.games_missed_in[each]))
                for each in missed
            ],
        )
    if slow:
        rows = []
        for pattern in slow:
            waits = totals.waits[pattern]
            rows.append(
                (pattern_name(pattern), f"{waits.median:.2f} s ({_in_games(waits.moves, 'move', waits.games)})")
            )
        yield from _list(
            f"A simple move usually took you {totals.waits[SIMPLE].median:.2f} s. These took longer:", rows
        )
    drills = ["basic" if pattern == "all-safe" else pattern for pattern in missed + slow]
    if drill := next((each for each in drills if each in INTRODUCTIONS), None):
        yield f"To practise, try: sapper train {drill}"


def _worth_a_look(games: Sequence[GameSummary]) -> Iterator[str]:
    yield ""
    yield terminal.wrapped("Most worth a look (late losses by mistake, then games with the most mistakes):")
    for game in games:
        yield f"  {terminal.visible(game.name)}"
        done = f" at move {game.moves}, {game.bbbv_cleared / (game.bbbv or 1):.0%} cleared"
        ending = ENDINGS[game.ending] + ("" if game.ending == "won" else done)
        yield terminal.wrapped(f"    {game.level}, {ending}; {plural(game.mistakes, 'mistake')} in all", "    ")


def _list(heading: str, rows: Sequence[tuple[str, str]]) -> Iterator[str]:
    yield ""
    yield terminal.wrapped(heading)
    width = max(len(what) for what, _ in rows)
    for what, figures in rows:
        yield f"  {what:<{width}}  {figures}"


def _in_games(count: int, noun: str, games: int) -> str:
    return f"{plural(count, noun)} in {plural(games, 'game')}"


def _counted(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in counts if count)


# The table


def _table(games: Sequence[GameSummary]) -> Iterator[str]:
    # The names come last, where they can take the rest of the line, and without the folder that they all share.
    shared = os.path.commonprefix([game.name for game in games])  # noqa: RUF071
    folder = re.sub(r"[^/\\]*$", "", shared)
    rows = [_HEADINGS, *map(_figures, games)]
    has_extra = any(game.clicks for game in games)
    if has_extra:
        rows = [(*row, extra) for row, extra in zip(rows, ["extra", *map(_extra_clicks, games)])]
    names = ["game", *(terminal.visible(game.name[len(folder) :]) for game in games)]
    sizes = [max(map(len, column)) for column in zip(*rows)]
    if folder:
        yield f"In {_shortened(terminal.visible(folder), terminal.width() - 4)}"
    for row, name in zip(rows, names):
        cells = [text.ljust(sizes[x]) if x < _TEXT_COLUMNS else text.rjust(sizes[x]) for x, text in enumerate(row)]
        line = "  ".join([*cells, ""])
        yield line + _shortened(name, terminal.width() - 1 - len(line))
    yield ""


def _figures(game: GameSummary) -> tuple[str, ...]:
    return (
        game.level,
        _SHORT_ENDINGS.get(game.ending, game.ending),
        f"{game.seconds:.2f}",
        "-" if game.bbbv is None else str(game.bbbv),
        "-" if game.bbbv_per_second is None else f"{game.bbbv_per_second:.2f}",
        "-" if game.efficiency is None else f"{game.efficiency:.0%}",
        str(game.mistakes),
    )


def _extra_clicks(game: GameSummary) -> str:
    if game.clicks is None:
        return "-"
    return f"{game.clicks.clicks - game.clicks.fewest_clicks}{'' if game.clicks.optimal else '+'}"


def _shortened(name: str, room: int) -> str:
    """Cut out the middle of a name that is too wide. A Chinese character takes two columns."""
    room = max(room, SHORTEST_NAME)
    if cell_len(name) <= room:
        return name
    start = (room - 3) // 2
    return f"{set_cell_size(name, start)}...{set_cell_size(name[::-1], room - 3 - start)[::-1]}"
