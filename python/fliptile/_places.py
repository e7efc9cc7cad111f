"""A value for each light or button, from a dict or from lists in the board's shape."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from . import _native
from ._values import depth, flattened, is_list, plain, whole

Check: TypeAlias = Callable[[str, Any], Any]
"""Takes a value's name for errors and the value, and gives it as the library wants it."""

_MAX_BUTTONS = 4_000_000
"""The library's limit for any board but a plain rectangle."""


def indices(name: str, keys: Iterable[Any], names: Sequence[str], reading: _native.Reading) -> list[int]:
    """The index of each key: one of `names` or, on a grid, which has none, a cell counted from 1."""
    if not names:
        lengths = reading.row_lengths()
        return [_cell_index(name, key, lengths, reading.layers) for key in keys]
    known = {own: at for at, own in enumerate(names)}
    found = []
    for key in keys:
        if str(key) not in known:
            raise ValueError(f"{name} names {key!r}, which the wiring does not have; correct it")
        found.append(known[str(key)])
    return found


def _cell_index(name: str, key: object, lengths: list[int], layers: int | None) -> int:
    cell = plain(key)
    if not is_list(cell) or len(cell) != (3 if layers else 2):
        form = "(layer, row, column)" if layers else "(row, column)"
        raise TypeError(f"a cell in {name} must be {form}, counted from 1, not {key!r}")
    height = len(lengths) // (layers or 1)
    layer = whole(f"a layer in {name}", cell[0], 1, layers) if layers else 1
    row = (layer - 1) * height + whole(f"a row in {name}", cell[-2], 1, height) - 1
    return sum(lengths[:row]) + whole(f"a column in {name}", cell[-1], 1, lengths[row]) - 1


def one_each(
    name: str, value: Any, names: Sequence[str], reading: _native.Reading, check: Check
) -> list[Any]:
    """The checked values in the library's order. What a dict leaves out is checked as None."""
    if reading.button_slots > _MAX_BUTTONS:
        raise ValueError(
            f"the board has {reading.button_slots} cells; with {name} the limit is {_MAX_BUTTONS}"
        )
    lengths = reading.row_lengths()
    total = len(names) or sum(lengths)
    if isinstance(value, Mapping):
        keys = dict(zip(indices(name, value, names, reading), value, strict=True))
        if len(keys) < len(value):
            raise ValueError(f"two keys of {name} print alike; rename one")
        return [
            check(f"{name}[{keys[at]!r}]", plain(value[keys[at]])) if at in keys else check(name, None)
            for at in range(total)
        ]
    if depth(value) == 2 and not reading.layers:
        # The rows of a hex board differ in length.
        rows = [flattened(f"{name}[{at}]", row, check)[1] for at, row in enumerate(plain(value))]
        fits, cells = list(map(len, rows)) == lengths, [cell for row in rows for cell in row]
    else:
        axes, cells = flattened(name, value, check)
        fits = len(cells) == total and (
            len(axes) == 1 or (axes[0] == reading.layers and axes[2:] == (lengths[0],))
        )
    if not fits:
        raise ValueError(f"{name} does not fit the puzzle; give {total} values, flat or in the board's shape")
    return cells
