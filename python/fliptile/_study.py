"""For learners, teachers and level designers: check, explain, analyze and generate."""

import json
import os
from typing import Any, SupportsFloat, SupportsIndex, Unpack

from ._options import Board, Cells, PuzzleOptions
from ._read import Reader, naming
from ._results import Analysis, Check, Explanation, Figure, Puzzle, Result, Step, from_json, integer
from ._search import Callback, finished, search
from ._types import Flag, Keys, keyed
from ._values import flag, whole


def check(
    board: Board | None,
    presses: Cells | None,
    *,
    time_limit: SupportsFloat | None = 60,
    threads: SupportsIndex | None = None,
    method: str = "auto",
    progress: Callback | None = None,
    **options: Unpack[PuzzleOptions],
) -> Check:
    """Says whether `presses` are the answer, and if not, why not.

    The presses are counts in the board's shape, a dict for a wiring, or any text that the command line
    writes. None claims that the puzzle is impossible. The keywords are those of `solve`.

    >>> check([[1, 1]], [[1, 0]]).verdict
    'not_least'
    """
    solver, reader = search(time_limit, threads, method, progress), Reader(options)
    reading = reader.read(board)
    reader.warn()
    with naming("presses", "presses"):
        (found, text), answer = solver.check(reading, reader.presses_text(presses, reading))
    values = json.loads(found)
    left = keyed(values.get("left"), reader.keys.lights)
    return from_json(Check, values, left=left, answer=answer and Result(answer, reader.keys), _text=text)


def explain(
    board: Board | None = None,
    *,
    time_limit: SupportsFloat | None = 60,
    threads: SupportsIndex | None = None,
    method: str = "auto",
    progress: Callback | None = None,
    **options: Unpack[PuzzleOptions],
) -> Explanation:
    """Works a puzzle step by step; print the result to read it. The arguments are those of `solve`.

    >>> explain("110/011/010").answer.count
    4
    """
    solver, reader = search(time_limit, threads, method, progress), Reader(options)
    reading = reader.read(board)
    reader.warn()
    (found, text), answer = solver.explain(reading)
    steps = [
        from_json(Step, step, figures=[_figure(figure, reader.keys) for figure in step["figures"]])
        for step in json.loads(found)["steps"]
    ]
    return Explanation(steps=steps, answer=Result(answer, reader.keys), _text=text)


def _figure(values: dict[str, Any], keys: Keys) -> Figure:
    pattern = keyed(values["pattern"], keys.buttons if values["kind"] == "presses" else keys.lights)
    return from_json(Figure, values, pattern=pattern)


def analyze(
    board: Board | None = None,
    *,
    time_limit: SupportsFloat | None = 60,
    threads: SupportsIndex | None = None,
    progress: Callback | None = None,
    **options: Unpack[PuzzleOptions],
) -> Analysis:
    """Finds what holds for every board with one shape and goal.

    The shape is that of `board`, or of `size`, `wiring` or `matrix`. The keywords are those of `solve`.

    >>> analyze(size=4).worst_case
    7
    """
    solver, reader = search(time_limit, threads, "auto", progress), Reader(options)
    reading = reader.read(board, needs_start=False)
    reader.warn()
    found, text = solver.analyze(reading)
    values = json.loads(found)
    return from_json(
        Analysis,
        values,
        states=values.get("states", 0),
        solutions=integer(values.get("solutions", "0")),
        one_in=integer(values.get("one_in", "0")),
        boards=integer(values.get("boards", "0")) or None,
        solvable_boards=integer(values.get("solvable_boards", "0")) or None,
        distribution=[integer(boards) for boards in values.get("distribution", ())] or None,
        quiet_patterns=[keyed(quiet, reader.keys.buttons) for quiet in values["quiet_patterns"]],
        _text=text,
    )


def generate(
    board: Board | None = None,
    *,
    par: SupportsIndex | None = None,
    impossible: Flag = False,
    count: SupportsIndex = 1,
    seed: SupportsIndex | None = None,
    time_limit: SupportsFloat | None = 60,
    threads: SupportsIndex | None = None,
    method: str = "auto",
    progress: Callback | None = None,
    **options: Unpack[PuzzleOptions],
) -> list[Puzzle]:
    """Makes distinct random puzzles, shaped like `board`, or by `size`, `wiring` or `matrix`.

    >>> [level] = generate(size=5, par=12, seed=1)
    >>> explain(level).answer.count
    12

    Args:
        par: The fewest presses that each must need, proved. Any by default.
        impossible: Make puzzles that have no solution.
        count: How many to make.
        seed: The same seed gives the same puzzles, here and on the command line. A new one by default.
        time_limit: Seconds for the whole run. The other keywords are those of `solve`.

    Raises:
        ValueError: Too few such puzzles exist.
        TimeoutError: Time ran out before all were found. Its `partial`, like that of a
            KeyboardInterrupt, lists those that were.
    """
    count, impossible = whole("count", count), flag("impossible", impossible)
    par = None if par is None else whole("par", par)
    seed = int.from_bytes(os.urandom(4)) if seed is None else whole("seed", seed, 0, 2**64 - 1)
    solver, reader = (
        search(time_limit, threads, method, progress, loop=("generating", count)),
        Reader(options),
    )
    reading = reader.read(board, needs_start=False)
    reader.warn()
    made, stop = solver.generate(reading, count, par, impossible, seed)
    puzzles = [Puzzle(seed=seed, _json=found, _keys=tuple(reader.keys), _text=text) for found, text in made]
    return finished(puzzles, stop)
