"""`bench --scheduler` on clusters whose parts are unfit. Each part is a process of its own on 127.0.0.1."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

from conftest import SAPPER, run

GAMES = ["bench", "easy", "--seed", "1", "--json", "--games"]
NO_SAPPER = "sys.modules['sapper'] = None"
UNFIT = {
    "No module named": NO_SAPPER,
    "a worker has sapper 0.0": "from importlib import metadata as m; v = m.version; "
    "m.version = lambda name: '0.0' if name == 'sapper' else v(name)",
    "AttributeError": "import sapper.cli.workers.cluster as c; del c._run_if_version",
}
PART = """
import asyncio, sys, distributed
{fault}
async def main():
    async with distributed.{part}host="127.0.0.1", dashboard=False, dashboard_address="127.0.0.1:0") as part:
        print(part.address, flush=True)
        await part.finished()
asyncio.run(main())
"""


class Parts(ExitStack):
    def start(self, *command, **options):
        process = self.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options))
        self.callback(process.kill)
        return process

    def scheduler(self, fault=""):
        process = self.start(sys.executable, "-c", PART.format(fault=fault, part="Scheduler(port=0, "))
        self.address = process.stdout.readline().strip()
        return process

    def worker(self, fault=""):
        part = f"Worker({self.address!r}, nthreads=1, "
        assert self.start(sys.executable, "-c", PART.format(fault=fault, part=part)).stdout.readline()

    def bench(self, games, *more):
        return self.start(*SAPPER, *GAMES, str(games), "--scheduler", self.address, *more, stderr=subprocess.PIPE)


@pytest.fixture
def parts():
    with Parts() as started:
        yield started


def refusal(bench):
    _, err = bench.communicate(timeout=60)
    assert bench.returncode == 2, err
    assert "Traceback" not in err
    assert "the cluster failed" in err
    return err


@pytest.mark.parametrize("cause", UNFIT)
def test_an_unfit_worker_ends_the_run_even_if_it_joins_late(parts, cause):
    parts.scheduler()
    bench = parts.bench(40)
    assert "no workers yet" in bench.stderr.readline()
    parts.worker(UNFIT[cause])
    assert cause in refusal(bench)


def test_the_scheduler_needs_no_sapper(parts):
    parts.scheduler(NO_SAPPER)
    parts.worker()
    out, err = parts.bench(40).communicate(timeout=60)
    assert not err
    assert json.loads(out)["won_by"] == run(*GAMES, 40).objects[0]["won_by"]


def test_a_lost_scheduler_ends_the_run(parts):
    scheduler = parts.scheduler()
    bench = parts.bench(40)
    assert "no workers yet" in bench.stderr.readline()
    scheduler.kill()
    refusal(bench)


def test_a_bot_reaches_a_worker_in_another_folder_afresh_in_each_run(parts, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    parts.scheduler()
    parts.worker("import os; os.chdir('elsewhere')")
    arguments = ["--classic", "--bot", "bot:guess"]
    (tmp_path / "bot.py").write_text("from helper import guess")
    (tmp_path / "helper.py").write_text("def guess(position):\n    return ''.join(position.rows).index('?')")
    remote = json.loads(parts.bench(12, *arguments).communicate(timeout=60)[0])
    (local,) = run(*GAMES, 12, *arguments).objects
    assert (remote["bot"], remote["difference"]) == (local["bot"], local["difference"])

    (tmp_path / "helper.py").write_text("def guess(position):\n    return 1 / 0")
    failed = parts.bench(12, *arguments)
    _, err = failed.communicate(timeout=60)
    assert (failed.returncode, err) == (2, run(*GAMES, 12, *arguments).stderr)
    assert "return 1 / 0" in err
