"""How a language model picks its next token: the engine of the Tokenstep widget, and the widget."""

from importlib.metadata import version

from . import results
from ._built.catalogue import Mode, Params, Settings
from ._files import MODELS
from ._homework import homework
from ._loading import load
from ._show import show
from .counting import CountEngine, count
from .engine import Engine
from .training import train

__version__ = version("tokenstep")
__all__ = [
    "MODELS",
    "CountEngine",
    "Engine",
    "Mode",
    "Params",
    "Settings",
    "count",
    "homework",
    "load",
    "results",
    "show",
    "train",
]
