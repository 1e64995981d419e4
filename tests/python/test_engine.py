"""Needs only the wheel, so that each platform's can be held to it."""

import dataclasses
import itertools
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from fingerprint import fingerprint, keywords

import tokenstep

TESTS = Path(__file__).parent.parent
engine = tokenstep.load()


def test_it_gives_the_released_bits_on_vector_instructions():
    released = json.loads((TESTS / "fixtures/release-0b3637c/hashes.json").read_text())
    case = "The cat sat on the", "temperature", {"temperature": 1.3}, 1, 1000
    assert fingerprint(engine, *case) == released["fingerprints"][1]
    assert engine.simd


def test_the_draw_is_numpys():
    step = engine.step("Once", "top-p", seed=42, temperature=0.7, p=0.9)
    assert step.u == np.random.default_rng(42).random(5)[4]
    assert step.id == np.searchsorted(np.cumsum(step.probabilities), step.u, side="right")
    assert step.token == engine.vocabulary[step.id]


def test_it_samples_as_transformers_does():
    for line in (TESTS / "vectors/transformers.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        params = keywords(case["params"]) | {"runtime": "transformers"}
        history = case.get("history", [])
        sample = engine.sample(case["logits"], "combined", history=history, **params)
        np.testing.assert_allclose(sample.probabilities, case["probabilities"], atol=1e-5)


def test_arrays_outlive_their_engine_and_share_nothing():
    own = tokenstep.load((tokenstep.MODELS / "stories.gguf").read_bytes())
    logits = own.logits("Once")
    own.logits("Once")[:] = 0
    own.logits("Another text")
    del own
    assert logits.dtype == np.float32
    np.testing.assert_array_equal(logits, engine.logits("Once"))


def test_any_array_of_ids_is_a_prompt():
    ids = engine.encode("Once upon")
    forms = [ids.tolist(), tuple(ids), ids.astype(np.int64)[None], np.repeat(ids, 2)[::2]]
    for form in forms:
        np.testing.assert_array_equal(engine.logits(form), engine.logits("Once upon"))


def test_offsets_count_as_python_does():
    assert engine.tokenize("a😀b😀c").offsets.tolist() == [0, 2, 4]
    prompt = "😀 and so on" * 40
    start = engine.step(prompt, "greedy").window_start
    assert start > 0
    assert len(engine.encode(prompt[start:])) == 400 - engine.window_start(400)


def test_slices_end_in_the_same_result():
    def drained(slices):
        for count in itertools.count():
            try:
                next(slices)
            except StopIteration as end:
                return count, end.value

    count, search = drained(engine.beam_search_in_slices("Lily", 2, 5))
    # The beams share each of the five passes, and it yields between them.
    assert count == 4
    assert search.nodes == engine.beam_search("Lily", 2, 5).nodes
    draft = tokenstep.load(tokenstep.MODELS / "stories-draft.gguf")
    count, run = drained(engine.speculate_in_slices(draft, "Lily", "greedy", count=30))
    assert count == len(run.rounds) > 1
    assert run.text == engine.generate("Lily", "greedy", count=30).text
    assert engine.speculate(engine, "Lily", "greedy", count=30).text == run.text


def test_many_runs_and_prompts_are_those_of_one_at_a_time():
    runs = engine.generate_many("Lily", "top-k", range(9), count=30, k=3, stop=".")
    assert runs == [engine.generate("Lily", "top-k", seed, 30, k=3, stop=".") for seed in range(9)]
    assert len({run.text for run in runs}) > 3
    prompts = ["Tom ran", [40, 41], "Tom ran"]
    np.testing.assert_array_equal(engine.logits_many(prompts), list(map(engine.logits, prompts)))
    assert engine.logits_many([]).shape == (0, len(engine.vocabulary))


def results_of(own, prompt):
    step = own.step(prompt, "combined", top_p=0.9, logit_bias={"e": -np.inf}, dry_multiplier=1)
    search = own.beam_search(prompt, 2, 4)
    run = own.speculate(own, prompt, "top-k", count=9)
    return [
        *[step, step.stages[0], own.sample(step.logits, "top-k")],
        *[own.pick(step.probabilities, 0.5), own.generate(prompt, "top-p", count=9)],
        *[own.tokenize(prompt), own.score(prompt), own.attention(prompt)],
        *[search, search.beams[0], search.nodes[0]],
        *[run, run.rounds[0], run.rounds[0].proposals[0], run.rounds[0].own],
    ]


def test_results_are_equal_if_all_their_fields_are():
    first, other = results_of(engine, "Lily saw "), results_of(engine, "The dog and ")
    again = results_of(tokenstep.load(), "Lily saw ")
    for result, same, different in zip(first, again, other, strict=True):
        assert result == same == pickle.loads(pickle.dumps(result))
        assert result != different
        assert len({result, same, different}) == 2
        assert result != 0
    step = first[0]
    assert step != dataclasses.replace(step, logits=np.nextafter(step.logits, 0))
    assert step != dataclasses.replace(step, order=step.order[:-1])
    stage = step.stages[0]
    used = stage.used | {"amounts": np.zeros_like(stage.used["amounts"])}
    stages = [dataclasses.replace(stage, used=used), *step.stages[1:]]
    assert step != dataclasses.replace(step, stages=stages)
    assert len({engine.check("top-p"), engine.check("top-p"), engine.model, engine.shape}) == 3


def test_a_tally_is_numpys_draws():
    sample = engine.sample(np.log([0.25, 0.75]), "temperature")
    firsts = (np.random.default_rng(7).random(1000) < 0.25).sum()
    assert engine.tally(sample, 7, 1000).tolist() == [firsts, 1000 - firsts]


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: engine.step("a", "top-k", topK=3), 'unknown key "topK". Did you mean "top_k"?'),
        (lambda: engine.step("a", "top-k", banana=3), "The keys are temperature, top_k, k,"),
        (lambda: engine.step("a", "greedy", seed=None), "seed must be a whole number"),
        (lambda: engine.step("a", "greedy", seed=True), "got True"),
        (lambda: engine.step("a", "greedy", seed=2.0**60), "as an int or a string"),
        (lambda: engine.step("a", "top-p", {"p": 0.9}), "got an object"),
        (lambda: engine.step(b"a", "greedy"), "prompt must be a string; got a bytes"),
        (lambda: engine.step("a", "top-p", p=np.nan), "got NaN"),
        (lambda: engine.step("a", "top-p", temperature=10**400), "got Infinity"),
        (lambda: engine.sample(np.zeros((1, 3, 5)), "greedy"), "got the shape (1, 3, 5)"),
        (lambda: engine.sample([[1], [1, 2]], "greedy"), "logits[0] must be a number"),
        (lambda: engine.sample(np.array([True]), "greedy"), "logits[0] must be a number"),
        (lambda: engine.sample(np.zeros(2**21 + 1), "greedy"), "at most 2097152"),
        (lambda: engine.generate_many("a", "top-p", 20), "seeds must be an array"),
        (lambda: engine.logits_many("abc"), "prompts must be an array"),
        (lambda: engine.speculate("draft", "a", "greedy"), "draft must be another engine"),
        (lambda: tokenstep.load("no such file"), "Could not read the model at no such file"),
        (lambda: tokenstep.load(__file__), "not a GGUF file"),
        (lambda: tokenstep.load(b""), "The model file is empty"),
        (lambda: tokenstep.load(5), 'model must be a path, bytes or "hf:OWNER/NAME"; got 5'),
        (lambda: tokenstep.load("maker/model"), 'write "hf:maker/model"'),
        (lambda: tokenstep.load(TESTS / "python"), "config.json"),
        (lambda: tokenstep.load("own/model.safetensors"), "Give its whole folder"),
        (lambda: tokenstep.load(precision="4-bit"), "precision must be"),
        (lambda: tokenstep.load(hub="mirror.example"), "hub must be an address"),
    ],
)
def test_mistakes_are_value_errors(act, message):
    with pytest.raises(ValueError) as raised:
        act()
    assert message in str(raised.value)


def test_the_lens_has_a_row_for_each_layer_and_ends_in_the_logits():
    lens = engine.lens("Lily saw")
    assert (lens.logits.shape, lens.states.shape) == ((7, len(engine.vocabulary)), (7, 128))
    assert np.array_equal(lens.logits[-1], engine.logits("Lily saw"))
    assert lens.attention == engine.attention("Lily saw")


def test_a_chat_takes_the_switch_for_thinking():
    plain = tokenstep.load(TESTS / "fixtures/subword/qwen2-f32.gguf")
    assert plain.subwords.has_chat
    assert not plain.subwords.has_thinking
    assert plain.chat("Hi").notices == []
    assert "no switch for thinking" in plain.chat("Hi", thinking=False).notices[0]
    with pytest.raises(ValueError, match="thinking must be True or False"):
        plain.chat("Hi", thinking="off")
