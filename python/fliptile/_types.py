"""The types that the modules share."""

from collections.abc import Hashable, Sequence
from typing import Any, Literal, NamedTuple, Protocol, SupportsIndex, TypeAlias

Array: TypeAlias = Any
"""A NumPy array. NumPy is optional, so its types cannot be named."""

Pattern: TypeAlias = Any
"""A number for each light or button: a list of rows with None at holes or, for a wiring, a dict.

Which of the two follows from the board, so a union would only force a cast on every caller.
"""

Status: TypeAlias = Literal["optimal", "feasible", "impossible"]

Evidence: TypeAlias = Literal["certificate", "search"]

States: TypeAlias = str | list[str]
"""A light's states as the library takes them: text that they parse from, or their names."""

Run: TypeAlias = tuple[Any, int]
"""A button, and how many times in a row it is pressed. A negative number turns it back."""


class ArrayLike(Protocol):
    def __array__(self) -> Any: ...


class Graph(Protocol):
    """A graph in the manner of networkx."""

    @property
    def adj(self) -> Any: ...
    def is_directed(self) -> bool: ...


Flag: TypeAlias = bool | ArrayLike
"""A bool, or NumPy's."""

Pair: TypeAlias = Sequence[SupportsIndex] | ArrayLike


class Keys(NamedTuple):
    """The user's own keys for a wiring's lights and buttons, which the library knows as text."""

    lights: Sequence[Hashable] = ()
    buttons: Sequence[Hashable] = ()


def in_layers(rows: Pattern, layers: int | None) -> Pattern:
    """Rows as a list of rows for each layer, if the board has layers."""
    if not (rows and layers):
        return rows
    height = len(rows) // layers
    return [rows[top : top + height] for top in range(0, len(rows), height)]


def keyed(pattern: Pattern, keys: Sequence[Hashable]) -> Pattern:
    """The library's pattern under the user's keys, if there are any."""
    if not (pattern and keys):
        return pattern
    # Keys that print as `ROW COL` make the library write rows.
    values = pattern.values() if isinstance(pattern, dict) else [cell for row in pattern for cell in row]
    return dict(zip(keys, values, strict=True))
