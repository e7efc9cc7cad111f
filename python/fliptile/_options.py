"""The keywords that describe a puzzle, and the checks that need no board."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, SupportsIndex, TypeAlias, TypedDict

from . import _buttons, _lights, _values, _wiring
from ._results import Puzzle
from ._types import ArrayLike, Flag, Graph, Pair
from ._values import MAX_COUNT, as_text, flag, pair, whole, word

Cells: TypeAlias = str | bytes | PathLike[str] | Sequence[Any] | Mapping[Any, Any] | ArrayLike
Board: TypeAlias = Cells | Puzzle | Graph
Size: TypeAlias = SupportsIndex | Pair | str


class PuzzleOptions(TypedDict, total=False):
    """The keywords that describe a puzzle. `help(fliptile.solve)` says what each means."""

    all_on: Size | None
    size: Size | None
    rule: str | None
    stencil: str | None
    wrap: str | None
    states: SupportsIndex | str | Sequence[Any] | Mapping[Any, Any] | None
    both_ways: Flag | Iterable[Any] | None
    costs: Cells | None
    at_most: SupportsIndex | Sequence[Any] | Mapping[Any, Any] | ArrayLike | None
    walls: Flag | None
    lit_only: Flag | None
    start: Cells | None
    goal: str | SupportsIndex | None
    target: Cells | None
    symbols: str | None
    hole: str | None
    empty: str | SupportsIndex | None
    locked: Iterable[Pair] | None
    from_: str | None
    crop: str | Sequence[SupportsIndex] | ArrayLike | None
    colors: str | Sequence[str | Sequence[SupportsIndex]] | ArrayLike | None
    wiring: Mapping[Any, Any] | Graph | None
    matrix: tuple[str, Cells] | list[Any] | None


def _size(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    sides = _values.plain(value)
    if not _values.is_list(sides):
        return str(whole(name, value, 1))
    if len(sides) == 3:
        return "x".join(str(whole(f"each number of {name}", side, 1)) for side in sides)
    return "{}x{}".format(*pair(name, value))


def _state(name: str, value: object) -> str:
    """A state's number, or a word."""
    return value if isinstance(value, str) else str(whole(name, value, -MAX_COUNT, MAX_COUNT))


def _hole(name: str, value: object) -> str:
    if len(hole := word(name, value)) != 1:
        raise ValueError(f"{name} must be one character")
    return hole


def _locked(name: str, cells: object) -> list[tuple[int, int]]:
    if not isinstance(cells, Iterable):
        raise _values.wrong_type(name, "a list of (row, column) pairs", cells)
    return [pair("a locked button", cell) for cell in cells]


def _crop(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    numbers = _values.plain(value)
    if not _values.is_list(numbers):
        raise _values.wrong_type(name, "(x, y, width, height)", value)
    return ",".join(str(whole(f"each number of {name}", number, 0)) for number in numbers)


def _color(value: object) -> str:
    if isinstance(value, str):
        return value
    channels = _values.plain(value)
    if not _values.is_list(channels) or len(channels) != 3:
        raise _values.wrong_type("each of colors", 'like "#e33" or (238, 51, 51)', value)
    return bytes(whole("each number of a colour", channel, 0, 255) for channel in channels).hex()


def _colors(name: str, value: object) -> list[str]:
    colors = value.split(",") if isinstance(value, str) else _values.plain(value)
    if not _values.is_list(colors):
        raise _values.wrong_type(name, "a list of colours", value)
    return [_color(color) for color in colors]


def _text_or_values(_: str, value: object) -> object:
    return value if (text := as_text(value)) is None else text


_CHECKS: dict[str, Callable[[str, Any], object]] = {
    "all_on": _size,
    "size": _size,
    "rule": word,
    "stencil": word,
    "wrap": word,
    "states": _lights.given_states,
    "both_ways": _buttons.given_both_ways,
    "costs": _text_or_values,
    "at_most": _buttons.given_at_most,
    "walls": flag,
    "lit_only": flag,
    "start": lambda _, value: value,
    "goal": _state,
    "target": _text_or_values,
    "symbols": word,
    "hole": _hole,
    "empty": _state,
    "locked": _locked,
    "from_": word,
    "crop": _crop,
    "colors": _colors,
    "wiring": lambda _, value: _wiring.Wiring(value),
    "matrix": _wiring.matrix,
}
_CONFLICTS = {
    "stencil": ("rule",),
    "target": ("goal",),
    "wiring": ("matrix", "from_", "start"),
    "all_on": ("size", "from_", "hole", "empty", "matrix", "wiring", "start", "crop", "colors"),
}


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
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
