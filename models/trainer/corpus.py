"""Reads training text and turns it into token ids."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import torch
from charset_normalizer import from_bytes
from torch import Tensor

from trainer.vocabulary import Characters, Subwords, Vocabulary

VALIDATION_SHARE = 0.1
# charset-normalizer favours UTF-8 over the others only if it may try ASCII first.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
DOCUMENT_SIGNATURES = (b"PK\3\4", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"{\\rtf")


class CorpusError(ValueError):
    """The text cannot be trained on; the message says why."""


@dataclass(frozen=True)
class Corpus:
    vocabulary: Vocabulary
    training: Tensor
    validation: Tensor
    # In the validation text. It turns a loss for each token into one for each character.
    characters_per_token: float

    def digest(self) -> str:
        tokens = torch.cat([self.training, self.validation]).numpy().tobytes()
        return hashlib.sha256("".join(self.vocabulary.tokens).encode() + tokens).hexdigest()


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise CorpusError(f"Cannot read {path}: {error.strerror}.") from error
    if data.startswith(DOCUMENT_SIGNATURES):
        raise CorpusError(f"{path} is a document or an archive. Save it as plain text.")
    # With the default of five samples, UTF-8 that is full of symbols can pass for Windows-1252.
    match = from_bytes(data, steps=20, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise CorpusError(
            f"{path} is damaged, or is not plain text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as UTF-8 text."
        )
    text = str(match)
    if "\0" in text:
        raise CorpusError(
            f"{path} holds NUL bytes, so it is not plain text. Save it as UTF-8 text."
        )
    print(f"Reading {path} as {match.encoding}.")
    # Keyboards type accents composed, and GGUF spells the space as U+2581.
    text = unicodedata.normalize("NFC", text).replace("▁", " ").replace("\ufeff", "")
    return re.sub("\r+\n|\r", "\n", text)


def load_corpus(
    training_path: Path, validation_path: Path | None, window: int, subwords: int | None = None
) -> Corpus:
    """Without a validation file, the last tenth of the training text is held out."""
    training = read_text(training_path)
    if validation_path:
        validation = read_text(validation_path)
    else:
        least = round((window + 1) / VALIDATION_SHARE)
        if len(training) < least:
            raise CorpusError(
                f"The text is too short: {training_path} has {len(training):,} characters, and at "
                f"least {least:,} are needed. Readable output takes 100,000 or more."
            )
        split = int(len(training) * (1 - VALIDATION_SHARE))
        training, validation = training[:split], training[split:]
    vocabulary = Subwords.learn(training, subwords) if subwords else Characters.learn(training)
    unit = "tokens" if subwords else "characters"

    def encode(text: str, purpose: str) -> Tensor:
        tokens = vocabulary.encode(text)
        if len(tokens) <= window:
            raise CorpusError(
                f"The text is too short: {len(tokens)} {unit} are left for {purpose}, "
                f"and at least {window + 1} are needed."
            )
        return torch.tensor(tokens)

    learnt, held_out = encode(training, "training"), encode(validation, "validation")
    ratio = vocabulary.characters_per_token(validation, len(held_out))
    return Corpus(vocabulary, learnt, held_out, ratio)
