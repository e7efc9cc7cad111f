"""Time limits, progress, Ctrl-C, threads and forks."""

import _thread
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from fliptile import check, generate, solve, solve_many

# With a nullity of 128, this search never ends by itself.
ENDLESS = {"all_on": 383, "time_limit": None}
# This one ends soon, but is long enough to start threads.
THREADED = {"all_on": 39, "threads": 2}
LONG_WORK = [
    lambda **options: solve(**ENDLESS, **options),
    lambda **options: solve_many(np.ones((100_000, 19, 19), bool), **options),
    lambda **options: generate(size=12, count=10_000_000, time_limit=None, **options),
]


def test_a_time_limit_gives_the_best_so_far():
    result = solve(all_on=383, time_limit=0.05)
    assert result.status == "feasible"
    assert 0 < result.lower_bound < result.count
    with pytest.raises(TimeoutError, match="time_limit="):
        generate(size=12, count=10_000_000, time_limit=0.01)


@pytest.mark.parametrize("work", LONG_WORK)
def test_the_callback_may_solve_and_may_stop_the_work(work):
    seen = []

    def progress(now):
        seen.append((0 <= now.fraction <= 1, now.elapsed > 0, bool(now.stage), solve(all_on=5).count))
        if len(seen) == 2:
            raise LookupError

    with pytest.raises(LookupError):
        work(progress=progress)
    assert seen == [(True, True, True, 15)] * 2


@pytest.mark.parametrize("work", LONG_WORK)
def test_ctrl_c_stops_the_work_and_not_the_next(work):
    # The timer's thread can run only because the GIL is released.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, _thread.interrupt_main).start()
            work()
    finally:
        signal.signal(signal.SIGINT, previous)
    assert solve(all_on=39).status == solve(all_on=39, time_limit=None).status == "optimal"


def stopped(work):
    """What the work had found when a report after the reduction raised KeyboardInterrupt."""

    def progress(now):
        if now.stage not in ("reducing", "chasing"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        work(progress=progress)
    return caught.value.partial


def test_an_exception_carries_what_was_found():
    best, boards, levels = map(stopped, LONG_WORK)
    assert best.status == "feasible"
    assert check(None, best.presses, all_on=383, time_limit=0.01).verdict in ("unproved", "not_fewest")
    assert 0 < len(boards) == len(boards.presses) < 100_000
    assert levels == generate(size=12, count=len(levels), seed=levels[0].seed)

    with pytest.raises(TimeoutError) as caught:
        generate(size=12, count=10_000_000, seed=1, time_limit=0.3)
    assert caught.value.partial[0] == generate(size=12, seed=1)[0]


def test_threads_get_their_own_answers():
    def count(side):
        return solve(all_on=side).count

    sides = [3, 5, 19, 30] * 50
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count, sides)) == list(map(count, sides))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_search():
    expected = solve(**THREADED)
    child = os.fork()
    if child == 0:
        signal.alarm(60)
        try:
            os._exit(solve(**THREADED) != expected)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


def test_a_checkpoint_keeps_the_answer_and_refuses_another_puzzle(tmp_path):
    saved = tmp_path / "saved.json"
    first = solve(all_on=39, checkpoint=saved)
    before = saved.read_bytes()
    with pytest.raises(ValueError, match="another puzzle"):
        solve(all_on=30, checkpoint=saved)
    assert saved.read_bytes() == before
    assert solve(all_on=39, checkpoint=str(saved)).presses == first.presses == solve(all_on=39).presses
