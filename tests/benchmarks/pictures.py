"""How many pictures are read, and how many misread.

python tests/benchmarks/pictures.py folder FOLDER...   labelled pictures, as they are, and rescaled and compressed
python tests/benchmarks/pictures.py invented [COUNT [FIRST_SEED]]   skins and fonts that training never saw

A folder's labels are in its expected.json, or in its parent's under `folder/name`. Each picture has `position` or
`rows`, null if it holds no whole board, and `total_mines` or `mines`, null if that is not known.
"""

import io
import itertools
import json
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image

import common  # noqa: F401
from sapper.engine.formats.picture.opening import opened

from grading import Truth, graded, invented

VARIANTS = [(1, 75), (1, 50), (0.8, None), (0.8, 80), (0.62, 90), (1.3, None), (1.3, 70), (2, 85)]
"""A scale, and a JPEG quality."""
LEAST_PITCH = 12
LEAST_FILLED = 0.5
"""The labels do not give a cell's size, so a board is taken to fill this much of its picture, one way or the other."""


def labelled(folder):
    own = folder / "expected.json"
    labels = json.loads((own if own.exists() else folder.parent / "expected.json").read_text())
    for path in sorted(folder.iterdir()):
        if label := labels.get(path.name) or labels.get(f"{folder.name}/{path.name}"):
            yield (
                path,
                Truth(label.get("position") or label.get("rows"), label.get("total_mines") or label.get("mines")),
            )


def _as_it_is(path, truth):
    return path.name, graded(path.read_bytes(), truth)


def _varied(path, truth, scale, quality):
    picture, _ = opened(path.read_bytes())
    data = io.BytesIO()
    picture = picture.resize((round(picture.width * scale), round(picture.height * scale)), Image.Resampling.BICUBIC)
    picture.save(data, "JPEG", quality=quality) if quality else picture.save(data, "PNG", compress_level=1)
    return f"{path.name} x{scale} {quality or 'PNG'}", graded(data.getvalue(), truth)


def _keeps_its_cells(path, truth, scale):
    if scale >= 1 or not truth.rows:
        return True
    width, height = Image.open(path).size
    return scale * LEAST_FILLED * min(width / len(truth.rows[0]), height / len(truth.rows)) >= LEAST_PITCH


def _invented(seed, kind):
    data, truth, family = invented(f"measuring {seed}", "unseen", kind)
    return f"{seed} {family}", graded(data, truth)


def report(title, function, cases):
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(function, *zip(*cases), chunksize=4))
    tallies = defaultdict(Counter)
    for name, grade in results:
        tallies[grade.expected][grade.outcome] += 1
        tallies[grade.expected]["with its total"] += grade.has_total
        if grade.outcome != "right":
            print(f"  {name}: {grade.outcome}: {grade.detail}")
    for expected, tally in tallies.items():
        count = sum(times for outcome, times in tally.items() if outcome != "with its total")
        others = ("asked", "refused", "overcropped", "misread", "with its total")
        shares = ", ".join(f"{tally[each]} {each}" for each in others)
        print(f"{title}, {expected}: {tally['right']} of {count} right ({tally['right'] / count:.1%}); {shares}")


def main(mode, *arguments):
    if mode == "folder":
        pictures = [each for folder in arguments for each in labelled(Path(folder))]
        report("as they are", _as_it_is, pictures)
        varied = [(*each, *variant) for each, variant in itertools.product(pictures, VARIANTS)]
        report("rescaled and compressed", _varied, [case for case in varied if _keeps_its_cells(*case[:3])])
        return
    count, first = (*map(int, arguments), *(2000, 0)[len(arguments) :])
    for kind, share in (("whole", 1), ("part", 10), ("decoy", 10)):
        report(kind, _invented, [(seed, kind) for seed in range(first, first + count // share)])


if __name__ == "__main__":
    main(*sys.argv[1:])
