"""Worker processes on this machine, for `bench` and `review`. `cluster` has those on others."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from sapper.engine.errors import SapperError
from sapper.solver.benching.series import TASKS_AHEAD, in_order

MOST_ON_WINDOWS = 61
"""Windows waits on at most 63 things at once, of which a process pool needs two for itself."""
FEWEST_FOR_A_POOL = 3
BYTES_AHEAD = 2**24
"""Reading stops while tasks of so many bytes are waiting. A small one counts for more, to bound their number too."""

T = TypeVar("T")
Task = TypeVar("Task")


def on_every_core(
    function: Callable[[Task], T], tasks: Iterable[Task], count: int, size: Callable[[Task], int]
) -> Generator[T, None, None]:
    """Yield the function's result for each of `count` tasks, in order. Close this to stop the workers."""
    jobs = min(os.cpu_count() or 1, count)
    if jobs == 1 or count < FEWEST_FOR_A_POOL:
        yield from map(function, tasks)
        return
    with local(jobs) as (executor, jobs):
        least = BYTES_AHEAD // (TASKS_AHEAD * jobs)
        yield from in_order(executor, function, tasks, BYTES_AHEAD, lambda task: max(size(task), least))


@contextmanager
def local(jobs: int) -> Iterator[tuple[Executor, int]]:
    """Yield an executor and its number of workers, which may be fewer than was asked for."""
    if sys.platform == "win32":
        jobs = min(jobs, MOST_ON_WINDOWS)
    executor = _Pool(jobs, initializer=_serve_parent)
    try:
        yield executor, jobs
    except BrokenExecutor:
        raise SapperError("a worker process died, so the run stops here") from None
    finally:
        executor.stop()


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """Submit a task with Ctrl-C blocked, since a worker that starts here imports for a while before it can ignore
        it.
        """
        with _deaf_to_ctrl_c():
            return super().submit(fn, *args, **kwargs)

    def stop(self: Any) -> None:
        """End the workers at once. Python 3.10 would wait for ever on a task or a result that was only half sent."""
        self._call_queue.cancel_join_thread()
        for worker in multiprocessing.active_children():
            worker.terminate()
        self._result_queue._writer.close()
        self.shutdown()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    # A process that is started in this block never hears Ctrl-C. One that is pressed meanwhile reaches this process
    # afterwards, except on Windows, which drops it.
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and standard output too, where a bot may print. End when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    with suppress(OSError):
        os.dup2(2, 1)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
