"""A grid of symbols, whether it stands in sapper's own text, in JSON, or in any other text."""

from __future__ import annotations

from collections.abc import Iterable

from sapper.engine.formats import plain
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.reading import Options, Reading


def read(source: Source, options: Options) -> Iterable[Reading]:
    is_unguided = options.format in (None, "text") and options.closed is None and options.size is None
    if is_unguided and (reading := plain.read(source.text)):
        return [reading]
    from sapper.engine.formats import json_grid, text  # their many passes are slow to import

    return (json_grid.read if json_grid.recognises(source) else text.read)(source, options)
