"""What Transformers predicts from the weights of the files that `make model` writes."""

import json
from pathlib import Path
from typing import Any

from transformers import AutoConfig, PreTrainedModel, PreTrainedTokenizerFast

from get_model import RELEASES, download, hash_of, make
from references.chats import record_chats
from references.dequantised import load, next_logits
from references.texts import STORY

NAMES = ("smollm2-135m-instruct", "smollm2-360m-instruct", "gpt2-q8_0", "distilgpt2-q8_0")
GREEDY_PROMPT = "The capital of France is"
PROMPTS = (
    "The",
    GREEDY_PROMPT,
    "Un café, 日本語 and 🙂 cost  12.50 or",
    "def fibonacci(n):\n    if n < 2:\n        return n\n    return fibonacci(n - 1) +",
    STORY[: STORY.index(", which rose")],
    STORY,
)
TOP = 40
GREEDY_TOKENS = 12


def published_tokenizer(checkpoint: Path) -> PreTrainedTokenizerFast:
    """Straight from tokenizer.json: a named tokenizer class may build its own pre-tokenizer."""
    settings = json.loads((checkpoint / "tokenizer_config.json").read_text())
    return PreTrainedTokenizerFast(
        tokenizer_file=str(checkpoint / "tokenizer.json"),
        chat_template=settings.get("chat_template"),
    )


def record_case(model: PreTrainedModel, text: str, ids: list[int]) -> dict[str, Any]:
    logits = next_logits(model, ids).double()
    probabilities = logits.softmax(0)
    top = [
        [token, round(float(logits[token]), 5), float(f"{probabilities[token]:.6g}")]
        for token in logits.topk(TOP).indices.tolist()
    ]
    return {"text": text, "ids": ids, "top": top}


def continue_greedily(model: PreTrainedModel, prompt: list[int]) -> list[int]:
    added: list[int] = []
    for _ in range(GREEDY_TOKENS):
        added.append(int(next_logits(model, prompt + added).argmax()))
    return added


def record_model(name: str, downloads: Path) -> dict[str, Any]:
    file = downloads / f"{name}.gguf"
    if not file.exists():
        make(RELEASES[name], file)
    checkpoint = download(RELEASES[name])
    tokenizer = published_tokenizer(checkpoint)
    model = load(file, AutoConfig.from_pretrained(checkpoint))
    ids = {text: tokenizer.encode(text, add_special_tokens=False) for text in PROMPTS}
    return {
        "sha256": hash_of(file),
        "cases": [record_case(model, text, ids[text]) for text in PROMPTS],
        "chats": record_chats(tokenizer),
        "greedy": {"prompt": GREEDY_PROMPT, "ids": continue_greedily(model, ids[GREEDY_PROMPT])},
    }


def record(downloads: Path) -> dict[str, dict[str, Any]]:
    return {name: record_model(name, downloads) for name in NAMES}
