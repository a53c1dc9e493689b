"""Running the games of `bench` on a Dask cluster.

Dask unpickles a task on the scheduler, and again on a worker before it counts as running. If sapper is missing there,
no failure of the task is reported, and it may wait for ever. So each call travels as bytes, and the task is
`pickle.loads`: the scheduler needs no sapper, and any worker that is unfit, however late it joins, fails the task.
"""

from __future__ import annotations

import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import partial
from importlib import metadata
from typing import Any, TypeVar

from sapper.cli import terminal
from sapper.engine.errors import SapperError

SECONDS_TO_CONNECT = 5
FEWEST_WORKERS = 4
"""Work is sent as if for at least this many, since more may join."""

T = TypeVar("T")


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, int]]:
    """Yield the cluster's executor and its number of workers.

    A lost worker's games go to another, so the result is the same.
    """
    try:
        import distributed
    except ImportError:
        raise SapperError(
            "--scheduler needs Dask: install sapper with its extra, as in pip install '.[cluster]'"
        ) from None
    # Dask gives the second a level of its own. The third reports each batch that is dropped when a run ends early.
    for logger in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SapperError(f"no Dask scheduler answers at {address}: {error}") from None
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            terminal.note("The cluster has no workers yet: waiting for one.")
        yield _Cluster(client.get_executor(pure=False)), max(threads, FEWEST_WORKERS)
    finally:
        client.close()


class _Cluster(Executor):
    """Whatever goes wrong on the cluster, or on the way there, comes back as a SapperError."""

    def __init__(self, dask: Executor) -> None:
        self.dask = dask
        self.version = metadata.version("sapper")

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        task = pickle.dumps(_RunOnArrival(self.version, partial(fn, *args, **kwargs)))
        try:
            remote = self.dask.submit(pickle.loads, task)
        except Exception as error:  # Dask has no one type for a scheduler that has gone
            raise self._failure(error) from None
        local: Future[T] = Future()
        remote.add_done_callback(partial(self._relay, local))
        return local

    def _relay(self, local: Future[T], remote: Future[T]) -> None:
        try:
            local.set_result(remote.result())
        except BaseException as error:  # a cancelled task's error may not be an Exception
            local.set_exception(self._failure(error))

    def _failure(self, error: BaseException) -> SapperError:
        needs = f"a live scheduler, and sapper {self.version} on every worker"
        return SapperError(f"the cluster failed: {error!r}. It needs {needs}")


class _RunOnArrival:
    """Unpickling this makes the call, and gives its result."""

    def __init__(self, version: str, call: Callable[[], object]) -> None:
        self.version = version
        self.call = call

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_if_version, (self.version, pickle.dumps(self.call))


def _run_if_version(wanted: str, call: bytes) -> Any:
    """Make the call, unless this worker has another version of sapper, which might play other games."""
    found = metadata.version("sapper")
    if found != wanted:
        raise ImportError(f"a worker has sapper {found}")
    return pickle.loads(call)()
