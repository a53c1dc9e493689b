"""Putting the picture of an answer in a file, or in the terminal."""

from __future__ import annotations

import sys

from sapper.cli import terminal
from sapper.cli.views.scene import Scene
from sapper.engine.formats.observation import Screenshot


def save(scene: Scene, screenshot: Screenshot | None, path: str) -> None:
    from sapper.cli import files

    if path.lower().endswith(".svg"):
        from sapper.cli.views import svg

        files.replace(path, svg.picture(scene))
    else:
        from sapper.cli.views import png

        files.replace(path, png.encoded(png.with_caption(*png.picture(scene, screenshot), scene.paragraphs)))


def can_show() -> bool:
    """Tell whether the terminal can show pictures. Importing the library asks the terminal, which takes a moment."""
    if not (terminal.is_interactive() and terminal.in_colour()):
        return False
    from textual_image import renderable

    return renderable.Image in (renderable.SixelImage, renderable.TGPImage)


def show(scene: Scene, screenshot: Screenshot) -> None:
    """Show the board's part of the screenshot in the terminal, with the key to its marks."""
    from rich.console import Console
    from textual_image import renderable

    from sapper.cli.views import png

    picture, key = png.picture(scene, screenshot)
    left, top, right, bottom = map(round, screenshot.board)
    picture = picture.crop((left, top, right, bottom))
    if picture.width < png.PLAIN_WIDTH:  # the key needs room
        picture = picture.resize((png.PLAIN_WIDTH, picture.height * png.PLAIN_WIDTH // picture.width))
    sys.stdout.flush()
    console = Console(height=max(terminal.height() * 2 // 3, 1))
    console.print(renderable.Image(png.with_caption(picture, key, ()), width="auto", height="auto"))
