"""Checks Python's values, and turns them to what the library reads. Nothing is rounded or wrapped."""

import operator
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ._types import Array

LARGEST = sys.maxsize
MAX_COUNT = 10**12
"""The library's limit for a counter, a cost and a count of presses."""
SMALL_ARRAY = 256
"""Up to this many cells, making lists is quicker than any call into NumPy."""


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def whole(name: str, value: Any, least: int = 0, most: int = LARGEST) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, "a whole number", value) from None
    if not least <= number <= most:
        wanted = f"at least {least}" if number < least and most == LARGEST else f"from {least} to {most}"
        raise ValueError(f"{name} must be {wanted}" + (f", not {number}" if abs(number) < 2**80 else ""))
    return number


def seed_or_new(seed: object) -> int:
    return int.from_bytes(os.urandom(4)) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def word(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a str", value)
    return value


def flag(name: str, value: object) -> bool:
    if value not in (False, True):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)


def pair(name: str, value: Any) -> tuple[int, int]:
    """A row and a column, or a height and a width."""
    value = plain(value)
    if not is_list(value) or len(value) != 2:
        raise TypeError(f"{name} must be a pair of whole numbers, like (2, 3)")
    return whole(f"each number of {name}", value[0], 1), whole(f"each number of {name}", value[1], 1)


def plain(value: Any) -> Any:
    """An array as lists, and a NumPy scalar as Python's. A masked cell becomes None."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return value.__array__().tolist() if hasattr(value, "__array__") else value


def as_text(value: object) -> bytes | None:
    """The bytes of text, of a file, or of a list of lines. None for anything else."""
    if isinstance(value, list | tuple):
        is_lines = value and all(isinstance(line, str) for line in value)
        return "\n".join(line.rstrip("\r\n") for line in value).encode() if is_lines else None
    if isinstance(value, str):
        return value.encode()
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    if isinstance(value, os.PathLike):
        with open(value, "rb") as file:
            return file.read()
    return None


def as_bytes_array(value: Any) -> Array | None:
    """The array as contiguous bytes. None unless it is an array of numbers from 0 to 255, none masked."""
    numpy = sys.modules.get("numpy")
    if numpy is None or not isinstance(value, numpy.ndarray) or value.dtype.kind not in "biu":
        return None
    if numpy.any(getattr(value, "mask", False)):
        return None
    array = numpy.asarray(value)
    if array.dtype.kind == "b":
        # Any byte but 0 is true, and Pillow uses 255.
        array = array.view("u1") != 0
    elif array.dtype != "u1" and not 0 <= numpy.bitwise_or.reduce(array, axis=None) <= 255:
        return None
    return numpy.ascontiguousarray(array, "u1")


def cell(name: str, value: object) -> int | str | None:
    value = plain(value)
    if value is None or (isinstance(value, str) and value == "?"):
        return value
    if isinstance(value, str):
        raise TypeError(f'{name} must be a whole number, None or "?"; to use marks, make each row one str')
    return whole(name, value, 0, 254)


def line(name: str, values: Sequence[object]) -> list[Any]:
    return [
        value if type(value) is int and 0 <= value < 255 else cell(f"{name}[{at}]", value)
        for at, value in enumerate(values)
    ]


def pattern(name: str, value: Any) -> Any:
    """Rows, one line of cells, or a dict by name, as the library's JSON holds them."""
    if isinstance(value, Mapping):
        named = {str(key): cell(f"{name}[{key!r}]", item) for key, item in value.items()}
        if len(named) < len(value):
            raise ValueError(f"two keys of {name} print alike; rename one")
        return named
    array = as_bytes_array(value)
    if array is not None and array.ndim == 2 and array.size > SMALL_ARRAY and array.max() < 10:
        # The library limits the values in a JSON text, and a row of digits is just one.
        return [row.tobytes().decode() for row in array + ord("0")]
    items = plain(value)
    if not is_list(items):
        raise wrong_type(name, "nested lists, an array or text", value)
    if not items:
        raise ValueError(f"{name} is empty; give at least one cell")
    if not is_list(plain(items[0])):
        return line(name, items)
    rows = [plain(row) for row in items]
    for at, row in enumerate(rows):
        if not is_list(row):
            raise wrong_type(f"{name}[{at}]", "a row of cells", row)
    return [line(f"{name}[{at}]", row) for at, row in enumerate(rows)]


def is_line(cells: Any) -> bool:
    """Whether a checked pattern is cells with no rows."""
    return isinstance(cells, list) and (cells[0] in (None, "?") or isinstance(cells[0], int))


def cut(name: str, cells: Any, lengths: Sequence[int]) -> Any:
    """A checked pattern, with one line of cells cut to rows of these lengths, if there are any."""
    if not lengths or not is_line(cells):
        return cells
    if len(cells) != sum(lengths):
        raise ValueError(f"{name} has {len(cells)} cells where {sum(lengths)} are needed; give one each")
    return in_rows(cells, lengths)


def in_rows(cells: Sequence[Any], lengths: Sequence[int]) -> list[list[Any]]:
    rest = iter(cells)
    return [[next(rest) for _ in range(length)] for length in lengths]


def depth(value: Any) -> int:
    """The axes of an array, or of nested lists by their first items, up to one more than any board has."""
    if hasattr(value, "ndim"):
        return int(value.ndim)
    axes = 0
    while axes <= 3 and is_list(value := plain(value)) and value:
        axes, value = axes + 1, value[0]
    return axes


def flattened(name: str, value: Any, check: Callable[[str, Any], Any]) -> tuple[tuple[int, ...], list[Any]]:
    """The lengths of up to three axes, and the checked cells in reading order. Rows must be of one length."""
    axes: list[int] = []
    items = [(name, plain(value))]
    while not axes or (len(axes) < 3 and is_list(items[0][1])):
        for place, item in items:
            if not is_list(item):
                raise wrong_type(place, "a list or an array", item)
            if not item:
                raise ValueError(f"{place} is empty; give at least one cell")
            if len(item) != len(items[0][1]):
                raise ValueError(f"{place} is not as long as {items[0][0]}; pad short rows with None")
        axes.append(len(items[0][1]))
        items = [(f"{place}[{at}]", plain(part)) for place, item in items for at, part in enumerate(item)]
    return tuple(axes), [check(place, item) for place, item in items]
