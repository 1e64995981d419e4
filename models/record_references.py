"""Records what other programs compute, for the tests.

Usage: record_references.py DOWNLOADS_FOLDER FIXTURES_FOLDER
"""

import json
import sys
from pathlib import Path

import torch
import transformers
from transformers import AutoConfig

from get_model import RELEASES, download
from references import (
    attention,
    beams,
    blocks,
    normal_forms,
    passages,
    real_models,
    shipped,
    templates,
    tiny_folders,
    tiny_models,
    vocabulary,
)
from references.dequantised import load

STORIES = Path(__file__).with_name("stories.gguf")
WORDS = STORIES.with_name("stories-words.gguf")


def write_json(target: Path, *records: object) -> None:
    lines = (json.dumps(each, separators=(",", ":"), allow_nan=False) for each in records)
    target.write_text("\n".join(lines) + "\n")


def record_decoding(downloads: Path) -> dict[str, object]:
    record: dict[str, object] = {
        "transformers": transformers.__version__,
        "stories": {"attention": attention.of_characters(STORIES)},
    }
    for name in ("smollm2-135m-instruct", "gpt2-q8_0"):
        checkpoint = download(RELEASES[name])
        tokenizer = real_models.published_tokenizer(checkpoint)
        model = load(downloads / f"{name}.gguf", AutoConfig.from_pretrained(checkpoint))
        record[name] = {"attention": attention.of_subwords(model, tokenizer)}
        if tokenizer.chat_template:
            record["beams"] = beams.record(model, tokenizer)
    return record


def main(downloads: Path, fixtures: Path) -> None:
    # The order of a sum, and so its last digit, depends on the number of threads.
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    subword = fixtures / "subword"
    subword.mkdir(parents=True, exist_ok=True)
    write_json(fixtures / "stories-reference.json", shipped.record_characters(STORIES))
    write_json(fixtures / "words-reference.json", shipped.record_words(WORDS))
    (subword / "quantised-blocks.bin").write_bytes(blocks.record())
    write_json(subword / "pre-tokens.json", vocabulary.record_pieces())
    write_json(subword / "nfc.json", normal_forms.record())
    write_json(subword / "chat-templates.json", templates.record())
    write_json(subword / "tiny-models.json", tiny_models.record(subword))
    write_json(fixtures / "hub" / "tiny-folders.json", tiny_folders.record(fixtures / "hub"))
    write_json(subword / "real-models.json", real_models.record(downloads))
    write_json(subword / "passages.jsonl", *passages.record())
    write_json(fixtures / "decoding-reference.json", record_decoding(downloads))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
