"""Solving one board, or many."""

import math
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, SupportsFloat, SupportsIndex, Unpack, cast

from . import _labels, _native
from ._read import Board, PuzzleOptions, Reader, ReadingWarning
from ._results import Result, Results
from ._search import Callback, finished, search
from ._types import Array, ArrayLike, Flag
from ._values import as_bytes_array, wrong_type


def solve(
    board: Board | None = None,
    *,
    any: Flag = False,
    time_limit: SupportsFloat | None = 60,
    threads: SupportsIndex | None = None,
    method: str = "auto",
    progress: Callback | None = None,
    **options: Unpack[PuzzleOptions],
) -> Result:
    """Finds the fewest presses, the first in reading order on a tie, or proves that none work.

    >>> solve([[1, 1, 0], [1, 0, 0]]).presses
    [[1, 0, 0], [0, 0, 0]]

    Args:
        board: Nested lists, with None for a hole and "?" for a light whose final state does not matter;
            an array of integers or bools; any text that the command line reads, as str, bytes, a list of
            lines or a Path; or a Puzzle from `generate`.
        any: Take any presses that work, without the search for the fewest.
        time_limit: Seconds after which to settle for the best so far; 0 or None for no limit.
        threads: How many threads search; all cores by default.
        method: "auto", or the classroom's "first-row" or "exhaustive".
        progress: Called with a Progress during long work. An exception from it stops the work.
        all_on: In place of a board, the one of this size with every light in state 1.
        size: N, (rows, columns) or "RxC". It cuts a flat board into rows.
        rule: What a press reaches: "cross" (the default), "diagonal", "king", "knight", "rowcol" or "hex".
        stencil: Any other rule, as steps centred on the press: "010/101/010".
        wrap: Which edges are joined: "horizontal", "vertical", "both" or "none".
        states: How many states a light has, from 2 (the default) to 255.
        goal: "off" (the default), "on", "same" or a state.
        target: A pattern to reach in place of a goal, in the same forms as a board.
        symbols: The characters for state 0, 1 and so on, such as "OX".
        hole: The character for a missing cell in text; "_" by default.
        empty: What the empty fields of a table in text stand for: a state, or "hole".
        locked: The buttons that may not be pressed, as (row, column) counted from 1.
        from_: The form of text, where it is not detected: "grid", "wiring", "json", "pbm" or "flip".
        wiring: A dict from each button to its lights, or to a dict of lights and their steps. The board
            is then a dict, or a Series, of lights and their states, in which missing lights are 0.
        matrix: ("rows", steps) or ("columns", steps), by where the buttons lie. The board is then flat.

    Raises:
        ValueError, TypeError: The input is bad, or past a limit. An impossible puzzle is no error.
        TimeoutError: Time ran out before there were any valid presses.
        KeyboardInterrupt: Its `partial` is the best Result so far, or None.
    """
    solver, reader = search(time_limit, threads, method, progress, any=any), Reader(options)
    reading = reader.read(board)
    reader.warn()
    answer, stop = solver.solve(reading)
    if reading.note_if_impossible and answer and answer.status == "impossible":
        warnings.warn(reading.note_if_impossible, ReadingWarning, stacklevel=2)
    return cast(Result, finished(answer and Result(answer, reader.keys), stop))


def solve_many(
    boards: Iterable[Any] | ArrayLike,
    *,
    any: Flag = False,
    time_limit: SupportsFloat | None = 60,
    threads: SupportsIndex | None = None,
    method: str = "auto",
    progress: Callback | None = None,
    **options: Unpack[PuzzleOptions],
) -> Results:
    """Solves boards of one size, and gives NumPy arrays. It needs NumPy.

    `boards` is an array whose first axis is the boards, which is much the quickest, a data frame
    with a board in each row, or any iterable of boards. The keywords are those of `solve`, and the time limit
    is for each board. An exception that stops the work has the Results so far as its `partial`.

    >>> solve_many([[[1, 1]], [[1, 0]], [[0, 0]]]).count.tolist()
    [1, -1, 0]
    """
    try:
        import numpy
    except ImportError as error:
        raise ImportError("solve_many gives NumPy arrays; install numpy, or call solve on each") from error
    if _labels.is_frame(boards):
        boards = _labels.rows(boards)
    elif hasattr(boards, "__array__") and not isinstance(boards, Iterable):
        boards = boards.__array__()
    if isinstance(boards, str | bytes | Mapping) or not isinstance(boards, Iterable):
        raise wrong_type("boards", "an array or a list of boards", boards)
    reader, starts = Reader(options), as_bytes_array(boards)
    if starts is not None and starts.ndim > 1:
        like, total = _like(reader, starts), len(starts)
    else:
        readings = _readings(reader, boards)
        like, total, starts = readings[0], len(readings), None
    solver = search(time_limit, threads, method, progress, any=any, loop=("solving boards", total))
    reader.warn()
    columns, stop = solver.solve_each(like, readings) if starts is None else solver.solve_starts(like, starts)
    status, count, lower_bound = numpy.frombuffer(columns[0], numpy.int64).reshape(-1, 3).T
    results = Results(
        status=numpy.array(["optimal", "feasible", "impossible"])[status],
        count=count.copy(),
        lower_bound=lower_bound.copy(),
        presses=numpy.frombuffer(columns[1], numpy.uint8).reshape(len(count), *_axes(like)),
    )
    return finished(results, stop)


def _axes(reading: _native.Reading) -> tuple[int, ...]:
    """The axes of one board's presses: rows and columns where it has them, or else just buttons."""
    rows = reading.row_lengths()
    return (len(rows), rows[0]) if len(set(rows)) == 1 else (reading.button_slots,)


def _read_at(reader: Reader, board: object, at: int) -> _native.Reading:
    try:
        return reader.read(board)
    except (TypeError, ValueError) as error:
        raise (TypeError if isinstance(error, TypeError) else ValueError)(f"boards[{at}]: {error}") from None


def _like(reader: Reader, starts: Array) -> _native.Reading:
    """A puzzle like all those of the array. It is the one with the highest state, so all are checked."""
    if not starts.size:
        import numpy

        return reader.read(numpy.zeros(starts.shape[1:], numpy.uint8))
    at = int(starts.argmax()) // math.prod(starts.shape[1:])
    return _read_at(reader, starts[at], at)


def _readings(reader: Reader, boards: Iterable[Any]) -> list[_native.Reading]:
    readings = [_read_at(reader, board, at) for at, board in enumerate(boards)]
    if not readings:
        raise ValueError("there are no boards; give at least one, or an empty array with the boards' axes")
    axes = _axes(readings[0])
    for at, reading in enumerate(readings):
        if _axes(reading) != axes:
            raise ValueError(f"boards[{at}] is not the size of the first; give boards of one size")
    return readings
