"""Records Transformers' beam searches and PyTorch's attention, for the tests.

Usage: record_decoding.py DOWNLOADS_FOLDER OUTPUT.json
"""

import json
import sys
from pathlib import Path

import torch
import transformers
from transformers import AutoConfig

from get_model import RELEASES, download
from references import attention, beams
from references.dequantised import load
from references.real_models import published_tokenizer

NAMES = ("smollm2-135m-instruct", "gpt2-q8_0")


def main(downloads: Path, output: Path) -> None:
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    record: dict[str, object] = {
        "transformers": transformers.__version__,
        "stories": {"attention": attention.of_characters(Path(__file__).with_name("stories.gguf"))},
    }
    for name in NAMES:
        checkpoint = download(RELEASES[name])
        tokenizer = published_tokenizer(checkpoint)
        model = load(downloads / f"{name}.gguf", AutoConfig.from_pretrained(checkpoint))
        record[name] = {"attention": attention.of_subwords(model, tokenizer)}
        if tokenizer.chat_template:
            record["beams"] = beams.record(model, tokenizer)
    output.write_text(json.dumps(record, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
