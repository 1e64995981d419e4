"""The way in to the widget. Importing anywidget takes a while, so it waits for the first call."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from numpy.typing import ArrayLike

from ._built.catalogue import Settings
from ._loading import Model
from ._records import Record
from ._sending import ModelChoice
from .engine import Engine
from .results import Precision

if TYPE_CHECKING:
    from .widget import TokenStep


def show(
    logits: ArrayLike | None = None,
    tokens: Iterable[str] | None = None,
    *,
    model: Model | Engine | None = None,
    hub: str | None = None,
    precision: Precision | None = None,
    record: Record | None = None,
    **settings: Unpack[Settings],
) -> "TokenStep":
    """The widget, for a notebook. Its settings are the element's attributes, in snake case.

    With `logits`, one row from NumPy or PyTorch, it samples those. `tokens` names them by id, and
    may be a Transformers tokenizer. `model` is an engine, whatever `load` takes with `hub` and
    `precision`, or a GGUF file's address.
    """
    from .widget import TokenStep

    return TokenStep(logits, tokens, ModelChoice(model, hub, precision), record, settings)
