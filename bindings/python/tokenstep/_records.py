"""Between Python's values and run records. docs/formats.md describes them."""

import json
import math
import os
import re
import zlib
from base64 import urlsafe_b64decode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ._built.catalogue import CONTROLS, IN_RECORD, LARGEST_RECORD, NUMERIC, TYPES
from ._checks import is_list, is_number, refuse, untensored
from ._messages import Slot, failure, in_snake_case, message
from .results import Run

Json = dict[str, Any]
Record = str | os.PathLike[str] | Mapping[str, Any] | Run
"""A run record: its text, dict, path or share link, or what `Engine.record` gave."""

_WHOLE_TEXT = -1
_NEARLY_ZERO = 1e-30


def _unpacked(link: str) -> str:
    try:
        packed = re.findall(r"[#&?]run=([\w-]+)", link)[-1]
        content = zlib.decompressobj(-zlib.MAX_WBITS).decompress(
            urlsafe_b64decode(f"{packed}=="), LARGEST_RECORD
        )
        return content.decode()
    except (IndexError, ValueError, zlib.error) as cause:
        raise failure("notRecord", "record", reason=message("linkLacksRun")) from cause


def record_text(record: object) -> str:
    if isinstance(record, Run):
        return record.json
    if isinstance(record, Mapping):
        return json.dumps(record)
    if not isinstance(record, str | os.PathLike):
        refuse("record", message("recordForms"), record)
    if isinstance(record, str) and re.match(r"\s*((https?|file)://|#run=)", record):
        return _unpacked(record)
    if isinstance(record, str) and not record.lower().endswith(".json"):
        return record
    try:
        return Path(record).expanduser().read_text(encoding="utf-8-sig")
    except OSError as cause:
        reason = str(cause.strerror)
        raise failure("recordUnreachable", "record", address=str(record), reason=reason) from cause


@contextmanager
def reading(text: str) -> Iterator[Json]:
    """Gives the record's keys. If one that the block uses is amiss, this is no record."""
    try:
        yield json.loads(text.removeprefix("\ufeff"))
    except (ValueError, LookupError, TypeError, AttributeError) as cause:
        reason: Slot = str(cause)
        if isinstance(cause, KeyError):
            reason = message("recordLacks", key=reason)
        raise failure("notRecord", "record", reason=reason) from cause


def _lacks_dry_window(params: Json) -> bool:
    has_dry = params.get("runtime") == "llama-cpp" and "dry_multiplier" in params
    return has_dry and "dry_window" not in params


def _is_ollamas_zero(params: Json) -> bool:
    return params.get("runtime") == "ollama" and params.get("typical_p") == 0


def _by_keyword(params: Mapping[str, Any]) -> Json:
    """`top_p` for `p`."""
    return {CONTROLS.get(key, key): value for key, value in params.items() if value is not None}


def params_in(setup: Json) -> Json:
    """As the engine's keywords. Two things mean in a record what they did in the first release."""
    params = _by_keyword({in_snake_case(key): value for key, value in setup["params"].items()})
    if "logit_bias" in params:
        params["logit_bias"] = {token: float(each) for token, each in params["logit_bias"].items()}
    if _lacks_dry_window(params):
        params["dry_window"] = 64
        if params.get("dry_breakers"):
            params["dry_breaker_span"] = 1
        else:
            params["dry_breakers"] = []
    if _is_ollamas_zero(params):
        params["typical_p"] = _NEARLY_ZERO
    return params


def _options_in(record: Json) -> Json:
    """The panels' settings. A number that is mistyped stays a text."""
    options = record.get("options")
    found: Json = {}
    for key, text in options.items() if isinstance(options, dict) else ():
        name = in_snake_case(key)
        if name in IN_RECORD and isinstance(text, str):
            is_plain = name in NUMERIC and re.fullmatch(r"-?(0|[1-9][0-9]{0,20})(\.[0-9]+)?", text)
            found[name] = json.loads(text) if is_plain else text
    return found


def read_record(text: str) -> tuple[str, Json]:
    """The kind of its source, and the settings of its next draw. The page checks the rest."""
    with reading(text) as record:
        main = record["main"]
        setup, params = main["setup"], params_in(main["setup"])
        named = {name: params[key] for name, key in CONTROLS.items() if key in params}
        first = {"prompt": record["prompt"], "mode": setup["mode"], "seed": int(setup["seed"])}
        return main["source"]["kind"], _options_in(record) | first | named


def _plain(given: object) -> object:
    value = untensored(given)
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if is_list(value):
        return [_plain(each) for each in value]
    if not is_number(value):
        return value
    if value == -math.inf:
        return "-Infinity"
    return int(value) if abs(value) < 2**53 and value % 1 == 0 else float(value)


def setup_of(mode: str, given: Mapping[str, Any], seed: int, tokens: Sequence[str]) -> Json:
    """The inverse of `params_in`, for params that the engine has taken."""
    params = _by_keyword(given)
    for name, key in CONTROLS.items():
        if TYPES[name] in ("texts", "tokens") and isinstance(params.get(key), str):
            params[key] = [params[key]]
    if "logit_bias" in params:
        params["logit_bias"] = {
            token if isinstance(token, str) else tokens[int(token)]: amount
            for token, amount in params["logit_bias"].items()
        }
    if _lacks_dry_window(params):
        params["dry_window"] = _WHOLE_TEXT
    if _is_ollamas_zero(params):
        params["typical_p"] = 1
    in_camel_case = {
        re.sub("_(.)", lambda found: found[1].upper(), key): _plain(value)
        for key, value in params.items()
    }
    return {"mode": mode, "params": in_camel_case, "seed": str(seed)}


def check_recordable(params: Mapping[str, Any]) -> None:
    """The page works these out by itself, whatever a record says."""
    for key in _by_keyword(params).keys() - CONTROLS.values():
        raise failure("notRecordable", key, setting=key)


def write_record(prompt: str, source: Json, setup: Json, tokens: list[str], **others: Any) -> str:  # noqa: ANN401
    segments = [{"parent": None, "setup": setup, "tokens": tokens}] if tokens else []
    main = {"source": source, "setup": setup, "segments": segments, "tip": 0 if tokens else None}
    version = 2 if source.keys() & {"corpus", "trained", "thinking"} else 1
    record = {"format": "tokenstep-run", "version": version, "prompt": prompt, "main": main}
    record |= {"lanes": []} | {key: each for key, each in others.items() if each is not None}
    text = json.dumps(record, ensure_ascii=False, allow_nan=False, indent=1)
    # Half of a surrogate pair has no UTF-8, and this spells it as JSON does.
    return text.encode(errors="backslashreplace").decode() + "\n"
