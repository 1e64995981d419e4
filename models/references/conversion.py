"""Writes a checkpoint that has a home-made vocabulary as GGUF, with llama.cpp's own tools."""

import runpy
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

from gguf.constants import LlamaFileType

TOOLS = Path(sys.executable).parent


@cache
def converter() -> dict[str, Any]:
    return runpy.run_path(str(TOOLS / "convert_hf_to_gguf.py"))


def convert(checkpoint: Path, pre: str, file_type: LlamaFileType, target: Path) -> None:
    base = converter()["ModelBase"]
    architecture = base.load_hparams(checkpoint, False)["architectures"][0]
    writer = base.from_model_architecture(architecture)(checkpoint, file_type, target, eager=True)
    # The converter tells pre-tokenizers by a hash of token ids, so it knows only published
    # vocabularies. This is the one thing that it is told rather than left to find.
    writer.get_vocab_base_pre = lambda _: pre
    writer.write()


def quantise(source: Path, mix: str, options: tuple[str, ...], target: Path) -> None:
    threads = "1"
    done = subprocess.run(
        [TOOLS / "llama-quantize", *options, source, target, mix, threads],
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode != 0:
        sys.exit(f"llama-quantize failed.\n{done.stderr[-2000:]}")
