"""Letting the game judge every table with every meaning of its symbols."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.text import layouts
from sapper.engine.formats.text.census import Census, Meanings
from sapper.engine.formats.text.doubts import IMPOSSIBLE, LIKELY, MARGIN, ONLY_AS_A_PART, SLIGHT, TOO_DOUBTFUL, UNLIKELY
from sapper.engine.formats.text.draft import Faults, Table
from sapper.engine.formats.text.habits import UNSEEN_MINE, ZERO
from sapper.engine.formats.text.heading import Heading
from sapper.engine.formats.text.likeness import doubt_of_play
from sapper.engine.formats.text.meanings import meanings_of, shown
from sapper.engine.layout import Layout
from sapper.engine.observation import Observation
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, SIDES, Position

MEANING_NAMES = {CLOSED: "closed", ZERO: "an open 0", FLAG: "a flag", KNOWN_MINE: "a mine", UNSEEN_MINE: "closed"}


@dataclass
class Candidate:
    census: Census
    meanings: Meanings
    board: Position | Layout
    symbol_doubt: int
    totals: tuple[int, ...] = ()
    """These are the totals that the text's count of mines could mean."""
    illegality: int = 0

    @property
    def doubt(self) -> int:
        return self.census.table.doubt + self.symbol_doubt + self.illegality

    @property
    def is_too_doubtful(self) -> bool:
        """Its symbols are, or they are unlikely in a table that is unlikely too."""
        if all(symbol.upper() == meaning for symbol, meaning in self.meanings.items()):
            return False  # they are sapper's own
        on_top = self.census.table.doubt if self.symbol_doubt > UNLIKELY else 0
        return self.symbol_doubt + on_top >= TOO_DOUBTFUL

    @property
    def caveat(self) -> str:
        """Why its size must be confirmed, if it must."""
        table = self.census.table
        if self.illegality and table.may_hide_blanks and CLOSED not in self.meanings.values():
            return "no cell is closed, so blank ones may have been trimmed away and the board be larger than it looks"
        return table.caveat

    def reading(self, heading: Heading) -> Reading:
        foreign = [
            f"{shown(symbol)} as {MEANING_NAMES[meaning]}"
            for symbol, meaning in self.meanings.items()
            if symbol.upper() != meaning and isinstance(self.board, Position)
        ]
        notes = [*heading.notes, *self.census.table.notes, *([f"read {', '.join(foreign)}"] if foreign else [])]
        if isinstance(self.board, Layout):
            return Reading(self.board, tuple(notes))
        table = self.census.table
        observation = replace(Observation.of(self.board, table.sized), totals=self.totals, labels=table.labels)
        return Reading(observation, tuple(notes))


class Way(NamedTuple):
    """A table with a meaning for its symbols, before the game has judged it."""

    doubt: int
    census: Census
    meanings: Meanings
    layout_mine: str = ""
    """For a layout of just two symbols, the one for a mine."""


def rivals(tables: Iterable[Table], heading: Heading, options: Options, faults: Faults) -> list[Candidate]:
    """The best reading, and every other that comes within the margin of it.

    The likeliest ways are judged first, so that the far-fetched ones need never be.
    """
    ways = sorted(_ways(tables, heading, options, faults), key=lambda way: way.doubt)
    found: dict[object, Candidate] = {}
    least = inf
    for way in ways:
        if way.doubt >= least + MARGIN:
            break
        try:
            candidate = _candidate(way, heading, options)
            if candidate.doubt >= least + MARGIN:
                continue
            if not _stands_alone(candidate, ways):
                candidate.illegality = _illegality(candidate, options)
            _check_plausible(candidate)
        except InputError as error:
            if error is not way.census.table.fault:
                faults.add(way.doubt, error, cut=True)
            continue
        game = _game_of(candidate, options)
        if game not in found or candidate.doubt < found[game].doubt:
            found[game] = candidate
        least = min(least, candidate.doubt)
    return _within_the_margin(sorted(found.values(), key=lambda candidate: candidate.doubt))


def _within_the_margin(ranked: list[Candidate]) -> list[Candidate]:
    if ranked and not ranked[0].is_too_doubtful:
        ranked = ranked[:1] + [candidate for candidate in ranked[1:] if candidate.symbol_doubt <= TOO_DOUBTFUL]
    # The game cannot judge a layout, and nobody is sent onto a mine by one: the plainest is taken.
    margin = SLIGHT if all(isinstance(each.board, Layout) for each in ranked) else MARGIN
    close = [candidate for candidate in ranked if candidate.doubt < ranked[0].doubt + margin]
    if all(each.illegality and each.census is close[0].census for each in close):
        # The verdict is the same whichever is taken, so a smaller lead in the symbols is enough.
        plainest = min((each.symbol_doubt for each in close), default=0)
        return [each for each in close if each.symbol_doubt < plainest + LIKELY]
    return close


def _ways(tables: Iterable[Table], heading: Heading, options: Options, faults: Faults) -> Iterator[Way]:
    for table in tables:
        census = Census(table)
        if mine := layouts.plain_mine(census, options):
            yield Way(table.doubt, census, {}, mine)
            continue
        try:
            for doubt, meanings in meanings_of(census, heading, options):
                yield Way(table.doubt + doubt, census, meanings)
        except InputError as error:
            if not table.fault:
                faults.add(table.doubt, error, cut=True)


def _candidate(way: Way, heading: Heading, options: Options) -> Candidate:
    census, meanings, table = way.census, way.meanings, way.census.table
    if way.layout_mine:
        return Candidate(census, {}, layouts.from_symbol(census, way.layout_mine, heading), 0)
    seen = {symbol: CLOSED if meaning == UNSEEN_MINE else meaning for symbol, meaning in meanings.items()}
    is_star_a_flag = seen.get("*") == KNOWN_MINE and not _star_is_certain(meanings, heading, options)
    as_flag = {"*": FLAG} if is_star_a_flag else {}
    seen |= as_flag
    total = None if heading.cropped else table.total
    if total is None and meanings.get("M") == UNSEEN_MINE:  # LeetCode's boards show every mine
        total = sum(census.counts[symbol] for symbol, meaning in meanings.items() if meaning == UNSEEN_MINE)
    position = Position(["".join(map(seen.get, row, row)) for row in table.rows], total, heading.cropped)
    doubt = way.doubt - table.doubt + doubt_of_play(census, meanings, census.evidence(meanings))
    if layouts.is_filled_in(census, meanings, options):
        return Candidate(census, meanings, layouts.from_numbers(position, heading), doubt)
    return Candidate(census, meanings | as_flag, position, doubt, _possible_totals(position, heading, table))


def _star_is_certain(meanings: Meanings, heading: Heading, options: Options) -> bool:
    """A `*` is a known mine in sapper's own symbols, or if the text or the user says so. Elsewhere it may be a flag."""
    is_own = all(symbol == CLOSED for symbol, meaning in meanings.items() if meaning == CLOSED)
    return is_own or "*" in heading.legend or options.format in ("drawn", "minesweepr")


def _possible_totals(position: Position, heading: Heading, table: Table) -> tuple[int, ...]:
    """A count of the mines left leaves out the flags. A `*` may be another program's flag."""
    count, flags = position.total_mines, position.symbols.count(FLAG)
    if count is None:
        return ()
    if not (heading.may_be_mines_left or table.has_lone_number):
        return (count,)
    return tuple({count, count + flags, count + flags + position.symbols.count(KNOWN_MINE)})


def _stands_alone(candidate: Candidate, ways: list[Way]) -> bool:
    """Whether it would be taken even if it were impossible, so that judging it would be time lost."""
    census = candidate.census
    if census.table.fault or census.table.may_hide_blanks or census.counts_along_an_edge():
        return False
    return len(ways) == 1 or ways[1].doubt >= candidate.doubt + IMPOSSIBLE + MARGIN


def _illegality(candidate: Candidate, options: Options) -> int:
    board = candidate.board
    if isinstance(board, Layout):
        return 0
    cropped = options.cropped or board.cropped
    totals = () if cropped else candidate.totals if options.total is None else (options.total,)
    if any(options.legal(Position(board.rows, total, cropped)) for total in totals or [None]):
        return 0
    return ONLY_AS_A_PART if cropped != SIDES and options.legal(Position(board.rows, None, SIDES)) else IMPOSSIBLE


def _check_plausible(candidate: Candidate) -> None:
    """Short rows are filled up only to make a good board, and labels are not passed off as an impossible one."""
    table = candidate.census.table
    worst = ONLY_AS_A_PART if table.unwritten else IMPOSSIBLE
    if table.fault and (candidate.illegality >= worst or candidate.symbol_doubt >= TOO_DOUBTFUL):
        raise table.fault
    if candidate.illegality and candidate.census.counts_along_an_edge():
        raise at_line(table.lines[0].number, "the numbers along the edge look like labels, but do not fit the rows")


def _game_of(candidate: Candidate, options: Options) -> object:
    """The same for readings that lead to the same play, and so are no rivals."""
    board, census = candidate.board, candidate.census
    if isinstance(board, Layout):
        return board
    total = board.total_mines if options.total is None else options.total
    # A marked mine is a flag or a known mine. And where every cell left must be a mine, how they are drawn is all one.
    symbols = board.symbols.replace(KNOWN_MINE, FLAG)
    if (CLOSED in symbols) != (FLAG in symbols) and CLOSED not in candidate.meanings:
        evidence = census.evidence(candidate.meanings)
        left = symbols.count(CLOSED) + symbols.count(FLAG)
        is_unsure = KNOWN_MINE in board.symbols and evidence.unseen.total() > 0 and total != left
        if evidence.is_won and not is_unsure:
            symbols = symbols.replace(FLAG, CLOSED)
    return board.grid, symbols, total
