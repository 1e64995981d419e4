"""The training loop. Its schedule follows the clock, so a run ends on time on any machine."""

import math
import time
from collections.abc import Callable, Iterator

import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from trainer.corpus import Corpus
from trainer.muon import Muon
from trainer.network import Transformer

BATCH = 16
MUON_RATE = 0.012
MUON_WEIGHT_DECAY = 0.04
ADAM_RATE = 0.004
WARM_UP_STEPS = 40
DECAY_SHARE = 0.8
SECONDS_BETWEEN_SAVES = 300


def loss_on(network: Transformer, windows: Tensor) -> Tensor:
    """Mean nats a character. Each row of `windows` is one longer than the network's input."""
    logits = network(windows[:, :-1])
    return functional.cross_entropy(logits.flatten(0, 1), windows[:, 1:].flatten())


def consecutive_windows(tokens: Tensor, window: int) -> Tensor:
    return tokens.unfold(0, window + 1, window)


@torch.no_grad()
def bits_per_character(network: Transformer, tokens: Tensor) -> float:
    windows = consecutive_windows(tokens, network.shape.window)
    nats = sum(float(loss_on(network, batch)) * len(batch) for batch in windows.split(BATCH))
    return nats / len(windows) / math.log(2)


def batches(tokens: Tensor, window: int) -> Iterator[Tensor]:
    """Visits the whole text once an epoch, cut at new places each time."""
    while True:
        offset = int(torch.randint(min(window, len(tokens) - window), ()))
        windows = consecutive_windows(tokens[offset:], window)
        for rows in torch.randperm(len(windows)).split(BATCH):
            yield windows[rows]


def make_optimizers(network: Transformer) -> list[tuple[torch.optim.Optimizer, float]]:
    """Each optimizer with its peak rate: Muon for the blocks' matrices, AdamW for the rest."""
    matrices = [weights for weights in network.blk.parameters() if weights.dim() == 2]
    others = [w for w in network.parameters() if all(w is not matrix for matrix in matrices)]
    return [
        (Muon(matrices, MUON_RATE, MUON_WEIGHT_DECAY), MUON_RATE),
        (torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.0), ADAM_RATE),
    ]


def train(network: Transformer, corpus: Corpus, seconds: float, save: Callable[[], None]) -> None:
    """Trains for `seconds`, calling `save` now and then and at the end."""
    optimizers = make_optimizers(network)
    start = last_save = time.monotonic()
    seen = 0
    progress = tqdm(total=100, bar_format="{l_bar}{bar}| {remaining}{postfix}", mininterval=2)
    for step, batch in enumerate(batches(corpus.training, network.shape.window), start=1):
        done = (time.monotonic() - start) / seconds
        if done >= 1:
            break
        loss = loss_on(network, batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for optimizer, peak_rate in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = peak_rate * min(1, step / WARM_UP_STEPS, (1 - done) / DECAY_SHARE)
            optimizer.step()
            optimizer.zero_grad()
        seen += batch[:, 1:].numel()
        progress.set_postfix_str(f"{loss.item() / math.log(2):.3f} bits, {seen:,} read", False)
        progress.update(100 * done - progress.n)
        if time.monotonic() - last_save > SECONDS_BETWEEN_SAVES:
            save()
            last_save = time.monotonic()
    progress.close()
    save()
