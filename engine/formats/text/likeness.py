"""How unlike a game or a puzzle a table is, with one meaning of its symbols."""

from __future__ import annotations

from sapper.engine.formats.text.census import Census, Evidence, Meanings
from sapper.engine.formats.text.doubts import FAR_FETCHED, LIKELY, STRANGE, TOO_DOUBTFUL, UNLIKELY
from sapper.engine.formats.text.draft import BLANK
from sapper.engine.formats.text.habits import UNSEEN_MINE, ZERO, habits
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE

NOT_PLAYED = UNLIKELY - 1
"""For a 0 beside a closed cell, or a wrong flag. Puzzles have the one, and players make the other."""


def doubt_of_play(census: Census, meanings: Meanings, evidence: Evidence) -> int:
    flags = [symbol for symbol, meaning in meanings.items() if meaning in (FLAG, KNOWN_MINE)]
    could_be_other = [symbol for symbol in flags if len(habits(symbol)) > 1]
    doubt = 0
    if any(_is_suspect(census, symbol) for symbol in evidence.uncascaded):
        doubt += FAR_FETCHED
    elif evidence.uncascaded:  # a puzzle that has a 0 for a clue seldom leaves it blank
        doubt += UNLIKELY if BLANK in evidence.uncascaded else NOT_PLAYED
    if could_be_other:
        doubt += _doubt_of_flags(census, meanings, evidence, could_be_other)
    elif evidence.overfilled:
        doubt += NOT_PLAYED
    has_closed_cells = not {CLOSED, UNSEEN_MINE}.isdisjoint(meanings.values())
    are_all_found = census.table.total == sum(census.counts[flag] for flag in flags) or KNOWN_MINE in meanings.values()
    is_won = evidence.is_won and len(flags) == 1 and (are_all_found or not evidence.unseen.total())
    if could_be_other and not has_closed_cells and not is_won:
        doubt += UNLIKELY + LIKELY  # only a game that is won has every cell flagged, and then all alike
    if not census.has_clues and sum(len(habits(symbol)) > 2 for symbol in meanings) > 1:
        doubt += TOO_DOUBTFUL  # with no number, the game has nothing to judge by
    return doubt


def _is_suspect(census: Census, symbol: str) -> bool:
    """Whether the symbol may be no cell at all, but a frame or white space."""
    if symbol == BLANK:
        return census.table.unwritten
    return symbol[0] in "#-_=~*+" and census.keeps_to_the_rim(symbol)


def _doubt_of_flags(census: Census, meanings: Meanings, evidence: Evidence, flags: list[str]) -> int:
    """Players flag cells that a number sees, seldom too many, and often beside closed ones."""
    if any(census.is_framed_by(flag) or (flag == ">" and census.keeps_to_the_rim(flag)) for flag in flags):
        return FAR_FETCHED  # these are a frame, or quote marks
    # One wrong flag overfills up to three numbers or so.
    doubt = min(NOT_PLAYED + (evidence.overfilled - 1) // 3, FAR_FETCHED) if evidence.overfilled else 0
    if CLOSED in meanings.values():
        doubt += min(sum(evidence.unseen[flag] for flag in flags), UNLIKELY)
        if not evidence.flags_touch_closed and ZERO not in meanings.values():
            doubt += NOT_PLAYED  # these are more likely the closed cells and the zeros of a game
    is_beside_our_closed = census.counts[CLOSED] > sum(census.counts[flag] for flag in flags)
    return min(doubt, STRANGE) if is_beside_our_closed else doubt
