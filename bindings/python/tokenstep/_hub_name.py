"""The names of the hub's models, and the known ones. The twin of web/engine/hub-name.ts."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ._built.catalogue import HUB_NAME, HUB_PAGE
from ._checks import describe, refuse
from ._files import BUILT
from ._messages import failure, message
from .results import Repository

_SCHEME = re.compile(r"^hf:(//)?", re.IGNORECASE)
_PAGE = re.compile(HUB_PAGE, re.IGNORECASE)


@dataclass(frozen=True)
class KnownModel:
    title: str
    repository: Repository
    hashes: Mapping[str, str]
    """Of all its files, by name."""


KNOWN_MODELS = [
    KnownModel(
        each["title"],
        Repository(each["repository"], each["revision"]),
        {name: file["sha256"] for name, file in each["files"].items()},
    )
    for each in json.loads((BUILT / "known.json").read_text(encoding="utf-8")).values()
]


def known_model(repository: Repository) -> KnownModel | None:
    return next((each for each in KNOWN_MODELS if each.repository == repository), None)


def known_by_hashes(hashes: Mapping[str, str]) -> KnownModel | None:
    """The one that has just these files, wherever they came from."""
    return next((each for each in KNOWN_MODELS if each.hashes == hashes), None)


def is_commit(revision: str) -> bool:
    return re.fullmatch("[0-9a-f]{40}", revision) is not None


def is_hub_name(text: str) -> bool:
    return bool(_SCHEME.match(text.strip()) or _PAGE.match(text.strip()))


def read_hub_name(text: str) -> Repository:
    """Reads "hf:OWNER/NAME[@REVISION]", or the address of a model's page."""
    spelled = _SCHEME.sub("", text.strip())
    if page := _PAGE.match(spelled):
        spelled = f"{page[1]}@{re.sub('%2[Ff]', '/', page[2])}" if page[2] else page[1]
    found = re.fullmatch(HUB_NAME, spelled, re.ASCII)
    if not found or ".." in spelled:
        raise failure("notHubName", "model", value=describe(text))
    name, revision = found.groups()
    pinned = (each.repository for each in KNOWN_MODELS)
    usual = next((each for each in pinned if each.name.lower() == name.lower()), None)
    usual = usual or Repository(name, "main")
    return Repository(usual.name, revision or usual.revision)


def check_hub(hub: object) -> str:
    """Its whole address, with no slash at the end."""
    if not (isinstance(hub, str) and re.fullmatch(r"https?://[^\s@?#/]+(/[^\s?#]*)?", hub)):
        refuse("hub", message("hubAddress"), hub)
    return hub.rstrip("/")
