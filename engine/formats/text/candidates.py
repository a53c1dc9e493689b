"""The seventh pass: letting the game judge every table with every meaning of its symbols."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import inf

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.text import layouts
from sapper.engine.formats.text.census import CLUES, Census, Meanings
from sapper.engine.formats.text.doubts import IMPOSSIBLE, MARGIN, ONLY_AS_A_PART, SLIGHT, TOO_DOUBTFUL
from sapper.engine.formats.text.draft import Faults, Table
from sapper.engine.formats.text.habits import UNSEEN_MINE, ZERO
from sapper.engine.formats.text.heading import Heading
from sapper.engine.formats.text.meanings import doubt_of_play, meanings_of, shown
from sapper.engine.layout import Layout
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, SIDES, Position

MEANING_NAMES = {CLOSED: "closed", ZERO: "an open 0", FLAG: "a flag", KNOWN_MINE: "a mine", UNSEEN_MINE: "closed"}


@dataclass
class Candidate:
    census: Census
    meanings: Meanings
    board: Position | Layout
    symbol_doubt: int
    illegality: int = 0

    @property
    def doubt(self) -> int:
        return self.census.table.doubt + self.symbol_doubt + self.illegality

    def reading(self, heading: Heading) -> Reading:
        foreign = [
            f"{shown(symbol)} as {MEANING_NAMES[meaning]}"
            for symbol, meaning in self.meanings.items()
            if symbol.upper() != meaning and isinstance(self.board, Position)
        ]
        notes = [*heading.notes, *self.census.table.notes, *([f"read {', '.join(foreign)}"] if foreign else [])]
        return Reading(self.board, tuple(notes), sized=self.census.table.sized)


def rivals(tables: Iterable[Table], heading: Heading, options: Options, faults: Faults) -> list[Candidate]:
    """The best reading, and every other that comes within the margin of it. The likeliest are judged first,
    so that the far-fetched ones need never be."""
    ways = sorted(_ways(tables, heading, options, faults), key=lambda way: way[0])
    found: dict[object, Candidate] = {}
    least = inf
    for index, (prior, census, meanings) in enumerate(ways):
        if prior >= least + MARGIN:
            break
        try:
            candidate = _candidate(census, meanings, prior - census.table.doubt, heading, options)
        except InputError as error:
            faults.add(prior, error, cut=True)
            continue
        if candidate.doubt >= least + MARGIN:
            continue
        next_prior = ways[index + 1][0] if index + 1 < len(ways) else inf
        is_alone = (
            not found
            and not census.table.fault
            and not census.counts_along_an_edge()
            and next_prior >= candidate.doubt + IMPOSSIBLE + MARGIN
        )
        candidate.illegality = 0 if is_alone else _illegality(candidate.board, heading, options)
        worst = ONLY_AS_A_PART if census.table.unwritten else IMPOSSIBLE
        if census.table.fault and (candidate.illegality >= worst or candidate.symbol_doubt >= TOO_DOUBTFUL):
            continue  # short rows are filled up only to make a good position
        if candidate.illegality and census.counts_along_an_edge():
            cause = "the numbers along the edge look like labels, but do not line up with the rows"
            faults.add(census.table.doubt, at_line(census.table.lines[0].number, cause), cut=True)
            continue
        game = _game_of(candidate, options)
        if game not in found or candidate.doubt < found[game].doubt:
            found[game] = candidate
        least = min(least, candidate.doubt)
    ranked = sorted(found.values(), key=lambda candidate: candidate.doubt)
    # The game cannot judge a layout, and nobody is sent onto a mine by one: the plainest is taken.
    margin = SLIGHT if all(isinstance(each.board, Layout) for each in ranked) else MARGIN
    return [candidate for candidate in ranked if candidate.doubt < least + margin]


def _ways(
    tables: Iterable[Table], heading: Heading, options: Options, faults: Faults
) -> Iterator[tuple[int, Census, Meanings]]:
    for table in tables:
        census = Census(table)
        if mine := layouts.plain_mine(census, options):
            if not table.fault or (" " in census.counts and len(census.counts) == 2):
                yield table.doubt, census, {mine: _A_LAYOUTS_MINE}
            continue
        try:
            yield from ((table.doubt + doubt, census, each) for doubt, each in meanings_of(census, heading, options))
        except InputError as error:
            if not table.fault:
                faults.add(table.doubt, error, cut=True)


_A_LAYOUTS_MINE = "layout"


def _candidate(census: Census, meanings: Meanings, doubt: int, heading: Heading, options: Options) -> Candidate:
    if _A_LAYOUTS_MINE in meanings.values():
        return Candidate(census, {}, layouts.from_symbol(census, next(iter(meanings)), heading), 0)
    table = census.table
    plain = {clue: clue for clue in CLUES} | {s: CLOSED if m == UNSEEN_MINE else m for s, m in meanings.items()}
    total = None if heading.cropped else table.total
    if total is None and meanings.get("M") == UNSEEN_MINE:  # LeetCode's boards show every mine
        total = sum(census.counts[symbol] for symbol, meaning in meanings.items() if meaning == UNSEEN_MINE)
    position = Position(["".join(map(plain.__getitem__, row)) for row in table.rows], total, heading.cropped)
    if any(symbol.upper() != meaning for symbol, meaning in meanings.items()) or CLOSED not in meanings or (ZERO in meanings and table.doubt):
        doubt += doubt_of_play(census, meanings, census.evidence(meanings))
    if layouts.is_filled_in(census, meanings, options):
        return Candidate(
            census, meanings, layouts.from_numbers(position, heading), 0 if doubt < TOO_DOUBTFUL else doubt
        )
    return Candidate(census, meanings, position, doubt)


def _illegality(board: Position | Layout, heading: Heading, options: Options) -> int:
    if isinstance(board, Layout):
        return 0
    cropped = options.cropped or heading.cropped
    total = None if cropped else board.total_mines if options.total is None else options.total
    if options.legal(Position(board.rows, total, cropped)):
        return 0
    return ONLY_AS_A_PART if cropped != SIDES and options.legal(Position(board.rows, None, SIDES)) else IMPOSSIBLE


def _game_of(candidate: Candidate, options: Options) -> object:
    """The same for readings that lead to the same play, and so are no rivals."""
    board, census = candidate.board, candidate.census
    if isinstance(board, Layout):
        return board
    total = board.total_mines if options.total is None else options.total
    # A marked mine is a flag or a known mine. And where every cell left must be a mine, how they are drawn is all one.
    symbols = board.symbols.replace(KNOWN_MINE, FLAG)
    if len(set(symbols) & {CLOSED, FLAG}) == 1 and CLOSED not in candidate.meanings:
        evidence = census.evidence(candidate.meanings)
        left = symbols.count(CLOSED) + symbols.count(FLAG)
        is_unsure = KNOWN_MINE in board.symbols and evidence.unseen.total() > 0 and total != left
        if evidence.is_won and not is_unsure:
            symbols = symbols.replace(FLAG, CLOSED)
    return board.grid, symbols, total
