"""States that are not just bytes from 0: names, ranges, counters, and each light's own."""

from collections.abc import Mapping
from typing import Any

from . import _native, _places
from ._types import States
from ._values import MAX_COUNT, is_list, plain, whole, wrong_type

_MAX_STATES = 1_000_000


def given_states(name: str, value: Any) -> int | States | Mapping[Any, Any]:
    """The keyword: an int if the states are bytes from 0. A dict is checked once its lights are known."""
    if isinstance(value, Mapping):
        return value
    states = _states(name, value)
    is_byte = isinstance(states, str) and states.isdecimal() and len(states) <= 3 and 2 <= int(states) <= 255
    return int(str(states)) if is_byte else states


def _states(name: str, value: Any) -> States:
    if isinstance(value, str):
        return value
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    if not is_list(names := plain(value)):
        return str(whole(name, value, 2, _MAX_STATES))
    if names[_MAX_STATES:]:
        raise ValueError(f"{name} has too many names; the limit is {_MAX_STATES}")
    return [_name(f"{name}[{at}]", plain(state)) for at, state in enumerate(names)]


def states_of_each(states: int | States | Mapping[Any, Any], layout: _native.Reading) -> list[States]:
    """One entry for all lights, or one for each. A light that a dict leaves out has two states."""
    if not isinstance(states, Mapping):
        return [str(states) if isinstance(states, int) else states]
    return _places.one_each(
        "states",
        states,
        layout.light_names(),
        layout,
        lambda name, own: _states(name, 2 if own is None else own),
    )


def _name(name: str, state: object) -> str:
    return state if isinstance(state, str) else str(int(whole(name, state, -MAX_COUNT, MAX_COUNT)))


def state_name(name: str, state: object) -> str | None:
    return None if state is None else _name(name, state)


def state_names(name: str, states: object, reading: _native.Reading) -> list[str | None]:
    return _places.one_each(name, states, reading.light_names(), reading, state_name)


def start_text(start: object) -> str:
    """The states of a graph's nodes, as the library's option takes them."""
    if isinstance(start, str):
        return start
    if not isinstance(start, Mapping):
        raise wrong_type("start", "a dict of nodes and their states", start)
    return " ".join(f"{node}={_name(f'start[{node!r}]', plain(state))}" for node, state in start.items())
