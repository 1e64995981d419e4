"""One small byte-level BPE vocabulary, behind each of the three pre-tokenizers."""

from functools import cache
from typing import Any

from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers.models.qwen2.tokenization_qwen2 import PRETOKENIZE_REGEX

from references.texts import AWKWARD, STORY, mixes

SIZE = 577
CONTROL_TOKENS = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
THINKING_TOKENS = ["<think>", "</think>"]

ONLY_BYTES = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
GPT2_SPLIT = pre_tokenizers.ByteLevel(add_prefix_space=False)
PRE_TOKENIZERS = {
    "gpt-2": GPT2_SPLIT,
    "smollm": pre_tokenizers.Sequence([pre_tokenizers.Digits(individual_digits=True), GPT2_SPLIT]),
    "qwen2": pre_tokenizers.Sequence(
        [pre_tokenizers.Split(Regex(PRETOKENIZE_REGEX), "isolated"), ONLY_BYTES]
    ),
}


@cache
def trained() -> str:
    """Trained on unsplit text, so merges cross boundaries and a wrong split changes the ids."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = ONLY_BYTES
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=SIZE,
        special_tokens=CONTROL_TOKENS,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        max_token_length=6,
        show_progress=False,
    )
    tokenizer.train_from_iterator([STORY, *AWKWARD * 3, *mixes(100, seed=1)], trainer)
    return str(tokenizer.to_str())


def tokenizer_for(pre: str) -> Tokenizer:
    tokenizer = Tokenizer.from_str(trained())
    tokenizer.pre_tokenizer = PRE_TOKENIZERS[pre]
    if pre == "qwen2":
        tokenizer.add_tokens([AddedToken(text, normalized=False) for text in THINKING_TOKENS])
    return tokenizer


def record_encodings(pre: str) -> list[dict[str, Any]]:
    tokenizer = tokenizer_for(pre)
    return [{"text": text, "ids": tokenizer.encode(text).ids} for text in AWKWARD]


def pieces_of(text: str, pre: str) -> list[str]:
    """As plain text, not in the byte-level spelling."""
    spelled = PRE_TOKENIZERS[pre].pre_tokenize_str(text)
    pieces = [decoders.ByteLevel().decode([piece]) for piece, _ in spelled]
    if "".join(pieces) != text:
        raise ValueError(f"The {pre} pieces of {text!r} do not add up to it.")
    return pieces


def record_pieces() -> dict[str, list[dict[str, Any]]]:
    texts = [*AWKWARD, *mixes(400 - len(AWKWARD), seed=2)]
    return {
        pre: [{"text": text, "pieces": pieces_of(text, pre)} for text in texts]
        for pre in PRE_TOKENIZERS
    }
