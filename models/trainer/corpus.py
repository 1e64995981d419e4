"""Reads training text and turns it into token ids, one for each character."""

import codecs
import hashlib
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

VALIDATION_SHARE = 0.1
DOCUMENT_SIGNATURES = (b"PK\3\4", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"{\\rtf")


class CorpusError(ValueError):
    """The text cannot be trained on; the message says why."""


@dataclass(frozen=True)
class Corpus:
    characters: list[str]
    training: Tensor
    validation: Tensor

    def digest(self) -> str:
        tokens = torch.cat([self.training, self.validation]).numpy().tobytes()
        return hashlib.sha256("".join(self.characters).encode() + tokens).hexdigest()

    def rarest(self) -> int:
        return int(self.training.bincount(minlength=len(self.characters)).argmin())


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    # Without a byte order mark, UTF-16 gives itself away by the zero half of each ASCII character.
    if data.count(0) > len(data) / 20:
        is_little_endian = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if is_little_endian else "utf-16-be")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # Windows-1252 hardly ever forms UTF-8 sequences by chance, so this is UTF-8 with damage.
        readable = data.decode(errors="replace")
        damaged = readable.count("\ufffd")
        if sum(not character.isascii() for character in readable) > 2 * damaged:
            raise
        print("The text is not UTF-8, so it is read as Windows-1252.")
        return data.decode("cp1252")


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
        if data.startswith(DOCUMENT_SIGNATURES):
            raise CorpusError(f"{path} is a document or an archive. Save it as plain text.")
        text = decode(data)
    except OSError as error:
        raise CorpusError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        problem = f"byte {error.start} is not valid {error.encoding}"
        raise CorpusError(f"Cannot read {path}: {problem}. Save it as UTF-8 text.") from error
    if "\0" in text:
        raise CorpusError(
            f"{path} holds NUL bytes, so it is not plain text. Save it as UTF-8 text."
        )
    # Keyboards type accents composed, and GGUF spells the space as U+2581.
    text = unicodedata.normalize("NFC", text).replace("▁", " ").replace("\ufeff", "")
    return re.sub("\r+\n|\r", "\n", text)


def load_corpus(training_path: Path, validation_path: Path | None, window: int) -> Corpus:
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
