"""The one table of formats: how each is known by its content, read, and written."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats import drawing, json_grid, link, mbf, metasweeper, puzz_link, share_link, tatham, text
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.reading import Kind, Line, Options, Reading
from sapper.engine.formats.text import writing
from sapper.engine.formats.text.dialects import DIALECTS, EMOJI
from sapper.engine.formats.text.prose import is_prose
from sapper.engine.layout import Layout
from sapper.engine.position import Position

_PICTURE_STARTS = (b"\x89PNG\r\n", b"\xff\xd8\xff")


class OneLiner(NamedTuple):
    """A link or an ID. A file may list several, and one can stand in place of a file's name."""

    looks_like: Callable[[str], bool]
    read: Callable[[str], Position | Layout]


class Format(NamedTuple):
    read: Callable[[Source, Options], Iterable[Reading]]
    recognises: Callable[[Source], bool] | None = None
    """None for a format that is read only when it is named, or as one of text's dialects."""
    write: Callable[[Any], str | bytes] | None = None
    holds: Kind | None = None
    """The one kind of board that can be written in it, or None for both."""
    one_liner: OneLiner | None = None


def _is_picture(source: Source) -> bool:
    return isinstance(source.data, bytes) and source.data.startswith(_PICTURE_STARTS)


def _read_picture(source: Source, options: Options) -> list[Reading]:
    from sapper.engine.formats import picture  # Pillow and NumPy are slow to import

    return [picture.read(source.binary)]


def _is_mbf(source: Source) -> bool:
    return isinstance(source.data, bytes) and mbf.looks_like(source.data)


def _read_mbf(source: Source, options: Options) -> list[Reading]:
    return [Reading(mbf.read(source.binary))]


def _read_dialect(source: Source, options: Options) -> Iterable[Reading]:
    """A dialect says what the symbols mean, whether the grid stands in text or in JSON."""
    return (json_grid.read if json_grid.recognises(source) else text.read)(source, options)


def _read_drawn(source: Source, options: Options) -> Iterable[Reading]:
    """A drawing that has lost its heading or its labels, or whose closed cells the user names, is a grid of text."""
    return (options.closed is None and drawing.read(source.lines)) or _read_dialect(source, options)


def _one_line(one_liner: OneLiner, write: Callable[[Layout], str] | None = None) -> Format:
    def recognises(source: Source) -> bool:
        found = _one_liners(source, None)
        return bool(found) and found[0][1] is one_liner

    def read(source: Source, options: Options) -> Iterator[Reading]:
        for line, kind in _one_liners(source, one_liner if options.format else None):
            try:
                yield Reading(kind.read(line.text))
            except InputError as error:
                raise at_line(line.number, str(error)) from None

    return Format(read, recognises, write, "layout", one_liner)


def _one_liners(source: Source, named: OneLiner | None) -> list[tuple[Line, OneLiner]]:
    """The links and IDs, unless a grid is there too: then they only say where it came from."""
    lines = mbf.unwrapped([Line(line.number, line.text.strip()) for line in tatham.from_save_file(source.lines)])
    kinds = [each.one_liner for each in FORMATS.values() if each.one_liner]
    found = []
    for line in lines:
        kind = next((kind for kind in kinds if kind.looks_like(line.text)), None)
        if kind or (line.text and not is_prose(line.text)):
            if not (chosen := named or kind):
                return []
            found.append((line, chosen))
    return found


FORMATS = {
    # A file is in the first format that recognises it.
    "screenshot": Format(_read_picture, _is_picture),
    "mbf": Format(_read_mbf, _is_mbf, mbf.write, "layout"),
    "json": Format(json_grid.read, json_grid.recognises, json_grid.write),
    "metasweeper": Format(metasweeper.read, metasweeper.recognises),
    "drawn": Format(_read_drawn, drawing.recognises),
    "share-link": _one_line(OneLiner(share_link.looks_like, share_link.read)),
    "puzz-link": _one_line(OneLiner(puzz_link.looks_like, puzz_link.read)),
    "link": _one_line(OneLiner(link.looks_like, link.read), link.write),
    "tatham": _one_line(OneLiner(tatham.looks_like, tatham.read), tatham.write),
    "mbf-hex": _one_line(OneLiner(mbf.looks_like_hex, mbf.read_hex), mbf.write_hex),
    "text": Format(_read_dialect, lambda source: True, writing.write),
    "mine": Format(_read_dialect, None, writing.write_mine, "position"),
}
FORMATS |= {name: Format(_read_dialect) for name in (*DIALECTS, EMOJI) if name not in FORMATS}
