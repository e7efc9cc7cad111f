"""A board and its options to the library's puzzle.

Text goes to the library as it is. Python's values go as the library's JSON form, so that one reader judges
them all; only rectangles of plain numbers take a short cut.
"""

import json
import os
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from typing import Any, SupportsIndex, TypeAlias, TypedDict

from . import _labels, _native, _values, _wiring
from ._results import Puzzle
from ._types import ArrayLike, Keys, Pair
from ._values import as_text, cut, is_line, pair, pattern, whole, word

Cells: TypeAlias = str | bytes | PathLike[str] | Sequence[Any] | Mapping[Any, Any] | ArrayLike
Board: TypeAlias = Cells | Puzzle
Size: TypeAlias = SupportsIndex | Pair | str


class PuzzleOptions(TypedDict, total=False):
    """The keywords that describe a puzzle. `help(fliptile.solve)` says what each means."""

    all_on: Size | None
    size: Size | None
    rule: str | None
    stencil: str | None
    wrap: str | None
    states: SupportsIndex | None
    goal: str | SupportsIndex | None
    target: Cells | None
    symbols: str | None
    hole: str | None
    empty: str | SupportsIndex | None
    locked: Iterable[Pair] | None
    from_: str | None
    wiring: Mapping[Any, Any] | None
    matrix: tuple[str, Cells] | list[Any] | None


class ReadingWarning(UserWarning):
    """Something in a puzzle was guessed or skipped, or looks like a slip."""


def _size(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    is_pair = _values.is_list(_values.plain(value))
    return "{}x{}".format(*pair(name, value)) if is_pair else str(whole(name, value, 1))


def _state(name: str, value: object) -> str:
    """A state's number, or a word."""
    return value if isinstance(value, str) else str(whole(name, value, 0, 254))


def _hole(name: str, value: object) -> str:
    if len(hole := word(name, value)) != 1:
        raise ValueError(f"{name} must be one character")
    return hole


def _locked(name: str, cells: object) -> list[tuple[int, int]]:
    if not isinstance(cells, Iterable):
        raise _values.wrong_type(name, "a list of (row, column) pairs", cells)
    return [pair("a locked button", cell) for cell in cells]


_CHECKS: dict[str, Callable[[str, Any], object]] = {
    "all_on": _size,
    "size": _size,
    "rule": word,
    "stencil": word,
    "wrap": word,
    "states": lambda name, value: whole(name, value, 2, 255),
    "goal": _state,
    "target": lambda _, value: value if (text := as_text(value)) is None else text,
    "symbols": word,
    "hole": _hole,
    "empty": _state,
    "locked": _locked,
    "from_": word,
    "wiring": lambda _, value: _wiring.Wiring(value),
    "matrix": _wiring.matrix,
}
_CONFLICTS = {
    "stencil": ("rule",),
    "target": ("goal",),
    "wiring": ("matrix", "from_"),
    "all_on": ("size", "from_", "hole", "empty", "matrix", "wiring"),
}
_NO_KEYS = Keys()


def _checked(options: Mapping[str, Any]) -> dict[str, Any]:
    given = {}
    for name, value in options.items():
        if name not in _CHECKS:
            raise TypeError(f"unexpected keyword argument {name!r}; a puzzle takes {', '.join(_CHECKS)}")
        if value is not None:
            given[name] = _CHECKS[name](name, value)
            for other in _CONFLICTS.get(name, ()):
                if options.get(other) is not None:
                    raise ValueError(f"{name}= and {other}= do not go together; give one of them")
    return given


def _document(**keys: object) -> bytes:
    return json.dumps({"version": 1, **keys}).encode()


@contextmanager
def naming(key: str, argument: str) -> Iterator[None]:
    """Has an error in JSON that the user never wrote name the argument instead."""
    try:
        yield
    except ValueError as error:
        subject = f'in the JSON, "{key}"'
        if not str(error).startswith(subject):
            raise
        raise ValueError(argument + str(error).removeprefix(subject)) from None


class Reader:
    """Reads boards under one set of options, and gathers the notes on them."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        given = _checked(options)
        self._wiring: _wiring.Wiring | None = given.pop("wiring", None)
        self._all_on = "all_on" in given
        if self._all_on:
            given["size"] = given.pop("all_on")
        self._target = None
        if not isinstance(given.get("target", b""), bytes):
            # Any goal will do to override the board's own, until the target takes its place.
            self._target, given["goal"] = given.pop("target"), "off"
        self._given = given
        self._matrix = _wiring.matrix_labels(options["matrix"]) if "matrix" in given else _NO_KEYS
        self._native = _native.Reader(**given)
        self._notes: list[str] = []
        self.keys = _NO_KEYS
        """The keys of the last board read."""

    def read(self, board: object, *, needs_start: bool = True) -> _native.Reading:
        if self._all_on and board is not None:
            raise ValueError("all_on= is a board of its own; give it or a board, not both")
        self.keys = _NO_KEYS
        reading = self._without_board(needs_start) if board is None else self._board(board)
        self._notes += reading.notes
        if self._target is None:
            return reading
        target = self._aligned("target", self._target, reading.light_names(), self._matrix.lights)
        self._check_order("target", target)
        goal = cut("target", pattern("target", target), reading.row_lengths())
        with naming("goal", "target"):
            return reading.reread(json.dumps(json.loads(reading.to_json()) | {"goal": goal}))

    def presses_text(self, presses: object, reading: _native.Reading) -> bytes:
        """Presses in a form that the library reads. None claims that there are none."""
        if presses is None:
            return _document(status="impossible")
        text = as_text(presses)
        if text is not None:
            return text
        presses = self._aligned("presses", presses, reading.button_names(), self._matrix.buttons)
        return _document(presses=cut("presses", pattern("presses", presses), reading.row_lengths()))

    def warn(self) -> None:
        """Gives each note once, at the line that called the package."""
        for note in dict.fromkeys(self._notes):
            warnings.warn(note, ReadingWarning, stacklevel=3)

    def _aligned(self, name: str, value: Any, names: Sequence[str], matrix_labels: Sequence[Hashable]) -> Any:
        """A Series as a dict by these names or, where lights and buttons have only places, as a list."""
        labels = _labels.labels(value)
        if labels is None:
            return value
        if matrix_labels:
            return _labels.in_order(name, value, matrix_labels)
        if names and "matrix" not in self._given:
            return _labels.by_label(name, value, names)
        # Labels that are distinct numbers give the places.
        order = _labels.numbered(labels)
        if order is None or len(set(order)) < len(order):
            return value.tolist()
        return _labels.in_order(name, value, order)

    def _check_order(self, name: str, states: object) -> None:
        if self._wiring and not isinstance(states, Mapping):
            self._notes += self._wiring.order_warning(name, self.keys.lights)

    def _without_board(self, needs_start: bool) -> _native.Reading:
        if self._wiring and not needs_start:
            return self._wired(self._wiring, {})
        if self._all_on or not needs_start:
            return self._native.all_on()
        raise TypeError("there is no board; give one, or all_on=")

    def _board(self, board: Any) -> _native.Reading:
        if self._wiring:
            return self._wired(self._wiring, board)
        if isinstance(board, Puzzle):
            self.keys = Keys(*board._keys)
            return self._native.read(board.to_json().encode())
        board = self._aligned("board", board, (), self._matrix.lights)
        if "matrix" not in self._given and "from_" not in self._given and (quick := self._rectangle(board)):
            return quick
        text = as_text(board)
        if text is None:
            return self._cells(board)
        try:
            return self._native.read(text)
        except ValueError:
            if isinstance(board, str) and os.path.isfile(board):
                raise ValueError("a str is the puzzle itself; to read a file, give a pathlib.Path") from None
            raise

    def _rectangle(self, board: Any) -> _native.Reading | None:
        if getattr(board, "ndim", 0) == 2 and getattr(board, "nbytes", 0) <= _values.SMALL_ARRAY:
            board = _values.plain(board)
        if isinstance(board, list):
            return self._native.lists(board)
        array = _values.as_bytes_array(board)
        return None if array is None else self._native.array(array)

    def _cells(self, board: object) -> _native.Reading:
        if isinstance(board, Mapping):
            raise TypeError(
                "a dict as the board gives the states of lights, and needs its buttons as wiring=; "
                'like solve({"a": 1}, wiring={"x": ["a"]})'
            )
        if "from_" in self._given:
            raise ValueError("from_= names a form of text, and this board is not text; leave it out")
        cells = pattern("board", board)
        if "matrix" in self._given:
            if not is_line(cells) or None in cells:
                raise ValueError("with matrix= the board is one flat list of states")
            marks = dict(enumerate(self._given.get("symbols", "")))
            return self._native.read(" ".join(marks.get(cell, str(cell)) for cell in cells).encode())
        if is_line(cells):
            rows, columns = self._native.size or (1, len(cells))
            if rows * columns != len(cells):
                raise ValueError(f"the board has {len(cells)} cells, but size= is {rows}x{columns}")
            if not self._native.size:
                self._notes.append("read the board as a single line of lights; size= gives another shape")
            cells = cut("board", cells, [columns] * rows)
        for at, row in enumerate(cells):
            if len(row) != len(cells[0]):
                raise ValueError(
                    f"board[{at}] has {len(row)} cells, but the first row has {len(cells[0])}; "
                    "pad short rows with None, or draw a hex board as text"
                )
        return self._native.read(_document(start=cells))

    def _wired(self, wiring: _wiring.Wiring, start: object) -> _native.Reading:
        if isinstance(start, str | bytes | PathLike | Puzzle):
            raise _values.wrong_type("with wiring=, the board", "a dict or a list of states", start)
        start = _labels.by_label("board", start, wiring.light_names)
        keys, self.keys, notes = wiring.describe(start)
        self._notes += notes
        self._check_order("board", start)
        with naming("start", "board"):
            return self._native.read(_document(start=pattern("board", start), **keys))
