"""Reads training text and turns it into token ids, one for each character."""

import codecs
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

VALIDATION_SHARE = 0.1


class CorpusError(ValueError):
    """The text cannot be trained on; the message says why."""


@dataclass(frozen=True)
class Corpus:
    characters: list[str]
    training: Tensor
    validation: Tensor

    def rarest(self) -> int:
        return int(self.training.bincount(minlength=len(self.characters)).argmin())


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
        is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except OSError as error:
        raise CorpusError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise CorpusError(f"{path} is not UTF-8 at byte {error.start}: save it so.") from error
    if "\0" in text:
        raise CorpusError(f"{path} holds NUL bytes, so it is not plain text: save it as UTF-8.")
    # GGUF spells the space as U+2581, so that character cannot be a token of its own.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("▁", " ")


def load_corpus(training_path: Path, validation_path: Path | None, window: int) -> Corpus:
    """Without a validation file, the last tenth of the training text is held out."""
    training = read_text(training_path)
    if validation_path:
        validation = read_text(validation_path)
    else:
        split = int(len(training) * (1 - VALIDATION_SHARE))
        training, validation = training[:split], training[split:]
    # The newline is always a token, because an empty prompt is read as one.
    characters = sorted(set(training) | {"\n"})
    ids = {character: index for index, character in enumerate(characters)}

    def encode(text: str, purpose: str) -> Tensor:
        tokens = [ids[character] for character in text if character in ids]
        if len(tokens) <= window:
            raise CorpusError(
                f"The text is too short: {len(tokens)} characters are left for {purpose}, "
                f"and at least {window + 1} are needed."
            )
        return torch.tensor(tokens)

    return Corpus(characters, encode(training, "training"), encode(validation, "validation"))
