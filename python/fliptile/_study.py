"""For learners, teachers and level designers: check, explain, analyze, generate and pack."""

import json
from collections.abc import Iterable
from typing import Any, SupportsFloat, SupportsIndex, Unpack

from ._options import Board, Cells, PuzzleOptions
from ._read import Reader, naming
from ._results import Analysis, Check, Explanation, Figure, Pack, Puzzle, Result, Step, from_json, integer
from ._search import Callback, finished, search
from ._types import Flag, Keys, keyed
from ._values import flag, seed_or_new, whole, wrong_type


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
    algebra: Flag = False,
    time_limit: SupportsFloat | None = 60,
    threads: SupportsIndex | None = None,
    method: str = "auto",
    progress: Callback | None = None,
    **options: Unpack[PuzzleOptions],
) -> Explanation:
    """Works a puzzle step by step; print the result to read it. The arguments are those of `solve`.

    With `algebra`, the steps are the equations, the matrix and its elimination.

    >>> explain("110/011/010").answer.count
    4
    """
    solver, reader = search(time_limit, threads, method, progress), Reader(options)
    reading = reader.read(board)
    reader.warn()
    (found, text), answer, svg, latex = solver.explain(reading, flag("algebra", algebra))
    values = json.loads(found)
    steps = [
        from_json(Step, step, figures=[_figure(figure, reader.keys) for figure in step["figures"]])
        for step in values["steps"]
    ]
    return Explanation(
        steps=steps,
        answer=Result(answer, reader.keys),
        rank=values.get("rank"),
        _text=text,
        _svg=svg,
        _latex=latex,
    )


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
    (found, text), svg, worst = solver.analyze(reading)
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
        worst_case_bounds=tuple(values.get("worst_case_bounds", ())) or None,
        worst_board=worst and Puzzle(seed=None, _json=worst[0], _keys=tuple(reader.keys), _text=worst[1]),
        _text=text,
        _svg=svg,
    )


def generate(
    board: Board | None = None,
    *,
    par: SupportsIndex | range | None = None,
    impossible: Flag = False,
    unique: Flag = False,
    distinct: Flag = False,
    count: SupportsIndex | None = None,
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
        par: The fewest presses that each must need, proved. Any by default. A range gives the
            puzzles in rising par, spread evenly.
        impossible: Make puzzles that have no solution.
        unique: Only puzzles with one shortest answer.
        distinct: No two alike under the shape's symmetries.
        count: How many to make: 1 by default, or one for each par of a range.
        seed: The same seed gives the same puzzles, here and on the command line. A new one by default.
        time_limit: Seconds for the whole run. The other keywords are those of `solve`.

    Raises:
        ValueError: Too few such puzzles exist.
        TimeoutError: Time ran out before all were found. Its `partial`, like that of a
            KeyboardInterrupt, lists those that were.
    """
    pars, seed = _ends(par), seed_or_new(seed)
    count = whole("count", (len(par) if isinstance(par, range) else 1) if count is None else count)
    kinds = flag("impossible", impossible), flag("unique", unique), flag("distinct", distinct)
    solver, reader = (
        search(time_limit, threads, method, progress, loop=("generating", count)),
        Reader(options),
    )
    reading = reader.read(board, needs_start=False)
    reader.warn()
    made, stop = solver.generate(reading, count, pars, kinds, seed)
    puzzles = [Puzzle(seed=seed, _json=found, _keys=tuple(reader.keys), _text=text) for found, text in made]
    return finished(puzzles, stop)


def _ends(par: SupportsIndex | range | None) -> tuple[int | None, int | None]:
    if not isinstance(par, range):
        return None if par is None else whole("par", par), None
    if not par or par.step != 1:
        raise ValueError(f"par is {par}; give a range that rises by 1, like range(3, 16)")
    return whole("par", par[0]), whole("par", par[-1])


def pack(
    levels: Iterable[Board],
    *,
    time_limit: SupportsFloat | None = 60,
    threads: SupportsIndex | None = None,
    progress: Callback | None = None,
    **options: Unpack[PuzzleOptions],
) -> Pack:
    """Solves levels, for one JSON document or a sheet to print. The keywords are those of `generate`.

    >>> pack(generate(size=5, par=range(3, 6), seed=1))
    Pack(pars=[3, 4, 5])
    """
    if isinstance(levels, str | bytes) or not isinstance(levels, Iterable):
        raise wrong_type("levels", "a list of boards", levels)
    solver, reader = search(time_limit, threads, "auto", progress), Reader(options)
    readings = [reader.read(level) for level in levels]
    reader.warn()
    if not readings:
        raise ValueError("there are no levels; give at least one")
    text, svg = solver.pack(readings[0], readings)
    return Pack(pars=[level["par"] for level in json.loads(text)["levels"]], _text=text, _svg=svg)
