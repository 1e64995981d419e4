"""How a language model picks its next token: the engine of the Tokenstep widget, and the widget."""

from importlib.metadata import version

from . import results
from ._built.catalogue import Mode, Params, Settings
from ._files import MODELS
from ._loading import load
from ._show import show
from .engine import Engine

__version__ = version("tokenstep")
__all__ = ["MODELS", "Engine", "Mode", "Params", "Settings", "load", "results", "show"]
