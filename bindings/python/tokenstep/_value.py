"""Equality for results. A dataclass's own would ask an array for one truth value."""

import numpy as np


def _are_equal(first: object, second: object) -> bool:
    if isinstance(first, np.ndarray):
        return isinstance(second, np.ndarray) and np.array_equal(first, second)
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(_are_equal(first[k], second[k]) for k in first)
    return first == second


class Value:
    """Equal to another of its type whose fields are equal."""

    def __eq__(self, other: object) -> bool:
        return _are_equal(vars(self), vars(other)) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        """Of the fields that cannot change."""
        fields = vars(self).values()
        return hash(tuple(each for each in fields if isinstance(each, str | int | float)))
