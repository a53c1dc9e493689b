"""These texts explain the game to someone who has never played it."""

from sapper.engine.game import Game

RULES = """\
Open every cell that has no mine, and you win. Open a mine, and you lose.
A number counts the mines in the 8 cells around it. The first cell is safe.
A flag is your own note that a cell is a mine. You need none to win.
To chord, open a number that has all its flags: its other neighbours open."""

GLYPHS = """\
# closed   . no mine around   F flag   * mine   @ blew up   X wrong flag
With help: o safe   ! mine   + best guess   07 is 7% likely a mine"""


def no_undo(game: Game, retry: str) -> str:
    """Say that a move cannot be undone. `retry` is the word or the key that starts the board again."""
    offer = "" if game.state == "ready" else f", but {retry} starts this minefield again, as practice"
    return f"there is no undo in Minesweeper{offer}"
