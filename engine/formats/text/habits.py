"""Ruling out unusual candidates, by the rules of the game and by the habits of people who write boards.

Habits are not weighed against each other. A candidate is ruled out only by another that keeps every habit which it
keeps, and one more. So a new habit cannot turn one answer into another: it can only settle a question, or raise one.
"""

from __future__ import annotations

from collections.abc import Callable

from sapper.engine.formats.legality import counts_fit
from sapper.engine.formats.reading import Options
from sapper.engine.formats.symbols import BLANK, CLUES, SHOWN_MINE, ZERO, usual_meanings
from sapper.engine.formats.text.meanings import Interpretation
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, NUMBERS, SIDES, Position

SEVERAL = 3
"""Among this many flags, one may be wrong."""

Habit = Callable[[Interpretation], bool]


def zeros_are_opened_around(candidate: Interpretation) -> bool:
    """A game opens the neighbours of a 0. A puzzle does not, but it seldom writes its 0 as anything else."""
    zeros = candidate.cells_with([symbol for symbol in candidate.symbols_for(ZERO) if symbol != ZERO])
    return not any(candidate.touches(cell, CLOSED + FLAG + KNOWN_MINE) for cell in zeros)


def written_zeros_are_opened_around(candidate: Interpretation) -> bool:
    """The same holds for the digit 0, in all but puzzles."""
    zeros = candidate.cells_with([ZERO] if candidate.meanings.get(ZERO) == ZERO else [])
    return not any(candidate.touches(cell, CLOSED + FLAG) for cell in zeros)


def flags_fit_their_numbers(candidate: Interpretation) -> bool:
    """No number touches more flags than it shows, though one flag among several may be wrong."""
    flags = _possible_flags(candidate)
    if not flags:
        return True
    position = candidate.position
    overfilled = {cell for cell, excess in zip(position.cells(NUMBERS), candidate.excess(flags)) if excess > 0}
    if not overfilled or len(flags) < SEVERAL:
        return not overfilled
    suspects = [flag for flag in flags if overfilled.issubset(position.grid.neighbours[flag])]
    return any(max(candidate.excess([flag for flag in flags if flag != wrong])) <= 0 for wrong in suspects)


def flags_touch_numbers(candidate: Interpretation) -> bool:
    """A player flags only cells that a number sees."""
    return all(candidate.touches(flag, NUMBERS[1:]) for flag in _possible_flags(candidate))


def flags_are_among_closed_cells(candidate: Interpretation) -> bool:
    """With no symbol for 0, two kinds of cell that never touch are more likely closed cells and zeros than flags."""
    flags = _possible_flags(candidate)
    return not flags or ZERO in candidate.meanings.values() or any(candidate.touches(flag, CLOSED) for flag in flags)


def some_cell_is_closed(candidate: Interpretation) -> bool:
    """Nobody asks about a finished game, unless the symbols show that it is one."""
    if candidate.symbols_for(CLOSED, SHOWN_MINE):
        return True
    flags = candidate.symbols_for(FLAG, KNOWN_MINE)
    return bool(flags) and not any(CLOSED in usual_meanings(flag) for flag in flags)


def the_game_is_not_won(candidate: Interpretation) -> bool:
    """Nobody asks about a game in which every cell that is left must be a mine."""
    left = candidate.cells_of(CLOSED, FLAG)
    return any(candidate.excess(left)) or not all(candidate.touches(cell, NUMBERS) for cell in left)


def each_meaning_has_one_symbol(candidate: Interpretation) -> bool:
    """Question marks among the closed cells, and two kinds of flag, are rare."""
    return all(len({symbol.lower() for symbol in candidate.symbols_for(meaning)}) < 2 for meaning in (CLOSED, FLAG))


def no_closed_cell_is_dropped(candidate: Interpretation) -> bool:
    """Where a blank is a closed cell, the blanks that are written at an edge are cells too, and not padding."""
    return not (candidate.table.drops_blank_cells and candidate.meanings.get(BLANK) == CLOSED)


def nothing_was_taken_off_by_guess(candidate: Interpretation) -> bool:
    """What could be labels or a frame is more often cells, unless something else bears it out."""
    return not candidate.table.block.guess


HABITS: tuple[Habit, ...] = (
    zeros_are_opened_around,
    written_zeros_are_opened_around,
    flags_fit_their_numbers,
    flags_touch_numbers,
    flags_are_among_closed_cells,
    some_cell_is_closed,
    the_game_is_not_won,
    each_meaning_has_one_symbol,
    no_closed_cell_is_dropped,
    nothing_was_taken_off_by_guess,
)


def _possible_flags(candidate: Interpretation) -> list[int]:
    """Return the flags whose symbol could mean something else. An `F` is a flag however wrong it is."""
    return candidate.cells_with([flag for flag in candidate.symbols_for(FLAG) if usual_meanings(flag) != (FLAG,)])


def is_legal(candidate: Interpretation, options: Options) -> bool:
    """Tell whether the numbers can hold, with the total and the sides that the user or the text gives."""
    if candidate.layout:
        return True
    position = candidate.position
    cropped = options.cropped or position.cropped
    totals = () if cropped else candidate.totals if options.total is None else (options.total,)
    return any(counts_fit(Position(position.rows, total, cropped)) for total in totals or [None])


def _is_legal_as_a_part(candidate: Interpretation) -> bool:
    return counts_fit(Position(candidate.position.rows, None, SIDES))


def likeliest(candidates: list[Interpretation], options: Options) -> list[Interpretation]:
    """Return the candidates that no other rules out, with one for each different game. The most usual come first."""
    layouts = [each for each in candidates if each.layout]
    with_clues = (each for each in candidates if not each.layout and not CLUES.isdisjoint(each.counts))
    if layouts and not any(is_legal(each, options) for each in with_clues):
        return _plainest_layouts(layouts)
    if len(candidates) == 1 and not candidates[0].table.fault:
        return candidates
    # Each habit or test of legality that a candidate fails is noted by the function that checks it.
    broken: dict[Interpretation, set[object]] = {
        each: set() if each.layout else {habit for habit in HABITS if not habit(each)} for each in candidates
    }
    judged: list[Interpretation] = []
    for candidate in sorted(candidates, key=lambda each: len(broken[each])):
        if any(broken[other] < broken[candidate] for other in judged):
            continue  # legality is slow to judge, and could not save it
        if not is_legal(candidate, options):
            broken[candidate] |= {is_legal} if _is_legal_as_a_part(candidate) else {is_legal, _is_legal_as_a_part}
        if not candidate.table.fault or _bears_out_its_blanks(candidate, broken[candidate]):
            judged.append(candidate)
    kept = [each for each in judged if not any(broken[other] < broken[each] for other in judged)]
    # An impossible position is a rival only if it is usual in every other way. Otherwise it is just a wrong reading.
    excusable = {is_legal, _is_legal_as_a_part, written_zeros_are_opened_around}
    kept = [each for each in kept if is_legal not in broken[each] or broken[each] <= excusable] or kept
    # Blank zeros at an edge change no answer, so there the board is taken as it is written.
    kept = [each for each in kept if not each.table.drops_blank_cells or each.meanings.get(BLANK) == CLOSED] or kept
    kept.sort(key=lambda each: (len(broken[each]), bool(each.table.question)))
    return _one_for_each_game(kept, options)


def _bears_out_its_blanks(candidate: Interpretation, broken: set[object]) -> bool:
    """Short rows are more often mistyped than trimmed. So the blanks that fill them must make a faultless game."""
    may_be_cut_short = bool(candidate.table.question) and _is_legal_as_a_part not in broken
    is_second_symbol = candidate.meanings.get(BLANK) == CLOSED and each_meaning_has_one_symbol in broken
    is_possible = is_legal not in broken or may_be_cut_short
    return (
        is_possible and not is_second_symbol and broken.isdisjoint({zeros_are_opened_around, flags_fit_their_numbers})
    )


def _plainest_layouts(layouts: list[Interpretation]) -> list[Interpretation]:
    """The game cannot judge a layout, so its white space is taken as it is written, in the first split that fits."""
    if unsized := [each for each in layouts if each.table.question]:
        return list({each.board: each for each in (layouts[0], unsized[0])}.values())
    layouts = [each for each in layouts if not each.table.block.guess] or layouts
    same_rows = [each for each in layouts if each.table.block is layouts[0].table.block]
    return [max(same_rows, key=lambda each: len(each.cells))]


def _one_for_each_game(candidates: list[Interpretation], options: Options) -> list[Interpretation]:
    games: dict[object, Interpretation] = {}
    for each in candidates:
        total = each.table.size.total if options.total is None else None
        games.setdefault(each.layout or (each.position.rows, total), each)
    return list(games.values())
