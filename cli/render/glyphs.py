"""A glyph is what one cell looks like. Every kind of cell has its own character, so colour is never needed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from sapper.engine.formats import drawing
from sapper.engine.grid import Cell
from sapper.engine.position import NUMBERS, Position
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.teaching.lesson import Marks


class Glyph(NamedTuple):
    """The colours are among the 256 that terminals have. They are mid tones, which show on light and dark alike."""

    text: str
    foreground: int | None = None
    background: int | None = None
    bold: bool = False
    pointed_at: bool = False
    team: str = ""
    """If the cell belongs to a side of an argument, these are that side's brackets.

    They are drawn where there is room.
    """


Key = list[tuple[Glyph, str]]
"""A key lists glyphs, each with its meaning."""

BLACK, WHITE, GREY = 16, 231, 244
TILE, ON_TILE = 247, 242
"""These are the background of a closed cell, and the colour of faint text on it."""
_CLASSIC = {"1": 33, "2": 34, "3": 196, "4": 63, "5": 131, "6": 37, "7": None, "8": GREY}
_ON_UNSEEN = 238
_RISKS = {10: 114, 20: 150, 30: 186, 45: 222, 60: 216, 100: 210}

PLAIN = {digit: Glyph(digit, foreground, bold=True) for digit, foreground in _CLASSIC.items()} | {
    "0": Glyph(drawing.BLANK_TEXT, GREY),
    "?": Glyph(drawing.CLOSED_TEXT, ON_TILE, TILE),
    "F": Glyph(drawing.FLAG_TEXT, WHITE, 124, True),
    "*": Glyph(drawing.MINE_TEXT, BLACK, TILE, True),
}
FORCED_SAFE = Glyph(drawing.FORCED_SAFE_TEXT, BLACK, 77, True)
FORCED_MINE = Glyph(drawing.FORCED_MINE_TEXT, BLACK, 203, True)
SAFE_IF = Glyph(drawing.SAFE_IF_TEXT, BLACK, 151)
MINE_IF = Glyph(drawing.MINE_IF_TEXT, BLACK, 217)
"""These two mark cells that are forced only on a condition, which the key gives."""
WRONG_FLAG = Glyph(drawing.WRONG_FLAG_TEXT, BLACK, 220, True)
BEST_GUESS = Glyph(drawing.BEST_GUESS_TEXT, BLACK, 81, True)
EXPLODED = Glyph(drawing.EXPLODED_TEXT, WHITE, 196, True)
UNSURE = Glyph(drawing.UNSURE_TEXT, BLACK, 220, True)
CROPPED = Glyph(":", 172, bold=True)
"""On the full screen, a line of these runs along each side past which the board may go on."""
PLAYED = Glyph(drawing.PLAYED_TEXT, BLACK, 213, True)

NEEDING, ALLOWING, SHARED = "[]", "()", "[)"
TEAMS = {
    team: Glyph(drawing.CLOSED_TEXT, BLACK, background, team=team)
    for team, background in ((NEEDING, 111), (ALLOWING, 223), (SHARED, 183))
}
"""The sides are blue, sand and lilac, which cannot be taken for the green of safe or the red of a mine."""
_TEAM_KEY = {NEEDING: "needs", ALLOWING: "allows", SHARED: "shared"}

_KEY = {
    PLAYED: "played",
    FORCED_SAFE: "safe",
    FORCED_MINE: "mine",
    SAFE_IF: "safe",
    MINE_IF: "mine",
    WRONG_FLAG: "wrong flag",
    BEST_GUESS: "best guess",
    EXPLODED: "blew up",
    PLAIN["*"]: "known mine",
    UNSURE: "unsure",
}


def plain(position: Position) -> list[Glyph]:
    return [PLAIN[symbol] for symbol in position.symbols]


def with_unsure(position: Position, unsure: Iterable[Cell]) -> list[Glyph]:
    glyphs = plain(position)
    for cell in unsure:
        glyphs[cell] = UNSURE
    return glyphs


def marked(position: Position, safe: Iterable[Cell], mines: Iterable[Cell], guess: Cell | None = None) -> list[Glyph]:
    """Return the glyphs with forced cells marked.

    Flags stay in sight, so that the drawing reads back as the same position.
    """
    glyphs, symbols = plain(position), position.symbols
    for cell in safe:
        glyphs[cell] = WRONG_FLAG if symbols[cell] == "F" else FORCED_SAFE
    for cell in mines:
        if symbols[cell] == "?":
            glyphs[cell] = FORCED_MINE
    if guess is not None and symbols[guess] == "?":
        glyphs[guess] = BEST_GUESS
    return glyphs


def with_marks(position: Position, marks: Marks, guess: Cell | None = None) -> list[Glyph]:
    glyphs = marked(position, marks.safe, marks.mines, guess)
    return with_teams(pointing(glyphs, marks.clues - marks.needing - marks.allowing), marks)


def with_teams(glyphs: list[Glyph], marks: Marks) -> list[Glyph]:
    """Mark the two sides of an argument. A cell that has a colour of its own, such as a safe one, keeps it."""
    for cell in marks.needing | marks.allowing:
        team = ALLOWING if cell not in marks.needing else SHARED if cell in marks.allowing else NEEDING
        glyph = glyphs[cell]._replace(team=team)
        is_plain = glyph.background in (None, TILE)
        glyphs[cell] = glyph._replace(foreground=BLACK, background=TEAMS[team].background) if is_plain else glyph
    return glyphs


def analysed(analysis: Analysis, with_odds: bool) -> list[Glyph]:
    position, guess = analysis.position, analysis.best_guess
    glyphs = marked(position, analysis.safe, analysis.mines, guess.cell if guess else None)
    if with_odds and analysis.odds:
        for cell, glyph in _with_odds(position, analysis.odds):
            glyphs[cell] = glyph
        if guess and position.symbols[guess.cell] == "?":
            glyphs[guess.cell] = BEST_GUESS._replace(text=glyphs[guess.cell].text)
    return pointing(glyphs, analysis.conflict.clues if analysis.conflict else ())


def on_condition(certain: list[Glyph], conditional: list[Glyph]) -> list[Glyph]:
    """Add the marks of a conditional answer to the cells that the certain one leaves closed."""
    weaker = {FORCED_SAFE: SAFE_IF, FORCED_MINE: MINE_IF}
    return [weaker.get(new, new) if old == PLAIN["?"] else old for old, new in zip(certain, conditional)]


def key_with_condition(entries: Key, condition: str) -> Key:
    """Add a condition to the key's entries for conditional cells, for the best guess and for odds."""
    certain = _KEY.keys() - {SAFE_IF, MINE_IF, BEST_GUESS} | {*TEAMS.values()}
    return [(glyph, meaning if glyph in certain else f"{meaning} {condition}".strip()) for glyph, meaning in entries]


def lost(position: Position, mines: frozenset[Cell], exploded: Iterable[Cell]) -> list[Glyph]:
    glyphs = marked(position, [cell for cell in position.cells("F") if cell not in mines], ())
    for cell in mines:
        if position.symbols[cell] == "?":
            glyphs[cell] = PLAIN["*"]
    for cell in exploded:
        glyphs[cell] = EXPLODED
    return glyphs


def pointing(glyphs: list[Glyph], cells: Iterable[Cell]) -> list[Glyph]:
    for cell in cells:
        glyphs[cell] = glyphs[cell]._replace(pointed_at=True)
    return glyphs


def faded(glyph: Glyph) -> Glyph:
    return Glyph(glyph.text, GREY) if glyph.background is None else Glyph(glyph.text, ON_TILE, TILE)


def key(glyphs: list[Glyph], lists_teams: bool = False) -> Key:
    """Return the marks that are in use, each with its meaning."""
    distinct = set(glyphs)
    used = {glyph._replace(team="") for glyph in distinct}
    meanings = _KEY | {PLAIN["*"]: "mine"} if EXPLODED in used else _KEY
    entries = [(glyph, meaning) for glyph, meaning in meanings.items() if glyph in used]
    if lists_teams:
        teams = {glyph.team for glyph in distinct}
        entries += [(TEAMS[team], meaning) for team, meaning in _TEAM_KEY.items() if team in teams]
    odds = sorted((glyph for glyph in used if len(glyph.text) == 2), key=lambda glyph: (glyph.bold, glyph.text))
    return entries + [(glyph, f"is {int(glyph.text)}% likely a mine") for glyph in odds[:1]]


def without_commonest_odds(glyphs: list[Glyph]) -> tuple[list[Glyph], Key]:
    """Save columns by drawing the commonest odds as a closed cell. Return the glyphs, and an entry for the key."""
    odds = Counter(glyph for glyph in glyphs if len(glyph.text) == 2)
    if not odds:
        return glyphs, []
    common = max(odds, key=odds.__getitem__)
    return _moved_to_key(glyphs, common, common._replace(text=drawing.CLOSED_TEXT))


def without_unseen_odds(glyphs: list[Glyph]) -> tuple[list[Glyph], Key]:
    """Draw as closed the cells that no number sees, since they all have one chance.

    Return the glyphs, and an entry for the key.
    """
    unseen = next((glyph for glyph in glyphs if glyph.background == TILE and len(glyph.text) == 2), None)
    return (glyphs, []) if unseen is None else _moved_to_key(glyphs, unseen, PLAIN["?"])


def _moved_to_key(glyphs: list[Glyph], odds: Glyph, closed: Glyph) -> tuple[list[Glyph], Key]:
    return [closed if glyph == odds else glyph for glyph in glyphs], [(closed, f"is {int(odds.text)}%")]


def _with_odds(position: Position, odds: Mapping[Cell, Fraction]) -> Iterator[tuple[Cell, Glyph]]:
    """Yield the cells' odds as glyphs. The frontier is coloured by its risk, and the other cells stay grey."""
    neighbours = position.grid.neighbours
    seen = {near for number in position.cells(NUMBERS) for near in neighbours[number]}
    known: dict[int, Glyph] = {}  # many cells share one fraction, which may be huge
    for cell, chance in odds.items():
        if position.symbols[cell] == "?" and chance.denominator > 1:
            glyph = known.get(id(chance)) or known.setdefault(id(chance), _odds(chance))
            yield cell, glyph if cell in seen else Glyph(glyph.text, _ON_UNSEEN, TILE)


def _odds(chance: Fraction) -> Glyph:
    """Draw a chance as two digits. It is never 00 or 100, which would pass for certain."""
    percent = min(max(round(100 * float(chance)), 1), 99)
    return Glyph(f"{percent:02}", BLACK, next(background for below, background in _RISKS.items() if percent < below))
