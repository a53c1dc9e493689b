"""Draw the README's pictures by running the real program: python tools/readme_pictures.py"""

import asyncio
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps
from rich.segment import Segment

from sapper.cli.main import sapper
from sapper.cli.session import Session
from sapper.cli.tui.app import FullScreen
from sapper.cli.tui.game_screen import GameScreen
from sapper.engine.deal import Deal
from sapper.solver import solve

import painter

DOCS = Path(__file__).parents[1] / "docs"
COLUMNS, LINES = 108, 37
WIDTH, HEIGHT = 9, 18
"""Of one character, in pixels."""
INK, PAPER = "#dddddd", "#1c1c1c"
STUCK = "1100001F1 F10000111 110000000 000012210 12222FF10 ??????310 ??????211 ????????? ?????????"


def at_a_pattern() -> Session:
    """An intermediate game, where the solver first needs two numbers."""
    session = Session(time_limit=10)
    session.start(Deal.seeded("intermediate", "24"))
    session.act([session.game.grid.default_first])
    for step in solve("intermediate", "24").steps:
        if step.rule != "basic":
            break
        for action, cells in (("flag", step.mines), ("open", step.safe)):
            if cells:
                session.act(cells, action)
    session.game.seconds = 43
    return session


def shapes(segment: Segment, x: int, y: int) -> Iterator[str]:
    """Each character is placed by itself, and half blocks are rectangles, so that any font gives the same board."""
    style, width = segment.style, WIDTH * len(segment.text)
    ink, paper = (
        usual if colour is None or colour.is_default else colour.get_truecolor().hex
        for colour, usual in ((style.color, INK), (style.bgcolor, PAPER))
    )
    if style.reverse:
        ink, paper = paper, ink
    if paper != PAPER:
        yield f'<rect x="{x}" y="{y}" width="{width}" height="{HEIGHT}" fill="{paper}"/>'
    if "▄" in segment.text:
        yield f'<rect x="{x}" y="{y + HEIGHT // 2}" width="{width}" height="{HEIGHT // 2}" fill="{ink}"/>'
    elif segment.text.strip() and ink != paper:
        places = " ".join(str(x + WIDTH * index) for index, char in enumerate(segment.text) if char != " ")
        bold = ' font-weight="bold"' if style.bold else ""
        yield f'<text x="{places}" y="{y + 14}" fill="{ink}"{bold}>{escape(segment.text.replace(" ", ""))}</text>'


async def draw_full_screen() -> None:
    app = FullScreen(GameScreen(at_a_pattern()))
    async with app.run_test(size=(COLUMNS, LINES)) as pilot:
        for _ in range(3):
            await pilot.press("question_mark")
            await app.workers.wait_for_complete()
        await pilot.pause()
        strips = app.screen._compositor.render_strips()
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-9 -9 {WIDTH * COLUMNS + 18} {HEIGHT * LINES + 18}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15" shape-rendering="crispEdges">',
        f'<rect x="-9" y="-9" width="100%" height="100%" fill="{PAPER}"/>',
    ]
    for line, strip in enumerate(strips):
        column, row = 0, []
        for segment in strip:
            row += shapes(segment, WIDTH * column, HEIGHT * line)
            column += len(segment.text)
        parts.append("".join(row))
    (DOCS / "fullscreen.svg").write_text("\n".join([*parts, "</svg>\n"]), encoding="utf-8")


def draw_marked(folder: Path) -> None:
    """A screenshot of the classic game, and beside it the answer."""
    window = painter.window(STUCK.split(), 10 - STUCK.count("F"))
    draw, middle = ImageDraw.Draw(window), window.width // 2
    for x in (middle - 3, middle + 2):
        draw.rectangle((x, 24, x + 1, 25), "black")
    draw.arc((middle - 5, 22, middle + 5, 32), 30, 150, "black")
    shot = ImageOps.scale(ImageOps.expand(window, 4, "teal"), 3, Image.Resampling.NEAREST)
    shot.save(folder / "shot.png")
    with suppress(SystemExit):
        sapper(["check", str(folder / "shot.png"), "--picture", str(folder / "out.png")])
    answer = Image.open(folder / "out.png")
    both = Image.new("RGB", (shot.width + 30 + answer.width, answer.height), "white")
    both.paste(shot, (0, 0))
    both.paste(answer, (shot.width + 30, 0))
    both.save(DOCS / "marked.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SAPPER_HOME"]:
        asyncio.run(draw_full_screen())
        draw_marked(Path(os.environ["SAPPER_HOME"]))
