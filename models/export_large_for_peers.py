"""Writes a real model's checkpoint as ONNX, for the benchmark. A finished export is kept.

Usage: export_large_for_peers.py NAME FOLDER

For Llama checkpoints with tied embeddings. The graph is built directly, so that it has ONNX
Runtime's fused operators, a KV cache, and logits for the last position only.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.torch import load_file

from get_model import RELEASES, download

type Floats = NDArray[np.float32]
type Config = dict[str, Any]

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


def head_size(config: Config) -> int:
    return int(config["hidden_size"] // config["num_attention_heads"])


class Llama:
    def __init__(self, config: Config, weights: dict[str, Floats], storage: Storage) -> None:
        self.config, self.weights, self.storage = config, weights, storage
        self.graph = Graph()
        size = head_size(config)
        angles = np.outer(range(WINDOW), config["rope_theta"] ** (-np.arange(0, size, 2) / size))
        self.turns = [self.graph.constant(f(angles).astype(np.float32)) for f in (np.cos, np.sin)]

    def matrix(self, *names: str) -> Matrix:
        """Several are stacked, so that their common input is quantised once."""
        parts = [self.weights[f"model.{name}.weight"] for name in names]
        return self.storage(self.graph, np.concatenate(parts))

    def normalize(self, x: str, name: str) -> str:
        gains = self.graph.constant(self.weights[f"model.{name}.weight"])
        epsilon = self.config["rms_norm_eps"]
        return self.graph.apply("SimplifiedLayerNormalization", x, gains, epsilon=epsilon)

    def attend(self, x: str, layer: int) -> str:
        name = f"layers.{layer}.self_attn"
        packed = self.matrix(*(f"{name}.{part}_proj" for part in "qkv")).multiply(x)
        caches = (2 * layer, 2 * layer + 1)
        node = helper.make_node(
            "GroupQueryAttention",
            [packed, "", "", *(f"past{i}" for i in caches), "last", "length", *self.turns],
            [name, *(f"present{i}" for i in caches)],
            domain=FUSED,
            num_heads=self.config["num_attention_heads"],
            kv_num_heads=self.config["num_key_value_heads"],
            do_rotary=1,
        )
        self.graph.nodes.append(node)
        return self.matrix(f"{name}.o_proj").multiply(name)

    def feed_forward(self, x: str, layer: int) -> str:
        name, apply = f"layers.{layer}.mlp", self.graph.apply
        gate, up = (self.matrix(f"{name}.{part}_proj").multiply(x) for part in ("gate", "up"))
        silu = apply("QuickGelu", gate, domain=FUSED, alpha=1.0)
        return self.matrix(f"{name}.down_proj").multiply(apply("Mul", silu, up))

    def logits(self) -> str:
        graph, apply = self.graph, self.graph.apply
        embeddings = self.matrix("embed_tokens")
        x = embeddings.rows("tokens")
        for layer in range(self.config["num_hidden_layers"]):
            h = self.normalize(x, f"layers.{layer}.input_layernorm")
            x = apply("Add", x, self.attend(h, layer))
            h = self.normalize(x, f"layers.{layer}.post_attention_layernorm")
            x = apply("Add", x, self.feed_forward(h, layer))
        last = apply("Gather", x, graph.constant(np.array([-1])), axis=1)
        return embeddings.multiply(self.normalize(last, "norm"))

    def to_onnx(self) -> onnx.ModelProto:
        graph, value = self.graph, helper.make_tensor_value_info
        graph.nodes.append(helper.make_node("Identity", [self.logits()], ["logits"]))
        caches = range(2 * self.config["num_hidden_layers"])
        heads, size = self.config["num_key_value_heads"], head_size(self.config)
        inputs = [
            value("tokens", TensorProto.INT32, [1, "new"]),
            value("last", TensorProto.INT32, [1]),
            value("length", TensorProto.INT32, []),
            *(value(f"past{i}", TensorProto.FLOAT, [1, heads, "old", size]) for i in caches),
        ]
        outputs = [
            value("logits", TensorProto.FLOAT, [1, 1, self.config["vocab_size"]]),
            *(value(f"present{i}", TensorProto.FLOAT, [1, heads, "all", size]) for i in caches),
        ]
        return helper.make_model(
            helper.make_graph(graph.nodes, "llama", inputs, outputs, graph.constants),
            opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(FUSED, 1)],
            ir_version=10,
        )


def describe(config: Config) -> str:
    empty_cache = [1, config["num_key_value_heads"], 0, head_size(config)]
    return json.dumps({"caches": 2 * config["num_hidden_layers"], "emptyCache": empty_cache})


def main(name: str, folder: Path) -> None:
    description = folder / f"{name}.json"
    targets = {folder / f"{name}-{variant}.onnx": storage for variant, storage in VARIANTS.items()}
    if all(file.exists() for file in (description, *targets)):
        return
    checkpoint = download(RELEASES[name])
    config = json.loads((checkpoint / "config.json").read_text())
    tensors = load_file(checkpoint / "model.safetensors")
    weights = {key: tensor.float().numpy() for key, tensor in tensors.items()}
    folder.mkdir(parents=True, exist_ok=True)
    # Written last, so that an export that was cut short is made again.
    description.unlink(missing_ok=True)
    for target, storage in targets.items():
        onnx.save(Llama(config, weights, storage).to_onnx(), target)
    description.write_text(describe(config))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
