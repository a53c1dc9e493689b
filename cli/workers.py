"""Executors for `bench`: this machine's cores, or a Dask cluster. Each comes with its number of workers."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from sapper.cli import terminal
from sapper.engine.errors import SapperError

SECONDS_TO_CONNECT = 5


@contextmanager
def local(jobs: int) -> Iterator[tuple[Executor, int]]:
    executor = ProcessPoolExecutor(jobs, initializer=_serve_parent)
    try:
        yield executor, jobs
    except BrokenExecutor:
        raise SapperError("a worker process died, so the run stops here") from None
    finally:
        for worker in multiprocessing.active_children():
            worker.terminate()
        executor.shutdown()


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however that happens."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The scheduler sends a lost worker's batches to another, so the result is the same."""
    try:
        import distributed
    except ImportError:
        raise SapperError(
            "--scheduler needs Dask: install sapper with its extra, as in pip install '.[cluster]'"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SapperError(f"no Dask scheduler answers at {address}: {error}") from None
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            terminal.note("The cluster has no workers yet: waiting for one.")
        yield client.get_executor(pure=False), max(threads, 4)
    except (CancelledError, distributed.KilledWorker, ConnectionError, ImportError) as error:
        raise SapperError(f"the cluster failed; every worker needs this version of sapper: {error!r}") from None
    finally:
        client.close()
