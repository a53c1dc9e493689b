"""This module describes the shortest win of a board, and where a player's further clicks went."""

from __future__ import annotations

from collections import Counter

from sapper.cli import terminal
from sapper.engine.field import bbbv
from sapper.engine.formats import tatham
from sapper.solver.play.clicks import ShortestWin
from sapper.solver.words.phrases import plural


def show_win(win: ShortestWin, seed: str | None) -> None:
    """Print the clicks and then their count, so that the count stays on the screen."""
    terminal.show(str(win.layout.level) + ("" if seed is None else f"  seed {terminal.visible(seed)}"))
    moves = win.moves
    per_line = max(terminal.width() // (max(map(len, moves)) + 2), 1)
    for start in range(0, len(moves), per_line):
        terminal.show(", ".join(moves[start : start + per_line]) + ("," if start + per_line < len(moves) else ""))
    for paragraph in summary(win):
        terminal.say(paragraph)
    if seed is not None:  # a seed gives other mines when another cell is opened first
        terminal.show(f"To try it: sapper play --board {terminal.shell_word(tatham.write(win.layout))}")


def summary(win: ShortestWin) -> list[str]:
    counts = Counter(click.action for click in win.clicks)
    kinds = f"{counts['open']} to open, {counts['flag']} to flag and {counts['chord']} to chord"
    proof = "No shorter win exists." if win.optimal else "A shorter win may exist: the search could not finish."
    return [
        f"With the mines known, {plural(len(win.clicks), 'click')} can win: {kinds}.",
        f"{proof} Without chords, the board takes {bbbv(win.layout)} (its 3BV).",
    ]
