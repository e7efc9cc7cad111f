"""Gives OR-Tools CP-SAT the boards of the benchmark's `reach` rows, and prints what it proves.

Run from the root of the repository, with `ortools` installed: `python benches/cp_sat.py FILE...`.
The benchmark leaves the equations of each row's slowest board in target/release/reach/.
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

SECONDS = 20
# With fewer, it leaves out the searches that are best at lower bounds.
WORKERS = 8


def model_of(puzzle: dict[str, Any]) -> cp_model.CpModel:
    """Each light's total is a multiple of the states. This proves more than XOR constraints do."""
    model, states = cp_model.CpModel(), puzzle["states"]
    terms: list[list[tuple[cp_model.IntVar, int]]] = [[] for _ in puzzle["start"]]
    presses = []
    for steps in filter(None, puzzle["buttons"]):
        presses.append(model.new_int_var(0, states - 1, ""))
        for light, step in steps:
            terms[light].append((presses[-1], step % states))
    ignored = set(puzzle["ignored"])
    for light, start in enumerate(puzzle["start"]):
        if light not in ignored and terms[light]:
            turns = model.new_int_var(0, 1 + sum(step for _, step in terms[light]), "")
            model.add(start + sum(times * step for times, step in terms[light]) == states * turns)
    if puzzle["fewest"]:
        model.minimize(sum(presses))
    return model


def result_of(puzzle: dict[str, Any]) -> str:
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = SECONDS
    solver.parameters.num_workers = WORKERS
    status = solver.solve(model_of(puzzle))
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        assert status == cp_model.UNKNOWN
        return "no presses"
    least, found = math.ceil(solver.best_objective_bound), round(solver.objective_value)
    # Neither solver's bound may pass what the other has found.
    assert not puzzle["fewest"] or max(least, puzzle["bounds"][0]) <= min(found, puzzle["bounds"][1])
    return f"{solver.wall_time:.2g} s" if status == cp_model.OPTIMAL else f"{least} to {found}"


def main() -> None:
    for path in sys.argv[1:]:
        puzzle = json.loads(Path(path).read_text())
        print(f"| {puzzle['name']} | {result_of(puzzle)} |", flush=True)


if __name__ == "__main__":
    main()
