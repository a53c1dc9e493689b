"""Reading Metasweeper's .board, which has `key: value` lines, the mines under [real] and the position under [view]."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sapper.engine.errors import InputError
from sapper.engine.formats import text
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.source import Line, Source
from sapper.engine.formats.text.heading import Heading

_SECTIONS = ("[real]", "[view]")


def recognises(source: Source) -> bool:
    return any(line.text.strip().lower() in _SECTIONS for line in source.lines)


def read(source: Source, options: Options) -> Iterator[Reading | InputError]:
    options = options._replace(format="metasweeper")
    if not recognises(source):  # the file has only its symbols
        yield from text.read(source, options)
        return
    keys: dict[str, int] = {}
    sections: dict[str, list[Line]] = {}
    section = None
    for line in source.lines:
        content = line.text.strip().lower()
        if content in _SECTIONS:
            section = sections[content] = []
        elif section is not None:
            section.append(line)
        elif match := re.fullmatch(r"(rows|columns|mines): *([0-9]{1,12})", content):
            keys[match[1]] = int(match[2])
    heading = Heading(keys.get("columns"), keys.get("rows"), line=1, total=keys.get("mines"))
    real = "[view]" not in sections or (options.want == "layout" and "[real]" in sections)
    options = options._replace(want="layout" if real else "position")
    yield text.read_lines(sections["[real]" if real else "[view]"], heading, options)
