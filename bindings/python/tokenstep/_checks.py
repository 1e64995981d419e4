"""Checks of Python's types and sizes, in the words of web/engine. The core checks the ranges."""

import difflib
import json
import math
import re
import sys
from collections.abc import Collection, Mapping, Sequence, Sized
from numbers import Integral, Real
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ._built.catalogue import LARGEST_SEED, LONGEST_PROMPT

LONGEST_NAME = 40
LONGEST_TEXT = 100_000
PLAIN_NUMBERS = {int, float, np.uint32, np.int64, np.float32, np.float64}


def describe(value: object) -> str:
    if isinstance(value, str):
        short = value[:LONGEST_NAME] + "…" * (len(value) > LONGEST_NAME)
        return json.dumps(short, ensure_ascii=False)
    if value is None or isinstance(value, bool | np.bool_ | Integral):
        return str(value)[:LONGEST_NAME]
    if isinstance(value, Real):
        return json.dumps(float(value)).removesuffix(".0")
    if isinstance(value, Mapping):
        return "an object"
    return "an array" if is_list(value) else f"a {type(value).__name__}"


def refuse(argument: str, allowed: str, value: object) -> NoReturn:
    raise ValueError(f"{argument} must be {allowed}; got {describe(value)}.")


def is_list(value: object) -> bool:
    return isinstance(value, Sequence | np.ndarray) and not isinstance(value, str | bytes)


def untensored(value: Any) -> Any:  # noqa: ANN401
    """A PyTorch tensor as NumPy, wherever it lies and whatever it tracks."""
    torch = sys.modules.get("torch")
    if torch is None or not isinstance(value, torch.Tensor):
        return value
    # NumPy has no bfloat16.
    plain = value.detach().cpu()
    return (plain.double() if plain.is_floating_point() else plain).numpy()[()]


def check_number(argument: str, value: object) -> float:
    number = untensored(value)
    if isinstance(number, bool) or not isinstance(number, Real):
        refuse(argument, "a number", number)
    try:
        return float(number)
    except OverflowError:
        return -math.inf if number < 0 else math.inf


def check_index(argument: str, value: object, largest: int) -> int:
    number = untensored(value)
    is_number = isinstance(number, Real) and not isinstance(number, bool)
    if not (is_number and 0 <= number <= largest and number % 1 == 0):
        refuse(argument, f"a whole number from 0 to {largest}", number)
    return int(number)


def check_seed(seed: object) -> int:
    if isinstance(seed, str) and re.fullmatch(r"[0-9]{1,40}", seed) and int(seed) <= LARGEST_SEED:
        return int(seed)
    if isinstance(seed, float) and seed >= 2**53:
        refuse("seed", f"a whole number from 0 to {LARGEST_SEED}, as an int or a string", seed)
    return check_index("seed", seed, LARGEST_SEED)


def check_name(argument: str, name: object) -> str:
    """The core knows which names are allowed, and lists them when it refuses one."""
    text = name[:LONGEST_NAME] if isinstance(name, str) else f"<{argument}: {describe(name)}>"
    return text.encode(errors="replace").decode()


def check_text(argument: str, value: object) -> str:
    if not isinstance(value, str):
        refuse(argument, "a string", value)
    if len(value) > LONGEST_TEXT:
        refuse(argument, "much shorter", len(value))
    if re.search("[\ud800-\udfff]", value):
        raise ValueError(f"{argument} is not well-formed text.")
    return str(value)


def check_numbers(argument: str, value: object, most: int) -> NDArray[np.float64]:
    """A batch of one is as good as its row."""
    given = untensored(value)
    is_array = hasattr(given, "__array__") and np.ndim(given) > 0
    if not (is_array or (is_list(given) and np.iterable(given))):
        refuse(argument, "an array of numbers", given)
    if isinstance(given, Sized) and len(given) > most:
        refuse(argument, f"at most {most} numbers long", len(given))
    # NumPy would make numbers of truth values and of texts.
    is_plain = is_array or set(map(type, given)) <= PLAIN_NUMBERS
    numbers = np.asarray(given) if is_plain else np.array(given, dtype=object)
    if numbers.size not in (numbers.shape[-1], 0):
        raise ValueError(
            f"{argument} must be one row of numbers; got the shape {numbers.shape}. "
            "Pick a row, as in logits[0, -1]."
        )
    if numbers.size > most:
        refuse(argument, f"at most {most} numbers long", numbers.size)
    if numbers.dtype.kind not in "fiu":
        each = (check_number(f"{argument}[{i}]", item) for i, item in enumerate(numbers.flat))
        return np.fromiter(each, dtype=np.float64)
    return np.ascontiguousarray(numbers.ravel(), dtype=np.float64)


def check_indices(each: str, numbers: NDArray[np.float64], largest: int) -> NDArray[np.uint32]:
    is_valid = (numbers >= 0) & (numbers <= largest) & (numbers == np.floor(numbers))
    if not is_valid.all():
        check_index(each, numbers[is_valid.argmin()], largest)
    return numbers.astype(np.uint32)


def check_ids(argument: str, value: object, vocabulary: int) -> NDArray[np.uint32]:
    numbers = check_numbers(argument, value, LONGEST_PROMPT)
    return check_indices(f"Each id in {argument}", numbers, vocabulary - 1)


def check_string(prompt: str) -> bytes:
    """The core reads a text as a browser holds it."""
    units = prompt.encode("utf-16-le", "surrogatepass")
    if len(units) > 2 * LONGEST_PROMPT:
        refuse("prompt", f"at most {LONGEST_PROMPT} characters long", len(units) // 2)
    return units


def check_prompt(prompt: object, vocabulary: int) -> bytes | NDArray[np.uint32]:
    if isinstance(prompt, str):
        return check_string(prompt)
    if is_list(prompt) or hasattr(prompt, "__array__"):
        return check_ids("prompt", prompt, vocabulary)
    raise ValueError(f"prompt must be a string; got {describe(prompt)}. An array of ids works too.")


def check_keys(argument: str, given: Collection[str], known: Collection[str]) -> None:
    for key in given:
        if key in known:
            continue
        begun = [name for name in known if len(str(key)) > 3 and name.startswith(str(key))]
        near = begun or difflib.get_close_matches(str(key).lower(), known, cutoff=0.7)
        advice = f'Did you mean "{near[0]}"?' if near else f"The keys are {', '.join(known)}."
        raise ValueError(f"{argument} has an unknown key {describe(key)}. {advice}")
