"""Metasweeper's .board: `key: value` lines, then the mines under [real] and the position under [view]."""

from __future__ import annotations

import re

from sapper.engine.errors import InputError
from sapper.engine.formats import text
from sapper.engine.formats.heading import Heading, size_line
from sapper.engine.formats.reading import Line, Options, Reading

_SECTIONS = ("[real]", "[view]")
_ASCII = str.maketrans("⬜🚩❓💥💣❌", "UF?X@#")


def looks_like(lines: list[Line]) -> bool:
    return any(line.text.strip().lower() in _SECTIONS for line in lines)


def read(lines: list[Line], options: Options) -> Reading:
    keys: dict[str, str] = {}
    sections: dict[str, list[Line]] = {}
    section = None
    for line in lines:
        content = line.text.strip().lower()
        if content in _SECTIONS:
            section = sections[content] = []
        elif section is not None:
            section.append(Line(line.number, line.text.translate(_ASCII)))
        elif match := re.fullmatch(r"(rows|columns|mines): *([0-9]{1,12})", content):
            keys[match[1]] = match[2]
    if not sections:
        raise InputError("expected a [real] or a [view] section")
    heading = size_line(Line(1, f"{keys.get('columns')}x{keys.get('rows')}")) or Heading()
    heading.total = int(keys["mines"]) if "mines" in keys else None
    real = "[view]" not in sections or (options.want == "layout" and "[real]" in sections)
    options = options._replace(format="metasweeper", want="layout" if real else "position")
    return text.read_grid(sections["[real]" if real else "[view]"], heading, options)
