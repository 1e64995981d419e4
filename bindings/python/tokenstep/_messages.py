"""Errors as data. Their codes and English are JavaScript's, but for those that start here."""

import functools
import json
import re

from ._built.catalogue import MESSAGES
from .results import Message

_TEMPLATES = MESSAGES | {
    "asInt": "{allowed}, as an int or a string",
    "anyDict": "a dict",
    "pathOrBytes": "a path or bytes",
    "tokenText": "a token's text",
    "recordForms": "a run record's text, dict or path",
    "stringsOrTokenizer": "an array of strings, or a tokenizer",
    "asManyAsLogits": "that of logits, {count}",
    "notOneRow": "{setting} must be one row of numbers; got the shape {shape}. "
    "Pick a row, as in logits[0, -1].",
    "textAsLogits": "logits must be an array of numbers. For a text, write prompt=.",
    "tokensAlone": "tokens needs logits.",
    "recordUnreachable": "Could not read the record at {address}: {reason}.",
    "textUnreadable": "Could not read the text at {address}: {reason}.",
    "notRecord": "This is not a run record: {reason}.",
    "recordLacks": "it lacks {key}",
    "modelTooLargeToSend": "{file} is over 32 MB, too large to send to the page. Give its address, "
    "or show its logits: show(engine.logits(prompt), engine.vocabulary).",
    "kernelsUnsound": "This build's vector instructions do not give the right results here.",
}

Slot = str | float | Message


@functools.cache
def in_snake_case(name: str) -> str:
    return re.sub("[A-Z]", r"_\g<0>", name).lower()


def in_english(value: Slot) -> str:
    if isinstance(value, Message):
        return value.text
    # JSON spells NaN and Infinity as JavaScript does.
    return value if isinstance(value, str) else json.dumps(value).removesuffix(".0")


def message(code: str, field: str | None = None, /, **values: Slot) -> Message:
    text = _TEMPLATES[code].format_map({slot: in_english(each) for slot, each in values.items()})
    return Message(code, values, field, text)


def from_core(code: str, values: dict[str, Slot], field: str, text: str) -> Message:
    return Message(code, values, in_snake_case(field) or None, text)


def error_of(about: Message, kind: type[Exception] = ValueError) -> Exception:
    error = kind(about.text)
    vars(error).update(code=about.code, values=about.values, field=about.field)
    return error


def failure(code: str, field: str | None = None, /, **values: Slot) -> Exception:
    return error_of(message(code, field, **values))
