"""This module prints the result of `bench`, from its JSON."""

from __future__ import annotations

from typing import Any

from sapper.cli import terminal
from sapper.cli.render import draw, glyphs
from sapper.engine.position import Position

WON_BY = {
    "basic": "by single numbers",
    "pair": "with pairs of numbers",
    "sat": "with longer logic",
    "guess": "with guesses",
}
MOVES = {
    "safe": "provably safe",
    "forced-guess": "forced guesses",
    "needless-guess": "needless guesses",
    "blunder": "blunders: provable mines",
    "invalid": "invalid moves",
    "undecided": "not judged in time",
}


def show(result: dict[str, Any]) -> None:
    games, level = result["games"], result["level"] + " classic" * result["classic"] + " no-guess" * result["no_guess"]
    terminal.show(f"{level}, first {result['first']}, {games:,} games from seed {terminal.visible(result['seed'])}")
    if not games:
        return
    terminal.show(f"\n{'Sapper won' if 'bot' in result else 'Won'} {_rate(result)}")
    for kind, won in result["won_by"].items():
        terminal.show(f"  {WON_BY[kind]:<25}{won / games:>7.2%}  {won:>{len(f'{games:,}')},}")
    _show_undecided(result)
    terminal.show(
        f"CPU time: {result['cpu_ms_per_game']:.1f} ms a game; the slowest took {result['cpu_ms_slowest']:.0f} ms."
    )
    if "bot" not in result:
        return
    bot = result["bot"]
    name = "player" if "moves" in bot else "bot"
    terminal.show(f"\nThe {name} won {_rate(bot)}")
    if name == "bot":
        unasked = result["won"] - result["won_by"]["guess"]
        terminal.show(f"Sapper played all the logic for it: {unasked:,} of those wins took no move of its own.")
        terminal.show("With --player, your function makes every move.")
    _show_undecided(bot)
    _show_difference(name, result["difference"])
    if name == "player":
        _show_moves(bot["moves"], bot["worst"])


def _show_moves(moves: dict[str, int], worst: list[dict[str, Any]]) -> None:
    total = sum(moves.values())
    terminal.show(f"\nIts {total:,} moves:")
    for kind, label in MOVES.items():
        if moves[kind] or kind != "undecided":
            terminal.show(f"  {label:<25}{moves[kind] / (total or 1):>7.2%}  {moves[kind]:>{len(f'{total:,}')},}")
    for bad in worst:
        position = Position(bad["position"], bad["total_mines"])
        terminal.show(f"\nOne of its worst was on seed {terminal.visible(bad['seed'])}:")
        terminal.show(draw.board(position.heading, position.grid, glyphs.plain(position)))
        terminal.show(terminal.wrapped(terminal.visible(bad["move"]["text"])))


def _rate(score: dict[str, Any]) -> str:
    low, high = score["interval"]
    return f"{score['won']:,}: {score['win_rate']:.2%} (95% interval {low:.2%} to {high:.2%})"


def _show_undecided(score: dict[str, Any]) -> None:
    if score["undecided"]:
        terminal.show(f"{score['undecided']:,} games ran out of time, and count as not won.")


def _show_difference(name: str, difference: dict[str, Any]) -> None:
    mean, (low, high) = difference["mean"], difference["interval"]
    terminal.show(f"Its rate less sapper's is {mean:+.2%} (95% interval {low:+.2%} to {high:+.2%})")
    leader = f"The {name}" if low > 0 else "Sapper" if high < 0 else None
    terminal.show(f"{leader} is ahead." if leader else "These games do not tell them apart.")
