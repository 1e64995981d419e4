"""Records what Transformers, Tokenizers and gguf compute for subword models, for the tests.

Usage: record_subword.py DOWNLOADS_FOLDER OUTPUT_FOLDER
"""

import json
import sys
from pathlib import Path

import torch

from references import blocks, real_models, tiny_models, vocabulary


def write_json(target: Path, record: object) -> None:
    target.write_text(json.dumps(record, separators=(",", ":"), allow_nan=False) + "\n")


def main(downloads: Path, output: Path) -> None:
    # The order of a sum, and so its last digit, depends on the number of threads.
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    output.mkdir(parents=True, exist_ok=True)
    (output / "quantised-blocks.bin").write_bytes(blocks.record())
    write_json(output / "pre-tokens.json", vocabulary.record_pieces())
    write_json(output / "tiny-models.json", tiny_models.record(output))
    write_json(output / "real-models.json", real_models.record(downloads))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
