"""The typed API over one model. It has the methods of the JavaScript engine, and the same bits."""

import copy
from collections.abc import Generator, Mapping, Sequence
from typing import Any, Literal, TypeVar, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, results
from ._built.catalogue import (
    LONGEST_PROMPT,
    MOST_DRAWS,
    MOST_LOGITS,
    MOST_PROMPTS,
    MOST_SEEDS,
    RUNTIMES,
    Mode,
    Params,
)
from ._checks import (
    check_ids,
    check_index,
    check_indices,
    check_list,
    check_number,
    check_numbers,
    check_prompt,
    check_seed,
    check_string,
    check_tokens,
    refuse,
)
from ._given import Given, given
from ._messages import failure, in_snake_case, message
from ._origin import Origin
from ._records import Json, check_recordable, setup_of, write_record
from .results import Ids, Numbers

Prompt = str | ArrayLike
"""A text, or its ids."""
Seed = int | np.integer[Any] | str
_Call = tuple[bytes | Ids, Given, Given, int]
_Result = TypeVar("_Result")

_ALL_AT_ONCE = 2**31
_PIECE = 32
_LARGEST_POSITION = 2**53 - 1
_NEGLIGIBLE_GAP = 1e-6
_BFLOAT16_EPSILON = 2**-7


def _with_stages(fields: dict[str, Any]) -> dict[str, Any]:
    for stage in fields["stages"]:
        stage["used"] = {in_snake_case(name): fact for name, fact in stage["used"].items()}
    return fields | {"stages": [results.Stage(**stage) for stage in fields["stages"]]}


def _in_characters(prompt: object, offsets: ArrayLike) -> Ids:
    """The core counts an emoji as two units, and Python as one."""
    if not isinstance(prompt, str) or prompt.isascii():
        return np.asarray(offsets, dtype=np.uint32)
    points = np.frombuffer(prompt.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
    ends = np.cumsum(1 + (points > 0xFFFF))
    return np.asarray(np.searchsorted(ends, np.asarray(offsets), side="right"), dtype=np.uint32)


def _probabilities(argument: str, values: object) -> Numbers:
    """The core allows for float32's rounding. Only the array knows if it had 16 bits."""
    numbers = check_numbers(argument, values)
    is_half = str(getattr(values, "dtype", "")).endswith("float16")
    if is_half and _NEGLIGIBLE_GAP < abs((total := float(numbers.sum())) - 1) <= _BFLOAT16_EPSILON:
        return numbers / total
    return numbers


def _result_of(slices: Generator[object, None, _Result]) -> _Result:
    while True:
        try:
            next(slices)
        except StopIteration as end:
            result: _Result = end.value
            return result


class Engine:
    """One model with its cache; `load` makes one. Every result depends on the arguments alone.

    Params are keywords. Bad input raises ValueError, and leaves the engine usable. The error has
    the `code`, `values` and `field` of a `results.Message`.
    """

    def __init__(self, core: _core.Engine, sha256: str, origin: Origin | None = None) -> None:
        about = core.describe()
        self._core = core
        self._origin = origin
        self._tokens: tuple[str, ...] = tuple(about["labels"])
        self.vocabulary: list[str] = list(self._tokens)
        """By id, and all different. A byte that is only part of a character reads as `<0xE2>`."""
        self.model = results.Model(about["name"], about["window"], sha256)
        self.precision: results.Precision = about["precision"]
        """It is "8-bit" only if loading rounded some weights."""
        self.repository: results.Repository | None = None
        """None unless it came from the hub, or is a folder with a known model's very files."""
        self.notices: list[str] = about["notices"]
        """About the settings in the model's files that are not applied."""
        self.messages: list[results.Message] = about["messages"]
        self.weights: int = about["weights"]
        self.weight_bits: int = about["weight_bits"]
        self.shape = results.Shape(*about["shape"])
        self.subwords = results.Subwords(*about["subwords"]) if about["subwords"] else None
        """None where each token is a character or a word."""
        self.runtimes: dict[str, dict[str, Any]] = copy.deepcopy(RUNTIMES)
        """Each runtime's order, defaults and rules."""
        self.simd: bool = _core.SIMD

    def __repr__(self) -> str:
        return f"<tokenstep.Engine {self.model.name!r}: {len(self._tokens):,} tokens>"

    @property
    def cache_bytes(self) -> int:
        return self._core.cache_bytes()

    @property
    def tokens_read(self) -> int:
        """How many tokens have gone through the model. Those in its cache do not go again."""
        return self._core.tokens_read()

    def step(
        self, prompt: Prompt, mode: Mode, seed: Seed = 42, **params: Unpack[Params]
    ) -> results.Step:
        """Draws the next token. Append its id to the ids, and call again with the same seed."""
        fields = _with_stages(self._core.step(*self._call(prompt, mode, params, seed)))
        if fields["window_start"]:
            fields["window_start"] = int(_in_characters(prompt, fields["window_start"]))
        return results.Step(**fields, token=self._tokens[fields["id"]])

    def generate(
        self,
        prompt: Prompt,
        mode: Mode,
        seed: Seed = 42,
        count: int = 200,
        **params: Unpack[Params],
    ) -> results.Generation:
        """What `count` steps add, or fewer if the run ends."""
        call = self._call(prompt, mode, params, seed)
        return results.Generation(**self._core.generate(*call, check_number("count", count)))

    def generate_many(
        self,
        prompt: Prompt,
        mode: Mode,
        seeds: Sequence[Seed] | ArrayLike,
        count: int = 200,
        **params: Unpack[Params],
    ) -> list[results.Generation]:
        """What `generate` gives for each seed, but sooner: one pass of the model serves many."""
        checked = [check_seed(each) for each in check_list("seeds", seeds, MOST_SEEDS)]
        call = self._prompt(prompt), given(mode), given(params), checked
        runs = self._core.generate_many(*call, check_number("count", count))
        return [results.Generation(**each) for each in runs]

    def record(
        self,
        prompt: str,
        mode: Mode,
        seed: Seed = 42,
        count: int = 200,
        *,
        chat: bool = False,
        thinking: bool | None = None,
        **params: Unpack[Params],
    ) -> results.Run:
        """`generate`, with its run record. With `chat`, the prompt is a question.

        The record of a count model holds the whole text that it counts.
        """
        if not isinstance(prompt, str):
            refuse("prompt", message("anyString"), prompt)
        if thinking is not None and not chat:
            raise failure("thinkingNeedsChat", "thinking")
        self.generate("", mode, seed, 0, **params)
        check_recordable(params)
        source = self._source() | ({"chat": True} if chat else {})
        source |= {} if thinking is None else {"thinking": thinking}
        made = self._run(source, prompt, mode, seed, count, params)
        setup = setup_of(mode, params, check_seed(seed), self._tokens)
        tokens = [self._tokens[each] for each in made.ids]
        written = write_record(prompt, source, setup, tokens, corpora=self._corpora())
        return results.Run(**vars(made), json=written)

    def sample(
        self,
        logits: ArrayLike,
        mode: Mode,
        seed: Seed = 42,
        *,
        position: int = 0,
        history: ArrayLike = (),
        counts: ArrayLike = (),
        **params: Unpack[Params],
    ) -> results.Sample:
        """A step for any logits. `history` is the ids so far, for the stages that read the text."""
        numbers = check_numbers("logits", logits)
        if numbers.size == 0:
            refuse("logits", message("notEmpty"), 0)
        fields = self._core.sample(
            numbers,
            given(mode),
            given(params),
            check_seed(seed),
            check_index("position", position, _LARGEST_POSITION),
            check_ids("history", history, numbers.size),
            check_indices("eachOf", "counts", check_numbers("counts", counts), 2**32 - 1),
        )
        return results.Sample(**_with_stages(fields))

    def logits(self, prompt: Prompt) -> NDArray[np.floating[Any]]:
        """A transformer's are float32, and a count model's float64."""
        return self._core.logits(self._prompt(prompt))

    def logits_many(self, prompts: Sequence[Prompt] | ArrayLike) -> NDArray[np.floating[Any]]:
        """A row of `logits` for each prompt. Their last tokens share one pass."""
        checked = [self._prompt(each) for each in check_list("prompts", prompts, MOST_PROMPTS)]
        return np.array(self._core.logits_many(checked)).reshape(len(checked), len(self._tokens))

    def score(self, prompt: Prompt, start: int = 1) -> results.Score:
        """Scores each token from index `start` on."""
        return results.Score(*self._core.score(self._prompt(prompt), check_number("start", start)))

    def encode(self, prompt: Prompt) -> Ids:
        """The ids that the model reads."""
        return self.tokenize(prompt).ids

    def decode(self, ids: ArrayLike) -> str:
        return self._core.decode(self._ids(ids))

    def tokenize(self, prompt: Prompt) -> results.Tokenized:
        """`encode`, with how the ids relate to the text."""
        return self._tokenized(prompt, self._core.tokenize(self._prompt(prompt)))

    def merges(self, id: int) -> results.Merges | None:
        """How BPE builds a token from its bytes. None if it does not, as for a control token."""
        built = self._core.merges(check_index("id", id, len(self.vocabulary) - 1))
        return built and results.Merges(built[0], [results.Merge(*each) for each in built[1]])

    def chat(self, question: str, *, thinking: bool | None = None) -> results.Tokenized:
        """A question in an instruction model's chat format. Its `ids` are a prompt.

        `thinking` is Transformers' `enable_thinking`, for a model with `subwords.has_thinking`.
        """
        if not isinstance(question, str):
            refuse("question", message("anyString"), question)
        if not isinstance(thinking, bool | None):
            refuse("thinking", message("eitherOf", first="True", second="False"), thinking)
        asked = self._core.chat(check_string(question), thinking is not None, bool(thinking))
        return self._tokenized(question, asked)

    def read_ahead(self, prompt: Prompt, count: int) -> int:
        """Reads up to `count` more tokens into the cache, and returns how many are left."""
        most = check_index("count", count, LONGEST_PROMPT)
        ids = self.encode(prompt)
        # In pieces, so that Ctrl+C is heard between them.
        while (left := self._core.read_ahead(ids, min(most, _PIECE))) and most > _PIECE:
            most -= _PIECE
        return left

    def window_start(self, length: int) -> int:
        """The index of the first id that the model sees, of so many."""
        return self._core.window_start(check_index("length", length, 2**31))

    def check(self, mode: Mode, **params: Unpack[Params]) -> results.Plan:
        """Raises if `sample` would refuse these settings, whatever its logits."""
        return results.Plan(**self._core.check(given(mode), given(params), MOST_LOGITS))

    def ending(self, ids: ArrayLike, **params: Unpack[Params]) -> results.Ending | None:
        """Whether the last of a run's new tokens ends it, under `stop` and `pattern`."""
        found = self._core.ending(self._ids(ids), given(params))
        return results.Ending(*found) if found else None

    def mask(self, pattern: str, ids: ArrayLike = ()) -> NDArray[np.bool_]:
        """By id: whether the token may follow these new ones under a pattern."""
        return self._core.mask(given(pattern), self._ids(ids)).view(np.bool_)

    def attention(self, prompt: Prompt) -> results.Attention:
        """Where the prompt's last token looks."""
        return self._look_inside(prompt)[0]

    def lens(self, prompt: Prompt) -> results.Lens:
        """What a transformer would guess, had it stopped after each layer."""
        attention, states = self._look_inside(prompt)
        logits, probabilities = zip(*map(self._core.guess_from, states), strict=True)
        return results.Lens(np.stack(logits), np.stack(probabilities), np.stack(states), attention)

    def beam_search(
        self, prompt: Prompt, width: int, count: int, **params: Unpack[Params]
    ) -> results.BeamSearch:
        """It applies bias, penalties, a pattern, stop strings and `length_penalty`."""
        return _result_of(self._search(_ALL_AT_ONCE, self._prompt(prompt), width, count, params))

    def beam_search_in_slices(
        self, prompt: Prompt, width: int, count: int, **params: Unpack[Params]
    ) -> Generator[None, None, results.BeamSearch]:
        """The same search, which yields after each pass of the model."""
        return self._search(1, self._prompt(prompt), width, count, params)

    def speculate(
        self,
        draft: "Engine",
        prompt: Prompt,
        mode: Mode,
        seed: Seed = 42,
        count: int = 200,
        *,
        lookahead: int = 4,
        **params: Unpack[Params],
    ) -> results.Speculation:
        """Text with this model's distribution, from the guesses of one with its vocabulary."""
        call = self._call(prompt, mode, params, seed)
        return _result_of(self._speculate(_ALL_AT_ONCE, draft, call, count, lookahead))

    def speculate_in_slices(
        self,
        draft: "Engine",
        prompt: Prompt,
        mode: Mode,
        seed: Seed = 42,
        count: int = 200,
        *,
        lookahead: int = 4,
        **params: Unpack[Params],
    ) -> Generator[results.Round, None, results.Speculation]:
        """The same run, which yields each round."""
        return self._speculate(1, draft, self._call(prompt, mode, params, seed), count, lookahead)

    def pick(self, probabilities: ArrayLike, u: float) -> results.Pick:
        """The token that a given u draws from probabilities that add up to 1."""
        numbers = _probabilities("probabilities", probabilities)
        return results.Pick(**_core.pick(numbers, check_number("u", u)))

    def tally(self, sample: results.Sample, seed: Seed, count: int) -> Ids:
        """How often each id is drawn at `count` positions from the sample's own onwards."""
        probabilities = getattr(sample, "probabilities", None)
        return _core.tally(
            _probabilities("sample.probabilities", probabilities),
            check_seed(seed),
            check_index("position", getattr(sample, "position", None), _LARGEST_POSITION),
            check_number("count", count),
        )

    def logits_from_probabilities(self, probabilities: ArrayLike) -> Numbers:
        """Natural logs, with the same bits on every device."""
        numbers = check_numbers("probabilities", probabilities)
        return _core.logits_from_probabilities(numbers)

    def nucleus_sizes(
        self,
        probabilities: ArrayLike,
        ps: ArrayLike,
        rule: Literal["reaches", "exceeds"] = "reaches",
    ) -> Ids:
        """How many tokens top-p keeps, for each p."""
        numbers = check_numbers("probabilities", probabilities)
        return _core.nucleus_sizes(numbers, check_numbers("ps", ps, 1000), given(rule))

    def breaker_ids(self, tokens: Sequence[str], **params: Unpack[Params]) -> Ids:
        """The tokens that hold one of `dry_breakers`, or else one of the runtime's own.

        For logits of another vocabulary, `sample` takes its breakers only as such ids.
        """
        return _core.breaker_ids(check_tokens(tokens), given(params))

    def _run(
        self,
        source: Json,
        prompt: str,
        mode: Mode,
        seed: Seed,
        count: int,
        params: Mapping[str, Any],
    ) -> results.Generation:
        """As the page draws it, which always says where the prompt ends."""
        start: Prompt = prompt
        if source.get("chat"):
            start = self.chat(prompt, thinking=source.get("thinking")).ids
        stated: Json = {**params, "prompt_length": len(self.encode(start))}
        return self.generate(start, mode, seed, check_index("count", count, MOST_DRAWS), **stated)

    def _source(self) -> Json:
        """How a record names this engine."""
        source = {"kind": "model", "name": self.model.name, "sha256": self.model.sha256}
        if self.repository:
            source |= {"repository": self.repository.name, "revision": self.repository.revision}
        if self.repository or self.precision == "8-bit":
            source["precision"] = self.precision
        return source

    def _corpora(self) -> Json | None:
        return None

    def _look_inside(self, prompt: Prompt) -> tuple[results.Attention, list[NDArray[np.float32]]]:
        positions, added, start, weights, states = self._core.look_inside(self._prompt(prompt))
        shape = self.shape.layers, self.shape.heads, positions
        return results.Attention(*shape, added, start, weights.reshape(shape)), states

    def _prompt(self, prompt: Prompt) -> bytes | Ids:
        return check_prompt(prompt, len(self._tokens))

    def _ids(self, ids: ArrayLike) -> Ids:
        return check_ids("ids", ids, len(self._tokens))

    def _call(self, prompt: Prompt, mode: Mode, params: Mapping[str, object], seed: Seed) -> _Call:
        return self._prompt(prompt), given(mode), given(params), check_seed(seed)

    def _tokenized(self, prompt: Prompt, fields: dict[str, Any]) -> results.Tokenized:
        fields["offsets"] = _in_characters(prompt, fields["offsets"])
        return results.Tokenized(**fields)

    def _search(
        self, passes: int, prompt: bytes | Ids, width: int, count: int, params: Mapping[str, object]
    ) -> Generator[None, None, results.BeamSearch]:
        sizes = check_number("width", width), check_number("count", count)
        searcher = self._core.beam_search(prompt, *sizes, given(params))
        while (found := searcher.advance(passes)) is None:
            yield
        return results.BeamSearch(
            [results.Beam(**beam) for beam in found["beams"]],
            [results.BeamNode(self._tokens[node[0]], *node) for node in found["nodes"]],
            found["notices"],
            found["messages"],
        )

    def _speculate(
        self, most: int, draft: "Engine", call: _Call, count: int, lookahead: int
    ) -> Generator[results.Round, None, results.Speculation]:
        if not isinstance(draft, Engine):
            refuse("draft", message("anotherEngine"), draft)
        sizes = check_number("count", count), check_number("lookahead", lookahead)
        speculator = self._core.speculate(draft._core, *call, *sizes)
        rounds = list[results.Round]()
        while True:
            fields = speculator.advance(most)
            for each in fields["rounds"]:
                rounds.append(self._round(each))
                yield rounds[-1]
            if fields["generation"]:
                return results.Speculation(**fields["generation"], rounds=rounds)

    def _round(self, fields: dict[str, Any]) -> results.Round:
        own = fields["own"]
        return results.Round(
            [results.Proposal(self._tokens[each[0]], *each) for each in fields["proposals"]],
            fields["accepted"],
            own and results.OwnDraw(self._tokens[own[0]], *own),
            fields["passes"],
        )
