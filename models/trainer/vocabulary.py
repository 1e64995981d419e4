"""The two kinds of vocabulary: how each is learnt, reads a text, and is written in GGUF."""

import json
import re
from collections import Counter

import gguf
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from torch import Tensor

# llama.cpp insists on these. They come last, so a character's id is the same in both engines.
CONTROL_TOKENS = ("<unk>", "<s>", "</s>")
END_TOKEN = "<|endoftext|>"
# Every byte, and the end token.
FEWEST_SUBWORDS = 257
MOST_SUBWORDS = 65_536


class Characters:
    def __init__(self, tokens: list[str], rarest: int = 0) -> None:
        self.tokens = tokens
        self.rarest = rarest

    @classmethod
    def learn(cls, text: str) -> "Characters":
        counts = Counter(text)
        # The newline is always a token, because an empty prompt is read as one.
        tokens = sorted({*counts, "\n"})
        return cls(tokens, min(range(len(tokens)), key=lambda token: counts[tokens[token]]))

    def encode(self, text: str) -> list[int]:
        ids = {character: index for index, character in enumerate(self.tokens)}
        return [ids[character] for character in text if character in ids]

    def characters_per_token(self, text: str, count: int) -> float:
        return 1

    def rows_to_write(self, rows: Tensor) -> Tensor:
        """Control tokens copy the rarest character's row, so llama.cpp hardly draws them."""
        return torch.cat([rows, rows[self.rarest].expand(len(CONTROL_TOKENS), -1)])

    def write(self, writer: gguf.GGUFWriter) -> None:
        size = len(self.tokens)
        tokens = [token.replace(" ", "▁") for token in self.tokens] + list(CONTROL_TOKENS)
        control_types = [gguf.TokenType.UNKNOWN, gguf.TokenType.CONTROL, gguf.TokenType.CONTROL]
        writer.add_tokenizer_model("llama")
        writer.add_token_list(tokens)
        writer.add_token_scores([0.0] * len(tokens))
        writer.add_token_types([gguf.TokenType.NORMAL] * size + control_types)
        writer.add_unk_token_id(size)
        writer.add_bos_token_id(size + 1)
        writer.add_eos_token_id(size + 2)
        writer.add_add_bos_token(False)
        writer.add_add_space_prefix(False)


def split_documents(text: str) -> list[str]:
    return re.split(r"\n\s*\n", text.strip())


class Subwords:
    """Byte-level BPE, split as GPT-2 splits. The end token takes the place of each blank line."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        ids: dict[str, int] = tokenizer.get_vocab()
        self.tokens = [*sorted(ids, key=ids.__getitem__), END_TOKEN]
        self.end = len(ids)

    @classmethod
    def learn(cls, text: str, size: int) -> "Subwords":
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        alphabet = pre_tokenizers.ByteLevel.alphabet()
        trainer = trainers.BpeTrainer(
            vocab_size=size - 1, initial_alphabet=alphabet, show_progress=False
        )
        tokenizer.train_from_iterator(split_documents(text), trainer)
        return cls(tokenizer)

    def encode(self, text: str) -> list[int]:
        documents = self.tokenizer.encode_batch_fast(split_documents(text))
        return [token for document in documents for token in (*document.ids, self.end)]

    def characters_per_token(self, text: str, count: int) -> float:
        return len(text) / count

    def rows_to_write(self, rows: Tensor) -> Tensor:
        return rows

    def write(self, writer: gguf.GGUFWriter) -> None:
        merges = json.loads(self.tokenizer.to_str())["model"]["merges"]
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre("gpt-2")
        writer.add_token_list(self.tokens)
        writer.add_token_types([gguf.TokenType.NORMAL] * self.end + [gguf.TokenType.CONTROL])
        writer.add_token_merges([" ".join(pair) for pair in merges])
        writer.add_bos_token_id(self.end)
        writer.add_eos_token_id(self.end)
        writer.add_add_bos_token(False)


type Vocabulary = Characters | Subwords
