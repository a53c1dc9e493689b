"""The shortest win of a board in words, and where a player's further clicks went."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from sapper.cli import terminal
from sapper.engine.field import bbbv
from sapper.engine.formats import tatham
from sapper.solver.clicks import ShortestWin
from sapper.solver.clicks.coaching import Efficiency, EfficiencyTotals
from sapper.solver.words.phrases import plural


def describe_win(win: ShortestWin, seed: str | None) -> Iterator[str]:
    """Give the clicks and then their count, so that the count stays on the screen."""
    yield str(win.layout.level) + ("" if seed is None else f"  seed {terminal.visible(seed)}")
    moves = win.moves
    per_line = max(terminal.width() // (max(map(len, moves)) + 2), 1)
    for start in range(0, len(moves), per_line):
        yield ", ".join(moves[start : start + per_line]) + ("," if start + per_line < len(moves) else "")
    for paragraph in summary(win):
        yield terminal.prose(paragraph)
    yield "With --json, the moves come as lines that sapper play takes."
    if seed is not None:  # a seed gives other mines when another cell is opened first
        yield f"To try it: sapper play --board {terminal.shell_word(tatham.write(win.layout))}"


def summary(win: ShortestWin) -> list[str]:
    counts = Counter(click.action for click in win.clicks)
    kinds = f"{counts['open']} to open, {counts['flag']} to flag and {counts['chord']} to chord"
    proof = "No shorter win exists." if win.optimal else "A shorter win may exist: the search could not finish."
    return [
        f"With the mines known, {plural(len(win.clicks), 'click')} can win: {kinds}.",
        f"{proof} Without chords, the board takes {bbbv(win.layout)} (its 3BV).",
    ]


def describe_efficiency(game: Efficiency) -> Iterator[str]:
    """Compare a player's clicks with the shortest win, and say where the difference went."""
    shortest = "the shortest win" if game.optimal else "the shortest win that was found"
    yield terminal.prose(f"You made {plural(game.clicks, 'click')}, and {shortest} takes {game.fewest_clicks}.")
    if game.first_was_given:
        yield terminal.prose("Yours include the first cell, which was opened for you and may not be needed.")
    yield from _extra_clicks(game)
    if game.missed_chords:
        yield terminal.prose("Where a chord (a click on a number that has its flags) would have saved most,")
        yield terminal.prose("if you had placed sooner the flags that you placed anyway:")
    for chord in game.missed_chords:
        flags = f"{plural(chord.flags, 'flag')} and " if chord.flags else ""
        instead = f"{flags}a chord on {game.grid.name(chord.cell)} instead of {chord.replaces} clicks"
        yield terminal.prose(f"  At move {chord.move}, {instead} would have saved {chord.saving}.", "  ")


def efficiency_totals(totals: EfficiencyTotals) -> Iterator[str]:
    made = f"In {plural(totals.games, 'won game')} you made {plural(totals.clicks, 'click')}"
    found = f" that were found ({totals.unproved} not proved shortest)" if totals.unproved else ""
    yield terminal.wrapped(f"{made}, and the shortest wins{found} take {totals.fewest_clicks}.")
    yield from _extra_clicks(totals)


def _extra_clicks(game: Efficiency | EfficiencyTotals) -> Iterator[str]:
    yield terminal.prose("The shortest win assumes that the mines are known, which they are not in play.")
    if game.clicks > game.fewest_clicks:
        yield f"Where the {plural(game.clicks - game.fewest_clicks, 'extra click')} went:"
        yield terminal.table([(f"  {cause}", str(clicks)) for cause, clicks in _losses(game)])


def _losses(game: Efficiency | EfficiencyTotals) -> Iterator[tuple[str, int]]:
    if game.idle_clicks:
        yield "clicks that did nothing", game.idle_clicks
    if game.unused_flag_clicks:
        yield "flags that no chord used, and taking flags off", game.unused_flag_clicks
    if game.useless_chords:
        yield f"chords that saved nothing (you made {game.useless_chords})", game.useless_chord_clicks
    explained = game.idle_clicks + game.unused_flag_clicks + game.useless_chord_clicks
    if (rest := game.clicks - game.fewest_clicks - explained) > 0:
        yield "better chords, or a better order, that were missed", rest
