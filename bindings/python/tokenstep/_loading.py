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
from ._messages import error_of, failure, message
from .engine import Engine

LARGEST_PIECE = 2**20


def unreadable(path: object, cause: OSError) -> Exception:
    return failure("modelUnreachable", "model", address=str(path), reason=str(cause.strerror))


def check_size(size: int) -> None:
    if size > LARGEST_MODEL_BYTES:
        refuse("model", message("atMostBytes", limit=LARGEST_MODEL_BYTES), size)


def check_kernels() -> None:
    if not _core.kernels_are_sound():
        raise error_of(message("kernelsUnsound"), RuntimeError)


def read(file: BinaryIO) -> Engine:
    check_kernels()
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
        refuse("model", message("pathOrBytes"), model)
    path = MODELS / "stories.gguf" if model is None else Path(model).expanduser()
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return read(file)
    except OSError as cause:
        raise unreadable(model, cause) from cause
