"""The files that an engine was read from, so that a notebook's page can read the same."""

import hashlib
import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ._messages import failure
from .results import Message

LARGEST_PIECE = 2**20


def unreadable(path: object, cause: OSError, reason: Message | None = None) -> Exception:
    return failure(
        "modelUnreachable", "model", address=str(path), reason=reason or str(cause.strerror)
    )


def _stamp_of(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


class ModelFile:
    """A file on disk, as it is now, or its bytes."""

    def __init__(self, content: Path | bytes) -> None:
        self._content = content.absolute() if isinstance(content, Path) else content
        self._stamp = _stamp_of(content) if isinstance(content, Path) else (len(content), 0)
        self.size = self._stamp[0]
        self._sha256: str | None = None

    def check(self) -> None:
        """Raises if it is no longer what it was."""
        path = self._content
        if isinstance(path, Path) and not (path.exists() and _stamp_of(path) == self._stamp):
            raise failure("modelFileChanged", "model", file=str(path))

    @contextmanager
    def _open(self) -> Iterator[BinaryIO]:
        content = self._content
        try:
            with content.open("rb") if isinstance(content, Path) else io.BytesIO(content) as stream:
                yield stream
        except OSError as cause:
            raise unreadable(content, cause) from cause

    def feed(self, take: Callable[[bytes], object]) -> None:
        """Hashes it on the way."""
        digest = hashlib.sha256()
        with self._open() as stream:
            while piece := stream.read(LARGEST_PIECE):
                take(piece)
                if not self._sha256:
                    digest.update(piece)
        self._sha256 = self._sha256 or digest.hexdigest()

    def sha256(self) -> str:
        if not self._sha256:
            self.feed(len)
        return str(self._sha256)

    def read(self, start: int, size: int) -> bytes:
        self.check()
        with self._open() as stream:
            stream.seek(start)
            return stream.read(size)


@dataclass(frozen=True)
class Origin:
    is_folder: bool
    files: Mapping[str, ModelFile]
    """By name. A GGUF file is the only one."""
