"""Between Python's values and the element's attributes, tables and records."""

import json
import math
import os
import re
import warnings
from base64 import b64encode
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from . import _core
from ._built.catalogue import (
    ATTRIBUTES,
    CONTROLS,
    DEFAULT_MODE,
    IGNORED,
    LONGEST_LIST,
    NUMERIC,
    TYPES,
)
from ._checks import (
    check_number,
    check_numbers,
    check_seed,
    check_string,
    check_tokens,
    describe,
    is_list,
    refuse,
    untensored,
)
from ._given import given
from ._loading import built_in_engine
from ._messages import failure, message

MOST_TOKENS = 2**18
"""With more, a record could pass its limit."""

_SETTING_OF_KEYWORD = {keyword: name for name, keyword in CONTROLS.items()}


def by_attribute_names(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The engine's `top_p` is as good as the element's `p`."""
    if not isinstance(settings, Mapping):
        refuse("settings", message("anyDict"), settings)
    named = {_SETTING_OF_KEYWORD.get(key, key): value for key, value in settings.items()}
    for name, keyword in CONTROLS.items():
        if name != keyword and {name, keyword} <= settings.keys():
            built_in_engine().check("combined", **{key: settings[key] for key in (name, keyword)})
    for name in named:
        _core.check_key("settings", given(name), ATTRIBUTES)
    return named


def check_settings(settings: Mapping[str, Any]) -> None:
    """As far as that goes without the widget's own tokens. It shows what else is wrong."""
    params = {
        CONTROLS[name]: value
        for name, value in settings.items()
        if TYPES.get(name) in ("number", "choice") and value != "off"
    }
    built_in_engine().check(settings.get("mode") or "combined", **params)


def warn_of_ignored(settings: Mapping[str, Any], mode: str | None) -> None:
    in_force = mode or DEFAULT_MODE
    ignored = [name for name in IGNORED.get(in_force, []) if settings.get(name) is not None]
    if ignored:
        warnings.warn(f'mode "{in_force}" ignores {", ".join(ignored)}.', stacklevel=1)


def _pair(token: object, amount: object) -> str:
    if not isinstance(token, str):
        refuse(message("eachKey", "bias", setting="bias"), message("tokenText"), token)
    number = check_number(f"bias[{describe(token)}]", amount, "bias")
    return f"{json.dumps(token)}={'ban' if number == -math.inf else number}"


def address_holding(text: str) -> str:
    return "data:," + text.replace("%", "%25")


def _corpus_address(value: object) -> str:
    """A notebook's page cannot fetch from the kernel's disk, so the address holds the text."""
    if isinstance(value, os.PathLike):
        path = Path(value).expanduser()
        try:
            content = b64encode(path.read_bytes()).decode()
        except OSError as cause:
            reason = str(cause.strerror)
            raise failure("textUnreadable", "corpus", address=str(path), reason=reason) from cause
        return f"data:text/plain;name={quote(path.name, safe=' ')};base64,{content}"
    if not isinstance(value, str):
        refuse("corpus", message("anyString"), value)
    if re.fullmatch(r"english|spanish|chinese|stories|https?:\S+|data:.*", value, re.DOTALL):
        return value
    if re.fullmatch(r"\S+\.(txt|md)", value):
        return _corpus_address(Path(value))
    return address_holding(value)


def attribute_of(name: str, value: Any) -> str | list[str] | None:  # noqa: ANN401
    """None unsets it."""
    kind = TYPES.get(name)
    if value is None:
        return None
    if name == "seed":
        return str(check_seed(value))
    if kind in ("texts", "tokens"):
        items = [value] if isinstance(value, str) else untensored(value)
        if not is_list(items):
            refuse(name, message("stringArray"), value)
        if len(items) > LONGEST_LIST:
            refuse(name, message("muchShorter"), len(items))
        return [str(each) for each in items]
    if name == "corpus":
        return _corpus_address(value)
    if name == "training" and isinstance(value, Mapping):
        return " ".join(f"{key}={each}" for key, each in value.items())
    if isinstance(value, str):
        check_string(value)
        return value
    if kind == "bias" and isinstance(value, Mapping):
        return ", ".join(_pair(*each) for each in value.items())
    if kind == "number" or name in NUMERIC:
        return repr(check_number(name, value)).removesuffix(".0")
    if is_list(value) and name not in ("prompt", "table"):
        return ("; " if name == "lanes" else " ").join(map(str, value))
    refuse(name, message("anyString"), value)


def _labels_of(tokens: Any, count: int) -> list[str]:  # noqa: ANN401
    if tokens is None:
        return [f"#{index}" for index in range(count)]
    if hasattr(tokens, "convert_ids_to_tokens"):
        # A model often has more logits than its tokenizer has tokens.
        known = [tokens.decode([index]) for index in range(min(count, len(tokens)))]
        return known + [""] * (count - len(known))
    if isinstance(tokens, Mapping):
        return sorted(tokens, key=tokens.__getitem__)
    if isinstance(tokens, str) or not isinstance(tokens, Iterable):
        refuse("tokens", message("stringsOrTokenizer"), tokens)
    return list(tokens)


def table_of(logits: object, tokens: object) -> dict[str, object]:
    numbers = check_numbers("logits", logits, MOST_TOKENS)
    built_in_engine().sample(numbers, "greedy")
    labels = _labels_of(tokens, numbers.size)
    if len(labels) != numbers.size:
        length = message("lengthOf", "tokens", setting="tokens")
        refuse(length, message("asManyAsLogits", count=numbers.size), len(labels))
    distinct = _core.distinct_labels(check_tokens(labels))
    return {"tokens": distinct, "values": numbers.astype("<f8").tobytes()}
