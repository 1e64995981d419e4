"""Trains a small transformer, to the same file as the page does."""

import hashlib
from collections.abc import Callable

from . import _core, results
from ._built.catalogue import MOST_ROUNDS, MOST_STEPS
from ._checks import check_index, check_seed, is_number, refuse
from ._corpus import clean_corpus
from ._given import given
from ._loading import check_kernels
from ._messages import message
from .engine import Seed


def train(
    text: str,
    *,
    steps: int = 1500,
    seed: Seed = 0,
    width: int = 64,
    layers: int = 2,
    window: int = 64,
    rounds: int = 1,
    until: int | None = None,
    on_progress: Callable[[results.TrainProgress], object] | None = None,
) -> results.Trained:
    """Learns from all of the text but its last tenth. The result's `model` is for `load`.

    Each round after the first doubles the steps so far. `until` is a step to stop at, in any round.
    """
    if not (is_number(rounds) and rounds in range(1, MOST_ROUNDS + 1)):
        refuse("rounds", message("wholeFromTo", least=1, most=MOST_ROUNDS), rounds)
    if not (on_progress is None or callable(on_progress)):
        refuse("on_progress", message("anyFunction"), on_progress)
    check_kernels()
    shape = given(width), given(layers), given(window)
    trainer = _core.start_training(clean_corpus(text), given(steps), check_seed(seed), *shape)
    last = (
        int(steps * 2 ** (rounds - 1)) if until is None else check_index("until", until, MOST_STEPS)
    )
    for step in range(last + 1):
        loss, is_checkpoint = trainer.take_step()
        if is_checkpoint:
            checkpoint = results.Checkpoint(*trainer.curve()["checkpoints"][-1])
        if on_progress and step > 0:
            on_progress(results.TrainProgress(step, last, loss, checkpoint))
    model, curve = trainer.model(), trainer.curve()
    return results.Trained(
        model,
        hashlib.sha256(model).hexdigest(),
        curve["weights"],
        curve["losses"],
        [results.Checkpoint(*each) for each in curve["checkpoints"]],
        results.Baselines(*curve["baselines"]),
        results.Probe(*curve["probe"]),
        curve["overfits_after"],
    )
