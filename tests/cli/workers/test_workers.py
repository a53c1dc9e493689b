import subprocess
import sys
from types import SimpleNamespace

import pytest

from sapper.cli import workers

from conftest import OWN_TERMINAL, press_ctrl_c

# A spawned worker runs the main script again, before its initializer. This one stays there.
SLOW_TO_SPAWN = """
import multiprocessing, os, time
if __name__ == "__main__":
    from sapper.cli.main import sapper
    multiprocessing.set_start_method("spawn")
    multiprocessing.process.BaseProcess.terminate = lambda worker: None
    sapper(["bench", "--jobs", "1", "--games", "1", "--json"])
else:
    print("spawned", flush=True)
    while not os.path.exists("pressed"):
        time.sleep(0.01)
"""


def test_ctrl_c_is_quiet_while_a_worker_is_spawning(tmp_path):
    """The worker is not terminated here, so that it has the time to print a traceback if it is going to."""
    (tmp_path / "slow.py").write_text(SLOW_TO_SPAWN)
    process = subprocess.Popen([sys.executable, "slow.py"], stdout=-1, stderr=-1, text=True, **OWN_TERMINAL)
    assert process.stdout.readline() == "spawned\n"
    press_ctrl_c(process)
    (tmp_path / "pressed").touch()
    _, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, "")


@pytest.mark.parametrize(("asked", "given"), [(61, 61), (128, 61)])
def test_windows_gets_no_more_workers_than_it_can_wait_for(asked, given, monkeypatch):
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    with workers.local(asked) as (executor, size):
        assert executor._max_workers == size == given
