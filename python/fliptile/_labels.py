"""Series and data frames, whose labels say which light or button each value belongs to."""

import sys
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Row:
    """One row of a data frame."""

    labels: Sequence[Hashable]
    values: list[Any]

    def tolist(self) -> list[Any]:
        return self.values


def is_frame(value: object) -> bool:
    """Whether it is a data frame, which iterates over its columns and not its rows."""
    return hasattr(value, "columns") and hasattr(value, "__array__")


def rows(frame: Any) -> list[Row]:
    labels = list(frame.columns)
    return [Row(labels, values) for values in frame.__array__().tolist()]


def labels(value: object) -> Sequence[Hashable] | None:
    """The labels of a Series, or of a frame's row. None for anything else."""
    if isinstance(value, Row):
        return value.labels
    pandas = sys.modules.get("pandas")
    return list(value.index) if pandas and isinstance(value, pandas.Series) else None


def are_default(given: Sequence[Hashable]) -> bool:
    """Whether they are 0, 1, 2 and so on, which pandas supplies where there are no labels."""
    return list(given) == list(range(len(given)))


def by_label(name: str, value: Any, known: Collection[str]) -> Any:
    """Labelled values as a dict, where lights or buttons have these names. Anything else is left as it is."""
    given = labels(value)
    if given is None or not known:
        return value
    strangers = set(map(str, given)).difference(known)
    # Row numbers that name nothing here are only places.
    if strangers and (are_default(given) or (numbered(given) and strangers == set(map(str, given)))):
        return value.tolist()
    named = dict(zip(given, value.tolist(), strict=True))
    if len(named) < len(given):
        raise ValueError(f"{name} has a label twice; keep one value for each")
    return named


def in_order(name: str, value: Any, order: Sequence[Hashable]) -> Any:
    """Labelled values as a list in this order. Anything else is left as it is."""
    names = [str(label) for label in order]
    named = by_label(name, value, names)
    if labels(value) is None or not isinstance(named, Mapping):
        return named
    if sorted(map(str, named)) != sorted(names):
        raise ValueError(
            f"the labels of {name} are not those of the matrix; make them agree, or give a plain list"
        )
    printed = {str(label): item for label, item in named.items()}
    return [printed[label] for label in names]


def numbered(given: Sequence[Hashable]) -> list[Hashable] | None:
    """Labels that are all whole numbers, or their digits, in rising order. None for any others."""
    try:
        return sorted(given, key=lambda label: int(str(label)))
    except ValueError:
        return None
