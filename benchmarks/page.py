"""Every time on the benchmarks page, from one run with one Y: python benchmarks/page.py"""

import json
import runpy
import subprocess
from pathlib import Path

from common import SAPPER, yardstick
from sapper.engine.level import PRESETS

GAMES = 2000

if __name__ == "__main__":
    y = yardstick()
    for level in PRESETS:
        command = [SAPPER, "bench", level, "--games", str(GAMES), "--seed", "1000000", "--jobs", "1", "--json"]
        result = json.loads(subprocess.check_output(command))
        each, slowest = result["cpu_ms_per_game"], result["cpu_ms_slowest"]
        print(f"{level:<14}{each:5.1f} ms a game ({each / 1000 / y:.4f} Y); slowest {slowest:.0f} ms", flush=True)
    for script in ("speed", "screens", "teaching", "replays", "scale", "peers", "puzzles", "programs", "clicks"):
        runpy.run_path(str(Path(__file__).with_name(f"{script}.py")), run_name="__main__")
