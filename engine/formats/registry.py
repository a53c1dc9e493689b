"""The table of formats: how each is recognised and read. Links and IDs also have a line in `links.py`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from importlib import import_module
from typing import Any, NamedTuple

from sapper.engine.errors import InputError
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.source import Source
from sapper.engine.formats.symbols import DIALECTS, EMOJI
from sapper.engine.limits import MAX_TEXT_LENGTH

_PICTURES = rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM.{13}\0\0\0|II\*\0\x08\0\0\0|MM\0\*|.{4}ftyp"
"""The last three are TIFF, and the container of AVIF and HEIC. TIFF and HEIC are refused, but as pictures."""
_MVF_STARTS = rb"\x11Minesweeper Clone|\0\0(?!\xfe\xff)|\x08\x08|\x10\x10|\x1e\x10"
"""An MVF file starts with its name, with two zeros that are not UTF-32's mark, or with the size of a level."""


class Format(NamedTuple):
    module: str
    """The reader: a module of this package with `read` or, for a replay, `parse`. It may have `recognises` too."""
    sign: bytes | str | None = None
    """A pattern that every such file has: bytes at its start, or text anywhere. With none, the user must name it."""
    has_symbols: bool = False
    """It is a grid of text, whose closed symbol the user may name."""

    @property
    def is_replay(self) -> bool:
        return self.module.startswith("replay.")

    @property
    def reader(self) -> Any:
        """Most readers are slow to load, so none is imported until its sign has been seen."""
        return import_module(f"{__package__}.{self.module}")

    def has_sign(self, source: Source) -> bool:
        if isinstance(self.sign, bytes):
            return isinstance(source.data, bytes) and bool(re.match(self.sign, source.data, re.DOTALL))
        return self.sign is not None and bool(re.search(self.sign, source.text[:MAX_TEXT_LENGTH]))

    def recognises(self, source: Source) -> bool:
        return self.has_sign(source) and (not hasattr(self.reader, "recognises") or self.reader.recognises(source))

    def read(self, source: Source, options: Options) -> Iterable[Reading | InputError]:
        if self.is_replay:
            from sapper.engine.formats.replay import as_layout

            return [as_layout(self.reader.parse(source))]
        is_json = self.module == "text" and FORMATS["json"].recognises(source)  # `--from` may name JSON's symbols
        found: Iterable[Reading | InputError] = (FORMATS["json"] if is_json else self).reader.read(source, options)
        return found


FORMATS = {
    "screenshot": Format("picture", _PICTURES),
    "mbf": Format("mbf", rb"..[\0-\xfe]"),
    "rmv": Format("replay.rmv", rb"\*rmv"),
    "avf": Format("replay.avf", rb".{5}[\x03-\x06]"),
    "evf": Format("replay.evf", rb"[\x00-\x04]"),
    "mvf": Format("replay.mvf", _MVF_STARTS),
    "rawvf": Format("replay.rawvf", r"(?i)rawvf_version|board\s{0,9}:"),
    "record": Format("records", "sapper-game"),
    "json": Format("json_grid", r"\{|\A\s*\[", has_symbols=True),
    "metasweeper": Format("text.metasweeper", r"\[(?i:real|view)\](?=[ \t]*[\r\n])", has_symbols=True),
    "pzprv3": Format("links", r"\A\W{0,9}pzprv3"),
    "drawn": Format("drawing", "[0-9]x[0-9]|~|o safe|> played|# closed|@ blew up", has_symbols=True),
    "share-link": Format("links", "analysis="),
    "puzz-link": Format("links", r"\?mines"),
    "link": Format("links", "[bB]=[0-9]"),
    "tatham": Format("links", r"[0-9][xX][0-9]\w{0,40}[:#%]|SAVEFILE"),
    "mbf-hex": Format("links", r"(?m)^[ \t>`]{0,20}(?:[0-9a-fA-F]{2} ?){4}"),
    "text": Format("text", "", has_symbols=True),
}
"""A file is in the first format that recognises it."""
FORMATS |= {name: Format("text", has_symbols=True) for name in (*DIALECTS, EMOJI) if name not in FORMATS}


def format_of(source: Source) -> str:
    return next(name for name, each in FORMATS.items() if each.recognises(source))
