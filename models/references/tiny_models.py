"""Seeded random models of each architecture and tensor type, small enough to commit."""

import random
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from gguf.constants import LlamaFileType
from gguf.gguf_reader import GGUFReader
from transformers import AutoConfig, PreTrainedModel, PreTrainedTokenizerFast

from references.chats import record_chats
from references.conversion import convert, quantise
from references.dequantised import build, load, next_logits
from references.vocabulary import CONTROL_TOKENS, SIZE, record_encodings, tokenizer_for

END_OF_TEXT, TURN_START, TURN_END = CONTROL_TOKENS
LENGTHS = (1, 7, 45)

DEFAULT_SYSTEM = (
    "{% if loop.first and messages[0]['role'] != 'system' %}"
    "{{ '<|im_start|>system\nYou are a tiny model<|im_end|>\n' }}{% endif %}"
)


def chat_template(opening: str) -> str:
    return (
        "{% for message in messages %}"
        + opening
        + "{{'<|im_start|>' + message['role'] + '\n' + message['content'] + '<|im_end|>' + '\n'}}"
        "{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}"
    )


@dataclass(frozen=True)
class Family:
    model_type: str
    pre: str
    bos: str
    eos: str
    chat_template: str | None


QWEN2 = Family("qwen2", "qwen2", END_OF_TEXT, TURN_END, chat_template(DEFAULT_SYSTEM))
QWEN3 = Family("qwen3", "qwen2", END_OF_TEXT, TURN_END, chat_template(""))
GPT2 = Family("gpt2", "gpt-2", END_OF_TEXT, END_OF_TEXT, None)
LLAMA = Family("llama", "smollm", TURN_START, TURN_END, chat_template(DEFAULT_SYSTEM))

QWEN3_SHAPE = {
    # Two thinking tokens, then rows that no token owns, as in Qwen's own files.
    "vocab_size": SIZE + 2 + 5,
    "num_hidden_layers": 2,
    "hidden_size": 32,
    "intermediate_size": 96,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 16,
    "max_position_embeddings": 40960,
    "rope_theta": 1e6,
    "tie_word_embeddings": True,
}
QWEN2_SHAPE = {key: size for key, size in QWEN3_SHAPE.items() if key != "head_dim"}
# The converter reads n_ctx, and Transformers n_positions.
GPT2_SHAPE = {
    "vocab_size": SIZE,
    "n_layer": 2,
    "n_embd": 32,
    "n_head": 2,
    "n_positions": 64,
    "n_ctx": 64,
}
LLAMA_SHAPE = {
    "vocab_size": SIZE,
    "num_hidden_layers": 2,
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 256,
    "rope_theta": 1e5,
    "rms_norm_eps": 1e-5,
    "tie_word_embeddings": False,
}
# A block of a K type holds 256 weights of one row.
WIDE_LLAMA_SHAPE = LLAMA_SHAPE | {
    "num_hidden_layers": 1,
    "hidden_size": 256,
    "num_key_value_heads": 1,
    "tie_word_embeddings": True,
}


@dataclass(frozen=True)
class Recipe:
    family: Family
    shape: dict[str, Any]
    file_type: LlamaFileType = LlamaFileType.ALL_F32
    mix: str | None = None
    mix_options: tuple[str, ...] = ()


RECIPES = {
    "qwen3-f32.gguf": Recipe(QWEN3, QWEN3_SHAPE),
    "gpt2-f32.gguf": Recipe(GPT2, GPT2_SHAPE),
    "llama-bf16.gguf": Recipe(LLAMA, LLAMA_SHAPE, LlamaFileType.MOSTLY_BF16),
    "llama-q8_0.gguf": Recipe(LLAMA, LLAMA_SHAPE, LlamaFileType.MOSTLY_Q8_0),
    # Q5_0 stands in for Q4_K where a row is no multiple of 256. A last layer, as the only one
    # is, would be given more bits than that.
    "llama-q4_k_m.gguf": Recipe(
        LLAMA, WIDE_LLAMA_SHAPE, mix="Q4_K_M", mix_options=("--tensor-type", "ffn_down=q5_0")
    ),
    "llama-q4_0.gguf": Recipe(LLAMA, WIDE_LLAMA_SHAPE, mix="Q4_0"),
    "qwen2-f32.gguf": Recipe(QWEN2, QWEN2_SHAPE),
}


def random_model(recipe: Recipe) -> PreTrainedModel:
    """No gain is 1 and no bias 0, so leaving one out changes the logits."""
    config = AutoConfig.for_model(
        recipe.family.model_type,
        bos_token_id=CONTROL_TOKENS.index(recipe.family.bos),
        eos_token_id=CONTROL_TOKENS.index(recipe.family.eos),
        **recipe.shape,
    )
    model = build(config)
    chance = torch.Generator().manual_seed(1)
    for name, parameter in model.named_parameters():
        if name.endswith(".bias"):
            parameter.data.normal_(0, 0.3, generator=chance)
        elif parameter.dim() == 1:
            parameter.data.uniform_(0.5, 1.5, generator=chance)
        else:
            parameter.data.normal_(0, 1.5 * config.hidden_size**-0.5, generator=chance)
    return model


def write(
    recipe: Recipe, model: PreTrainedModel, tokenizer: PreTrainedTokenizerFast, target: Path
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # The converter writes its folder's name into the file.
        checkpoint = Path(scratch) / f"tiny-{recipe.family.model_type}"
        model.save_pretrained(checkpoint)
        tokenizer.save_pretrained(checkpoint)
        converted = Path(scratch) / "converted.gguf" if recipe.mix else target
        convert(checkpoint, recipe.family.pre, recipe.file_type, converted)
        if recipe.mix:
            quantise(converted, recipe.mix, recipe.mix_options, target)


def check_restored(original: PreTrainedModel, restored: PreTrainedModel) -> None:
    """Four bits cost about a tenth of a matrix's norm; rows out of order cost all of it."""
    for name, weights in original.named_parameters():
        if (restored.get_parameter(name) - weights).norm() > 0.15 * weights.norm():
            raise ValueError(f"{name} did not come back from the GGUF file as it went in.")


def record_cases(model: PreTrainedModel) -> list[dict[str, Any]]:
    chance = random.Random(1)
    sequences = [chance.choices(range(len(CONTROL_TOKENS), SIZE), k=length) for length in LENGTHS]
    return [
        {"ids": ids, "logits": [round(logit, 5) for logit in next_logits(model, ids).tolist()]}
        for ids in sequences
    ]


def record(folder: Path) -> dict[str, dict[str, Any]]:
    """Also writes the models into the folder."""
    records = {}
    encoded = set()
    for name, recipe in RECIPES.items():
        family = recipe.family
        tokenizer = PreTrainedTokenizerFast(
            tokenizer_object=tokenizer_for(family.pre),
            bos_token=family.bos,
            eos_token=family.eos,
            chat_template=family.chat_template,
        )
        original = random_model(recipe)
        write(recipe, original, tokenizer, folder / name)
        restored = load(folder / name, original.config)
        check_restored(original, restored)
        tensors = GGUFReader(folder / name).tensors
        records[name] = {
            "types": sorted({tensor.tensor_type.name for tensor in tensors}),
            "cases": record_cases(restored),
            "encodings": [] if family.pre in encoded else record_encodings(family.pre),
            "chats": record_chats(tokenizer),
        }
        encoded.add(family.pre)
    return records
