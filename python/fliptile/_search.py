"""The keywords that say how to search."""

import time
from collections.abc import Callable
from typing import TypeAlias

from . import _native
from ._results import Progress
from ._values import flag, whole, word, wrong_type

Callback: TypeAlias = Callable[[Progress], object]

_FOR_EVER = 1e18
"""Seconds. A larger int might not fit a float."""


def search(
    time_limit: float | None,
    threads: int | None,
    method: str,
    progress: Callback | None,
    *,
    any: bool = False,
    loop: tuple[str, int] | None = None,
) -> _native.Search:
    """Checks the keywords. Work on many puzzles gives its stage and their number as `loop`."""
    if time_limit is None:
        time_limit = 0
    if not hasattr(time_limit, "__float__"):
        raise wrong_type("time_limit", "a number of seconds", time_limit)
    if not time_limit >= 0:
        raise ValueError("time_limit must be a number of seconds, or 0 for no limit")
    return _native.Search(
        flag("any", any),
        word("method", method),
        min(time_limit, _FOR_EVER),
        0 if threads is None else whole("threads", threads),
        None if progress is None else _reporter(progress, loop),
    )


def _reporter(progress: Callback, loop: tuple[str, int] | None) -> Callable[[str, float, float, int], None]:
    if not callable(progress):
        raise wrong_type("progress", "a function", progress)
    started = time.monotonic()

    def report(stage: str, fraction: float, elapsed: float, done: int) -> None:
        if loop:
            stage, fraction, elapsed = loop[0], done / max(loop[1], 1), time.monotonic() - started
        progress(Progress(stage, fraction, elapsed))

    return report
