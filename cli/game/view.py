"""The typed game and the full-screen one share these views of a game: its cells, its title, and how to replay it."""

from __future__ import annotations

from sapper.cli import terminal
from sapper.cli.render import draw, glyphs
from sapper.engine.deal import Deal
from sapper.engine.formats import tatham
from sapper.engine.game import Game
from sapper.engine.grid import Cell
from sapper.engine.position import Position
from sapper.solver.teaching.lesson import Lesson, Marks


def cells(game: Game, lesson: Lesson | None = None) -> list[glyphs.Glyph]:
    """Return a game's glyphs. A lost one shows its mines, and the lesson that the player missed, if one is given."""
    if not (game.exploded and game.layout):
        return glyphs.plain(game.position)
    lost = glyphs.lost(game.position, game.layout.mines, game.exploded)
    if lesson is None:
        return lost
    for cell in lesson.marks.safe:
        if lost[cell] == glyphs.PLAIN["?"]:
            lost[cell] = glyphs.FORCED_SAFE
    return glyphs.with_reason(lost, lesson.marks, lesson.cell)


def with_marks(position: Position, marks: Marks, guess: Cell | None = None) -> list[glyphs.Glyph]:
    """Return the position's glyphs with a lesson's marks.

    Where the lesson compares two sides, other numbers are not highlighted, since without colour they would look like
    one of the sides.
    """
    return glyphs.with_marks(position, marks._replace(clues=frozenset()) if marks.has_teams else marks, guess)


def title(deal: Deal) -> str:
    parts = [str(deal.level)]
    if deal.level.name != str(deal.level):
        parts.append(deal.level.name)
    if deal.needs:
        parts.append(f"needs {deal.needs}")
    elif deal.variant and deal.source != "daily":  # whose seed says what it is
        parts.append(deal.variant)
    if deal.hard_steps:
        parts.append(f"{deal.hard_steps}+ hard steps")
    if deal.seed is not None:
        parts.append(f"seed {terminal.visible(deal.seed)}")
    return "  ".join(parts)


def while_paused(game: Game) -> str:
    return f"Paused at {draw.clock(game.seconds)}. The board is hidden, and the clock is stopped."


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
        return f"sapper play --board {terminal.shell_word(tatham.write(game.layout))}"
    command = f"sapper play {deal.level.name} --seed {terminal.shell_word(deal.seed)}"
    wishes = {"--needs": deal.needs, "--hard-steps": deal.hard_steps}
    flags = [f"{flag} {value}" for flag, value in wishes.items() if value] or [f"--{deal.variant}"] * bool(deal.variant)
    return " ".join([command, *flags])
