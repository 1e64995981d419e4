"""Reads a model's file, piece by piece."""

import hashlib
import io
import os
from pathlib import Path
from typing import BinaryIO

from . import _core
from ._built.catalogue import LARGEST_MODEL_BYTES
from ._checks import refuse
from ._files import MODELS
from .engine import Engine

LARGEST_PIECE = 2**20


def unreadable(path: object, cause: OSError) -> ValueError:
    return ValueError(f"Could not read the model at {path}: {cause.strerror}.")


def check_size(size: int) -> None:
    if size > LARGEST_MODEL_BYTES:
        refuse("model", f"at most {LARGEST_MODEL_BYTES} bytes (1 GB)", size)


def read(file: BinaryIO) -> Engine:
    if not _core.kernels_are_sound():
        raise RuntimeError("This build's vector instructions do not give the right results here.")
    loader, digest, size = _core.Loader(), hashlib.sha256(), 0
    while piece := file.read(LARGEST_PIECE):
        check_size(size := size + len(piece))
        loader.feed(piece)
        digest.update(piece)
    return Engine(loader.finish(), digest.hexdigest())


def load(model: str | os.PathLike[str] | bytes | None = None) -> Engine:
    """An engine for a GGUF file, from its path or its bytes. The default is the built-in model."""
    if isinstance(model, bytes | bytearray | memoryview):
        check_size(len(model))
        return read(io.BytesIO(model))
    if not isinstance(model, str | os.PathLike | None):
        refuse("model", "a path or bytes", model)
    path = MODELS / "stories.gguf" if model is None else Path(model).expanduser()
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return read(file)
    except OSError as cause:
        raise unreadable(model, cause) from cause
