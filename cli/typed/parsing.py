"""Reading the lines that a player types, as commands."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from sapper.cli import terminal
from sapper.cli.views.game import FIGURES, GLYPHS, RULES
from sapper.engine.errors import InputError, quoted
from sapper.engine.game import Game
from sapper.engine.grid import Cell, Grid
from sapper.engine.level import Level
from sapper.engine.limits import MAX_LINE_LENGTH
from sapper.solver.words.phrases import joined

HELP = f"""\
{RULES}
{GLYPHS}
{FIGURES}

  d4          open a cell; on an open number, chord. Several at once: d4 e5 a1
  f d4        flag or unflag, as fd4 does too; several at once: f d4 e5
  open d4     only open, and unflag d4 only unflags
  mode        flag mode on or off: then d4 alone flags
  auto        sapper makes the simple moves for you, on or off
  hint        where to look; again for the reasoning; again for the cell
  why d4      why a cell is safe, is a mine, or could be either
  odds        each closed cell's chance of a mine
  pause       hide the board and stop the clock
  retry       the same minefield again, as practice
  review      after a game, where it went wrong
  new         another board; or new expert, or with a seed: new expert 42
  quit        leave; sapper play --resume goes on"""


def _meanings(**synonyms: str) -> dict[str, str]:
    return {word: verb for verb, others in synonyms.items() for word in (verb, *others.split())}


WORDS = {"": "show"} | _meanings(
    mode="",
    auto="",
    hint="",
    odds="",
    new="",
    help="? h",
    rules="",
    retry="restart again",
    review="",
    undo="",
    pause="",
    resume="continue unpause",
    quit="q exit",
)
"""The command of each word that stands alone."""
CELL_WORDS = _meanings(
    open="o r reveal dig click uncover clear step sweep",
    flag="f m mark",
    unflag="u uf unmark",
    chord="c",
    why="explain",
)
"""The command of each word that is followed by cells."""


class Command(NamedTuple):
    verb: str
    """`move`, or one of the values of WORDS or CELL_WORDS."""
    cells: tuple[Cell, ...] = ()
    level: Level | None = None
    seed: str | None = None


def typed_lines(prompt: Callable[[], str] | None) -> Iterator[str]:
    """Yield lines up to the end of input. The prompt, if there is one, is shown only on a terminal."""
    if prompt and terminal.is_interactive():
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives input() editing and history)
        with suppress(EOFError):
            while True:
                yield input(prompt())
        terminal.show()
        return
    while line := sys.stdin.readline(MAX_LINE_LENGTH + 2):
        if len(line) > MAX_LINE_LENGTH and not line.endswith("\n"):
            _skip_rest_of_line()
        yield line


def _skip_rest_of_line() -> None:
    """Skip the tail of an overlong line, so that the line is refused only once."""
    for _ in range(100):
        piece = sys.stdin.readline(MAX_LINE_LENGTH)
        if not piece or piece.endswith("\n"):
            return
    raise InputError(f"a line of input does not end: the limit is {MAX_LINE_LENGTH:,} characters")


def parse(line: str, game: Game) -> Command:
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"the line is too long: the limit is {MAX_LINE_LENGTH:,} characters")
    line = line.lstrip("\ufeff").strip()
    if line.lower() in WORDS:
        return Command(WORDS[line.lower()])
    word, rest = _first_word(line)
    if word == "new":
        return Command("new", (), *level_and_seed(rest, game))
    if word == "f" and re.fullmatch(r"[0-9]{1,3}", rest):
        raise InputError(
            f"{quoted(line)} may be half a flag command: type f{rest} to open F{rest}, or f d{rest} to flag"
        )
    is_a_column = len(word) <= 2 and word != "f" and re.match(r"[ ,]*[0-9]+\b", rest)  # as in `c 4`
    if word in CELL_WORDS and not is_a_column:
        return _about_cells(CELL_WORDS[word], rest.lower(), game.grid)
    if word.isalpha() and len(word) > 2:
        raise _not_a_command(word, game)
    names = _names(line.lower())
    if _is_short_flag(names[0], game.grid):
        return _about_cells("flag", line.lower(), game.grid)
    return Command("move", _cells(names, game.grid))


def level_and_seed(text: str, game: Game) -> tuple[Level, str | None]:
    """Parse a level and a seed. The seed is all that follows the level, just as it was typed."""
    level, seed = _first_word(text)
    return Level.parse(level, classic=game.deal.classic), seed or None


def on_offer(game: Game) -> list[str]:
    """Return the commands that are of most use at this moment."""
    return ["retry", "review", "new", "quit"] if game.over else ["hint", "help", "quit"]


def _first_word(text: str) -> tuple[str, str]:
    word, rest = (*text.split(None, 1), "", "")[:2]
    return word.lower(), rest


def _about_cells(verb: str, text: str, grid: Grid) -> Command:
    if not text:
        raise InputError(f"expected a cell, as in {verb} d4")
    names = [name[1:] if verb == "flag" and _is_short_flag(name, grid) else name for name in _names(text)]
    cells = _cells(names, grid)
    if verb == "why" and len(cells) > 1:
        raise InputError("why takes one cell at a time")
    return Command(verb, cells)


def _not_a_command(word: str, game: Game) -> InputError:
    if word in WORDS:
        return InputError(f"{word} takes nothing after it")
    working = [*on_offer(game), "help", "rules", "new"]
    working += [] if game.over else ["open", "flag", "unflag", "pause", "auto", "mode"]
    working += [] if game.state == "won" else ["odds", "why"]
    if meant := get_close_matches(word, working, 1):
        return InputError(f"{quoted(word)} is not a command: did you mean {meant[0]}?")
    moves = [] if game.over else ["a cell such as d4", "f d4"]
    return InputError(f"{quoted(word)} is not a command: expected {joined(moves + on_offer(game), 'or')}")


def _names(text: str) -> list[str]:
    """Split a list of cells. A lone letter or number is half a name, and takes the next piece as its other half."""
    pieces = text.replace(",", " ").split()[::-1]
    if not pieces:
        raise InputError("expected a cell, such as d4")
    names = []
    while pieces:
        name = pieces.pop()
        if pieces and all(piece.isalpha() or piece.isdigit() for piece in (name, pieces[-1])):
            name = f"{name} {pieces.pop()}"
        names.append(name)
    return names


def _cells(names: list[str], grid: Grid) -> tuple[Cell, ...]:
    if flags := [name for name in names if _is_short_flag(name, grid)]:
        raise InputError(f"{quoted(flags[0])} places a flag, so it needs a line of its own")
    return tuple(dict.fromkeys(map(grid.cell, names)))


def _is_short_flag(name: str, grid: Grid) -> bool:
    """Return whether this is `f` and a cell with no space between. On a very wide board, `fa8` is a cell itself."""
    return name.startswith("f") and _is_cell(name[1:], grid) and not _is_cell(name, grid)


def _is_cell(name: str, grid: Grid) -> bool:
    try:
        grid.cell(name)
    except InputError:
        return False
    return True
