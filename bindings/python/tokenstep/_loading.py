"""Reads a model's file or folder, piece by piece."""

import functools
import hashlib
import os
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from . import _core
from ._checks import describe, refuse
from ._files import MODELS
from ._given import given
from ._hub_name import check_hub, is_hub_name, known_by_hashes, known_model, read_hub_name
from ._messages import error_of, failure, message
from ._origin import ModelFile, Origin, unreadable
from .engine import Engine
from .results import Precision, Repository

Model = str | os.PathLike[str] | bytes
"""A name such as "hf:OWNER/NAME", the path of a folder or a GGUF file, or that file's bytes."""


def check_kernels() -> None:
    if not _core.kernels_are_sound():
        raise error_of(message("kernelsUnsound"), RuntimeError)


def _hash_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _engine_of(reader: _core.Reader, sha256: str, origin: Origin) -> Engine:
    engine = Engine(reader.finish(), sha256, origin)
    if engine.precision == "8-bit":
        engine.model = replace(engine.model, sha256=_hash_of(f"{sha256} 8-bit"))
    return engine


def _read_file(file: ModelFile, precision: object) -> Engine:
    reader = _core.Reader(False, "", given(precision))
    file.feed(reader.feed)
    return _engine_of(reader, file.sha256(), Origin(False, {"model.gguf": file}))


def _read_folder(
    name: str, find: Callable[[str, bool], ModelFile | None], precision: object
) -> Engine:
    reader, files, sums = _core.Reader(True, name, given(precision)), dict[str, ModelFile](), ""
    while wanted := reader.wanted():
        file_name, is_required, is_hashed = wanted
        if (file := find(file_name, is_required)) is None:
            reader.skip_file()
            continue
        file.feed(reader.feed)
        reader.end_file()
        files[file_name] = file
        sums += f"{file.sha256()}  {file_name}\n" * is_hashed
    engine = _engine_of(reader, _hash_of(sums), Origin(True, files))
    if known := known_by_hashes({each: file.sha256() for each, file in files.items()}):
        engine.model, engine.repository = replace(engine.model, name=known.title), known.repository
    return engine


def _read_from_hub(asked: Repository, hub: str | None, precision: object) -> Engine:
    # Importing huggingface_hub takes a while.
    from ._hub import HubFolder

    folder, known = HubFolder(asked, hub), known_model(asked)
    name = known.title if known else asked.name.split("/")[1]
    engine = _read_folder(name, folder.find, precision)
    engine.model, engine.repository = replace(engine.model, name=name), folder.repository
    return engine


def _snapshot_in(folder: Path) -> Path:
    """A model's folder in Hugging Face's cache holds one for each revision."""
    with suppress(OSError):
        if len(snapshots := list((folder / "snapshots").iterdir())) == 1:
            return snapshots[0]
        return folder / "snapshots" / (folder / "refs/main").read_text()
    return folder


def _read_from_disk(path: Path, precision: object) -> Engine:
    if not path.is_dir():
        if path.name == "config.json" or path.suffix == ".safetensors":
            raise failure("partOfFolder", "model", file=describe(path.name))
        return _read_file(ModelFile(path), precision)
    folder = _snapshot_in(path.resolve())
    cached = re.search(r"models--[^/]*?--([^/]+)/snapshots/[^/]+$", folder.as_posix())

    def find(name: str, _is_required: bool) -> ModelFile | None:
        return ModelFile(folder / name) if (folder / name).exists() else None

    return _read_folder(cached[1] if cached else folder.name or "model", find, precision)


def _read(model: object, hub: str | None, precision: object) -> Engine:
    if isinstance(model, bytes | bytearray | memoryview):
        return _read_file(ModelFile(bytes(model)), precision)
    if isinstance(model, str) and is_hub_name(model):
        return _read_from_hub(read_hub_name(model), hub, precision)
    if not isinstance(model, str | os.PathLike):
        refuse("model", message("modelForms"), model)
    try:
        return _read_from_disk(Path(model).expanduser(), precision)
    except OSError as cause:
        is_bare = isinstance(model, str) and re.fullmatch(r"\w[\w.-]*/[\w.-]+(?<!\.gguf)", model)
        hint = message("meantForHub", name=str(model)) if is_bare else None
        raise unreadable(
            model, cause, hint if isinstance(cause, FileNotFoundError) else None
        ) from cause


def load(
    model: Model | None = None, *, hub: str | None = None, precision: Precision | None = None
) -> Engine:
    """An engine for a model. The default is the built-in one.

    `model` is "hf:OWNER/NAME" or "hf:OWNER/NAME@REVISION", a folder of such files, or a GGUF file's
    path or bytes. `hub` is a mirror's address. "8-bit" rounds the weights, for speed and memory.
    It warns of each setting in the model's files that is not applied.
    """
    check_kernels()
    engine = _read(
        MODELS / "stories.gguf" if model is None else model,
        None if hub is None else check_hub(hub),
        "published" if precision is None else precision,
    )
    for notice in engine.notices:
        warnings.warn(notice, stacklevel=2)
    return engine


@functools.cache
def built_in_engine() -> Engine:
    """The package's own, which no caller can change."""
    return load()
