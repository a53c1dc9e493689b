"""What the typed game and the full-screen one both show: the rules, the board, and what a result means."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.cli import terminal
from sapper.cli.store.entry import Result
from sapper.cli.store.level_stats import daily_streak, stats_by_level
from sapper.cli.views.scene import Scene
from sapper.cli.views.verdict import odds_note
from sapper.engine.deal import Deal
from sapper.engine.field import bbbv
from sapper.engine.formats import tatham
from sapper.engine.game import Game
from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, NUMBERS
from sapper.solver.analysis.adviser import Adviser
from sapper.solver.analysis.judgement import Judgement
from sapper.solver.analysis.lesson import Lesson
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.words.phrases import minutes, plural

RULES = """\
Open every cell that has no mine, and you win. Open a mine, and you lose.
A number counts the mines in the 8 cells around it. The first cell is safe.
A flag is your own note that a cell is a mine. You need none to win.
To chord, open a number that has all its flags: its other neighbours open."""

FIGURES = "3BV is the clicks that a board takes without chords; efficiency is 3BV a click."
GLYPHS = """\
# closed   . no mine around   F flag   * mine   @ blew up   X wrong flag
With help: o safe   ! mine   + best guess   07 is 7% likely a mine"""


def no_undo(game: Game, retry: str) -> str:
    """Say that a move cannot be undone. `retry` is the word or the key that starts the board again."""
    offer = "" if game.state == "ready" else f", but {retry} starts this minefield again, as practice"
    return f"there is no undo in Minesweeper{offer}"


def game_scene(game: Game, lesson: Lesson | None = None) -> Scene:
    """Show a game. A lost one shows its mines, and the lesson that the player missed, if one is given."""
    scene = Scene(game.position)
    if not (game.exploded and game.layout):
        return scene
    scene = scene.with_loss(game.layout.mines, game.exploded)
    if lesson is None:
        return scene
    safe = [cell for cell in lesson.explanation.safe if scene.at(cell).kind == CLOSED]
    return scene.with_forced(safe, ()).with_reason(lesson.explanation)


def odds_scene(adviser: Adviser, analysis: Analysis, over: Scene | None = None) -> Scene:
    """Show the odds, by themselves or on the closed cells that another scene leaves unmarked."""
    free = "The first cell is always safe, whatever the odds say: the mines are laid after it."
    odds = Scene.of_analysis(analysis, with_odds=True)
    if over:
        odds = over.with_marks({cell: mark for cell, mark in odds.marks.items() if over.at(cell).kind == CLOSED})
    return odds.saying(*odds.paragraphs, free if adviser.next_is_free else odds_note(analysis))


def title(deal: Deal) -> str:
    parts = [str(deal.level)]
    if deal.level.name != str(deal.level):
        parts.append(deal.level.name)
    is_implied = deal.needs or deal.source == "daily"  # whose seed says what it is
    parts += [word for word in deal.variant if not (word == "no-guess" and is_implied)]
    if deal.needs:
        parts.append(f"needs {deal.needs}")
    if deal.hard_steps:
        parts.append(f"{deal.hard_steps}+ hard steps")
    if deal.seed is not None:
        parts.append(f"seed {terminal.visible(deal.seed)}")
    return "  ".join(parts)


def while_paused(game: Game) -> str:
    return f"Paused at {minutes(game.seconds)}. The board is hidden, and the clock is stopped."


def how_to_replay(game: Game) -> str:
    """Return the command that plays a finished game's board again.

    A seed gives that board only from the same first cell.
    """
    first = game.layout and game.layout.first_name
    start = f" from {first}" if first and game.seed else ""
    return f"Replay it{start}: {_replay_command(game)}"


def _replay_command(game: Game) -> str:
    deal = game.deal
    assert game.layout is not None
    if deal.seed is None or not terminal.can_quote(deal.seed):
        return f"sapper play --board {terminal.shell_word(tatham.write(game.layout))}{' --fair' if deal.fair else ''}"
    command = f"sapper play {deal.level.name} --seed {terminal.shell_word(deal.seed)}"
    wishes = [
        f"{flag} {value}" for flag, value in {"--needs": deal.needs, "--hard-steps": deal.hard_steps}.items() if value
    ]
    return " ".join([command, *wishes, *(f"--{word}" for word in deal.variant if not (wishes and word == "no-guess"))])


WHY_PRACTICE = {
    "hints": "the solver helped",
    "auto": "sapper made the simple moves",
    "auto-flag": "sapper placed the flags",
    "piped": "the moves were piped in",
    "seen": "you had played this board before",
}
SHORTEST_RATE = 0.1
"""A game that took fewer seconds than this is shown with no speed, which would mean nothing."""


def of_fair_move(game: Game, cell: Cell, move: Judgement) -> str:
    """Say what the rules of a fair game did to a move on this cell, if they did anything."""
    said = []
    if move.kind != "safe" and move.opened != cell:
        said.append(f"The chord at {game.grid.name(cell)} was not provably safe, so it opened only {move.name}.")
    if move.kind == "forced-guess" and game.state != "lost":
        why = ": no number would ever have told" if move.unavoidable else ""
        said.append(f"{move.name} was a forced guess{why}. So it was safe.")
    return " ".join(said)


def of_win(game: Game, practice: str, results: Sequence[Result]) -> str:
    """Describe a win. The `results` end with this game's, or are empty if it could not be saved."""
    assert game.layout is not None
    clicks = bbbv(game.layout)
    speed = [f"{clicks / game.seconds:.2f}/s"] if game.seconds > SHORTEST_RATE else []
    lines = [
        "   ".join(
            [f"Won in {game.seconds:.2f} s", f"3BV {clicks}", *speed, f"{clicks / len(game.moves):.0%} efficient"]
        )
    ]
    if practice:
        lines.append(f"It was practice, since {WHY_PRACTICE.get(practice, 'it was saved so')}, and sets no record.")
    elif results:
        lines.append(" ".join(_records(results)))
    return "\n".join(filter(None, lines))


def _records(results: Sequence[Result]) -> list[str]:
    this = results[-1]
    kind = this.deal.level, this.deal.variant
    alike = [result for result in results if (result.deal.level, result.deal.variant) == kind]
    (level_stats,) = stats_by_level(alike)
    best = min((result.seconds for result in alike[:-1] if result.is_timed), default=None)
    streak = [f"That is {level_stats.streak} wins in a row."] if level_stats.streak > 1 else []
    if not this.is_timed:
        return streak
    if best is None:
        return [f"It is your first best time at {level_stats.title}.", *streak]
    if this.seconds < best:
        return [f"A new best time at {level_stats.title}, by {best - this.seconds:.2f} s!", *streak]
    return [f"Your best is {best:.2f} s.", *streak]


def to_share(game: Game, practice: str, results: Sequence[Result]) -> str:
    """Return one line about a daily board that gives none of it away. For any other board, return an empty line."""
    day = game.deal.day
    if day is None or game.layout is None:
        return ""
    if game.state == "won":
        parts = [f"won in {game.seconds:.1f} s"]
    else:
        opened, safe = len(game.position.cells(NUMBERS)), game.grid.size - game.level.mines
        parts = [f"lost with {100 * opened // safe}% cleared"]
    if practice:
        parts.append("as practice")
    elif game.state == "won" and (streak := daily_streak(results, day).streak):
        parts.append(f"streak {plural(streak, 'day')}")
    return f"sapper daily {day} {game.level.name}: {', '.join(parts)}"
