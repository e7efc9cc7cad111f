"""Times fliptile against the classroom method, Gray code and CP-SAT, and plots time against nullity.

Run from the root of the repository, with `ortools` and `matplotlib` installed. It prints the table in
docs/performance.md and writes docs/images/nullity.svg. Every count is compared before it is timed.
"""

import json
import subprocess
from pathlib import Path

import matplotlib.pyplot as plt
from ortools.sat.python import cp_model
from timing import FLIPTILE, median_time, run

SIDES = [5, 9, 19, 30, 64, 39, 61, 126, 79]
CP_SAT_SECONDS = 30
# Past this nullity no rival is run, and the table ends.
RIVALS_NULLITY = 32


def time_fliptile(board: str, fewest: int, method: str) -> float | None:
    """None where the method refuses the board."""

    def count() -> int:
        return int(run(FLIPTILE, "--to", "count", "--time-limit", "0", "--method", method, stdin=board))

    try:
        assert count() == fewest
    except subprocess.CalledProcessError as refusal:
        assert refusal.returncode == 2
        return None
    return median_time(count)


def time_cp_sat(board: str, fewest: int) -> float | None:
    """None where the minimum is not proved in time."""
    lights = {
        (r, c): int(cell) for r, row in enumerate(board.splitlines()) for c, cell in enumerate(row.split())
    }
    model = cp_model.CpModel()
    pressed = {cell: model.new_bool_var(str(cell)) for cell in lights}
    for (r, c), lit in lights.items():
        around = [(r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
        odd = [pressed[cell] for cell in around if cell in pressed]
        model.add_bool_xor(odd if lit else [*odd, model.new_constant(1)])
    model.minimize(sum(pressed.values()))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = CP_SAT_SECONDS
    if solver.solve(model) != cp_model.OPTIMAL:
        return None
    assert solver.objective_value == fewest
    return float(solver.wall_time)


def time_gray_code(side: int) -> float:
    name = f"gray {side}x{side}"
    run("cargo", "bench", "--package", "fliptile-bench", "--bench", "kernels", "--", name)
    estimates = json.loads(Path(f"target/criterion/{name}/new/estimates.json").read_text())
    return float(estimates["median"]["point_estimate"]) / 1e9


def shown(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    if seconds < 0.01:
        return f"{1000 * seconds:.2g} ms"
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def plot(rows: dict[int, dict[str, float | None]]) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "fliptile"})
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    looks = [("#0072b2", "o"), ("#009e73", "^"), ("#e69f00", "s"), ("#cc79a7", "D")]
    for name, (colour, marker) in zip(next(iter(rows.values())), looks, strict=True):
        points = [(nullity, seconds) for nullity, row in rows.items() if (seconds := row[name]) is not None]
        axes.plot(
            [point[0] for point in points],
            [point[1] for point in points],
            color=colour,
            marker=marker,
            label=name,
        )
    axes.set(yscale="log", xlabel="nullity", ylabel="seconds to the proved minimum")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig("docs/images/nullity.svg", metadata={"Date": None, "Creator": None})


def main() -> None:
    run("cargo", "build", "--release")
    print("| random board | nullity | fliptile | first row | Gray code | CP-SAT |\n|---|---|---|---|---|---|")
    rows = {}
    for side in SIDES:
        board = run(FLIPTILE, "generate", "--size", str(side), "--seed", "1")
        answer = json.loads(run(FLIPTILE, "--to", "json", "--time-limit", "0", stdin=board))
        nullity = int(answer["solutions"]).bit_length() - 1
        rows[nullity] = {
            "fliptile": time_fliptile(board, answer["count"], "auto"),
            "first row": time_fliptile(board, answer["count"], "first-row"),
            "Gray code": time_gray_code(side) if nullity <= RIVALS_NULLITY else None,
            "CP-SAT": time_cp_sat(board, answer["count"]) if nullity <= RIVALS_NULLITY else None,
        }
        if nullity <= RIVALS_NULLITY:
            times = " | ".join(map(shown, rows[nullity].values()))
            print(f"| {side}x{side} | {nullity} | {times} |", flush=True)
    plot(rows)


if __name__ == "__main__":
    main()
