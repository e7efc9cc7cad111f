"""A dict of buttons to lights, a graph, or a matrix of steps, in a form that the library reads."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from typing import Any

from . import _labels
from ._types import Keys
from ._values import as_text, is_list, plain, whole, wrong_type

_SHOWN = 8


def is_graph(value: object) -> bool:
    """Whether it is a graph in the manner of networkx, which is never imported."""
    return hasattr(value, "is_directed") and hasattr(value, "adj")


class Wiring:
    """A wiring's buttons, each with its lights and their steps."""

    def __init__(self, buttons: Any) -> None:
        self._is_graph = is_graph(buttons)
        nodes = list(buttons.adj) if self._is_graph else []
        if self._is_graph:
            buttons = {node: dict.fromkeys([node, *buttons.adj[node]], 1) for node in nodes}
        if not isinstance(buttons, Mapping):
            raise wrong_type("wiring", "a dict of buttons to lights", buttons)
        self._steps = {button: _steps(f"wiring[{button!r}]", lights) for button, lights in buttons.items()}
        self._reached = dict.fromkeys([*nodes, *(light for steps in self._steps.values() for light in steps)])
        self.light_names = {str(light) for light in self._reached}

    def describe(self, start: object) -> tuple[dict[str, Any], Keys, list[str]]:
        """The JSON keys of the wiring, with any further lights that `start` names, and its warnings."""
        named = start if isinstance(start, Mapping) else {}
        unreached = [key for key in named if key not in self._reached and str(key) not in self.light_names]
        if unreached and self._is_graph:
            raise ValueError(f"the graph has no node {unreached[0]!r}; correct it, or add the node")
        lights: list[Hashable] = [*self._reached, *unreached]
        known = set(lights)
        if known == set(range(len(lights))):
            # Lights numbered from 0 are places in a list of states.
            lights.sort(key=hash)
        # Keys that are equal, as True and 1 are, may print differently.
        names = {light: str(light) for light in lights}
        buttons = [
            {"name": str(button), "steps": {names[light]: step for light, step in steps.items()}}
            for button, steps in self._steps.items()
        ]
        namesakes = [key for key, steps in self._steps.items() if key in known and key not in steps]
        notes = [
            *_warning("no button reaches a light, so it never changes", unreached),
            *_warning("a button does not list the light of its own name, so it leaves that alone", namesakes),
        ]
        return {"lights": list(names.values()), "buttons": buttons}, Keys(lights, list(self._steps)), notes

    def order_warning(self, name: str, lights: Sequence[Hashable]) -> list[str]:
        """For a flat list: warns if the lights' numbers, or the buttons' names, suggest another order."""
        expected = _labels.numbered(lights) or list(self._steps)
        if expected == list(lights) or set(expected) != set(lights):
            return []
        what = f"{name} is a flat list, not a dict, so it follows the order in which lights are first named"
        return _warning(what, list(lights))


def _step(name: str, step: object) -> int:
    return whole(name, plain(step), -(2**31), 2**31 - 1)


def _entry(step: object) -> int:
    """A step of a matrix. Adjacency matrices come as floats, so whole ones are taken."""
    step = plain(step)
    if isinstance(step, float):
        if not step.is_integer():
            raise TypeError(f"a step of the matrix must be a whole number, not {step}")
        step = int(step)
    return _step("a step of the matrix", step)


def _steps(name: str, lights: Any) -> dict[Hashable, int]:
    named = _labels.labels(lights)
    # A Series that is labelled by row numbers lists lights; one that is labelled by names holds steps.
    if named and all(isinstance(label, str) for label in named) and lights.dtype.kind in "biu":
        lights = _labels.by_label(name, lights, list(map(str, named)))
    if isinstance(lights, Mapping):
        return {light: _step(f"{name}[{light!r}]", step) for light, step in lights.items()}
    if isinstance(lights, str | bytes) or not isinstance(lights, Iterable):
        raise wrong_type(name, "a list of lights, or a dict of lights to steps", lights)
    # A set's order changes from run to run.
    listed = sorted(lights, key=str) if isinstance(lights, Set) else list(plain(lights))
    steps = dict.fromkeys(listed, 1)
    if len(steps) < len(listed):
        raise ValueError(f"{name} lists a light twice; give a dict of lights to steps")
    return steps


def _warning(what: str, keys: list[Any]) -> list[str]:
    more = f" and {len(keys) - _SHOWN} more" if len(keys) > _SHOWN else ""
    return [f"{what}: {', '.join(map(repr, keys[:_SHOWN]))}{more}"] if keys else []


def matrix_labels(value: Any) -> Keys:
    """The labels of a checked matrix, if it is a data frame."""
    buttons, steps = value
    if not _labels.is_frame(steps):
        return Keys()
    down, across = (
        () if _labels.are_default(axis) else axis
        for axis in (list(getattr(steps, "index", ())), list(steps.columns))
    )
    return Keys(lights=across, buttons=down) if buttons == "rows" else Keys(lights=down, buttons=across)


def matrix(name: str, value: Any) -> tuple[str, bytes]:
    """Which way the buttons lie, and the steps as text."""
    if not is_list(value) or len(value) != 2 or not isinstance(value[0], str):
        raise TypeError(f'{name} must be ("rows", steps) or ("columns", steps), to say where the buttons lie')
    buttons, steps = value
    text = as_text(steps)
    if text is None:
        rows = plain(steps)
        if not is_list(rows) or not all(is_list(plain(row)) for row in rows):
            raise wrong_type("the steps of a matrix", "rows of whole numbers", steps)
        # With its sign, a lone 12 is not read as the packed steps 1 and 2.
        lines = (" ".join(f"{_entry(step):+}" for step in plain(row)) for row in rows)
        text = "\n".join(line or "?" for line in lines).encode()
    return buttons, text
