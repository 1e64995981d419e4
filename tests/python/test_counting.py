"""Count models against counting in plain Python."""

import random
import unicodedata
from collections import Counter
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest

import tokenstep

TEXTS = Path(__file__).parents[2] / "models/texts"


def kind_of(character):
    if "CJK UNIFIED" in unicodedata.name(character, "") or character == "\n":
        return "sign"
    if character.isspace():
        return "space"
    return "word" if character.isalnum() or character in "'’" else "sign"


def words_of(text):
    runs = [(kind, list(run)) for kind, run in groupby(text, kind_of) if kind != "space"]
    return [each for kind, run in runs for each in (["".join(run)] if kind == "word" else run)]


def expected_after(tokens, vocabulary, prompt, context, smoothing):
    chances = np.full(len(vocabulary), 1 / len(vocabulary))
    for n in range(min(context, len(prompt)) + 1):
        ending = prompt[len(prompt) - n :]
        after = Counter(tokens[i] for i in range(n, len(tokens)) if tokens[i - n : i] == ending)
        if not after:
            break
        times = np.array([after[each] for each in vocabulary])
        if smoothing == "interpolated":
            chances = (times + len(after) * chances) / (after.total() + len(after))
        else:
            chances = (times + smoothing) / (after.total() + smoothing * len(vocabulary))
    return chances


@pytest.mark.parametrize("name", ["english", "spanish", "chinese"])
@pytest.mark.parametrize(("unit", "split"), [("character", list), ("word", words_of)])
def test_every_setting_gives_the_counted_probabilities(name, unit, split):
    text = (TEXTS / f"{name}.txt").read_text(encoding="utf-8")
    tokens, choose = split(text), random.Random(1)
    counts = tokenstep.count(text, unit=unit).counts
    assert counts.length == len(tokens)
    for context in range(9):
        for smoothing in (0, 0.25, "interpolated"):
            engine = counts.with_(context=context, smoothing=smoothing)
            assert engine.vocabulary == sorted(set(tokens))
            start = choose.randrange(len(tokens) - 10)
            seen = tokens[start : start + 10]
            spliced = choose.sample(tokens, 7) + seen[:3]
            for prompt in (seen, spliced, tokens[-10:], []):
                ids = [engine.vocabulary.index(each) for each in prompt]
                expected = expected_after(tokens, engine.vocabulary, prompt, context, smoothing)
                found = engine.step(ids, "greedy").model_probabilities
                np.testing.assert_allclose(found, expected, rtol=1e-12, atol=0)


def test_it_shows_what_its_numbers_come_from():
    engine = tokenstep.count("the cat sat on the mat and the cat ate", unit="word", context=1)
    followers = engine.counts.followers("on the")
    assert [engine.vocabulary[each] for each in followers.ids] == ["cat", "mat"]
    assert (followers.times.tolist(), followers.total) == ([2, 1], 3)
    [place] = engine.counts.places("the", followers.ids[1], 5)
    assert (place.before, place.token) == ("the cat sat on ", " mat")
    assert engine.counts.copied("ate cat sat on the mat and").share == 6 / 7
    assert engine.counts.texts_after("the", followers.ids) == [" cat", " mat"]


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: tokenstep.count(b"bytes"), "text"),
        (lambda: tokenstep.count(""), "text"),
        (lambda: tokenstep.count("a" * 16_000_001), "text"),
        (lambda: tokenstep.count("a", context=9), "context"),
        (lambda: tokenstep.train("Too short."), "text"),
        (lambda: tokenstep.train("a" * 999, width=20), "width"),
        (lambda: tokenstep.train("a" * 999, rounds=0), "rounds"),
    ],
)
def test_bad_input_names_its_field(call, field):
    with pytest.raises(ValueError, match=r"must be|too short|too long") as refusal:
        call()
    assert refusal.value.field == field
