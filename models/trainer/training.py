"""The training loop. Its schedule follows the clock, so a run ends on time on any machine."""

import math
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import mean

import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from trainer.corpus import Corpus
from trainer.muon import Muon
from trainer.network import Transformer
from trainer.vocabulary import Subwords

BATCH = 16
MUON_RATE = 0.012
MUON_WEIGHT_DECAY = 0.04
ADAM_RATE = 0.004
# A subword is seen far less often than a character, so its row must move further each time.
SUBWORD_EMBEDDING_RATE = 0.05
WARM_UP_STEPS = 40
DECAY_SHARE = 0.8
VALIDATIONS = 20
# Raise it when the optimizers or the progress change.
CHECKPOINT_VERSION = 2


def loss_on(network: Transformer, windows: Tensor) -> Tensor:
    """Mean nats a token. Each row of `windows` is one longer than the network's input."""
    windows = windows.to(network.turns.device)
    logits = network(windows[:, :-1])
    return functional.cross_entropy(logits.flatten(0, 1), windows[:, 1:].flatten())


def consecutive_windows(tokens: Tensor, window: int) -> Tensor:
    return tokens.unfold(0, window + 1, window)


@torch.no_grad()
def bits_per_token(network: Transformer, tokens: Tensor) -> float:
    network.eval()
    windows = consecutive_windows(tokens, network.shape.window)
    nats = sum(float(loss_on(network, batch)) * len(batch) for batch in torch.split(windows, BATCH))
    return nats / len(windows) / math.log(2)


def batches(tokens: Tensor, window: int) -> Iterator[Tensor]:
    """Visits the whole text once an epoch, cut at new places each time."""
    while True:
        offset = int(torch.randint(min(window, len(tokens) - window), ()))
        windows = consecutive_windows(tokens[offset:], window)
        for rows in torch.split(torch.randperm(len(windows)), BATCH):
            yield windows[rows]


def make_optimizers(
    network: Transformer, embedding_rate: float = ADAM_RATE
) -> list[tuple[torch.optim.Optimizer, float]]:
    """Each optimizer with its peak rate: Muon for the blocks' matrices, AdamW for the rest."""
    matrices = [weights for weights in network.blk.parameters() if weights.dim() == 2]
    embedding = network.token_embd.weight
    others = [w for w in network.parameters() if all(w is not m for m in (*matrices, embedding))]
    return [
        (Muon(matrices, MUON_RATE, MUON_WEIGHT_DECAY), MUON_RATE),
        (torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.0), ADAM_RATE),
        (torch.optim.AdamW([embedding], betas=(0.9, 0.99), weight_decay=0.0), embedding_rate),
    ]


@dataclass
class Progress:
    seconds: float = 0
    steps: int = 0
    tokens: int = 0
    # Minutes, then bits a character on the training and on the validation text.
    history: list[tuple[float, float, float]] = field(default_factory=list)


class Training:
    """A run that can be written to a checkpoint and taken up again."""

    def __init__(self, network: Transformer, corpus: Corpus, checkpoint: Path) -> None:
        self.network = network
        self.corpus = corpus
        self.checkpoint = checkpoint
        rate = SUBWORD_EMBEDDING_RATE if isinstance(corpus.vocabulary, Subwords) else ADAM_RATE
        self.optimizers = make_optimizers(network, rate)
        self.progress = Progress()
        self.identity = f"{CHECKPOINT_VERSION} {corpus.digest()} {network.shape}"

    def save(self) -> None:
        state = {
            "identity": self.identity,
            "network": self.network.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer, _ in self.optimizers],
            "progress": asdict(self.progress),
        }
        partial = self.checkpoint.with_suffix(".part")
        torch.save(state, partial)
        partial.replace(self.checkpoint)

    def resume(self) -> bool:
        """False, with nothing changed, if the checkpoint is of another text, shape or version."""
        state = torch.load(self.checkpoint, map_location="cpu")
        if state["identity"] != self.identity:
            return False
        self.network.load_state_dict(state["network"])
        for (optimizer, _), saved in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        self.progress = Progress(**state["progress"])
        torch.manual_seed(self.progress.steps)  # Or it would read the same batches again.
        return True

    def step(self, batch: Tensor, share_left: float) -> float:
        """Learns from one batch, and returns its loss in bits a character."""
        self.progress.steps += 1
        self.progress.tokens += batch[:, 1:].numel()
        rate = min(1, self.progress.steps / WARM_UP_STEPS, share_left / DECAY_SHARE)
        loss = loss_on(self.network.train(), batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for optimizer, peak_rate in self.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = peak_rate * rate
            optimizer.step()
            optimizer.zero_grad()
        return loss.item() / math.log(2) / self.corpus.characters_per_token

    def run(self, seconds: float) -> Iterator[float]:
        """Trains until `seconds` are spent. Yields the validation loss now and then, and last."""
        progress = self.progress
        stream = batches(self.corpus.training, self.network.shape.window)
        with tqdm(total=100, bar_format="{l_bar}{bar}| {remaining}{postfix}", mininterval=1) as bar:
            while progress.seconds < seconds:
                start = time.monotonic() - progress.seconds
                end = min(seconds, progress.seconds + seconds / VALIDATIONS)
                losses = []
                while progress.seconds < end:
                    losses.append(self.step(next(stream), 1 - progress.seconds / seconds))
                    progress.seconds = time.monotonic() - start
                    bar.set_postfix_str(f"training {losses[-1]:.3f} bits", refresh=False)
                    bar.update(min(100, 100 * progress.seconds / seconds) - bar.n)
                bits = bits_per_token(self.network, self.corpus.validation)
                bits /= self.corpus.characters_per_token
                progress.history.append((progress.seconds / 60, mean(losses), bits))
                yield bits
                self.save()
