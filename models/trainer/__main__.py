"""The trainer's command line: python -m trainer text.txt"""

import argparse
import math
import sys
from pathlib import Path

import torch
from tqdm import tqdm

from trainer.corpus import Corpus, CorpusError, load_corpus
from trainer.export import write_gguf
from trainer.network import Shape, Transformer
from trainer.plot import write_loss_plot
from trainer.training import Training
from trainer.vocabulary import FEWEST_SUBWORDS, MOST_SUBWORDS

HEAD_SIZE = 32
WINDOW = 256
# A shorter text is read many times over in one run, and dropout slows the learning of it by heart.
LONG_TEXT = 5_000_000
DROPOUT_FOR_SHORT_TEXT = 0.1


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m trainer", description="Train a model and write it as GGUF."
    )
    parser.add_argument("corpus", type=Path, help="the training text")
    parser.add_argument("--output", type=Path, help="the GGUF file (default: trained/NAME.gguf)")
    parser.add_argument("--validation", type=Path, help="held-out text (default: the last tenth)")
    parser.add_argument("--minutes", type=float, default=10, help="training time (default: 10)")
    parser.add_argument("--width", type=int, default=128, help="a multiple of 32 (default: 128)")
    parser.add_argument("--layers", type=int, default=4, help="blocks (default: 4)")
    parser.add_argument(
        "--subwords", type=int, help="learn up to so many tokens by BPE (default: characters)"
    )
    parser.add_argument("--seed", type=int, default=0, help="for weights and order (default: 0)")
    return parser


def make_network(corpus: Corpus, width: int, layers: int) -> Transformer:
    tokens = len(corpus.vocabulary.tokens)
    shape = Shape(tokens, width, layers, width // HEAD_SIZE, 3 * width, WINDOW)
    characters = len(corpus.training) * corpus.characters_per_token
    dropout = DROPOUT_FOR_SHORT_TEXT if characters < LONG_TEXT else 0
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    network = Transformer(shape, dropout).to(device)
    size = sum(weights.numel() for weights in network.parameters())
    print(f"{len(corpus.training):,} tokens, from a vocabulary of {tokens:,}.")
    print(f"Training {size:,} parameters on {device}.")
    return network


def train(training: Training, minutes: float, output: Path) -> None:
    """The file always holds the weights that have done best on the validation text."""
    corpus, progress = training.corpus, training.progress
    best = min((bits for *_, bits in progress.history), default=math.inf)
    plot = output.with_suffix(".loss.png")
    for bits in training.run(minutes * 60):
        tqdm.write(f"{progress.seconds / 60:6.1f} min: validation {bits:.4f} bits a character")
        if bits < best:
            best = bits
            write_gguf(output, training.network, corpus.vocabulary)
        write_loss_plot(plot, progress.history)
    training.checkpoint.unlink()
    print(f"Read {progress.tokens:,} tokens. Wrote {output} and {plot}.")
    print(f"Best validation loss: {best:.4f} bits ({best * math.log(2):.4f} nats) a character.")


def main() -> None:
    parser = make_parser()
    options = parser.parse_args()
    if options.width <= 0 or options.width % HEAD_SIZE:
        parser.error(f"--width must be a positive multiple of {HEAD_SIZE}, not {options.width}")
    if not (0 < options.minutes < math.inf and options.layers > 0):
        parser.error("--minutes and --layers must be above 0")
    if options.subwords is not None and not FEWEST_SUBWORDS <= options.subwords <= MOST_SUBWORDS:
        parser.error(
            f"--subwords must be from {FEWEST_SUBWORDS} (every byte, and an end token) "
            f"to {MOST_SUBWORDS}, not {options.subwords}"
        )
    try:
        corpus = load_corpus(options.corpus, options.validation, WINDOW, options.subwords)
    except CorpusError as error:
        sys.exit(str(error))
    output = options.output or Path("trained") / f"{options.corpus.stem}.gguf"
    output.parent.mkdir(parents=True, exist_ok=True)

    torch.manual_seed(options.seed)
    network = make_network(corpus, options.width, options.layers)
    training = Training(network, corpus, output.with_suffix(".checkpoint.pt"))
    if training.checkpoint.exists():
        if not training.resume():
            sys.exit(
                f"{training.checkpoint} is from another text, size or version of the trainer. "
                "Delete it to start anew."
            )
        print(f"Resuming at {training.progress.seconds / 60:.2f} minutes.")
    elif output.exists():
        # Saved runs replay only with the very file that made them.
        sys.exit(f"{output} exists, and saved runs may need it. Move it, or choose another output.")
    try:
        training.save()
        train(training, options.minutes, output)
    except KeyboardInterrupt:
        training.save()
        sys.exit("\nStopped. Run the same command again to resume.")


if __name__ == "__main__":
    main()
