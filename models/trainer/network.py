"""A decoder-only transformer in the Llama layout, the twin of core/model/transformer.cpp."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

NORM_EPSILON = 1e-5
ROPE_BASE = 10_000.0


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    width: int
    layers: int
    heads: int
    hidden: int
    window: int = 256


def rotate(x: Tensor, turns: Tensor) -> Tensor:
    """Turns adjacent pairs of x: [batch, time, heads, head size], as llama.cpp's Llama does."""
    pairs = torch.view_as_complex(torch.unflatten(x, -1, (-1, 2)))
    return torch.view_as_real(pairs * turns).flatten(-2)


class Block(nn.Module):
    """Attributes carry their GGUF names, so the exporter needs no table."""

    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.heads = shape.heads
        self.dropout = nn.Dropout(dropout)
        self.attn_norm = nn.RMSNorm(shape.width, eps=NORM_EPSILON)
        self.attn_q = nn.Linear(shape.width, shape.width, bias=False)
        self.attn_k = nn.Linear(shape.width, shape.width, bias=False)
        self.attn_v = nn.Linear(shape.width, shape.width, bias=False)
        self.attn_output = nn.Linear(shape.width, shape.width, bias=False)
        self.ffn_norm = nn.RMSNorm(shape.width, eps=NORM_EPSILON)
        self.ffn_gate = nn.Linear(shape.width, shape.hidden, bias=False)
        self.ffn_up = nn.Linear(shape.width, shape.hidden, bias=False)
        self.ffn_down = nn.Linear(shape.hidden, shape.width, bias=False)
        # Each block starts as the identity, which steadies the first steps.
        nn.init.zeros_(self.attn_output.weight)
        nn.init.zeros_(self.ffn_down.weight)

    def attend(self, h: Tensor, turns: Tensor) -> Tensor:
        by_head = (self.heads, -1)
        queries = rotate(self.attn_q(h).unflatten(-1, by_head), turns).transpose(1, 2)
        keys = rotate(self.attn_k(h).unflatten(-1, by_head), turns).transpose(1, 2)
        values = self.attn_v(h).unflatten(-1, by_head).transpose(1, 2)
        mixed = functional.scaled_dot_product_attention(queries, keys, values, is_causal=True)
        return mixed.transpose(1, 2).flatten(-2)

    def forward(self, x: Tensor, turns: Tensor) -> Tensor:
        x = x + self.dropout(self.attn_output(self.attend(self.attn_norm(x), turns)))
        h = self.ffn_norm(x)
        x = x + self.dropout(self.ffn_down(functional.silu(self.ffn_gate(h)) * self.ffn_up(h)))
        return x


class Transformer(nn.Module):
    turns: Tensor

    def __init__(self, shape: Shape, dropout: float = 0) -> None:
        super().__init__()
        self.shape = shape
        self.token_embd = nn.Embedding(shape.vocabulary, shape.width)
        self.blk = nn.ModuleList(Block(shape, dropout) for _ in range(shape.layers))
        self.output_norm = nn.RMSNorm(shape.width, eps=NORM_EPSILON)
        self.output = nn.Linear(shape.width, shape.vocabulary, bias=False)
        head_size = shape.width // shape.heads
        frequencies = ROPE_BASE ** (-torch.arange(0, head_size, 2).double() / head_size)
        angles = torch.outer(torch.arange(shape.window).double(), frequencies)
        turns = torch.polar(torch.ones_like(angles), angles).to(torch.complex64)
        self.register_buffer("turns", turns[:, None, :], persistent=False)

    def forward(self, tokens: Tensor) -> Tensor:
        """Maps tokens: [batch, time] to logits: [batch, time, vocabulary]."""
        x = self.token_embd(tokens)
        for block in self.blk:
            x = block(x, self.turns[: tokens.shape[1]])
        logits: Tensor = self.output(self.output_norm(x))
        return logits
