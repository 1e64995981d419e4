"""A model's folder at the hub, or at a mirror. Its files are kept in Hugging Face's cache."""

import errno
import re
from pathlib import Path
from typing import Any

from huggingface_hub import constants, errors, hf_hub_download, try_to_load_from_cache

from . import _mirror
from ._built.catalogue import DEFAULT_HUB
from ._hub_name import is_commit, known_model
from ._messages import failure, message
from ._origin import ModelFile
from .results import Message, Repository

_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT)
_LIMIT_SECONDS = 300
"""The hub counts requests over so long."""


def _refusal_of(status: int, headers: Any, revision: str) -> Message:  # noqa: ANN401
    code = headers.get("X-Error-Code")
    if status == 429:
        stated = f"t={headers.get('Retry-After')};{headers.get('RateLimit')}"
        seconds = [*re.findall(r"\bt=(\d+)", stated), _LIMIT_SECONDS][0]
        return message("hubRateLimit", seconds=max(2, int(seconds)))
    if code == "GatedRepo":
        return message("hubNeedsLogin")
    if code == "RevisionNotFound":
        return message("hubNoRevision", revision=revision)
    if headers.get("X-Error-Message") == "Access to this resource is disabled.":
        return message("hubDisabled")
    if headers.get("X-Error-Message") == "Invalid credentials in Authorization header":
        return message("hubBadToken")
    # The hub does not tell a stranger whether a model is private or missing.
    if status in (401, 404):
        return message("hubNoModel")
    if status < 300:
        return message("hubSentPage")
    return message("hubDown" if status >= 500 else "serverAnswered", status=status)


class HubFolder:
    """`hub` is a mirror's address, or None for huggingface_hub's own, which HF_ENDPOINT sets."""

    def __init__(self, asked: Repository, hub: str | None) -> None:
        self.repository = asked
        """A branch turns into a commit with the first file, since it may move before the next."""
        self._hub = hub
        self._address = f"{hub or constants.ENDPOINT}/{asked.name}".split("://")[-1]
        self._is_mirror = hub not in (None, DEFAULT_HUB)
        # What a stranger serves must not pass for the maker's files in other programs.
        self._cache = _mirror.cache_of(hub) if hub and self._is_mirror else None
        self._has_answered = False

    def find(self, name: str, is_required: bool) -> ModelFile | None:
        known = known_model(self.repository)
        if known and name not in known.hashes:
            return None
        was_kept = isinstance(self._kept(name), str)
        file = self._fetch(name, is_required or bool(known), afresh=False)
        if not (known := known_model(self.repository)):
            return file
        if file and was_kept and file.sha256() != known.hashes.get(name):
            file = self._fetch(name, True, afresh=True)
        if not file:
            raise self._failure(message("hubNoFile", file=name))
        if file.sha256() != known.hashes.get(name):
            raise self._failure(message("hubOtherFile", file=name))
        return file

    def _failure(self, reason: Message) -> Exception:
        return failure("modelUnreachable", "model", address=self._address, reason=reason)

    def _kept(self, name: str) -> object:
        """A path, None, or the cache's mark for a file that does not exist."""
        return try_to_load_from_cache(
            self.repository.name, name, cache_dir=self._cache, revision=self.repository.revision
        )

    def _fetch(self, name: str, is_required: bool, *, afresh: bool) -> ModelFile | None:
        kept = None if afresh else self._kept(name)
        # A commit never changes, but a file that a mirror lacked may have been added since.
        is_sure = isinstance(kept, str) if self._is_mirror else kept is not None
        if not (constants.HF_HUB_OFFLINE or (is_sure and is_commit(self.repository.revision))):
            path = self._download(name, kept, afresh=afresh)
        elif kept or not is_required:
            # Offline, Transformers too does without an optional file that was never fetched.
            path = Path(kept) if isinstance(kept, str) else None
        else:
            raise self._failure(message("hubOfflineMode", file=name))
        self._has_answered = True
        if path and is_commit(commit := path.parent.name):
            self.repository = Repository(self.repository.name, commit)
        return ModelFile(path) if path else None

    def _download(self, name: str, kept: object, *, afresh: bool) -> Path | None:
        try:
            if self._hub and self._cache:
                return _mirror.download(
                    self._hub, self._cache, self.repository, name, has_answered=self._has_answered
                )
            place = self.repository.name, name
            revision, endpoint = self.repository.revision, self._hub
            return Path(
                hf_hub_download(*place, revision=revision, endpoint=endpoint, force_download=afresh)
            )
        # The errors of httpx and of requests have no other class in common.
        except Exception as error:
            if isinstance(error, errors.EntryNotFoundError) and _status_in(error) == 404:
                return None
            reason = self._reason_for(error)
            if kept and reason.code in ("hostSilent", "hubDown", "hubRateLimit"):
                return Path(kept) if isinstance(kept, str) else None
            raise self._failure(reason) from error

    def _reason_for(self, error: BaseException) -> Message:
        while _status_in(error) is None and error.__cause__:
            error = error.__cause__
        if (status := _status_in(error)) is not None:
            headers = vars(error)["response"].headers
            return _refusal_of(status, headers, self.repository.revision)
        if isinstance(error, errors.FileMetadataError):
            return message("hubLacksHeaders")
        if isinstance(error, _mirror.CutOffError):
            return message("downloadCut", detail=str(error))
        if isinstance(error, OSError) and (error.filename or error.errno in _DISK_FAULTS):
            return message("hubCacheUnwritable", detail=str(error))
        detail = str(getattr(error, "reason", error)).rstrip(".") or type(error).__name__
        return message("hostSilent", host=self._address.split("/")[0], detail=detail)


def _status_in(error: BaseException) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)
