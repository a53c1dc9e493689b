"""This module chooses what a picture of an answer shows, and puts it in a file or in the terminal."""

from __future__ import annotations

import sys
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sapper.cli import terminal
from sapper.cli.render import conditions, glyphs, nudge
from sapper.cli.render.glyphs import Glyph
from sapper.engine.grid import Cell
from sapper.engine.observation import Observation
from sapper.engine.position import NUMBERS
from sapper.solver.analysis.answer import Answer
from sapper.solver.teaching.lesson import Marks

if TYPE_CHECKING:
    from PIL.Image import Image


class Drawing(NamedTuple):
    """A drawing has everything that a picture shows, in any format."""

    observation: Observation
    board: list[Glyph]
    caption: Sequence[str]
    condition: str = ""
    """The key adds these words to each mark that holds only on a condition."""
    move: Cell | None = None
    clues: Collection[Cell] = ()
    """These numbers prove the move."""
    marks: Marks = Marks()


def of_answer(answer: Answer, odds: bool, caption: Sequence[str]) -> Drawing:
    """Mark the forced cells and the recommended move. With no safe move, show the odds and the best guess."""
    _, lesson = conditions.easiest_move(answer)
    board, condition = conditions.marked(answer, odds or lesson is None)
    if lesson:
        return Drawing(answer.observation, board, caption, condition, lesson.cell, lesson.marks.clues, lesson.marks)
    return Drawing(answer.observation, board, caption, condition, conditions.recommended(answer))


def of_hint(answer: Answer, caption: Sequence[str]) -> Drawing:
    """Mark only the numbers to look at."""
    observation, clues = answer.observation, nudge.clues_of(conditions.easiest_move(answer)[1])
    return Drawing(observation, glyphs.with_unsure(observation.position, observation.unsure), caption, clues=clues)


def of_unsure_cells(observation: Observation) -> Drawing:
    caption = ["The marked cells could not be read, and the answer depends on them."]
    return Drawing(observation, glyphs.with_unsure(observation.position, observation.unsure), caption)


def save(drawing: Drawing, path: str) -> None:
    from sapper.cli import files

    if path.lower().endswith(".svg"):
        from sapper.cli.render import svg

        position = drawing.observation.position
        board = glyphs.pointing(glyphs.with_teams(drawing.board, drawing.marks), () if drawing.move else drawing.clues)
        files.replace(path, svg.picture(position.grid, board, position.heading, drawing.caption, drawing.condition))
    else:
        from sapper.cli.render import png

        picture, key = _marked(drawing)
        files.replace(path, png.encoded(png.with_caption(picture, key, drawing.caption)))


def can_show() -> bool:
    """Return whether the terminal can show pictures. Importing the library asks the terminal, which takes a moment."""
    if not (terminal.is_interactive() and terminal.in_colour()):
        return False
    from textual_image import renderable

    return renderable.Image in (renderable.SixelImage, renderable.TGPImage)


def show(drawing: Drawing) -> None:
    """Show the board's part of the screenshot in the terminal, with the key to its marks."""
    from rich.console import Console
    from textual_image import renderable

    from sapper.cli.render import png

    picture, key = _marked(drawing)
    assert drawing.observation.screenshot is not None
    left, top, right, bottom = map(round, drawing.observation.screenshot.board)
    picture = picture.crop((left, top, right, bottom))
    if picture.width < png.PLAIN_WIDTH:  # the key needs room
        picture = picture.resize((png.PLAIN_WIDTH, picture.height * png.PLAIN_WIDTH // picture.width))
    sys.stdout.flush()
    console = Console(height=max(terminal.height() * 2 // 3, 1))
    console.print(renderable.Image(png.with_caption(picture, key, ()), width="auto", height="auto"))


def _marked(drawing: Drawing) -> tuple[Image, glyphs.Key]:
    from sapper.cli.render import png

    observation = drawing.observation
    board, unseen = glyphs.without_unseen_odds(drawing.board)
    key = [(glyph, meaning) for glyph, meaning in glyphs.key(board) if glyph != glyphs.PLAIN["*"]]
    key = glyphs.key_with_condition(
        key + [(glyph, f"any other {meaning}") for glyph, meaning in unseen], drawing.condition
    )
    if drawing.move is not None:
        key.insert(0, (png.MOVE, "start here" if drawing.marks.safe else f"best guess {drawing.condition}".strip()))
    if drawing.clues:
        key.append((png.CLUE, "look here"))
    screenshot = observation.screenshot
    if screenshot:
        key.append((glyphs.PLAIN["1"], "number as read"))
    if screenshot is None:  # there is no reading to check, so the numbers get no small copies
        screenshot = png.plain_board(observation.grid, observation.position.symbols)
        board = [each._replace(text="") if each.text in NUMBERS else each for each in board]
    return png.marked(screenshot, observation.grid, board, drawing.move, drawing.clues), key
