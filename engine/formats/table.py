"""The one table of formats: how each is recognised, read and written.

The readers of pictures, replays and foreign text are slow to load. So each is imported inside a function, which runs
only once a quick test has found a sign of its format.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from sapper.engine.errors import InputError, attempt
from sapper.engine.formats import drawing, links, mbf, plain, tatham
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.lines import check_length, has_words
from sapper.engine.formats.reading import Kind, Line, Options, Reading
from sapper.engine.formats.records import is_record, read_record
from sapper.engine.formats.symbols import DIALECTS, EMOJI
from sapper.engine.layout import Layout
from sapper.engine.position import Position

if TYPE_CHECKING:
    from sapper.engine.formats.replay.events import Replay

LineReader = Callable[[str], Position | Layout]
Writer = Callable[[Any], str | bytes]


def _never(_: object) -> bool:
    return False


class Format(NamedTuple):
    read: Callable[[Source, Options], Iterable[Reading | InputError]]
    recognises: Callable[[Source], bool] = _never
    """A format that recognises nothing is read only when it is named."""
    write: Writer | None = None
    holds: Kind | None = None
    """This is the one kind of board that can be written in the format, or None for both."""
    has_symbols: bool = False
    """It is a grid of text, whose closed symbol the user may name."""
    is_line: Callable[[str], bool] = _never
    """For a link or an ID, this tells whether a line is one. It can then stand in place of a file's name."""
    read_line: LineReader | None = None
    replay: Callable[[Source], Replay] | None = None
    """For another program's game, this reads its moves. As a board, a replay is its layout."""


def _starts_with(pattern: bytes, source: Source) -> bool:
    return isinstance(source.data, bytes) and bool(re.match(pattern, source.data, re.DOTALL))


def _has(pattern: str, source: Source) -> bool:
    return bool(re.search(pattern, check_length(source.text)))


# Pictures

_PICTURES = rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM.{13}\0\0\0|II\*\0\x08\0\0\0|MM\0\*|.{4}ftyp"
"""The last three are TIFF, and the container of AVIF and HEIC. TIFF and HEIC are refused, but as pictures."""


def _read_picture(source: Source, options: Options) -> list[Reading]:
    from sapper.engine.formats import picture

    return picture.read(source, options)


# Replays

_MVF_STARTS = rb"\x11Minesweeper Clone|\0\0(?!\xfe\xff)|\x08\x08|\x10\x10|\x1e\x10"
"""An MVF file starts with its name, with two zeros that are not UTF-32's mark, or with the size of a level."""
_LONGEST_RAWVF_HEADER = 100_000

_ReplayName = Literal["avf", "evf", "mvf", "rawvf", "rmv"]


class _ReplayReader(Protocol):
    def recognises(self, source: Source) -> bool: ...
    def parse(self, source: Source) -> Replay: ...


def _replay_reader(name: _ReplayName) -> _ReplayReader:
    from sapper.engine.formats.replay import avf, evf, mvf, rawvf, rmv

    readers: dict[_ReplayName, _ReplayReader] = {"avf": avf, "evf": evf, "mvf": mvf, "rawvf": rawvf, "rmv": rmv}
    return readers[name]


def _replay(name: _ReplayName, has_its_sign: Callable[[Source], bool]) -> Format:
    def parse(source: Source) -> Replay:
        return _replay_reader(name).parse(source)

    def read(source: Source, options: Options) -> list[Reading]:
        from sapper.engine.formats.replay import playing

        return [playing.as_layout(parse(source))]

    return Format(read, lambda source: has_its_sign(source) and _replay_reader(name).recognises(source), replay=parse)


def _could_be_rawvf(source: Source) -> bool:
    """RAWVF may be longer than other text, so only its start is searched."""
    return bool(re.search(r"rawvf_version|board\s{0,9}:", source.text[:_LONGEST_RAWVF_HEADER].lower()))


def _read_record(source: Source, options: Options) -> list[Reading]:
    record = read_record(source.text)
    if record.layout is None:
        raise InputError("no cell was opened in this game, so its mines were never laid")
    first = None if record.first in record.layout.mines else record.first
    return [Reading(record.layout if first is None else replace(record.layout, first=first))]


# Links and IDs

_TATHAM_SIGN = r"[0-9][xX][0-9]\w{0,40}[:#%]|SAVEFILE"
_HEX_SIGN = r"(?m)^[ \t>`]{0,20}(?:[0-9a-fA-F]{2} ?){4}"


def _one_liner(sign: str, is_line: Callable[[str], bool], read_line: LineReader, write: Writer | None = None) -> Format:
    """A file may list several links and IDs, of any kinds. It is in the format of the first."""

    def recognises(source: Source) -> bool:
        return _has(sign, source) and any(reader is read_line for _, reader in _one_liners(source, None)[:1])

    def read(source: Source, options: Options) -> Iterator[Reading | InputError]:
        for line, reader in _one_liners(source, read_line if options.format else None):
            found = attempt(reader, line.text, place=f"line {line.number}")
            yield found if isinstance(found, InputError) else Reading.of(found)

    return Format(read, recognises, write, "layout" if write else None, is_line=is_line, read_line=read_line)


def _one_liners(source: Source, named: LineReader | None) -> list[tuple[Line, LineReader]]:
    """Return each link and ID with its reader. If a grid is there too they only say where it came from: return none."""
    lines = [Line(line.number, line.text.strip()) for line in tatham.from_save_file(source.lines)]
    formats = [each for each in FORMATS.values() if each.read_line]
    found = []
    for line in mbf.unwrapped_hex(lines):
        reader = next((each.read_line for each in formats if each.is_line(line.text)), None)
        if reader or (line.text and not has_words(line.text)):
            if not (chosen := named or reader):
                return []
            found.append((line, chosen))
    return found


# Grids of text


def _read_text(source: Source, options: Options) -> Iterable[Reading | InputError]:
    is_unguided = options.format in (None, "text") and options.closed is None and options.size is None
    if is_unguided and (reading := plain.read(source.text)):
        return [reading]
    from sapper.engine.formats import text

    return _read_json(source, options) if _is_json(source) else text.read(source, options)


def _is_json(source: Source) -> bool:
    if "{" not in source.text and not source.text.lstrip().startswith("["):
        return False
    from sapper.engine.formats import json_grid

    return json_grid.recognises(source)


def _read_json(source: Source, options: Options) -> Iterable[Reading | InputError]:
    from sapper.engine.formats import json_grid

    return json_grid.read(source, options)


def _read_metasweeper(source: Source, options: Options) -> Iterable[Reading | InputError]:
    from sapper.engine.formats import metasweeper

    return metasweeper.read(source, options)


def _is_drawing(source: Source) -> bool:
    return _has("[0-9]x[0-9]", source) and bool(drawing.read(source.lines))


def _read_drawing(source: Source, options: Options) -> Iterable[Reading | InputError]:
    """A drawing that has lost its heading or its labels, or whose closed cells the user names, is a grid of text."""
    return (options.closed is None and drawing.read(source.lines)) or _read_text(source, options)


FORMATS = {
    # A file is in the first format that recognises it.
    "screenshot": Format(_read_picture, partial(_starts_with, _PICTURES)),
    "mbf": Format(mbf.read, mbf.recognises, mbf.write, "layout"),
    "rmv": _replay("rmv", partial(_starts_with, rb"\*rmv")),
    "avf": _replay("avf", partial(_starts_with, rb".{5}[\x03-\x06]")),
    "evf": _replay("evf", partial(_starts_with, rb"[\x00-\x04]")),
    "mvf": _replay("mvf", partial(_starts_with, _MVF_STARTS)),
    "rawvf": _replay("rawvf", _could_be_rawvf),
    "record": Format(_read_record, lambda source: "sapper-game" in source.text and is_record(source.text)),
    "json": Format(_read_json, _is_json, plain.write_json, has_symbols=True),
    "metasweeper": Format(_read_metasweeper, partial(_has, r"\[(?i:real|view)\](?=[ \t]*[\r\n])"), has_symbols=True),
    "pzprv3": Format(links.read_puzzle_file, partial(_has, r"\A\W{0,9}pzprv3")),
    "drawn": Format(_read_drawing, _is_drawing, has_symbols=True),
    "share-link": _one_liner("analysis=", links.is_share_link, links.read_share_link),
    "puzz-link": _one_liner(r"\?mines", links.is_puzzle_link, links.read_puzzle_link),
    "link": _one_liner("[bB]=[0-9]", links.is_layout_link, links.read_layout_link, links.write_layout_link),
    "tatham": _one_liner(_TATHAM_SIGN, tatham.looks_like, tatham.read, tatham.write),
    "mbf-hex": _one_liner(_HEX_SIGN, mbf.is_hex, mbf.read_hex, mbf.write_hex),
    "text": Format(_read_text, lambda source: True, plain.write, has_symbols=True),
    "mine": Format(_read_text, write=plain.write_mine, holds="position", has_symbols=True),
}
FORMATS |= {name: Format(_read_text, has_symbols=True) for name in (*DIALECTS, EMOJI) if name not in FORMATS}
