"""Text in a space that never grows: what does not fit is paged. Nothing is taken as markup."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from sapper.cli.terminal import visible
from sapper.cli.tui.tiles import DEFAULT_STYLE, sample
from sapper.cli.views.scene import Key

TAB_FOR_MORE, TAB_FOR_THE_START = "-- Tab for more --", "-- Tab for the start --"
Segments = list[Segment]


class Bar(Widget):
    ALLOW_SELECT = False

    def __init__(self, style: Style) -> None:
        super().__init__()
        self.text, self._style = "", DEFAULT_STYLE + style

    def show(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.refresh()

    def render_line(self, y: int) -> Strip:
        return Strip([Segment(self._fitted(), self._style)]).adjust_cell_length(self.size.width, self._style)

    def _fitted(self) -> str:
        return self.text


class KeyBar(Bar):
    """Keys that do not fit are left out, except the last two, for help and to leave."""

    _keys: Sequence[str] = ()

    def show_keys(self, keys: Sequence[str]) -> None:
        self._keys = keys
        self.show(" " + "  ".join(keys))

    def _fitted(self) -> str:
        keys = list(self._keys)
        while len(keys) > 2 and len("  ".join(keys)) >= self.size.width:
            del keys[-3]
        return " " + "  ".join(keys)


class Panel(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[str] = []
        self._key: Key = []
        self._is_key_first = False
        self._pages: list[list[Segments]] = [[]]
        self._page = 0

    def show(self, paragraphs: Iterable[str], key: Key, is_key_first: bool = False) -> None:
        """Show text and the key to the board's marks. A key that gives a condition must not be paged out of sight."""
        said = [paragraph for paragraph in paragraphs if paragraph]
        if (said, key) != (self.paragraphs, self._key):
            self.paragraphs, self._key, self._is_key_first = said, key, is_key_first
            self._lay_out()

    def turn_page(self) -> None:
        self._page = (self._page + 1) % len(self._pages)
        self.refresh()

    def on_resize(self) -> None:
        self._lay_out()

    def render_line(self, y: int) -> Strip:
        page = self._pages[self._page]
        return Strip(page[y] if y < len(page) else []).adjust_cell_length(self.size.width, DEFAULT_STYLE)

    def _lay_out(self) -> None:
        width = max(self.size.width, 1)
        blocks = [list(_wrapped(paragraph, width)) for paragraph in self.paragraphs]
        if self._key:
            blocks.insert(0 if self._is_key_first else len(blocks), _key_lines(self._key, width, not self.app.no_color))
        self._pages, self._page = _paged(blocks, self.size.height), 0
        self.refresh()


def _wrapped(paragraph: str, width: int) -> Iterator[Segments]:
    for line in map(visible, paragraph.split("\n")):
        indent = " " * min(len(line) - len(line.lstrip()), width // 2)
        for piece in textwrap.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False):
            yield [Segment(piece, DEFAULT_STYLE)]


def _key_lines(key: Key, width: int, in_colour: bool) -> list[Segments]:
    lines: list[Segments] = [[]]
    for mark, meaning in key:
        entry = [sample(mark, in_colour), Segment(f" {meaning}  ", DEFAULT_STYLE)]
        if lines[-1] and Segment.get_line_length(lines[-1] + entry) > width + 2:
            lines.append([])
        lines[-1] += entry
    return lines


def _paged(blocks: Sequence[list[Segments]], height: int) -> list[list[Segments]]:
    """Divide blocks of lines into pages. Blank lines separate the blocks only where there is room for them."""
    spaced: list[Segments] = [line for block in blocks for line in (*block, [])][:-1]
    if len(spaced) <= height:
        return [spaced]
    lines = [line for block in blocks for line in block]
    if len(lines) <= height or height < 2:
        return [lines]
    pages = [lines[start : start + height - 1] for start in range(0, len(lines), height - 1)]
    return [
        [*page, [Segment(TAB_FOR_THE_START if page is pages[-1] else TAB_FOR_MORE, DEFAULT_STYLE + Style(bold=True))]]
        for page in pages
    ]
