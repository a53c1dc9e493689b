"""The one table of formats. A format's module is imported only once a file shows its sign, or it is named.

A module has `read(source, options)`, which yields readings, and `recognises(source)` where its sign is not proof
enough. A one-liner's module has `looks_like(text)` and `read(text)` for a single line instead, and a replay's
has `parse(source)`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.decoding import Source, check_length
from sapper.engine.formats.reading import Kind, Line, Options, Reading
from sapper.engine.layout import Layout
from sapper.engine.position import Position

if TYPE_CHECKING:
    from sapper.engine.formats.replay.events import Replay

Sign = Callable[[Source], bool]
_LONGEST_HEADER = 100_000
"""Characters above the board, in RAWVF."""


class Format(NamedTuple):
    module: str
    sign: Sign | None = None
    """A quick test that every such file passes. None for a format that is read only when it is named."""
    writer: str | None = None
    """The function that writes it, as `module.function`."""
    holds: Kind | None = None
    """The one kind of board that can be written in it, or None for both."""
    is_one_liner: bool = False
    """A link or an ID. A file may list several, and one can stand in place of a file's name."""
    is_replay: bool = False
    """Another program's game. As a board, it is its layout."""

    def recognises(self, source: Source) -> bool:
        if self.sign is None or not self.sign(source):
            return False
        if self.is_one_liner:
            return any(kind is self for _, kind in _one_liners(source, None)[:1])
        return bool(getattr(_imported(self.module), "recognises", self.sign)(source))

    def read(self, source: Source, options: Options) -> Iterator[Reading]:
        if self.is_replay:
            yield _imported("replay.playing").as_layout(self.replay(source))
        elif self.is_one_liner:
            yield from self._read_lines(source, options)
        else:
            yield from _imported(self.module).read(source, options)

    def replay(self, source: Source) -> Replay:
        replay: Replay = _imported(self.module).parse(source)
        return replay

    def _read_lines(self, source: Source, options: Options) -> Iterator[Reading]:
        for line, kind in _one_liners(source, self if options.format else None):
            try:
                yield Reading.of(_imported(kind.module).read(line.text))
            except InputError as error:
                raise at_line(line.number, str(error)) from None

    def looks_like(self, line: str) -> bool:
        """Whether the line is a one-liner in this format."""
        if not (self.is_one_liner and self.sign and self.sign(Source(line))):
            return False
        return bool(_imported(self.module).looks_like(line))

    def write(self, board: Position | Layout) -> str | bytes:
        module, _, function = str(self.writer).rpartition(".")
        written: str | bytes = getattr(_imported(module), function)(board)
        return written


def _imported(module: str) -> Any:
    return import_module(f"sapper.engine.formats.{module}")


def _has(pattern: str) -> Sign:
    return lambda source: bool(re.search(pattern, check_length(source.text)))


def _could_be_json(source: Source) -> bool:
    """JSON alone may be longer than other text."""
    return "{" in source.text or source.text.lstrip().startswith("[")


def _starts(pattern: bytes) -> Sign:
    return lambda source: isinstance(source.data, bytes) and bool(re.match(pattern, source.data, re.DOTALL))


def _could_be_rawvf(source: Source) -> bool:
    """It may be longer than other text, and may have a name in any encoding."""
    return bool(re.search(r"(?i)rawvf_version|board\s{0,9}:", source.rough_text[:_LONGEST_HEADER]))


def _has_an_mbf_length(source: Source) -> bool:
    return isinstance(source.data, bytes) and len(source.data) == 4 + 2 * int.from_bytes(source.data[2:4], "big")


def _could_be_hex(source: Source) -> bool:
    """Rows of digits are hex too, but then some row has a closed cell beside a number."""
    return not re.search(r"[0-8]\?|\?[0-8]", source.text) and bool(re.search(r"(?i)(?:[0-9a-f]{2} ?){4}", source.text))


def _one_liners(source: Source, named: Format | None) -> list[tuple[Line, Format]]:
    """The links and IDs, unless a grid is there too: then they only say where it came from."""
    from sapper.engine.formats import mbf_hex, tatham
    from sapper.engine.formats.text.prose import is_prose

    lines = [Line(line.number, line.text.strip()) for line in tatham.from_save_file(source.lines)]
    found = []
    for line in mbf_hex.unwrapped(lines):
        kind = next((each for each in FORMATS.values() if each.looks_like(line.text)), None)
        if kind or (line.text and not is_prose(line.text)):
            if not (chosen := named or kind):
                return []
            found.append((line, chosen))
    return found


_MVF_STARTS = rb"\x11Minesweeper Clone|\0\0(?!\xfe\xff)|\x08\x08|\x10\x10|\x1e\x10"
"""The magic; two zeros that are not UTF-32's mark; or in old files, the size of one of the three levels."""
_PICTURES = rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM.{13}\0\0\0|II\*\0\x08\0\0\0|MM\0\*|.{4}ftyp"
"""The last three are TIFF, HEIC and AVIF, which are then refused as pictures and not as text."""
_DIALECTS = (
    "minesweepr codewars tatham-text leetcode sat-minesweeper ms-toollib hash-closed dot-closed dash-closed emoji"
)

FORMATS = {
    # A file is in the first format that recognises it.
    "screenshot": Format("picture", _starts(_PICTURES)),
    "mbf": Format("mbf", _has_an_mbf_length, "mbf.write", "layout"),
    "rmv": Format("replay.rmv", _starts(rb"\*rmv"), is_replay=True),
    "avf": Format("replay.avf", _starts(rb".{5}[\x03-\x06]"), is_replay=True),
    "evf": Format("replay.evf", _starts(rb"[\x00-\x04]"), is_replay=True),
    "mvf": Format("replay.mvf", _starts(_MVF_STARTS), is_replay=True),
    "rawvf": Format("replay.rawvf", _could_be_rawvf, is_replay=True),
    "json": Format("json_grid", _could_be_json, "json_grid.write"),
    "metasweeper": Format("metasweeper", _has(r"(?i)\[(?:real|view)\]")),
    "drawn": Format("drawing", _has(r"(?m)^[^\w\n]*[0-9]+x[0-9]")),
    "share-link": Format("share_link", _has("analysis="), is_one_liner=True),
    "puzz-link": Format("puzz_link", _has(r"\?mines"), is_one_liner=True),
    "link": Format("link", _has("[bB]="), "link.write", "layout", is_one_liner=True),
    "tatham": Format(
        "tatham", _has(r"[0-9][xX][0-9]\w{0,40}[:#%]|SAVEFILE"), "tatham.write", "layout", is_one_liner=True
    ),
    "mbf-hex": Format("mbf_hex", _could_be_hex, "mbf_hex.write", "layout", is_one_liner=True),
    "text": Format("grids", lambda source: True, "plain.write"),
    "mine": Format("grids", None, "plain.write_mine", "position"),
} | dict.fromkeys(_DIALECTS.split(), Format("grids"))
