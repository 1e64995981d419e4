"""Where a prompt's last token attends, flattened from [layer][head][position]."""

from pathlib import Path
from typing import Any

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerFast

from references.texts import STORY
from trainer.network import Block, rotate
from trainer.restore import read_gguf

# Longer than a page of the engine's cache.
CHARACTERS = 140
SUBWORDS_PROMPT = "The keys to the cabinet are"


def case(prompt: str, by_layer: list[torch.Tensor]) -> dict[str, Any]:
    weights = torch.stack(by_layer).flatten().tolist()
    return {"prompt": prompt, "weights": [round(weight, 5) for weight in weights]}


def of_subwords(model: PreTrainedModel, tokenizer: PreTrainedTokenizerFast) -> dict[str, Any]:
    ids = torch.tensor([tokenizer.encode(SUBWORDS_PROMPT, add_special_tokens=False)])
    layers = model(ids, output_attentions=True).attentions
    return case(SUBWORDS_PROMPT, [layer[0, :, -1] for layer in layers])


def of_characters(file: Path) -> dict[str, Any]:
    network, tokens = read_gguf(file)
    prompt = "".join(character for character in STORY if character in tokens)[:CHARACTERS]
    turns = network.turns[: len(prompt)]
    x = network.token_embd(torch.tensor([[tokens.index(character) for character in prompt]]))
    by_layer = []
    for block in network.blk:
        assert isinstance(block, Block)
        h = block.attn_norm(x)
        queries, keys = (
            rotate(project(h).unflatten(-1, (block.heads, -1)), turns)[0]
            for project in (block.attn_q, block.attn_k)
        )
        scores = torch.einsum("hd,thd->ht", queries[-1], keys) / keys.shape[-1] ** 0.5
        by_layer.append(scores.softmax(-1))
        x = block(x, turns)
    return case(prompt, by_layer)
