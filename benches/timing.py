"""Running and timing the release binary, for the comparisons with other solvers."""

import statistics
import subprocess
import time
from collections.abc import Callable

FLIPTILE = "target/release/fliptile"


def run(*command: str, stdin: str = "") -> str:
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=True).stdout


def median_time(work: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < 3 or (len(times) < 51 and sum(times) < 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)
