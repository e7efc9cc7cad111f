"""What is said button by button: turns back, costs, limits, and the presses to check."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _native, _places
from ._types import Pattern, in_layers
from ._values import MAX_COUNT, flag, in_rows, is_list, plain, whole, wrong_type


def given_both_ways(name: str, value: Any) -> bool | list[Any]:
    """The keyword: a bool for all buttons, or a list of some."""
    value = plain(value)
    if isinstance(value, str | bytes | Mapping):
        raise wrong_type(name, "True, False or a list of buttons", value)
    return list(value) if isinstance(value, Iterable) else flag(name, value)


def given_at_most(name: str, value: object) -> object:
    """The keyword: an int for all buttons. Other forms are checked once the buttons are known."""
    is_by_button = isinstance(value, Mapping) or is_list(plain(value))
    return value if is_by_button else whole(name, value, 0, MAX_COUNT)


def _numbers(
    name: str, value: object, reading: _native.Reading, least: int, default: int | None
) -> list[Any]:
    def check(place: str, number: object) -> int | None:
        return default if number is None else whole(place, number, least, MAX_COUNT)

    return _places.one_each(name, value, reading.button_names(), reading, check)


def _with_both_ways(reading: _native.Reading, buttons: list[Any]) -> _native.Reading:
    return reading.with_both_ways(_places.indices("both_ways", buttons, reading.button_names(), reading))


def _with_costs(reading: _native.Reading, costs: object) -> _native.Reading:
    return reading.with_costs(_numbers("costs", costs, reading, least=1, default=1))


def _with_at_most(reading: _native.Reading, limits: object) -> _native.Reading:
    return reading.with_max_presses(_numbers("at_most", limits, reading, least=0, default=None))


KEYWORDS: dict[str, Callable[[_native.Reading, Any], _native.Reading]] = {
    "both_ways": _with_both_ways,
    "costs": _with_costs,
    "at_most": _with_at_most,
}
"""How each keyword changes a puzzle."""


def counts(presses: object, reading: _native.Reading) -> Pattern:
    """Counts of any sign and size, as the library's JSON holds them."""
    numbers = _numbers("presses", presses, reading, least=-MAX_COUNT, default=0)
    if names := reading.button_names():
        return dict(zip(names, numbers, strict=True))
    return in_layers(in_rows(numbers, reading.row_lengths()), reading.layers)


def is_sequence(presses: Any, reading: _native.Reading) -> bool:
    """Whether the presses are runs, like `Result.sequence`, and not counts."""
    if not is_list(presses) or not all(is_list(run) and len(run) == 2 for run in presses):
        return False
    return bool(reading.button_names()) or all(
        is_list(button) and not is_list(times) for button, times in presses
    )


def sequence(runs: Any, reading: _native.Reading) -> list[tuple[Any, int]]:
    """Runs as the library's JSON holds them."""
    is_wiring = bool(reading.button_names())
    return [
        (
            str(button) if is_wiring else [whole(f"the cell of presses[{at}]", side, 1) for side in button],
            whole(f"the times of presses[{at}]", times, -MAX_COUNT, MAX_COUNT),
        )
        for at, (button, times) in enumerate(runs)
    ]
