"""Times `judge aoc2025-10 --part 2` against HiGHS, through SciPy's `milp`, on the same machines.

Run from the root of the repository, with `scipy` installed: `python benches/highs.py FILE`.
The benchmark leaves its machines in target/release/machines.txt. The sums are compared before they are timed.
"""

import re
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import LinearConstraint, milp
from timing import FLIPTILE, median_time, run


def fewest(machine: str) -> int:
    *buttons, goals = (list(map(int, part.split(","))) for part in re.findall(r"[({](.*?)[)}]", machine))
    steps = np.array([[at in button for button in buttons] for at in range(len(goals))], dtype=float)
    ones = np.ones(len(buttons))
    result = milp(ones, constraints=LinearConstraint(steps, goals, goals), integrality=ones)
    return round(float(result.fun))


def main() -> None:
    text = Path(sys.argv[1]).read_text()

    def ours() -> int:
        return int(run(FLIPTILE, "judge", "aoc2025-10", "--part", "2", stdin=text))

    def theirs() -> int:
        return sum(map(fewest, text.splitlines()))

    assert ours() == theirs()
    our_seconds, their_seconds = median_time(ours), median_time(theirs)
    print(f"fliptile {1e3 * our_seconds:.1f} ms, HiGHS {1e3 * their_seconds:.0f} ms")


if __name__ == "__main__":
    main()
