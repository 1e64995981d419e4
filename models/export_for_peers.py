"""Writes a model's weights again for the benchmark's peers: GGUF for wllama, and ONNX.

Usage: export_for_peers.py MODEL.gguf FOLDER
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from trainer.export import CONTROL_TOKENS, write_gguf
from trainer.network import NORM_EPSILON, Block, Transformer
from trainer.restore import read_gguf

BY_TOKEN = ("token_embd.weight", "output.weight")


def normalize(x: Tensor, norm: nn.RMSNorm) -> Tensor:
    """Spelled in the pattern that ONNX Runtime fuses into one operator."""
    return norm.weight * (x / torch.sqrt(x.pow(2).mean(-1, keepdim=True) + NORM_EPSILON))


class Cached(nn.Module):
    """The network with a KV cache, and with real numbers, since ONNX has no complex ones."""

    def __init__(self, network: Transformer) -> None:
        super().__init__()
        self.network = network
        turns = network.turns[:, 0].repeat_interleave(2, -1)
        self.cos = turns.real.clone()
        self.sin = turns.imag * torch.tensor([-1, 1]).repeat(turns.shape[-1] // 2)
        self.partner = torch.arange(turns.shape[-1]) ^ 1
        window = network.shape.window
        self.mask = torch.full((window, window), -1e9).triu(1)

    def forward(self, tokens: Tensor, positions: Tensor, *past: Tensor) -> tuple[Tensor, ...]:
        heads = self.network.shape.heads
        size = self.network.shape.width // heads
        cos, sin = self.cos[positions], self.sin[positions]
        mask = self.mask[positions][:, : past[0].shape[1] + tokens.shape[0]]

        def by_head(x: Tensor) -> Tensor:
            return x.reshape(-1, heads, size).transpose(0, 1)

        def rotated(x: Tensor) -> Tensor:
            x = by_head(x)
            return x * cos + x[..., self.partner] * sin

        x = self.network.token_embd(tokens)
        present = []
        for block, old_keys, old_values in zip(
            self.network.blk, past[::2], past[1::2], strict=True
        ):
            assert isinstance(block, Block)
            h = normalize(x, block.attn_norm)
            keys = torch.cat([old_keys, rotated(block.attn_k(h))], 1)
            values = torch.cat([old_values, by_head(block.attn_v(h))], 1)
            present += [keys, values]
            scores = rotated(block.attn_q(h)) @ keys.transpose(1, 2) * size**-0.5 + mask
            mixed = (scores.softmax(-1) @ values).transpose(0, 1).reshape(-1, heads * size)
            x = x + block.attn_output(mixed)
            h = normalize(x, block.ffn_norm)
            x = x + block.ffn_down(functional.silu(block.ffn_gate(h)) * block.ffn_up(h))
        return self.network.output(normalize(x[-1:], self.network.output_norm)), *present


@torch.no_grad()
def write_onnx(network: Transformer, folder: Path) -> None:
    shape = network.shape
    caches = range(2 * shape.layers)
    inputs = ["tokens", "positions", *(f"past{i}" for i in caches)]
    past = [torch.zeros(shape.heads, 3, shape.width // shape.heads) for _ in caches]
    torch.onnx.export(
        Cached(network),
        (torch.tensor([1, 2], dtype=torch.int32), torch.tensor([3, 4], dtype=torch.int32), *past),
        folder / "f32.onnx",
        input_names=inputs,
        output_names=["logits", *(f"present{i}" for i in caches)],
        dynamic_axes={name: {1: "past"} if "past" in name else {0: "new"} for name in inputs},
        dynamo=False,
    )
    quantize_dynamic(
        folder / "f32.onnx",
        folder / "int8.onnx",
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        weight_type=QuantType.QInt8,
    )


def main(model: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    restored, tokens = read_gguf(model)
    characters = tokens[: -len(CONTROL_TOKENS)]
    # llama.cpp keeps a place free after the prompt, so it needs a larger window to read 256.
    network = Transformer(replace(restored.shape, vocabulary=len(characters), window=512))
    weights = restored.state_dict()
    network.load_state_dict(weights | {name: weights[name][: len(characters)] for name in BY_TOKEN})
    rarest = int(
        (weights["output.weight"][:-3] - weights["output.weight"][-1]).norm(dim=1).argmin()
    )
    for matrices in ("q8_0", "f32"):
        write_gguf(folder / f"{matrices}.gguf", network, characters, rarest, matrices)
    write_onnx(network.eval(), folder)

    shape = network.shape
    description = {
        "characters": characters,
        "caches": 2 * shape.layers,
        "emptyCache": [shape.heads, 0, shape.width // shape.heads],
        "matrixWeights": sum(m.weight.numel() for m in network.modules() if type(m) is nn.Linear),
    }
    (folder / "model.json").write_text(json.dumps(description))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
