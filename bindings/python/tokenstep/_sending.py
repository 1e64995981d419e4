"""How a model gets from the kernel to the page. web/apps/notebook/kernel-model.ts is the other end.

A small file is part of the widget's state, and so of a saved notebook. Of any other model the state
has only a description, and the page asks for its pieces in messages, which nothing stores.
"""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from ._hub_name import check_hub, is_hub_name
from ._loading import Model, built_in_engine, load
from ._messages import failure
from ._origin import Origin
from ._settings import address_holding
from .counting import CountEngine
from .engine import Engine
from .results import Precision

LARGEST_STORED_MODEL = 2**25
# Tornado takes no websocket message over 10 MiB.
PIECE_BYTES = 2**22


class ModelChoice:
    """What `show` was given as a model. It keeps the model's files at hand, but not its engine."""

    def __init__(
        self, model: Model | Engine | None, hub: str | None, precision: Precision | None
    ) -> None:
        self.attributes: dict[str, str] = {"hub": hub} if hub else {}
        self.description: dict[str, Any] | None = None
        self._settings: dict[str, Any] = {}
        self._origin = Origin(False, {})
        mirror = None if hub in (None, "off") else check_hub(hub)
        if isinstance(model, Engine):
            if precision not in (None, model.precision):
                raise failure("settledByEngine", "precision", setting="precision")
            self._take(model)
        elif not model or (isinstance(model, str) and "://" in model and not is_hub_name(model)):
            others = {"model": model, "precision": precision}
            self.attributes |= {name: str(each) for name, each in others.items() if each}
        else:
            self._take(load(model, hub=mirror, precision=precision))

    def _take(self, engine: Engine) -> None:
        if isinstance(engine, CountEngine):
            counts = engine.counts
            self.attributes["corpus"] = address_holding(counts._text)
            self._settings = {key: getattr(counts, key) for key in ("unit", "context", "smoothing")}
        elif engine._origin and engine.model.sha256 != built_in_engine().model.sha256:
            self._origin = engine._origin
            for file in self._origin.files.values():
                file.check()
            self.description = {
                "name": engine.model.name,
                "sha256": engine.model.sha256,
                "precision": engine.precision,
                "repository": engine.repository and asdict(engine.repository),
                "isFolder": self._origin.is_folder,
                "sizes": {name: file.size for name, file in self._origin.files.items()},
            }

    def with_settings(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """A count model's own come first, and the caller may change them."""
        return {**self._settings, **settings}

    def stored_content(self) -> bytes | None:
        file = None if self._origin.is_folder else next(iter(self._origin.files.values()), None)
        return file.read(0, file.size) if file and file.size <= LARGEST_STORED_MODEL else None

    def reply_to(self, request: dict[str, Any]) -> tuple[dict[str, Any], list[bytes]]:
        """A message and its buffers. It can only be of a file that the model was read from."""
        try:
            file = self._origin.files[request["file"]]
            return request, [file.read(request["start"], PIECE_BYTES)]
        except ValueError as error:
            return request | {"error": str(error)}, []
