"""Reads a GGUF file back into PyTorch, with exactly the weights that the file stands for."""

from pathlib import Path

import gguf
import torch

from trainer.network import Shape, Transformer


def read_gguf(path: Path) -> tuple[Transformer, list[str]]:
    """Returns the network and its tokens, control tokens included."""
    reader = gguf.GGUFReader(path)

    def number(key: str) -> int:
        return int(reader.fields[f"llama.{key}"].contents())

    tokens = [t.replace("▁", " ") for t in reader.fields["tokenizer.ggml.tokens"].contents()]
    shape = Shape(
        vocabulary=len(tokens),
        width=number("embedding_length"),
        layers=number("block_count"),
        heads=number("attention.head_count"),
        hidden=number("feed_forward_length"),
        window=number("context_length"),
    )
    network = Transformer(shape)
    network.load_state_dict(
        {t.name: torch.tensor(gguf.dequantize(t.data, t.tensor_type)) for t in reader.tensors}
    )
    return network.eval(), tokens
