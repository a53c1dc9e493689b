"""This module prints the review of many games: a table of them, and what the player should work on."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from sapper.cli import terminal
from sapper.cli.render import clicks_text
from sapper.cli.render.review_text import ENDINGS
from sapper.solver.core.grade import LEAST_SHARE
from sapper.solver.play.review.many_games import SIMPLE, GameSummary, ReviewTotals
from sapper.solver.teaching.introductions import INTRODUCTIONS
from sapper.solver.words.phrases import pattern_name

MOST_PATTERNS = 4
LEAST_MISSES = 2
SHORTEST_NAME = 16

_HEADINGS = ("board", "ending", "time", "3BV", "3BV/s", "eff.", "mistakes")
_TEXT_COLUMNS = 2
_SHORT_ENDINGS = {"bad-luck": "bad luck", "undecided": "lost"}
_KEY = (
    '"Mistake" and "bad luck" are losses. Time is in seconds. 3BV is the clicks that the board takes without flags, '
    "and 3BV/s is the speed of clearing them. Eff. (efficiency) is the 3BV cleared for each click."
)
_EXTRA_KEY = ' Extra is the clicks beyond the shortest win, and "+" means at least that many.'


def show(totals: ReviewTotals) -> None:
    if totals.listed:
        _show_table(totals.listed)
    show_summary(totals)
    if totals.worth_a_look and not totals.listed:
        _show_worth_a_look(totals.worth_a_look)
    example = (totals.worth_a_look or totals.listed)[:1]
    if example and example[0].name != "-":
        terminal.show("\nTo go through one game, name it:")
        terminal.show(f"  sapper review {terminal.shell_word(example[0].name)}")


def show_summary(totals: ReviewTotals) -> None:
    kinds, grades = totals.kinds, totals.grades
    endings = _counted((words, totals.endings[ending]) for ending, words in ENDINGS.items())
    _say(f"{_count(totals.games, 'game')}: {endings}.")
    if totals.repeats:
        _say(f"A game that was saved twice counts once: {_count(totals.repeats, 'repeat')} left out.")
    mistakes = {
        "a guess while another cell was safe": kinds["needless-guess"],
        "a cell that was provably a mine": kinds["blunder"],
        "a poor choice when a guess was forced": grades["poor"],
    }
    ungraded = ("not graded", kinds["forced-guess"] - grades.total())
    _say(f"Forced guesses: {_counted([*((grade, grades[grade]) for grade in LEAST_SHARE), ungraded]) or 'none'}.")
    if kinds["undecided"]:
        _say(f"Time ran out on {_count(kinds['undecided'], 'move')}. Try a longer --time-limit.")
    if any(mistakes.values()):
        _show_list("Mistakes:", [(what, _count(count, "time")) for what, count in mistakes.items() if count])
    else:
        terminal.show("No mistake was found.")
    _show_patterns(totals)
    if totals.clicks.games:
        terminal.show()
        clicks_text.show_efficiency_totals(totals.clicks)


def _show_patterns(totals: ReviewTotals) -> None:
    missed = [pattern for pattern, count in totals.missed.most_common(MOST_PATTERNS) if count >= LEAST_MISSES]
    slow = totals.slow_patterns()[:MOST_PATTERNS]
    if missed:
        _show_list(
            "Patterns most often missed (the easiest safe move when you made a mistake):",
            [
                (pattern_name(each), _in_games(totals.missed[each], "time", totals.games_missed_in[each]))
                for each in missed
            ],
        )
    if slow:
        rows = []
        for pattern in [*slow, SIMPLE]:
            waits = totals.waits[pattern]
            name = "one number alone, to compare" if pattern == SIMPLE else pattern_name(pattern)
            rows.append((name, f"{waits.median:.2f} s, over {_in_games(waits.moves, 'move', waits.games)}"))
        _show_list("Patterns that took longest (the median wait before a move that needed one):", rows)
    drills = ["basic" if pattern == "all-safe" else pattern for pattern in missed + slow]
    if drill := next((each for each in drills if each in INTRODUCTIONS), None):
        terminal.show(f"To practise, try: sapper train {drill}")


def _show_worth_a_look(games: Sequence[GameSummary]) -> None:
    terminal.show()
    _say("Most worth a look (late losses by mistake, then games with the most mistakes):")
    for game in games:
        terminal.show(f"  {terminal.visible(game.name)}")
        done = f" at move {game.moves}, {game.bbbv_cleared / (game.bbbv or 1):.0%} cleared"
        ending = ENDINGS[game.ending] + ("" if game.ending == "won" else done)
        _say(f"    {game.level}, {ending}; {_count(game.mistakes, 'mistake')} in all", "    ")


def _show_list(heading: str, rows: Sequence[tuple[str, str]]) -> None:
    terminal.show()
    _say(heading)
    width = max(len(what) for what, _ in rows)
    for what, figures in rows:
        terminal.show(f"  {what:<{width}}  {figures}")


def _say(text: str, indent: str = "") -> None:
    """Wrap the text even in a pipe, where it stands beside a table of 80 columns."""
    terminal.show(terminal.wrapped(text, indent))


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _in_games(count: int, noun: str, games: int) -> str:
    return f"{_count(count, noun)} in {_count(games, 'game')}"


def _counted(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in counts if count)


# The table


def _show_table(games: Sequence[GameSummary]) -> None:
    """The names come last, where they can take the rest of the line, and without the folder that they all share."""
    shared = os.path.commonprefix([game.name for game in games])  # noqa: RUF071
    folder = re.sub(r"[^/\\]*$", "", shared)
    rows = [_HEADINGS, *map(_figures, games)]
    has_extra = any(game.clicks for game in games)
    if has_extra:
        rows = [(*row, extra) for row, extra in zip(rows, ["extra", *map(_extra_clicks, games)])]
    names = ["game", *(terminal.visible(game.name[len(folder) :]) for game in games)]
    sizes = [max(map(len, column)) for column in zip(*rows)]
    if folder:
        terminal.show(f"In {_shortened(terminal.visible(folder), terminal.width() - 4)}")
    for row, name in zip(rows, names):
        cells = [text.ljust(sizes[x]) if x < _TEXT_COLUMNS else text.rjust(sizes[x]) for x, text in enumerate(row)]
        line = "  ".join([*cells, ""])
        terminal.show(line + _shortened(name, terminal.width() - 1 - len(line)))
    _say(_KEY + _EXTRA_KEY * has_extra)
    terminal.show()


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
