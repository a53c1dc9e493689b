"""The result of `bench` in words, made from its JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from sapper.cli import terminal
from sapper.cli.views import text
from sapper.cli.views.scene import Scene
from sapper.engine.position import Position
from sapper.solver.tiers import TIERS
from sapper.solver.words.phrases import plural

WON_BY = {tier.name: f"with {tier.label}" for tier in TIERS} | {"guess": "with guesses"}
MOVES = {
    "safe": "provably safe",
    "forced-guess": "forced guesses",
    "needless-guess": "needless guesses",
    "blunder": "blunders: provable mines",
    "invalid": "invalid moves",
    "undecided": "not judged in time",
}


def report(result: dict[str, Any]) -> Iterator[str]:
    games, level = (
        result["games"],
        result["level"] + (" classic" if result["classic"] else "") + (" no-guess" if result["no_guess"] else ""),
    )
    yield f"{level}, first {result['first']}, {plural(games, 'game')} from seed {terminal.visible(result['seed'])}"
    if not games:
        return
    yield f"\n{'Sapper won' if 'bot' in result else 'Won'} {_rate(result)}"
    for kind, won in result["won_by"].items():
        yield f"  {WON_BY[kind]:<28}{won / games:>7.2%}  {won:>{len(f'{games:,}')},}"
    yield from _undecided(result)
    yield f"CPU time: {result['cpu_ms_per_game']:.1f} ms a game; the slowest took {result['cpu_ms_slowest']:.0f} ms."
    if "bot" not in result:
        return
    bot = result["bot"]
    name = "player" if "moves" in bot else "bot"
    yield f"\nThe {name} won {_rate(bot)}"
    if name == "bot":
        unasked = result["won"] - result["won_by"]["guess"]
        yield f"Sapper played all the logic for it: {unasked:,} of those wins took no move of its own."
        yield "With --player, your function makes every move."
    yield from _undecided(bot)
    yield from _difference(name, result["difference"])
    if name == "player":
        yield from _moves(bot["moves"], bot["worst"])


def _moves(moves: dict[str, int], worst: list[dict[str, Any]]) -> Iterator[str]:
    total = sum(moves.values())
    yield f"\nIts {total:,} moves:"
    for kind, label in MOVES.items():
        if moves[kind] or kind != "undecided":
            yield f"  {label:<28}{moves[kind] / (total or 1):>7.2%}  {moves[kind]:>{len(f'{total:,}')},}"
    for bad in worst:
        position = Position(bad["position"], bad["total_mines"])
        yield f"\nOne of its worst was on seed {terminal.visible(bad['seed'])}:"
        yield text.board(Scene(position))
        yield terminal.wrapped(terminal.visible(bad["move"]["text"]))


def _rate(score: dict[str, Any]) -> str:
    low, high = score["interval"]
    return f"{score['won']:,}: {score['win_rate']:.2%} (95% interval {low:.2%} to {high:.2%})"


def _undecided(score: dict[str, Any]) -> Iterator[str]:
    if score["undecided"]:
        yield f"Time ran out in {plural(score['undecided'], 'game')}. Those count as not won."


def _difference(name: str, difference: dict[str, Any]) -> Iterator[str]:
    mean, (low, high) = difference["mean"], difference["interval"]
    yield f"Its rate less sapper's is {mean:+.2%} (95% interval {low:+.2%} to {high:+.2%})"
    leader = f"The {name}" if low > 0 else "Sapper" if high < 0 else None
    yield f"{leader} is ahead." if leader else "These games do not tell them apart."
