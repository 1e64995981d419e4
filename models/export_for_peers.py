"""Writes the benchmark's two Llama models again for its peers: ONNX, and GGUF for wllama.

Usage: export_for_peers.py CHARACTERS.gguf RELEASE_NAME FOLDER

The ONNX graph is built directly, so that it has ONNX Runtime's fused operators, a KV cache, a
batch of texts, and logits for the last position only.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

import gguf
import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from get_model import RELEASES, convert, download
from trainer.export import write_gguf
from trainer.network import Transformer
from trainer.restore import read_gguf
from trainer.vocabulary import CONTROL_TOKENS, Characters

type Floats = NDArray[np.float32]

FUSED = "com.microsoft"
WINDOW = 512


class Graph:
    """Collects nodes and constants, and names the values that pass between them."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(values, name))
        return name

    def apply(self, operator: str, *inputs: str, **attributes: str | float | list[int]) -> str:
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output


class Matrix(Protocol):
    def multiply(self, x: str) -> str: ...

    def rows(self, ids: str) -> str:
        """So that the embeddings and the output layer share one copy in the file."""


class FloatMatrix:
    def __init__(self, graph: Graph, weights: Floats) -> None:
        self.graph = graph
        self.columns = graph.constant(weights.T)

    def multiply(self, x: str) -> str:
        return self.graph.apply("MatMul", x, self.columns)

    def rows(self, ids: str) -> str:
        columns = self.graph.apply("Gather", self.columns, ids, axis=1)
        return self.graph.apply("Transpose", columns, perm=[1, 2, 0])


class Int8Matrix:
    """Dynamic quantisation, with a scale for each output."""

    def __init__(self, graph: Graph, weights: Floats) -> None:
        scales = np.abs(weights).max(1) / 127
        self.graph = graph
        self.columns = graph.constant(np.rint(weights.T / scales).astype(np.int8))
        self.scales = graph.constant(scales)

    def multiply(self, x: str) -> str:
        return self.graph.apply("DynamicQuantizeMatMul", x, self.columns, self.scales, domain=FUSED)

    def rows(self, ids: str) -> str:
        apply = self.graph.apply
        columns = apply("Cast", apply("Gather", self.columns, ids, axis=1), to=TensorProto.FLOAT)
        scaled = apply("Mul", columns, apply("Gather", self.scales, ids))
        return apply("Transpose", scaled, perm=[1, 2, 0])


type Storage = Callable[[Graph, Floats], Matrix]

# MatMulNBits is left out: in WebAssembly it takes several times as long for a token, with 4 bits
# or 8, and reads a prompt no faster than f32 does.
VARIANTS: dict[str, Storage] = {"f32": FloatMatrix, "int8": Int8Matrix}


class Llama:
    def __init__(self, file: Path, storage: Storage) -> None:
        reader = gguf.GGUFReader(file)
        self.storage, self.graph = storage, Graph()
        self.weights = {t.name: gguf.dequantize(t.data, t.tensor_type) for t in reader.tensors}
        keys = {key: field.contents() for key, field in reader.fields.items() if "llama." in key}
        self.layers = keys["llama.block_count"]
        self.heads = keys["llama.attention.head_count"]
        self.kv_heads = keys.get("llama.attention.head_count_kv", self.heads)
        self.epsilon = keys["llama.attention.layer_norm_rms_epsilon"]
        self.head_size = size = keys["llama.embedding_length"] // self.heads
        frequencies = keys["llama.rope.freq_base"] ** (-np.arange(0, size, 2) / size)
        angles = np.outer(range(WINDOW), frequencies)
        self.turns = [self.graph.constant(f(angles).astype(np.float32)) for f in (np.cos, np.sin)]

    def matrix(self, *names: str) -> Matrix:
        """Several are stacked, so that their common input is quantised once."""
        parts = [self.weights[f"{name}.weight"] for name in names]
        return self.storage(self.graph, np.concatenate(parts))

    def normalize(self, x: str, name: str) -> str:
        gains = self.graph.constant(self.weights[f"{name}.weight"])
        return self.graph.apply("SimplifiedLayerNormalization", x, gains, epsilon=self.epsilon)

    def attend(self, x: str, layer: int) -> str:
        name = f"blk.{layer}.attn"
        packed = self.matrix(*(f"{name}_{part}" for part in "qkv")).multiply(x)
        caches = (2 * layer, 2 * layer + 1)
        node = helper.make_node(
            "GroupQueryAttention",
            [packed, "", "", *(f"past{i}" for i in caches), "last", "length", *self.turns],
            [name, *(f"present{i}" for i in caches)],
            domain=FUSED,
            num_heads=self.heads,
            kv_num_heads=self.kv_heads,
            do_rotary=1,
            rotary_interleaved=1,
        )
        self.graph.nodes.append(node)
        return self.matrix(f"{name}_output").multiply(name)

    def feed_forward(self, x: str, layer: int) -> str:
        name, apply = f"blk.{layer}.ffn", self.graph.apply
        gate, up = (self.matrix(f"{name}_{part}").multiply(x) for part in ("gate", "up"))
        silu = apply("QuickGelu", gate, domain=FUSED, alpha=1.0)
        return self.matrix(f"{name}_down").multiply(apply("Mul", silu, up))

    def logits(self) -> str:
        graph, apply = self.graph, self.graph.apply
        embeddings = self.matrix("token_embd")
        x = embeddings.rows("tokens")
        for layer in range(self.layers):
            x = apply("Add", x, self.attend(self.normalize(x, f"blk.{layer}.attn_norm"), layer))
            h = self.normalize(x, f"blk.{layer}.ffn_norm")
            x = apply("Add", x, self.feed_forward(h, layer))
        last = apply("Gather", x, graph.constant(np.array([-1])), axis=1)
        output = self.matrix("output") if "output.weight" in self.weights else embeddings
        return output.multiply(self.normalize(last, "output_norm"))

    def to_onnx(self) -> onnx.ModelProto:
        graph, value = self.graph, helper.make_tensor_value_info
        graph.nodes.append(helper.make_node("Identity", [self.logits()], ["logits"]))
        caches, heads, size = range(2 * self.layers), self.kv_heads, self.head_size
        vocabulary = len(self.weights["token_embd.weight"])
        inputs = [
            value("tokens", TensorProto.INT32, ["texts", "new"]),
            value("last", TensorProto.INT32, ["texts"]),
            value("length", TensorProto.INT32, []),
            *(value(f"past{i}", TensorProto.FLOAT, ["texts", heads, "old", size]) for i in caches),
        ]
        outputs = [
            value("logits", TensorProto.FLOAT, ["texts", 1, vocabulary]),
            *(
                value(f"present{i}", TensorProto.FLOAT, ["texts", heads, "all", size])
                for i in caches
            ),
        ]
        return helper.make_model(
            helper.make_graph(graph.nodes, "llama", inputs, outputs, graph.constants),
            opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(FUSED, 1)],
            ir_version=10,
        )


def write_onnx(model: Path, target: Path, **facts: object) -> None:
    for variant, storage in VARIANTS.items():
        llama = Llama(model, storage)
        onnx.save(llama.to_onnx(), f"{target}-{variant}.onnx")
    cache = {"caches": 2 * llama.layers, "emptyCache": [1, llama.kv_heads, 0, llama.head_size]}
    target.with_suffix(".json").write_text(json.dumps(cache | facts))


def write_characters(model: Path, folder: Path) -> None:
    restored, tokens = read_gguf(model)
    characters = tokens[: -len(CONTROL_TOKENS)]
    # llama.cpp keeps a place free after the prompt, so it needs a larger window to read 256.
    network = Transformer(replace(restored.shape, vocabulary=len(characters), window=WINDOW))
    weights = restored.state_dict()
    rows = {key: weights[key][: len(characters)] for key in ("token_embd.weight", "output.weight")}
    network.load_state_dict(weights | rows)
    rarest = int((rows["output.weight"] - weights["output.weight"][-1]).norm(dim=1).argmin())
    for matrices in ("q8_0", "f32"):
        write_gguf(folder / f"{matrices}.gguf", network, Characters(characters, rarest), matrices)
    matrices_size = sum(
        each.numel()
        for name, each in network.named_parameters()
        if each.dim() == 2 and name != "token_embd.weight"
    )
    write_onnx(model, folder / "characters", characters=characters, matrixWeights=matrices_size)


def main(characters: Path, name: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_characters(characters, folder)
    # From the published weights: rounded twice, the int8 variant soon writes other text.
    unrounded = folder / "subwords.gguf"
    convert(download(RELEASES[name]), name, unrounded, "f32")
    write_onnx(unrounded, folder / "subwords")
    unrounded.unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
