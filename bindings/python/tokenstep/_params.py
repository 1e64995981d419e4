"""Turns a caller's keywords into the plain form that convert.cpp reads."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._built.catalogue import PARAMETERS
from ._checks import (
    check_index,
    check_keys,
    check_name,
    check_number,
    check_text,
    describe,
    is_list,
    refuse,
    untensored,
)

MOST_STAGES = 32
LONGEST_LIST = 2**18


def distinct(labels: Iterable[str]) -> dict[str, int]:
    """Records and biases name a token by its text, so a second with the same text takes its id."""
    ids: dict[str, int] = {}
    for index, given in enumerate(labels):
        label = given
        while not label or label in ids:
            label += f"<#{index}>"
        ids[label] = index
    return ids


class IdsBelow:
    """How params name the tokens of logits that have no vocabulary."""

    def __init__(self, size: int) -> None:
        self.size = size

    def id_of(self, key: object) -> int:
        is_digits = isinstance(key, str) and re.fullmatch(r"0|[1-9][0-9]{0,20}", key)
        index = int(str(key)) if is_digits else key
        return check_index("Each key of logitBias", index, self.size - 1)

    def listed(self, key: str, item: object) -> int | str:
        """An item of a list of tokens. The core finds the tokens of a text."""
        if isinstance(item, str):
            return check_text(f"Each of {key}", item)
        return check_index(f"Each id in {key}", item, self.size - 1)


class Vocabulary(IdsBelow):
    """How they name a model's: by text, or by id."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(len(labels))
        self.ids = distinct(labels)

    def id_of(self, key: object) -> int:
        if not isinstance(key, str):
            return super().id_of(key)
        if key not in self.ids:
            refuse("Each key of logitBias", "one token of the model's vocabulary", key)
        return self.ids[key]


def list_of(key: str, value: object) -> list[Any]:
    """One string stands for a list of it."""
    items = [value] if isinstance(value, str) else untensored(value)
    if not is_list(items):
        refuse(key, "an array of strings", value)
    if len(items) > LONGEST_LIST:
        refuse(key, "much shorter", len(items))
    return list(items)


def bind_value(kind: str, key: str, value: object, names: IdsBelow) -> object:
    match kind:
        case "number":
            return check_number(key, value)
        case "choice":
            return check_name(key, value)
        case "text":
            return check_text(key, value)
        case "texts":
            return [check_text(f"Each of {key}", text) for text in list_of(key, value)]
        case "tokens":
            return tuple(dict.fromkeys(names.listed(key, item) for item in list_of(key, value)))
        case "names":
            if not is_list(value):
                refuse(key, "an array of stage names", value)
            return [check_name("stage", name) for name in list_of(key, value)[:MOST_STAGES]]
    if not isinstance(value, Mapping):
        refuse(key, "an object of tokens and numbers", value)
    return {
        names.id_of(token): check_number(f"{key}[{describe(token)}]", amount)
        for token, amount in value.items()
    }


def bind_params(params: Mapping[str, object], names: IdsBelow) -> dict[str, object]:
    check_keys("params", params, PARAMETERS)
    bound: dict[str, object] = {}
    for keyword, value in params.items():
        if value is None:
            continue
        key, alias, kind = PARAMETERS[keyword]
        plain = bind_value(kind, alias if keyword == alias else key, value, names)
        if key in bound and bound[key] != plain:
            own, other = (bound[key], plain) if keyword == alias else (plain, bound[key])
            raise ValueError(
                f"{key} ({describe(own)}) and {alias} ({describe(other)}) "
                "are one setting; give one."
            )
        bound[key] = plain
    return bound
