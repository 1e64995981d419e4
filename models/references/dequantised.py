"""Runs Transformers in float32 on the weights that a GGUF file holds."""

from pathlib import Path

import torch
from gguf.constants import MODEL_ARCH
from gguf.gguf_reader import GGUFReader
from gguf.quants import dequantize
from gguf.tensor_mapping import get_tensor_name_map
from transformers import AutoModelForCausalLM, PreTrainedConfig, PreTrainedModel

ARCHITECTURES = {
    "llama": MODEL_ARCH.LLAMA,
    "gpt2": MODEL_ARCH.GPT2,
    "qwen2": MODEL_ARCH.QWEN2,
    "qwen3": MODEL_ARCH.QWEN3,
}


def build(config: PreTrainedConfig) -> PreTrainedModel:
    model = AutoModelForCausalLM.from_config(
        config, dtype=torch.float32, attn_implementation="eager"
    )
    return model.eval()


def undo_conversion(name: str, weights: torch.Tensor, config: PreTrainedConfig) -> torch.Tensor:
    if config.model_type == "llama" and name.endswith(("q_proj.weight", "k_proj.weight")):
        # GGUF rotates neighbouring rows of a head together, and Transformers its two halves.
        pairs = weights.reshape(-1, config.head_dim // 2, 2, config.hidden_size)
        return pairs.swapaxes(1, 2).reshape(weights.shape)
    if config.model_type == "gpt2" and name.endswith(
        ("c_attn.weight", "c_proj.weight", "c_fc.weight")
    ):
        # Conv1D keeps its matrix transposed.
        return weights.T
    return weights


def load(file: Path, config: PreTrainedConfig) -> PreTrainedModel:
    model = build(config)
    names = get_tensor_name_map(ARCHITECTURES[config.model_type], config.num_hidden_layers)
    unread = {tensor.name: tensor for tensor in GGUFReader(file).tensors}
    for name, parameter in model.named_parameters():
        tensor = unread.pop(str(names.get_name(name, try_suffixes=(".weight", ".bias"))))
        weights = torch.tensor(dequantize(tensor.data, tensor.tensor_type))
        parameter.data.copy_(undo_conversion(name, weights, config))
    if unread:
        raise ValueError(f"Transformers has no place for {', '.join(unread)} of {file}.")
    return model


def next_logits(model: PreTrainedModel, ids: list[int]) -> torch.Tensor:
    logits: torch.Tensor = model(torch.tensor([ids]), logits_to_keep=1).logits
    return logits[0, -1]
