"""Checks of Python's types and sizes. The core checks params, and the ranges of other values."""

import json
import math
import re
import sys
from collections.abc import Mapping, Sequence, Sized
from numbers import Integral, Real
from typing import Any, NoReturn, TypeGuard

import numpy as np
from numpy.typing import NDArray

from ._built.catalogue import LARGEST_SEED, LONGEST_PROMPT, MOST_LOGITS
from ._messages import Slot, failure, message
from .results import Message

LONGEST_NAME = 40
PLAIN_NUMBERS = {int, float, np.uint32, np.int64, np.float32, np.float64}


def describe(value: object) -> Slot:
    """For a message's "got {value}". A number stays one, if a float can hold it."""
    if isinstance(value, str):
        short = value[:LONGEST_NAME] + "…" * (len(value) > LONGEST_NAME)
        return json.dumps(short, ensure_ascii=False)
    is_long = isinstance(value, Integral) and abs(int(value)) > 2**53
    if value is None or is_long or isinstance(value, bool | np.bool_):
        return str(value)[:LONGEST_NAME]
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, Mapping):
        return "an object"
    return "an array" if is_list(value) else f"a {type(value).__name__}"


def refuse(
    setting: str | Message, allowed: Message, value: object, field: str | None = None
) -> NoReturn:
    """`setting` is an argument's name, or a message about a part of one."""
    field = field or (setting.field if isinstance(setting, Message) else setting)
    raise failure("mustBe", field, setting=setting, allowed=allowed, value=describe(value))


def is_list(value: object) -> TypeGuard[Sequence[Any]]:
    return isinstance(value, Sequence | np.ndarray) and not isinstance(value, str | bytes)


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, Real) and not isinstance(value, bool)


def untensored(value: Any) -> Any:  # noqa: ANN401
    """A PyTorch tensor as NumPy, wherever it lies and whatever it tracks."""
    torch = sys.modules.get("torch")
    if torch is None or not isinstance(value, torch.Tensor):
        return value
    # NumPy has no bfloat16.
    plain = value.detach().cpu()
    return (plain.double() if plain.is_floating_point() else plain).numpy()[()]


def as_float(number: float) -> float:
    try:
        return float(number)
    except OverflowError:
        return -math.inf if number < 0 else math.inf


def check_number(argument: str, value: object, field: str | None = None) -> float:
    if not is_number(number := untensored(value)):
        refuse(argument, message("anyNumber"), number, field)
    return as_float(number)


def check_index(setting: str | Message, value: object, most: int) -> int:
    number = untensored(value)
    if not (is_number(number) and 0 <= number <= most and number % 1 == 0):
        refuse(setting, message("wholeFromTo", least=0, most=describe(most)), number)
    return int(number)


def check_seed(seed: object) -> int:
    if isinstance(seed, str) and re.fullmatch(r"[0-9]{1,40}", seed) and int(seed) <= LARGEST_SEED:
        return int(seed)
    if isinstance(seed, float) and seed >= 2**53:
        allowed = message("wholeFromTo", least=0, most=describe(LARGEST_SEED))
        refuse("seed", message("asInt", allowed=allowed), seed)
    return check_index("seed", seed, LARGEST_SEED)


def check_list(argument: str, value: object, most: int) -> Sequence[Any]:
    items = untensored(value)
    if not (is_list(items) and np.iterable(items)):
        refuse(argument, message("anyList"), items)
    check_index(message("lengthOf", argument, setting=argument), len(items), most)
    return items


def check_numbers(argument: str, value: object, limit: int = MOST_LOGITS) -> NDArray[np.float64]:
    """A batch of one is as good as its row."""
    given = untensored(value)
    is_array = hasattr(given, "__array__") and np.ndim(given) > 0
    if not (is_array or (is_list(given) and np.iterable(given))):
        refuse(argument, message("numberArray"), given)
    if isinstance(given, Sized) and len(given) > limit:
        refuse(argument, message("atMostNumbers", limit=limit), len(given))
    # NumPy would make numbers of truth values and of texts.
    is_plain = is_array or set(map(type, given)) <= PLAIN_NUMBERS
    numbers = np.asarray(given) if is_plain else np.array(given, dtype=object)
    if numbers.size not in (numbers.shape[-1], 0):
        raise failure("notOneRow", argument, setting=argument, shape=str(numbers.shape))
    if numbers.size > limit:
        refuse(argument, message("atMostNumbers", limit=limit), numbers.size)
    if numbers.dtype.kind not in "fiu":
        each = (check_number(f"{argument}[{i}]", x, argument) for i, x in enumerate(numbers.flat))
        return np.fromiter(each, dtype=np.float64)
    return np.ascontiguousarray(numbers.ravel(), dtype=np.float64)


def check_indices(
    each: str, setting: str, numbers: NDArray[np.float64], most: int
) -> NDArray[np.uint32]:
    is_valid = (numbers >= 0) & (numbers <= most) & (numbers == np.floor(numbers))
    if not is_valid.all():
        check_index(message(each, setting, setting=setting), numbers[is_valid.argmin()], most)
    return numbers.astype(np.uint32)


def check_ids(argument: str, value: object, vocabulary: int) -> NDArray[np.uint32]:
    numbers = check_numbers(argument, value, LONGEST_PROMPT)
    return check_indices("eachId", argument, numbers, vocabulary - 1)


def in_utf16(text: str) -> bytes:
    """The core reads a text as a browser holds it."""
    return text.encode("utf-16-le", "surrogatepass")


def check_string(prompt: str) -> bytes:
    units = in_utf16(prompt)
    if len(units) > 2 * LONGEST_PROMPT:
        refuse("prompt", message("atMostCharacters", limit=LONGEST_PROMPT), len(units) // 2)
    return units


def check_prompt(prompt: object, vocabulary: int) -> bytes | NDArray[np.uint32]:
    if isinstance(prompt, str):
        return check_string(prompt)
    if is_list(prompt) or hasattr(prompt, "__array__"):
        return check_ids("prompt", prompt, vocabulary)
    raise failure("notPrompt", "prompt", setting="prompt", value=describe(prompt))


def check_tokens(tokens: object) -> list[str]:
    if not is_list(tokens):
        refuse("tokens", message("stringArray"), tokens)
    for token in tokens:
        if not isinstance(token, str):
            refuse(message("eachOf", "tokens", setting="tokens"), message("anyString"), token)
    # Half of a surrogate pair has no UTF-8.
    return [token.encode(errors="replace").decode() for token in tokens]
