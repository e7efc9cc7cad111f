"""The keywords that say how to search."""

import os
import time
from collections.abc import Callable
from typing import Any, SupportsFloat, SupportsIndex, TypeAlias, TypeVar

from . import _native
from ._results import Progress
from ._types import Flag
from ._values import flag, whole, word, wrong_type

Callback: TypeAlias = Callable[[Progress], object]
_Found = TypeVar("_Found")

_FOR_EVER = 1e18
"""Seconds. A larger int might not fit a float."""


def search(
    time_limit: SupportsFloat | None,
    threads: SupportsIndex | None,
    method: str,
    progress: Callback | None,
    *,
    any: Flag = False,
    ties: Flag = False,
    checkpoint: str | os.PathLike[str] | None = None,
    loop: tuple[str, int] | None = None,
) -> _native.Search:
    """Checks the keywords. Work on many puzzles gives its stage and their number as `loop`."""
    seconds: Any = 0 if time_limit is None else time_limit
    if not hasattr(seconds, "__float__"):
        raise wrong_type("time_limit", "a number of seconds", time_limit)
    if not seconds >= 0:
        raise ValueError("time_limit must be a number of seconds, or 0 for no limit")
    if not isinstance(checkpoint, str | os.PathLike | None):
        raise wrong_type("checkpoint", "a path", checkpoint)
    return _native.Search(
        flag("any", any),
        flag("ties", ties),
        word("method", method),
        min(seconds, _FOR_EVER),
        0 if threads is None else whole("threads", threads),
        None if checkpoint is None else os.fspath(checkpoint),
        None if progress is None else _reporter(progress, loop),
    )


def finished(found: _Found, stop: BaseException | None) -> _Found:
    """What was found. If an exception cut the work short, raises that, with what was found as `partial`."""
    if stop is None:
        return found
    # A callback's own exception may refuse assignment.
    vars(stop)["partial"] = found
    raise stop


def _reporter(progress: Callback, loop: tuple[str, int] | None) -> Callable[[str, float, float, int], None]:
    if not callable(progress):
        raise wrong_type("progress", "a function", progress)
    started = time.monotonic()

    def report(stage: str, fraction: float, elapsed: float, done: int) -> None:
        if loop:
            stage, fraction, elapsed = loop[0], done / max(loop[1], 1), time.monotonic() - started
        progress(Progress(stage, fraction, elapsed))

    return report
