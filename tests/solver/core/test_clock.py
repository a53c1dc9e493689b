from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from sapper.solver import solve
from sapper.solver.core import clock


@pytest.fixture
def now(monkeypatch):
    """The time, which a test sets as `now[0]`."""
    time = [0]
    monkeypatch.setattr(clock, "monotonic", lambda: time[0])
    return time


@pytest.mark.parametrize(("outer", "inner"), [(5, 50), (50, 5)])
def test_the_earlier_deadline_wins(now, outer, inner):
    with clock.limit(outer), clock.limit(inner):
        now[0] = 4
        clock.tick()
        now[0] = 6
        with pytest.raises(clock.OutOfTime):
            clock.tick()
    clock.tick()


def test_a_restart_gives_more_time_but_not_past_an_outer_deadline(now):
    with clock.limit(8), clock.limit(5) as inner:
        now[0] = 4
        inner.restart()
        now[0] = 7
        clock.tick()
        inner.restart()
        now[0] = 9
        with pytest.raises(clock.OutOfTime):
            clock.tick()


def test_a_restart_does_not_undo_a_cancel():
    with clock.limit(1000) as deadline:
        deadline.cancel()
        deadline.restart()
        with pytest.raises(clock.OutOfTime):
            clock.tick()


def test_another_thread_can_cancel_a_call_that_sets_its_own_limit():
    deadline, begun, cancelled = clock.Deadline(), Event(), Event()

    def work():
        with clock.under(deadline):
            before = solve("expert", "2", time_limit=1000).result
            begun.set()
            cancelled.wait()
            return before, solve("expert", "2", time_limit=1000).result

    with ThreadPoolExecutor() as pool:
        future = pool.submit(work)
        begun.wait(60)
        deadline.cancel()
        cancelled.set()
        clock.tick()  # this thread is not under it
        assert future.result() == ("won", "undecided")
