"""The review of one game, either brief or with every move that took a risk."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from sapper.cli import terminal
from sapper.cli.views import text
from sapper.cli.views.game import game_scene
from sapper.cli.views.scene import EXPLODED, PLAYED, WRONG_FLAG, Scene
from sapper.engine.position import Position
from sapper.solver.analysis.judgement import Judgement
from sapper.solver.analysis.lesson import Explanation
from sapper.solver.reviewing import Review, timing
from sapper.solver.words.phrases import joined, pattern_name, percent, plural

DRAWN_CELLS = 1_000_000
"""Each drawing goes over the whole board. Past this many cells in all, only the last move is drawn."""
TALLEST_WHOLE = 30
"""A mistake is drawn close up if its board has more rows than this, or is too wide for the terminal."""
REACH = 2
"""A close-up reaches far enough to show the numbers next to a cell, and all of their neighbours."""
BRIEF_TEXT_LINES = 12
"""A brief review needs about this many lines beside its board's rows. It draws a close-up if both would not fit."""
LAST_LINES = 3
"""The lines that are kept for the advice on --explain, and for the shell's prompt."""
MOST_UNJUDGED = 10

KINDS = {
    "first": "the first move",
    "safe": "provably safe",
    "forced-guess": "forced guess",
    "needless-guess": "needless guess",
    "blunder": "blunder",
    "undecided": "not judged in time",
}
ENDINGS = {
    "won": "won",
    "mistake": "lost by mistake",
    "bad-luck": "lost by bad luck",
    "lost": "lost in a mode that moves mines",
    "undecided": "lost on a move not judged",
    "unfinished": "unfinished",
}
ACTIONS = {"open": "opened", "chord": "chorded on", "flag": "flagged", "unflag": "unflagged"}
NO_PATTERN = {"guess": "a guess", "blunder": "provably a mine", "wrong-flag": "not a mine"}


def in_full(review: Review) -> Iterator[str]:
    yield terminal.prose(describe_ending(review))
    yield ""
    yield text.board(game_scene(review.game)) + "\n"
    yield from _risks(review)
    for paragraph in [*_risks_in_all(review), *_figures(review), *_hesitations(review)]:
        yield terminal.prose(paragraph)


def briefly(review: Review, for_more: str = "Add --explain") -> Iterator[str]:
    """Show how the game ended and the move that mattered most, with only that move's board.

    The hesitations and then the figures are left out if they would push the first line off the screen.
    """
    number = _key_move(review)
    lead = [terminal.prose(describe_ending(review))]
    if number is None:
        lead += ["No mistake was found."] if review.survival_odds < 1 else []
        lead += map(terminal.prose, _risks_in_all(review))
    else:
        move, tallest = review.moves[number - 1], min(TALLEST_WHOLE, terminal.height() - BRIEF_TEXT_LINES)
        why = "" if review.result == "lost" or len(review.mistakes) == 1 else "The riskiest mistake: "
        lead.append(terminal.prose(why + describe_move(number, move)))
        lead.append(_board_before(number, move, review.position_before(number), tallest))
        lead += map(terminal.prose, _unjudged(review))
    unshown = _other_risks(review, number)
    for topic, paragraphs in (("your speed", _figures(review)), ("your pauses", _hesitations(review))):
        longer = [*lead, *map(terminal.prose, paragraphs)]
        if not paragraphs or "\n".join(longer).count("\n") + LAST_LINES < terminal.height():
            lead = longer
        else:
            unshown.append(topic)
    yield "\n".join(lead)
    if unshown:
        yield terminal.prose(f"{for_more} to see {joined(unshown)}.")


def _other_risks(review: Review, shown: int | None) -> list[str]:
    others = {number for number, move in enumerate(review.moves, 1) if move.mine_odds and number != shown}
    mistakes = others.intersection(review.mistakes)
    counts = {"more mistake": len(mistakes), "other risk" if shown else "risk": len(others - mistakes)}
    return [plural(count, noun) for noun, count in counts.items() if count]


def _key_move(review: Review) -> int | None:
    """Return the number of the move that lost the game, or else that of the riskiest mistake."""
    if review.result == "lost":
        return len(review.moves)
    return max(review.mistakes, key=lambda number: review.moves[number - 1].mine_odds or 0, default=None)


def describe_ending(review: Review) -> str:
    game = review.game
    seed = "" if game.seed is None else f", seed {terminal.visible(game.seed)}"
    board = " ".join([str(game.level), *(word for word in game.deal.variant if word != "no-guess")]) + seed
    if not review.moves:
        return f"Unfinished: no cell was opened ({board})."
    length = f"{plural(len(review.moves), 'move')} and {review.seconds:.2f} s"
    ending = f"{ENDINGS[review.certain_ending].capitalize()} after {length} ({board})."
    if review.result == "lost" and len(review.moves) == 1:
        return f"{ending} The first cell, {review.moves[0].name}, was a mine."
    return ending


def one_move(number: int, move: Judgement, position: Position) -> Iterator[str]:
    """Show one move, on the whole board as it stood before."""
    yield _whole_board(number, move, position) + "\n"
    yield terminal.prose(describe_move(number, move))


# The moves


def _risks(review: Review) -> Iterator[str]:
    drawings_left = DRAWN_CELLS // review.game.grid.size
    for number, move in enumerate(review.moves, 1):
        if not (move.mine_odds or move.is_mistake):
            continue
        yield terminal.prose(describe_move(number, move), "  ")
        if went_wrong(move) and (drawings_left > 0 or move is review.moves[-1]):
            drawings_left -= 1
            yield _board_before(number, move, review.position_before(number), TALLEST_WHOLE)


def _risks_in_all(review: Review) -> Iterator[str]:
    kinds = {move.kind for move in review.moves}
    risks = sum(1 for move in review.moves if move.mine_odds)
    if risks and "blunder" not in kinds and not review.record.moves_mines:
        which = "the one risky move" if risks == 1 else f"all {risks} risky moves"
        yield f"The chance of surviving {which} was {percent(review.survival_odds)}."
    yield from _unjudged(review)
    if "safe" in kinds and "undecided" not in kinds and not risks:
        yield "Every move after the first was provably safe."


def _unjudged(review: Review) -> Iterator[str]:
    if numbers := [str(number) for number, move in enumerate(review.moves, 1) if move.kind == "undecided"]:
        listed = ", ".join(numbers[:MOST_UNJUDGED]) + (", ..." if len(numbers) > MOST_UNJUDGED else "")
        yield f"Time ran out on {plural(len(numbers), 'move')} (number {listed}). Try a longer --time-limit."


def _as_shown(move: Judgement) -> Judgement:
    # A grade and a best guess rest on odds, so neither is shown where the mode may move mines.
    return replace(move, graded=None, unavoidable=False) if move.moves_mines and move.graded else move


def went_wrong(move: Judgement) -> bool:
    move = _as_shown(move)
    return move.is_mistake or move.grade == "inaccurate"


def describe_move(number: int, move: Judgement) -> str:
    name, reason = move.grid.name, move.text_without_odds if move.moves_mines else move.text
    move = _as_shown(move)
    kind = "unavoidable guess" if move.unavoidable else f"{move.grade} guess" if move.grade else KINDS[move.kind]
    chord = " (chord)" if move.is_chord else ""
    parts = [f"Move {number}, {name(move.opened if move.cell is None else move.cell)}{chord}: {kind}.", reason]
    if move.kind == "blunder" and move.missed:
        parts.append(f"The easiest safe move was {name(move.missed.cell)}, by {pattern_name(move.missed.pattern)}.")
    if move.missed_guess:
        parts.append(f"The best guess was {name(move.missed_guess.cell)} ({percent(move.missed_guess.mine_odds)}).")
    return " ".join(filter(None, parts))


def _board_before(number: int, move: Judgement, position: Position, tallest: int) -> str:
    grid = position.grid
    if grid.height <= tallest and 2 * grid.width + 4 <= terminal.width():
        return f"\n{_whole_board(number, move, position)}\n"
    return f"\n{text.close_up(move_scene(number, move, position), REACH)}\n"


def _whole_board(number: int, move: Judgement, position: Position) -> str:
    return text.board(move_scene(number, move, position), f"{position.heading}  before move {number}")


def move_scene(number: int, move: Judgement, position: Position) -> Scene:
    """Mark the cell that was opened, the better one, the lesson's cells, and any wrong flags that a chord trusted."""
    explanation, better = move.lesson.explanation if move.lesson else Explanation(), _as_shown(move).better
    if move.safe_move is None:
        explanation = explanation._replace(guess=better)
    else:
        explanation = explanation._replace(safe=explanation.safe | {move.safe_move})
    scene = Scene.of_explanation(position, explanation).saying(describe_move(number, move))
    scene = scene.marking(WRONG_FLAG, move.wrong_flags).marking(EXPLODED, move.exploded).marking(PLAYED, [move.opened])
    needed = frozenset({move.opened, *move.exploded, move.opened if better is None else better})
    scene = replace(scene, cell=move.cell, window=needed | explanation.focus)
    return scene if text.fits_close_up(scene, REACH) else replace(scene, window=needed)


# The summary


def _figures(review: Review) -> list[str]:
    if not review.moves:
        return []
    cleared = "" if review.result == "won" else f"{review.bbbv_cleared} of "
    rate = [] if review.bbbv_per_second is None else [f"{review.bbbv_per_second:.2f}/s"]
    clicks = "{} ({} left, {} right, {} chord)".format(plural(sum(review.clicks), "click"), *review.clicks)
    return ["   ".join([f"3BV {cleared}{review.bbbv}", *rate, clicks, f"{review.efficiency:.0%} efficient"])]


def _hesitations(review: Review) -> list[str]:
    if not review.hesitations:
        return []
    heading = f"You usually took {timing.usual_wait(review.record):.2f} s over a move, but hesitated for:"
    return [heading, *(f"  {_hesitation(review, move)}" for move in review.hesitations)]


def _hesitation(review: Review, move: timing.TimedMove) -> str:
    when = f"before move {move.number}" if move.number <= len(review.moves) else "after the last move"
    why = f" ({NO_PATTERN.get(move.pattern) or f'by {pattern_name(move.pattern)}'})" if move.pattern else ""
    return f"{move.wait:.2f} s {when}, then {ACTIONS[move.action]} {review.game.grid.name(move.cell)}{why}."
