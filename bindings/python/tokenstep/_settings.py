"""Between Python's values and the element's attributes, tables and records."""

import functools
import json
import math
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ._built.catalogue import CONTROLS, DEFAULT_MODE, IGNORED, PARAMETERS, SETTINGS
from ._checks import (
    check_keys,
    check_number,
    check_numbers,
    check_seed,
    check_string,
    describe,
    is_list,
    refuse,
)
from ._loading import load
from ._params import IdsBelow, bind_params, distinct, list_of

MOST_TOKENS = 2**18
"""With more, a record could pass its limit."""
IN_RECORD = {"prompt", "mode", "seed", "source", "table", "reading", "lanes", *CONTROLS}

_SETTING_OF_KEYWORD = {keyword: name for name, keyword in CONTROLS.items()}
_SETTING_OF_KEY = {PARAMETERS[keyword][0]: name for name, keyword in CONTROLS.items()}
_checker = functools.cache(load)


def by_attribute_names(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The engine's `top_p` is as good as the element's `p`."""
    if not isinstance(settings, Mapping):
        refuse("settings", "a dict", settings)
    named = {_SETTING_OF_KEYWORD.get(key, key): value for key, value in settings.items()}
    if len(named) < len(settings):
        bind_params({k: v for k, v in settings.items() if k in PARAMETERS}, IdsBelow(0))
    check_keys("settings", named, SETTINGS)
    return named


def check_settings(settings: Mapping[str, Any]) -> None:
    """As far as that goes without the widget's own tokens. It shows what else is wrong."""
    params = {
        CONTROLS[name]: value
        for name, value in settings.items()
        if name in CONTROLS and _kind_of(name) in ("number", "choice") and value != "off"
    }
    _checker().check(settings.get("mode") or "combined", **params)


def warn_of_ignored(given: Mapping[str, Any], mode: str | None) -> None:
    in_force = mode or DEFAULT_MODE
    ignored = [name for name in IGNORED.get(in_force, []) if given.get(name) is not None]
    if ignored:
        warnings.warn(f'mode "{in_force}" ignores {", ".join(ignored)}.', stacklevel=1)


def _kind_of(name: str) -> str | None:
    return PARAMETERS[CONTROLS[name]][2] if name in CONTROLS else None


def _pair(token: object, amount: object) -> str:
    if not isinstance(token, str):
        refuse("Each key of bias", "a token's text", token)
    number = check_number(f"bias[{describe(token)}]", amount)
    return f"{json.dumps(token)}={'ban' if number == -math.inf else number}"


def attribute_of(name: str, value: Any) -> str | list[str] | None:  # noqa: ANN401
    """None unsets it."""
    kind = _kind_of(name)
    if value is None:
        return None
    if name == "seed":
        return str(check_seed(value))
    if kind in ("texts", "tokens"):
        return [str(each) for each in list_of(name, value)]
    if isinstance(value, str):
        check_string(value)
        return value
    if kind == "bias" and isinstance(value, Mapping):
        return ", ".join(_pair(*each) for each in value.items())
    if kind == "number" or name == "rows":
        return repr(check_number(name, value)).removesuffix(".0")
    if is_list(value) and name not in ("prompt", "table"):
        return ("; " if name == "lanes" else " ").join(map(str, value))
    refuse(name, "a string", value)


def _with_dry_window(params: dict[str, Any]) -> dict[str, Any]:
    """In a record, llama.cpp's DRY without a window has Tokenstep's own window and breakers."""
    if "dry_window" in params:
        return params
    if params.get("dry_breakers"):
        return {**params, "dry_window": 64, "dry_breaker_span": 1}
    return {**params, "dry_window": 64, "dry_breakers": []}


def _settings_in(prompt: str, setup: Mapping[str, Any]) -> dict[str, Any]:
    params = {_SETTING_OF_KEY[k]: v for k, v in setup["params"].items() if k in _SETTING_OF_KEY}
    if "bias" in params:
        params["bias"] = {token: float(amount) for token, amount in params["bias"].items()}
    if params.get("runtime") == "llama-cpp" and "dry_multiplier" in params:
        params = _with_dry_window(params)
    return {"prompt": prompt, "mode": setup["mode"], "seed": int(setup["seed"]), **params}


def record_text(given: object) -> str:
    """From a record's text, its dict or its file."""
    if isinstance(given, Mapping):
        return json.dumps(given)
    if not isinstance(given, str | os.PathLike):
        refuse("record", "a run record's text, dict or path", given)
    if isinstance(given, str) and not given.lower().endswith(".json"):
        return given
    try:
        return Path(given).expanduser().read_text(encoding="utf-8-sig")
    except OSError as cause:
        raise ValueError(f"Could not read the record at {given}: {cause.strerror}.") from cause


def read_record(text: str) -> tuple[str, dict[str, Any]]:
    """The kind of its source, and the settings of its next draw. The page checks the rest."""
    try:
        record = json.loads(text.removeprefix("\ufeff"))
        main = record["main"]
        return main["source"]["kind"], _settings_in(record["prompt"], main["setup"])
    except (ValueError, LookupError, TypeError, AttributeError) as cause:
        fault = f"it lacks {cause}" if isinstance(cause, KeyError) else cause
        raise ValueError(f"This is not a run record: {fault}.") from cause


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
        refuse("tokens", "an array of strings, or a tokenizer", tokens)
    return list(tokens)


def table_of(logits: object, tokens: object) -> dict[str, object]:
    numbers = check_numbers("logits", logits, MOST_TOKENS)
    _checker().sample(numbers, "greedy")
    labels = _labels_of(tokens, numbers.size)
    if len(labels) != numbers.size:
        refuse("The length of tokens", f"that of logits, {numbers.size}", len(labels))
    for label in labels:
        if not isinstance(label, str):
            refuse("Each of tokens", "a string", label)
    return {"tokens": list(distinct(labels)), "values": numbers.astype("<f8").tobytes()}
