"""The widget in a notebook.

Python sends numbered requests. The page does them in turn, and reports its text and record with the
number of the last. So a change made before the widget is on screen is not lost, nor is one undone
by a report that was already on its way.
"""

import hashlib
import re
import sys
from base64 import b64encode
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Self

import anywidget
import traitlets

from ._built.catalogue import ATTRIBUTES, DEFAULT_PROMPT, IN_RECORD, WORDS_SHA256
from ._checks import check_string, refuse
from ._files import BUILT, WORDS_FILE
from ._messages import failure, message
from ._records import read_record, record_text
from ._sending import ModelChoice
from ._settings import (
    attribute_of,
    by_attribute_names,
    check_settings,
    table_of,
    warn_of_ignored,
)

if TYPE_CHECKING:
    _AnyTrait = traitlets.TraitType[Any, Any]
else:
    # It is not generic in Colab's traitlets.
    _AnyTrait = traitlets.TraitType


class _File(anywidget.AnyWidget):
    """Holds a file once, for all the widgets of a notebook."""

    _esm = "export default {}"
    content = traitlets.Union([traitlets.Unicode(), traitlets.Bytes()]).tag(sync=True)
    digest = traitlets.Unicode().tag(sync=True)


_Held = _File | dict[str, str | bytes]
_files: dict[str, _File] = {}


def _held(content: str | bytes) -> _Held:
    digest = hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()
    marimo = sys.modules.get("marimo")
    # It closes a widget when the cell that made it runs again, so there each keeps its own copy.
    if marimo and marimo.running_in_notebook():
        return {"content": content, "digest": digest}
    if digest not in _files or _files[digest].comm is None:
        _files[digest] = _File(content=content, digest=digest)
    return _files[digest]


def _file_trait() -> traitlets.Any:
    def to_json(held: _Held | None, _widget: object) -> object:
        return f"anywidget:{held.model_id}" if isinstance(held, _File) else held

    return traitlets.Any().tag(sync=True, to_json=to_json)


def _script(name: str) -> _Held:
    return _held((BUILT / name).read_text(encoding="utf-8"))


def _words_script() -> _Held:
    """As tokenstep-words.js, which would double the model's room in the wheel."""
    return _held(f'globalThis.TokenstepWords = "{b64encode(WORDS_FILE.read_bytes()).decode()}";')


def _names_words(attributes: Mapping[str, Any]) -> bool:
    others = f"{attributes.get('lanes')} {attributes.get('beside')}"
    is_beside = re.search(r"""source\s*=\s*["']?words\b""", others) is not None
    return is_beside or attributes.get("source") == "words"


class _Settings(dict[str, Any]):
    """A change to it reaches the widget, which a plain dict's would not."""

    def __init__(self, values: Mapping[str, Any], send: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(values)
        self._send = send

    def update(self, *others: Any, **values: Any) -> None:  # noqa: ANN401
        changes = dict(*others, **values)
        self._send(changes)
        super().update(changes)

    def __ior__(self, other: Any) -> Self:  # type: ignore[override, misc]  # noqa: ANN401
        self.update(other)
        return self

    def __setitem__(self, name: str, value: object) -> None:
        self.update({name: value})

    def __delitem__(self, name: str) -> None:
        self._send({name: None})
        super().__delitem__(name)

    def __reduce__(self) -> tuple[type, tuple[dict[str, Any]]]:
        return dict, (dict(self),)


class _Wished(_AnyTrait):
    """Assigning to it makes a request. The page reports by `set_trait`, which makes none."""

    default_value = None
    allow_none = True

    def __set__(self, widget: traitlets.HasTraits, value: object) -> None:
        getattr(widget, f"_request_{self.name}")(value)


class TokenStep(anywidget.AnyWidget):
    """What `show` returns. `text`, `settings` and `record` can be read, set and observed.

    The page's changes arrive between cells, as with any widget.
    """

    _esm = (BUILT / "cell-loader.js").read_text(encoding="utf-8")
    _script = _file_trait()
    _add_on = _file_trait()
    _words = _file_trait()
    _model: Any = traitlets.Dict(None, allow_none=True).tag(sync=True)
    _model_file = _file_trait()
    _requests: Any = traitlets.List().tag(sync=True)
    _report: Any = traitlets.Dict().tag(sync=True, echo_update=False)

    text = _Wished(help="The prompt and what has been drawn. A new text is a new prompt.")
    settings = _Wished(help="Those in force. Any that are set join the others.")
    record = _Wished(help="The run record as JSON text; None until the page has made one.")

    def __init__(
        self,
        logits: object,
        tokens: object,
        model: ModelChoice,
        record: object,
        settings: Mapping[str, Any],
    ) -> None:
        if logits is None and tokens is not None:
            raise failure("tokensAlone", "tokens")
        if isinstance(logits, str):
            raise failure("textAsLogits", "logits")
        table = None if logits is None else table_of(logits, tokens)
        settings = model.with_settings(settings)
        stored = model.stored_content()
        super().__init__(
            _script=_script("cell.js"),
            _model=model.description,
            _model_file=stored and _held(stored),
        )
        self.on_msg(lambda _widget, request, _buffers: self.send(*model.reply_to(request)))
        self._serial = 0
        self.set_trait("text", DEFAULT_PROMPT)
        self.set_trait("settings", {})
        first = {**({"prompt": ""} if table else {}), **settings}
        self._request_settings(first, model.attributes)
        if table:
            self._request(table=table)
        if record is not None:
            self.record = record

    def __setattr__(self, name: str, value: object) -> None:
        """Else `widget.temperature = 2` would do nothing, without a word."""
        if name in ATTRIBUTES:
            self._request_settings({name: value})
        else:
            super().__setattr__(name, value)

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        if name not in ATTRIBUTES:
            raise AttributeError(f"TokenStep has no attribute {name!r}.")
        return self.settings.get(name)

    def _request(self, **request: object) -> None:
        self._serial += 1
        self._requests = [*self._requests, {"serial": self._serial, **request}]

    def _know_settings(self, values: Mapping[str, Any]) -> None:
        known = {name: value for name, value in values.items() if value is not None}
        self.set_trait("settings", _Settings(known, self._request_settings))

    def _request_settings(self, given: Mapping[str, Any], others: Mapping[str, Any] = {}) -> None:
        named = by_attribute_names(given)
        attributes = {name: attribute_of(name, value) for name, value in named.items()}
        check_settings(named)
        changed = {name: value for name, value in named.items() if value != self.settings.get(name)}
        warn_of_ignored(changed, named.get("mode", self.mode))
        is_new_prompt = named.get("prompt", self.prompt) != self.prompt
        if named.get("source") == "gpt2":
            self._add_on = _script("tokenstep-gpt2.js")
        if _names_words(attributes):
            self._words = _words_script()
        self._request(settings={**attributes, **others})
        self._know_settings({**self.settings, **named})
        if is_new_prompt:
            self.set_trait("text", named["prompt"])

    def _request_text(self, text: object) -> None:
        if not isinstance(text, str):
            refuse("text", message("anyString"), text)
        check_string(text)
        if text != self.text:
            self._request(text=text)
            self._know_settings({**self.settings, "prompt": text})
            self.set_trait("text", text)

    def _request_record(self, given: object) -> None:
        text = record_text(given)
        kind, settings = read_record(text)
        if kind == "recorded":
            self._add_on = _script("tokenstep-gpt2.js")
        if WORDS_SHA256 in text:
            self._words = _words_script()
        self._request(record=text)
        self._know_record(text, settings, None)

    def _know_record(self, record: str, settings: Mapping[str, Any], text: str | None) -> None:
        others = {name: value for name, value in self.settings.items() if name not in IN_RECORD}
        with self.hold_trait_notifications():
            self._know_settings({**others, **settings})
            self.set_trait("record", record)
            self.set_trait("text", text)

    @traitlets.observe("_report")
    def _hear(self, _change: object) -> None:
        report = self._report
        if report.get("serial") != self._serial:
            return
        # The record now holds all that they did, but for how the widget looks.
        merged = {
            k: v for request in self._requests for k, v in request.get("settings", {}).items()
        }
        looks = {name: value for name, value in merged.items() if name not in IN_RECORD}
        self._requests = [{"serial": self._serial, "settings": looks}]
        self._know_record(report["record"], read_record(report["record"])[1], report["text"])
