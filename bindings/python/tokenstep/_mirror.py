"""Downloads from a mirror, into a cache that is laid out as Hugging Face's is.

huggingface_hub insists on the hub's own headers, which a mirror on a static host does not send.
"""

import re
import shutil
import tempfile
from http.client import HTTPResponse
from pathlib import Path
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

from huggingface_hub import constants
from huggingface_hub.utils import tqdm

from ._hub_name import is_commit
from .results import Repository


class RefusalError(OSError):
    """It has a `response`, as huggingface_hub's errors do."""

    def __init__(self, answer: HTTPResponse | HTTPError) -> None:
        super().__init__(f"{answer.url} answered {answer.status}")
        self.response = SimpleNamespace(status_code=answer.status, headers=answer.headers)


class CutOffError(OSError):
    pass


def cache_of(hub: str) -> Path:
    return Path(constants.HF_ASSETS_CACHE, "tokenstep", re.sub(r"[^\w.-]+", "--", hub))


def _save(answer: HTTPResponse, path: Path) -> None:
    """The file is whole, or else not there."""
    size = answer.length
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        partial = Path(scratch, path.name)
        with (
            partial.open("wb") as file,
            tqdm.wrapattr(answer, "read", total=size, desc=path.name) as stream,
        ):
            shutil.copyfileobj(stream, file, 2**20)
        if size and (got := partial.stat().st_size) < size:
            raise CutOffError(f"after {got:,} of {size:,} bytes")
        partial.replace(path)


def _lacks_file(answer: HTTPResponse | HTTPError, *, has_others: bool) -> bool:
    """A static host sends no code, and may have its own way to say that a file is missing."""
    if code := answer.headers.get("X-Error-Code"):
        return code == "EntryNotFound"
    return has_others and answer.status in (200, 403, 404)


def download(
    hub: str, cache: Path, repository: Repository, name: str, *, has_answered: bool
) -> Path | None:
    """None if the model has no such file. No token is sent."""
    revision = quote(repository.revision, safe="")
    address = f"{hub}/{repository.name}/resolve/{revision}/{quote(name)}"
    try:
        answer = urlopen(address, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT)
    except HTTPError as refusal:
        answer = refusal
    with answer:
        # A web page is a network's login, or a site's answer to every unknown address.
        is_file = answer.status == 200 and answer.headers.get_content_type() != "text/html"
        if not (is_file or _lacks_file(answer, has_others=has_answered)):
            raise RefusalError(answer)
        model = cache / f"models--{repository.name.replace('/', '--')}"
        stated = answer.headers.get("X-Repo-Commit", "")
        commit = stated if is_commit(stated) and not is_commit(revision) else revision
        path = model / ("snapshots" if is_file else ".no_exist") / commit / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if is_file:
            _save(answer, path)
        else:
            path.touch()
            (model / "snapshots" / commit / name).unlink(missing_ok=True)
    if is_file:
        (model / ".no_exist" / commit / name).unlink(missing_ok=True)
    if commit != repository.revision:
        branch = model / "refs" / repository.revision
        branch.parent.mkdir(parents=True, exist_ok=True)
        branch.write_text(commit)
    return path if is_file else None
