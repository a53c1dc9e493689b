"""Count the pictures that are answered, and the answers that the true board does not prove.

python benchmarks/pictures.py folder FOLDER...    labelled pictures: as they are, rescaled, and cropped at random
python benchmarks/pictures.py crops FOLDER FILE   the crops in FILE, a line of JSON each with `picture` and `box`
python benchmarks/pictures.py invented [COUNT [FIRST_SEED]]   so many of each kind, in unseen fonts

A folder's labels are in its expected.json, or in its parent's under `folder/name`. Each picture has `position` or
`rows`, and is skipped if that is null. It may have `total_mines` or `mines`, and the sides that are `cropped`. To be
cropped it needs `cells_at`: the left and top of its first cell, and the pitch across and down, in pixels.
"""

import io
import json
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PIL import Image

import common  # noqa: F401
from sapper.engine.formats.picture import open_picture

from grading import FAULTS, Truth, graded, invented, pasted, random_crop, shown_cells

VARIANTS = [(1, 75), (1, 50), (0.8, None), (0.8, 80), (0.62, 90), (1.3, None), (1.3, 70), (2, 85)]
"""Each is a scale and a JPEG quality."""
CROPS_A_PICTURE = 40
LEAST_PITCH = 12
LEAST_FILLED = 0.5
"""Not every label gives a cell's size, so a board is taken to fill this much of its picture, one way or the other."""


class Sample(NamedTuple):
    path: Path
    truth: Truth
    cells_at: list | None

    @property
    def picture(self):
        return open_picture(self.path.read_bytes())[0]


def labelled(folder):
    own = folder / "expected.json"
    labels = json.loads((own if own.exists() else folder.parent / "expected.json").read_text())
    for path in sorted(folder.iterdir()):
        label = labels.get(path.name) or labels.get(f"{folder.name}/{path.name}") or {}
        if rows := label.get("position") or label.get("rows"):
            truth = Truth(rows, label.get("total_mines") or label.get("mines"), tuple(label.get("cropped", ())))
            yield Sample(path, truth, label.get("cells_at"))


def _as_it_is(sample):
    return sample.path.name, graded(sample.path.read_bytes(), sample.truth)


def _rescaled(sample, scale, quality):
    picture, data = sample.picture, io.BytesIO()
    picture = picture.resize((round(picture.width * scale), round(picture.height * scale)), Image.Resampling.BICUBIC)
    picture.save(data, "JPEG", quality=quality) if quality else picture.save(data, "BMP")
    return f"{sample.path.name} x{scale} {quality}", graded(data.getvalue(), sample.truth)


def _keeps_its_cells(sample, scale):
    (width, height), rows = Image.open(sample.path).size, sample.truth.rows
    return scale >= 1 or scale * LEAST_FILLED * min(width / len(rows[0]), height / len(rows)) >= LEAST_PITCH


def _cropped(sample, box, *margin):
    truth = sample.truth._replace(shown=shown_cells(sample.cells_at, box))
    return f"{sample.path.name} {box} {margin}", graded(pasted(sample.picture, box, *margin), truth)


def _random_crops(sample):
    size = sample.picture.size
    for seed in range(CROPS_A_PICTURE):
        yield sample, *random_crop(f"{sample.path.name} {seed}", size, sample.cells_at, sample.truth.rows)


def _invented(seed, kind):
    data, truth, family = invented(f"measuring {seed}", "unseen", kind)
    return f"{seed} {family}", graded(data, truth)


def report(title, function, cases):
    """Print each fault as it is found, and then the counts."""
    tally = Counter()
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for name, grade in pool.map(function, *zip(*cases), chunksize=4):
            tally.update([grade.outcome, *grade.faults])
            tally.update({"exact": grade.is_exact, "with four walls": grade.is_whole, "with a total": grade.has_total})
            tally.update({"with a safe cell": grade.has_safe_cell, "with a counter": grade.has_counter})
            if grade.faults:
                print(f"  {name}: {grade.faults}", flush=True)
    found = ("with a safe cell", "exact", "with four walls", "with a counter", "with a total")
    counts = ("answered", "asked", "refused", *found, *FAULTS)
    print(f"{title}: of {len(cases)}, {', '.join(f'{tally[each]} {each}' for each in counts)}", flush=True)


def measure_folders(*folders):
    samples = [sample for folder in folders for sample in labelled(Path(folder))]
    report("as they are", _as_it_is, [(sample,) for sample in samples])
    report("cropped", _cropped, [crop for sample in samples if sample.cells_at for crop in _random_crops(sample)])
    variants = [(sample, *variant) for sample in samples for variant in VARIANTS]
    report("rescaled and compressed", _rescaled, [case for case in variants if _keeps_its_cells(*case[:2])])


def measure_crops(folder, file):
    samples = {sample.path.name: sample for sample in labelled(Path(folder))}
    crops = [json.loads(line) for line in Path(file).read_text().splitlines()]
    for margin in (0, 40):
        report(f"margin {margin}", _cropped, [(samples[crop["picture"]], crop["box"], margin) for crop in crops])


def measure_invented(count=200, first=0):
    count, first = int(count), int(first)
    for kind in ("whole", "part", "crop", "decoy", "marked", "phone", "scrap", "homemade"):
        report(kind, _invented, [(seed, kind) for seed in range(first, first + count)])


if __name__ == "__main__":
    {"folder": measure_folders, "crops": measure_crops, "invented": measure_invented}[sys.argv[1]](*sys.argv[2:])
