"""Transformers' beam search, under each kind of setting that the engine's applies."""

import math
from typing import Any

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerFast, StoppingCriteriaList

END = "<|im_end|>"
STORY = "Once upon a time, there was a"
QUESTION = "<|im_start|>user\nSay hello.<|im_end|>\n<|im_start|>assistant\n"
ANSWERS = (" very old king", " very old queen", " little cat", " littlest dog", " zebra")

# A prompt, the width, the count, and the params as the engine takes them.
CASES: list[tuple[str, int, int, dict[str, Any]]] = [
    (STORY, 3, 8, {}),
    (STORY, 3, 8, {"logitBias": {" young": "ban", " dragon": 3}}),
    ("no no no no no", 3, 8, {"repetitionPenalty": 1.8}),
    ("one two one two one", 3, 8, {"noRepeatNgram": 2}),
    (STORY, 3, 12, {"stop": [" named", "ho l"], "lengthPenalty": 1}),
    (STORY, 3, 8, {"pattern": "|".join(ANSWERS)}),
    (QUESTION, 3, 14, {"lengthPenalty": 0}),
    (QUESTION, 3, 14, {"lengthPenalty": 2}),
]


def options_for(
    params: dict[str, Any], tokenizer: PreTrainedTokenizerFast, start: int
) -> dict[str, Any]:
    options = {
        "length_penalty": float(params.get("lengthPenalty", 0)),
        "repetition_penalty": params.get("repetitionPenalty", 1.0),
        "no_repeat_ngram_size": params.get("noRepeatNgram", 0),
    }
    if "logitBias" in params:
        options["sequence_bias"] = {
            tuple(tokenizer.encode(token)): -math.inf if amount == "ban" else float(amount)
            for token, amount in params["logitBias"].items()
        }
    if "stop" in params:
        options |= {"stop_strings": params["stop"], "tokenizer": tokenizer}
    if "pattern" in params:
        texts = [tokenizer.decode([token]) for token in range(len(tokenizer))]

        def fitting(_beam: int, ids: torch.Tensor) -> list[int]:
            text = tokenizer.decode(ids[start:])
            fits = [
                token
                for token, more in enumerate(texts)
                if any(answer.startswith(text + more) for answer in ANSWERS)
            ]
            # Transformers fills empty places with beams that can never win, and asks of them too.
            return fits or [0]

        def is_whole(ids: torch.Tensor, *_: object, **__: object) -> torch.Tensor:
            return torch.tensor([tokenizer.decode(row[start:]) in ANSWERS for row in ids])

        options["prefix_allowed_tokens_fn"] = fitting
        options["stopping_criteria"] = StoppingCriteriaList([is_whole])
    return options


def record(model: PreTrainedModel, tokenizer: PreTrainedTokenizerFast) -> list[dict[str, Any]]:
    end = tokenizer.convert_tokens_to_ids(END)
    cases = []
    for prompt, width, count, params in CASES:
        ids = tokenizer.encode(prompt, add_special_tokens=False)
        found = model.generate(
            torch.tensor([ids]),
            num_beams=width,
            num_return_sequences=width,
            max_new_tokens=count,
            do_sample=False,
            eos_token_id=[0, end],
            pad_token_id=end,
            return_dict_in_generate=True,
            output_scores=True,
            **options_for(params, tokenizer, len(ids)),
        )
        lengths = (found.beam_indices >= 0).sum(1).tolist()
        beams = [
            {"ids": row[len(ids) : len(ids) + length].tolist(), "score": round(float(score), 5)}
            for row, length, score in zip(
                found.sequences, lengths, found.sequences_scores, strict=True
            )
        ]
        cases.append({"ids": ids, "width": width, "count": count, "params": params, "beams": beams})
    return cases
