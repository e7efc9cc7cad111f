"""A board and its options to the library's puzzle.

Text goes to the library as it is. Python's values go as the library's JSON form, so that one reader judges
them all. Rectangles of plain numbers take a short cut, and layers and named states are set cell by cell.
"""

import json
import os
import warnings
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from typing import Any

from . import _buttons, _labels, _lights, _native, _values, _wiring
from ._options import checked
from ._results import Puzzle
from ._types import Keys
from ._values import as_text, cut, is_line, pattern

_NO_KEYS = Keys()
_SINGLE_LINE = "read the board as a single line of lights; size= gives another shape"


class ReadingWarning(UserWarning):
    """Something in a puzzle was guessed or skipped, or looks like a slip."""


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
        given = checked(options)
        self._wiring: _wiring.Wiring | None = given.pop("wiring", None)
        self._all_on = "all_on" in given
        if self._all_on:
            given["size"] = given.pop("all_on")
        self._target = None
        if not isinstance(given.get("target", b""), bytes):
            # Any goal will do to override the board's own, until the target takes its place.
            self._target, given["goal"] = given.pop("target"), "off"
        self._states = given.get("states", 2)
        self.has_plain_states = isinstance(self._states, int)
        """Whether the options leave a state as a byte from 0."""
        if not self.has_plain_states and not isinstance(given.pop("states"), Mapping):
            given["light_states"] = self._states
        self._start = given.pop("start", None)
        if self._start is not None and "from_" in given:
            given["start"], self._start = _lights.start_text(self._start), None
        # The library's options take one value for all buttons, or the text of a file.
        self._by_button = {
            name: given.pop(name)
            for name in _buttons.KEYWORDS
            if not isinstance(given.get(name, 0), int | bytes)
        }
        self._given = given
        self._matrix = _wiring.matrix_labels(options["matrix"]) if "matrix" in given else _NO_KEYS
        self._native = _native.Reader(**given)
        self._may_be_rectangle = (
            self.has_plain_states
            and "matrix" not in given
            and "from_" not in given
            and given.get("wrap") != "cube"
        )
        self._notes: list[str] = []
        self.keys = _NO_KEYS
        """The keys of the last board read."""

    def read(self, board: object, *, needs_start: bool = True) -> _native.Reading:
        if self._all_on and board is not None:
            raise ValueError("all_on= is a board of its own; give it or a board, not both")
        if self._start is not None and not _wiring.is_graph(board):
            raise ValueError('start= gives the states of a graph; give a networkx graph, or from_="edges"')
        if isinstance(self._states, Mapping) and not (self._wiring or _wiring.is_graph(board)):
            raise ValueError("a dict as states= gives each light its own, and needs wiring= or a graph")
        self.keys = _NO_KEYS
        reading = self._without_board(needs_start) if board is None else self._board(board)
        return self._completed(reading)

    def read_batch(self, boards: object) -> list[_native.Reading]:
        text = as_text(boards)
        if text is None:
            raise _values.wrong_type("boards", "text or a Path", boards)
        if self._all_on or self._wiring or self._start is not None or isinstance(self._states, Mapping):
            raise ValueError("the text gives the puzzles; leave out all_on=, wiring= and dicts of states")
        return [self._completed(reading) for reading in self._native.read_batch(text)]

    def _completed(self, reading: _native.Reading) -> _native.Reading:
        """With the options that the library's reader does not take."""
        self._notes += reading.notes
        for name, value in self._by_button.items():
            value = self._aligned(name, value, reading.button_names(), self._matrix.buttons)
            reading = _buttons.KEYWORDS[name](reading, value)
        if self._target is None:
            return reading
        target = self._aligned("target", self._target, reading.light_names(), self._matrix.lights)
        self._check_order("target", target)
        if reading.layers or not reading.has_plain_states:
            return reading.with_target(_lights.state_names("target", target, reading))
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
        if reading.is_ordered and _buttons.is_sequence(presses, reading):
            return _document(sequence=_buttons.sequence(presses, reading))
        is_by_cell = isinstance(presses, Mapping) and not reading.button_names()
        if reading.layers or reading.has_wide_presses or is_by_cell:
            return _document(presses=_buttons.counts(presses, reading))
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
        if _wiring.is_graph(board):
            return self._wired(_wiring.Wiring(board), self._start)
        if isinstance(board, Puzzle):
            self.keys = Keys(*board._keys)
            return self._native.read(board.to_json().encode())
        board = self._aligned("board", board, (), self._matrix.lights)
        if self._may_be_rectangle and (quick := self._rectangle(board)):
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
        size = tuple(self._native.size)
        if not self.has_plain_states or len(size) == 3 or _values.depth(board) == 3:
            return self._named_cells(board, size)
        cells = pattern("board", board)
        if "matrix" in self._given:
            if not is_line(cells) or None in cells:
                raise ValueError("with matrix= the board is one flat list of states")
            marks = dict(enumerate(self._given.get("symbols", "")))
            return self._native.read(" ".join(marks.get(cell, str(cell)) for cell in cells).encode())
        if is_line(cells):
            rows, columns = size or (1, len(cells))
            if rows * columns != len(cells):
                raise ValueError(f"the board has {len(cells)} cells, but size= is {rows}x{columns}")
            if not size:
                self._notes.append(_SINGLE_LINE)
            cells = cut("board", cells, [columns] * rows)
        for at, row in enumerate(cells):
            if len(row) != len(cells[0]):
                raise ValueError(
                    f"board[{at}] has {len(row)} cells, but the first row has {len(cells[0])}; "
                    "pad short rows with None, or draw a hex board as text"
                )
        return self._native.read(_document(start=cells))

    def _named_cells(self, board: object, size: tuple[int, ...]) -> _native.Reading:
        axes, cells = _values.flattened("board", board, _lights.state_name)
        if "matrix" in self._given:
            if len(axes) > 1 or None in cells:
                raise ValueError("with matrix= the board is one flat list of states")
            return self._native.read(" ".join(cells).encode())
        if len(axes) == 1:
            if not size:
                self._notes.append(_SINGLE_LINE)
            axes = size or (1, len(cells))
        sides = "x".join(map(str, axes))
        layout = _native.Reader(size=sides).all_on()
        if layout.button_slots != len(cells):
            raise ValueError(f"the board has {len(cells)} cells, but size= is {sides}")
        return self._with_lights(layout, cells)

    def _with_lights(self, layout: _native.Reading, start: list[str | None] | None) -> _native.Reading:
        """The layout with its states and its start, and then the other options."""
        states = _lights.states_of_each(self._states, layout)
        return self._native.read(layout.with_lights(states, start).to_json().encode())

    def _wired(self, wiring: _wiring.Wiring, start: object) -> _native.Reading:
        """Without a start, every light is on."""
        if isinstance(start, str | bytes | PathLike | Puzzle):
            raise _values.wrong_type(
                "with wiring=, the board" if self._wiring else "start", "a dict or a list of states", start
            )
        start = _labels.by_label("board", start, wiring.light_names)
        keys, self.keys, notes = wiring.describe(start)
        self._notes += notes
        self._check_order("board", start)
        if start is None or not self.has_plain_states:
            layout = _native.Reader().read(_document(**keys))
            names = None if start is None else _lights.state_names("board", start, layout)
            return self._with_lights(layout, names)
        with naming("start", "board"):
            return self._native.read(_document(start=pattern("board", start), **keys))
