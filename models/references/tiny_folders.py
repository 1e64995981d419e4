"""Seeded random models of each layout as Transformers saves them, old and new."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, normalizers, processors
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

from references import tiny_models
from references.chats import record_chats
from references.dequantised import next_logits
from references.texts import AWKWARD, STORY
from references.tiny_models import END_OF_TEXT, Family, Recipe, random_model
from references.vocabulary import tokenizer_for

TEXTS = ("The", "Cafe\u0301 <think> 1234 isn't\n\n open", STORY[:80])


def save(
    folder: Path, recipe: Recipe, dtype: torch.dtype, pipeline: Tokenizer, shard: str = "1GB"
) -> None:
    family = recipe.family
    model = random_model(recipe)
    for parameter in model.parameters():
        # llama.cpp's converter leaves a norm's gains in 32 bits too.
        if parameter.dim() > 1 or family is not tiny_models.LLAMA:
            parameter.data = parameter.data.to(dtype)
    model.save_pretrained(folder, max_shard_size=shard)
    PreTrainedTokenizerFast(
        tokenizer_object=pipeline,
        bos_token=family.bos,
        eos_token=family.eos,
        chat_template=family.chat_template,
    ).save_pretrained(folder)


def edit(file: Path, change: Callable[[dict[str, Any]], object]) -> None:
    content = json.loads(file.read_text())
    change(content)
    file.write_text(json.dumps(content, ensure_ascii=False))


def write_llama(folder: Path) -> None:
    """The weights of llama-bf16.gguf, with an output matrix of their own."""
    recipe = Recipe(tiny_models.LLAMA, tiny_models.LLAMA_SHAPE)
    save(folder, recipe, torch.bfloat16, tokenizer_for("smollm"))


def write_gpt2(folder: Path) -> None:
    """As OpenAI's: no prefix, stored masks, and merges as strings. n_inner ends within a block."""
    shape = tiny_models.GPT2_SHAPE | {"n_inner": 80}
    save(folder, Recipe(tiny_models.GPT2, shape), torch.float32, tokenizer_for("gpt-2"))
    file = folder / "model.safetensors"
    tensors = {name.removeprefix("transformer."): each for name, each in load_file(file).items()}
    for layer in range(2):
        tensors[f"h.{layer}.attn.bias"] = torch.ones(1, 1, 64, 64, dtype=torch.bool).tril()
    save_file(tensors, folder / "new", {"format": "pt"})
    (folder / "new").replace(file)

    def join_merges(tokenizer: dict[str, Any]) -> None:
        tokenizer["model"]["merges"] = [" ".join(pair) for pair in tokenizer["model"]["merges"]]

    edit(folder / "tokenizer.json", join_merges)


def qwen_pipeline() -> Tokenizer:
    pipeline = tokenizer_for("qwen2")
    pipeline.normalizer = normalizers.NFC()
    return pipeline


def write_qwen2(folder: Path) -> None:
    """In shards, with a start token, scaled positions, and the keys of Transformers 4."""
    family = Family("qwen2", "qwen2", END_OF_TEXT, END_OF_TEXT, None)
    pipeline = qwen_pipeline()
    pipeline.post_processor = processors.TemplateProcessing(
        single=f"{END_OF_TEXT} $A", special_tokens=[(END_OF_TEXT, 0)]
    )
    save(folder, Recipe(family, tiny_models.QWEN3_SHAPE), torch.float16, pipeline, "50KB")

    def age(config: dict[str, Any]) -> None:
        config["rope_theta"] = config.pop("rope_parameters")["rope_theta"]
        config["rope_scaling"] = {"type": "linear", "factor": 2.0}
        config["torch_dtype"] = config.pop("dtype")
        config["sliding_window"] = 4
        del config["layer_types"]

    edit(folder / "config.json", age)


def write_qwen3(folder: Path) -> None:
    """As Qwen's own: tied but with lm_head, with settings for sampling and two end tokens."""
    recipe = Recipe(tiny_models.QWEN3, tiny_models.QWEN3_SHAPE)
    save(folder, recipe, torch.bfloat16, qwen_pipeline())
    file = folder / "model.safetensors"
    tensors = load_file(file)
    tensors["lm_head.weight"] = tensors["model.embed_tokens.weight"].clone()
    save_file(tensors, folder / "new", {"format": "pt"})
    (folder / "new").replace(file)
    sampling = {"do_sample": True, "temperature": 0.6, "top_k": 20, "eos_token_id": [2, 0]}
    edit(folder / "generation_config.json", lambda config: config.update(sampling))
    jinja = folder / "chat_template.jinja"
    edit(folder / "tokenizer_config.json", lambda it: it.update(chat_template=jinja.read_text()))
    jinja.unlink()


def record_folder(folder: Path) -> dict[str, Any]:
    """From the files as they lie, so that Transformers reads what Tokenstep reads."""
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(folder)

    def logits_after(text: str) -> list[float]:
        return [round(logit, 5) for logit in next_logits(model, tokenizer.encode(text)).tolist()]

    return {
        "cases": [{"text": text, "logits": logits_after(text)} for text in TEXTS],
        "encodings": [
            {"text": text, "ids": tokenizer.encode(text, add_special_tokens=False)}
            for text in AWKWARD
        ],
        "chats": record_chats(tokenizer),
    }


def record(parent: Path) -> dict[str, dict[str, Any]]:
    """Also writes a folder for each model."""
    records = {}
    for write in (write_llama, write_gpt2, write_qwen2, write_qwen3):
        folder = parent / write.__name__.removeprefix("write_")
        shutil.rmtree(folder, ignore_errors=True)
        write(folder)
        edit(folder / "tokenizer.json", lambda _: None)  # Without its indents.
        records[folder.name] = record_folder(folder)
    return records
