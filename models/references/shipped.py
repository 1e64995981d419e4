"""What PyTorch and llama.cpp compute from the GGUF files of the shipped models."""

import json
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch

from get_model import hash_of
from trainer.restore import read_gguf
from trainer.vocabulary import CONTROL_TOKENS

STORY = (
    'One day, a small robot named Pip found a red kite in a tall tree. "Who lost you?" Pip asked.\n'
    "The kite did not say a word, so Pip climbed up, took it down, and walked to the park. There a "
    "girl sat on a bench with an empty string in her hand, and she looked very sad."
)
PROMPTS = ["\n", "T", "The cat sat on the", "Once upon a time, ", "Zq 47; x/$"] + [
    STORY[:length] for length in (31, 32, 33, 94, 129, 200, 255)
]
# The last two show that the ids agree beyond plain English. The fourth fills most of the window.
WORD_PROMPTS = [
    "The cat sat on the",
    "Once",
    STORY,
    STORY * 3,
    "Zoë's  giraffe ate 1234 🍎!\n\n你好",
    "x \t",
]
LIKELIEST = 20
SECONDS_TO_START = 60


def ask(address: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
    data = json.dumps(body).encode() if body else None
    request = urllib.request.Request(address, data, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request) as response:
        answer: dict[str, Any] = json.load(response)
        return answer


@contextmanager
def llama_server(model: Path) -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    program = Path(sys.executable).with_name("llama-server")
    options = f"--host 127.0.0.1 --port {port} -c 512 -t 1 -np 1 -ctk f32 -ctv f32 -fa off"
    server = subprocess.Popen([program, "-m", model, *options.split()], stderr=subprocess.DEVNULL)
    try:
        for _ in range(SECONDS_TO_START):
            time.sleep(1)
            try:
                ask(f"http://127.0.0.1:{port}/health")
                break
            except urllib.error.URLError:
                continue
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()


def llama_log_probabilities(server: str, ids: list[int], count: int) -> list[float]:
    """The server gives log probabilities: the logits, less one constant."""
    request = {"prompt": ids, "n_predict": 1, "n_probs": count, "cache_prompt": False}
    rows = ask(f"{server}/completion", request)["completion_probabilities"][0]["top_logprobs"]
    by_id = {row["id"]: row["logprob"] for row in rows}
    return [by_id[index] for index in range(count)]


def record_characters(model: Path) -> dict[str, object]:
    network, tokens = read_gguf(model)
    characters = len(tokens) - len(CONTROL_TOKENS)
    cases = []
    with llama_server(model) as server:
        for prompt in PROMPTS:
            if not set(prompt) <= set(tokens):
                continue
            ids = ask(f"{server}/tokenize", {"content": prompt})["tokens"]
            pytorch = network(torch.tensor([[tokens.index(c) for c in prompt]]))[0, -1].tolist()
            llama = llama_log_probabilities(server, ids, len(tokens))
            cases.append(
                {
                    "prompt": prompt,
                    "llamaCppIds": ids,
                    "pytorchLogits": [round(x, 5) for x in pytorch[:characters]],
                    "llamaCppLogProbabilities": [round(x, 5) for x in llama[:characters]],
                }
            )
        llama_build = ask(f"{server}/props")["build_info"]
    return {
        "sha256": hash_of(model),
        "pytorch": str(torch.__version__),
        "llamaCpp": llama_build,
        "cases": cases,
    }


def record_words(model: Path) -> dict[str, object]:
    """Only the tokens that PyTorch finds likeliest, since there are thousands."""
    network, tokens = read_gguf(model)
    cases = []
    with llama_server(model) as server:
        for prompt in WORD_PROMPTS:
            ids = ask(f"{server}/tokenize", {"content": prompt})["tokens"]
            logits, likeliest = network(torch.tensor([ids]))[0, -1].topk(LIKELIEST)
            llama = llama_log_probabilities(server, ids, len(tokens))
            cases.append(
                {
                    "prompt": prompt,
                    "llamaCppIds": ids,
                    "likeliest": likeliest.tolist(),
                    "pytorchLogits": [round(x, 5) for x in logits.tolist()],
                    "llamaCppLogProbabilities": [round(llama[each], 5) for each in likeliest],
                }
            )
        versions = {
            "pytorch": str(torch.__version__),
            "llamaCpp": ask(f"{server}/props")["build_info"],
        }
    return {"sha256": hash_of(model), **versions, "cases": cases}
