"""Giving a table's symbols their meanings, in every way, each with its doubt."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from sapper.engine.errors import InputError, at_line, quoted
from sapper.engine.formats.reading import Options
from sapper.engine.formats.text.census import RARE, Census, Meanings
from sapper.engine.formats.text.dialects import DIALECTS, EMOJI, SAPPER, Dialect
from sapper.engine.formats.text.doubts import FAR_FETCHED, SLIGHT, STRANGE, TOO_DOUBTFUL, UNLIKELY
from sapper.engine.formats.text.draft import BLANK
from sapper.engine.formats.text.habits import SECOND_CLOSED, UNSEEN_MINE, ZERO, habits
from sapper.engine.formats.text.heading import Heading
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE

MOST_SYMBOLS = 7
"""Beside the digits 1 to 8. A lost game has the most: 0, closed, a question mark, two flags and two mines."""


def meanings_of(census: Census, heading: Heading, options: Options) -> Iterator[tuple[int, Meanings]]:
    """Each meaning of the symbols, with the doubt that their habits give it. Raises where there is none."""
    symbols = census.symbols
    if dialect := _dialect(census, options):
        yield 0, {symbol: _in_dialect(symbol, dialect, census, options) for symbol in symbols}
        return
    if options.format == EMOJI and all(symbol.isascii() and not symbol.startswith(":") for symbol in symbols):
        raise InputError("--from says emoji, but no cell is one")
    if len(symbols) > MOST_SYMBOLS:
        raise not_a_cell(census, min(symbols, key=census.counts.__getitem__))
    choices = [_choices(symbol, census, heading, options) for symbol in symbols]
    for picked in product(*(each.items() for each in choices)):
        doubt = sum(doubt for _, doubt in picked)
        if doubt <= FAR_FETCHED + STRANGE or all(len(each) == 1 for each in choices):
            meanings = dict(zip(symbols, (meaning for meaning, _ in picked)))
            yield doubt + _sharing_doubt(census, meanings), meanings


def _in_dialect(symbol: str, dialect: Dialect, census: Census, options: Options) -> str:
    meaning = CLOSED if _is_named(symbol, options) else dialect.meaning(symbol)
    if meaning is None:
        raise not_a_cell(census, symbol, f"in {options.format}")
    return meaning


def not_a_cell(census: Census, symbol: str, where: str = "here") -> InputError:
    lines = census.table.lines
    line = next((line for line in lines if symbol in line.text), lines[0])
    return at_line(line.number, f"{shown(symbol)} is not a cell {where}: expected 0-8, ?, F or *")


def shown(symbol: str) -> str:
    return "a blank" if symbol == BLANK else quoted(symbol)


def _dialect(census: Census, options: Options) -> Dialect | None:
    """The dialect that the user names, or that the grid is plainly in."""
    if options.format in DIALECTS:
        return DIALECTS[options.format]
    symbols = set(census.symbols)
    if options.closed is not None:
        return None
    is_all_mines = set(census.counts) == {KNOWN_MINE}
    if is_all_mines or (CLOSED in symbols and symbols <= set("0?Ff*")):
        return SAPPER
    for dialect in DIALECTS.values():
        if any(set(sign.split()) <= symbols for sign in dialect.signs) and _is_all_in(dialect, census):
            return dialect
    return None


def _is_all_in(dialect: Dialect, census: Census) -> bool:
    meanings = {symbol: meaning for symbol in census.symbols if (meaning := dialect.meaning(symbol))}
    zeros = [symbol for symbol in meanings if meanings[symbol] == ZERO]
    if len(meanings) < len(census.symbols) or len(zeros) > 1:
        return False
    evidence = census.evidence(meanings)
    if dialect.shows_every_mine:
        marks = [symbol for symbol in meanings if meanings[symbol] in (FLAG, UNSEEN_MINE)]
        is_all = census.table.total == sum(census.counts[symbol] for symbol in marks)
        is_given_away = is_all or len(marks) > 1 or "B" in meanings or any(evidence.unseen[mark] for mark in marks)
        return evidence.marks_are_exact and is_given_away
    # Tools' codes clash, so their flags must fit, unless a loss has shown one to be wrong.
    must_fit = all(symbol.lstrip("-").isdigit() for symbol in meanings) and "14" not in meanings
    return not evidence.uncascaded - {ZERO} and not (must_fit and evidence.overfilled)


def _is_named(symbol: str, options: Options) -> bool:
    """Whether the user says that this symbol is closed."""
    if options.closed is None:
        return False
    named = options.closed.strip().lower()
    return symbol.lower() == named or (symbol in (BLANK, "[]") and named in ("", "blank", "space", "[ ]"))


def _choices(symbol: str, census: Census, heading: Heading, options: Options) -> dict[str, int]:
    if _is_named(symbol, options):
        twins = [other for other in census.symbols if other.lower() == symbol.lower()]
        if len(twins) == 1 or symbol == options.closed:
            return {CLOSED: 0}
    choices = dict(habits(symbol))
    if symbol == "💣" and "💥" in census.symbols:
        return {UNSEEN_MINE: 0}
    if symbol == "*" and CLOSED in census.symbols and set(census.symbols) <= set("0?Ff*._ "):
        return {KNOWN_MINE: 0}
    if census.counts[symbol] < RARE and options.closed is None:
        choices = {meaning: doubt if doubt <= UNLIKELY else TOO_DOUBTFUL for meaning, doubt in choices.items()}
    if _is_a_mistyped_digit(symbol, census):
        choices = {meaning: doubt + TOO_DOUBTFUL for meaning, doubt in choices.items()}
    if symbol == "#" and CLOSED in census.symbols:
        choices[FLAG] = STRANGE  # more likely the closed cells, with a question mark among them
    told = heading.legend.get(symbol) or heading.legend.get(symbol.swapcase())
    if told and options.closed is None:
        return {told: 0}
    is_another_closed = options.closed is not None or CLOSED in heading.legend.values()
    if is_another_closed and symbol not in SECOND_CLOSED and len(choices) > 1:
        choices.pop(CLOSED, None)
    return choices


def _is_a_mistyped_digit(symbol: str, census: Census) -> bool:
    if census.counts[symbol] >= RARE:
        return False
    if symbol == "9":
        return not all(other.lstrip("-").isdigit() for other in census.symbols)  # among codes it is one more
    return symbol in "oO" and CLOSED in census.symbols


def _sharing_doubt(census: Census, meanings: Meanings) -> int:
    """Two symbols for one thing are strange."""
    sharing: dict[str, set[str]] = {}
    for symbol, meaning in meanings.items():
        sharing.setdefault(meaning, set()).add(symbol.lower())
    closed, flags = sharing.get(CLOSED, set()), sharing.get(FLAG, set()) - {"14", "❌"}
    doubt = FAR_FETCHED * (len(sharing.get(ZERO, ())) > 1) + (UNLIKELY + SLIGHT) * (len(flags) > 1)
    if meanings.get(ZERO) == CLOSED and flags and ZERO not in sharing:
        doubt += FAR_FETCHED  # where 0 is closed, something else is drawn for an open 0
    if len(closed) > 1:
        doubt += UNLIKELY + SLIGHT if _are_question_marks(census, meanings) else FAR_FETCHED
    return doubt


def _are_question_marks(census: Census, meanings: Meanings) -> bool:
    """Whether the closed cells are one main symbol, with a few question marks among them."""
    closed = {symbol for symbol, meaning in meanings.items() if meaning == CLOSED}
    if len(closed - SECOND_CLOSED) != 1:
        return False
    (main,) = closed - SECOND_CLOSED
    are_few = 2 * sum(census.counts[mark] for mark in closed - {main}) < census.counts[main]
    could_be_the_zero = ZERO not in meanings.values() and habits(main).get(ZERO, STRANGE) < STRANGE
    is_no_cell = census.is_framed_by(main) or (main == BLANK and census.table.unwritten)
    return are_few and not could_be_the_zero and not is_no_cell
