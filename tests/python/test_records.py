"""Records that Python writes, before the real command. python-hub.test.js has a hub model's."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

import tokenstep

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests/fixtures/release-7f2ae6b"
TINY = ROOT / "tests/fixtures/subword/llama-q8_0.gguf"
THINKER = ROOT / "tests/fixtures/subword/qwen3-f32.gguf"
PROMPT = "Tom’s “cat” 😀 sat\r\n"
engine = tokenstep.load()

SETTINGS = {
    "plain": ("top-p", {}),
    "aliases": (
        "combined",
        {"k": np.int64(9), "p": np.float32(0.9), "temperature": 2, "min_p": None},
    ),
    "bias": (
        "temperature",
        {"logit_bias": {"e": -np.inf, "1": 9, engine.vocabulary.index("a"): 2}},
    ),
    "choices": ("combined", {"top_p": 0.8, "top_p_rule": "exceeds", "renormalize": "uniform"}),
    "order": ("combined", {"top_k": 5, "temperature": 3, "order": ("top-k", "temperature")}),
    "penalties": (
        "min-p",
        {"runtime": "vllm", "frequency_penalty": 0.5, "repetition_penalty": 1.2},
    ),
    "stop": ("top-k", {"stop": " the"}),
    "pattern": ("top-p", {"pattern": "[a-z]{3} [A-Z]+!"}),
    "optional": ("combined", {"xtc_probability": 0.5, "logit_noise": 0.3, "no_repeat_ngram": 3}),
    "breakers": ("greedy", {"dry_multiplier": 2, "dry_breakers": np.array([3, 4])}),
    # Written as they are given, these two would mean something else.
    "dry": ("combined", {"runtime": "llama-cpp", "dry_multiplier": 3, "temperature": 0.1}),
    "typical": ("combined", {"runtime": "ollama", "typical_p": 0, "temperature": 1.5}),
}


@pytest.fixture
def command(tmp_path):
    def run(*words):
        call = ["node", ROOT / "dist/cli.mjs", *words, "--json"]
        done = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    return run


def test_every_kind_of_setting_and_engine_replays(command, tmp_path):
    runs = {
        name: engine.record(PROMPT, mode, 2**64 - 1, 60, **params)
        for name, (mode, params) in SETTINGS.items()
    }
    length = len(engine.encode(PROMPT))
    for name, (mode, params) in SETTINGS.items():
        made = engine.generate(PROMPT, mode, 2**64 - 1, 60, prompt_length=length, **params)
        assert runs[name].text == made.text
    counts = tokenstep.count("the cat sat, the cat ate the rat.\r\n", unit="word", smoothing=0.5)
    runs["counts"] = counts.counts.with_(context=1).record("the", "temperature", count=20)
    runs["chat"] = tokenstep.load(TINY).record("Why?", "top-k", count=12, chat=True)
    qwen = tokenstep.load(THINKER)
    runs["thinking"] = qwen.record("Why?", "top-k", count=12, chat=True, thinking=False)
    assert [json.loads(runs[name].json)["version"] for name in ("chat", "thinking")] == [1, 2]
    runs["empty"] = engine.record("Half a pair: \ud83d", "greedy", count=0)
    for name, run in runs.items():
        run.save(tmp_path / f"{name}.json")
    verdicts = command(
        "replay",
        ".",
        "--model",
        TINY,
        "--model",
        THINKER,
        "--model",
        tokenstep.MODELS / "stories.gguf",
    )
    assert {each["file"]: (each["identical"], each["steps"]) for each in verdicts} == {
        f"{name}.json": (True, len(run.ids)) for name, run in runs.items()
    }


def test_the_pages_text_needs_its_temperature_and_diff_says_so(command, tmp_path):
    command("generate", "One day, ", "--count", "80", "--record", "page.json")
    engine.record("One day, ", "top-p", count=80, temperature=0.7).save(tmp_path / "same.json")
    engine.record("One day, ", "top-p", count=80).save(tmp_path / "other.json")
    assert command("diff", "page.json", "same.json")["same"]
    assert "temperature 0.7 against 1" in command("diff", "page.json", "other.json")["message"]


@pytest.mark.parametrize("name", ["homework-story", "homework-dry", "homework-pattern"])
def test_homework_is_what_a_student_handed_in_from_the_page(command, tmp_path, name):
    released = json.loads((RELEASED / "homework.json").read_text())[name]
    passed = next(each for each in released["grades"] if each["verdict"] == "pass")
    assignment = RELEASED / name / "assignment.json"
    run = tokenstep.homework(assignment, passed["student"], passed["answers"])
    assert (
        tokenstep.homework(f"https://school.example/{released['link']}", passed["student"]).text
        == run.text
    )
    run.save(tmp_path / "work.json")
    report = command("grade", assignment, "work.json", "--roster", RELEASED / name / "roster.csv")
    grade = next(each for each in report["grades"] if each["student"] == passed["student"])
    for key in ("verdict", "seed", "text", "answers"):
        assert grade[key] == passed[key]


def test_a_plain_run_on_counts_is_a_task_too(command, tmp_path):
    (tmp_path / "cat.txt").write_text("the cat sat on the mat. the cat ate the rat.")
    (tmp_path / "roster.csv").write_text("student,seed\ns1001,7\n")
    command("count", "cat.txt", "the ", "--context", "1", "--count", "30", "--record", "task.json")
    tokenstep.homework(tmp_path / "task.json", "s1001", seed=7).save(tmp_path / "work.json")
    [grade] = command("grade", "task.json", "work.json", "--roster", "roster.csv")["grades"]
    assert grade["verdict"] == "pass"


STORY = RELEASED / "homework-story/assignment.json"


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: engine.record([1, 2], "greedy"), "prompt must be a string"),
        (lambda: engine.record("a", "greedy", count=20_001), "from 0 to 20000"),
        (lambda: engine.record("a", "greedy", pattern_start=1), "cannot hold pattern_start"),
        (lambda: engine.record("a", "greedy", tpo_p=1), 'Did you mean "top_p"?'),
        (lambda: engine.record("a", "greedy", thinking=False), "needs chat=True"),
        (lambda: tokenstep.homework(STORY, " "), "student must be your name or id"),
        (lambda: tokenstep.homework(STORY, "Ada", "yes"), "answers must be an array of strings"),
        (lambda: tokenstep.homework(STORY, "Ada", ["a"] * 3), "no more than the questions, 2"),
        (lambda: tokenstep.homework('{"assignment": {"steps": 1}}', "Ada"), "it lacks 'source'"),
        (lambda: tokenstep.homework("https://school.example/#run=AAAA", "Ada"), "not a run record"),
        (
            lambda: tokenstep.homework(RELEASED / "homework-table/assignment.json", "Ada"),
            "fixed table",
        ),
        (
            lambda: tokenstep.homework(STORY, "Ada", engine=tokenstep.load(TINY)),
            "engine=tokenstep.load()",
        ),
    ],
)
def test_mistakes_are_value_errors(act, message):
    with pytest.raises(ValueError) as raised:
        act()
    assert message in str(raised.value)


def test_homework_on_the_model_of_words_needs_no_engine():
    words = tokenstep.load(tokenstep.MODELS / "stories-words.gguf")
    task = words.record("One day,", "top-k", 1, 5, k=9)
    done = tokenstep.homework(task, "Test Alfa", seed=7)
    assert done.text == words.generate("One day,", "top-k", 7, 5, k=9).text
