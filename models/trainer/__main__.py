"""The trainer's command line: python -m trainer text.txt --output model.gguf"""

import argparse
from pathlib import Path

import torch
from tqdm import tqdm

from trainer.corpus import CorpusError, load_corpus
from trainer.export import write_gguf
from trainer.network import Shape, Transformer
from trainer.training import bits_per_character, train

HEAD_SIZE = 32
WINDOW = 256


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m trainer", description="Train a character model and write it as GGUF."
    )
    parser.add_argument("corpus", type=Path, help="the training text")
    parser.add_argument("--output", type=Path, required=True, help="the GGUF file to write")
    parser.add_argument("--validation", type=Path, help="held-out text (default: the last tenth)")
    parser.add_argument("--minutes", type=float, default=15, help="training time (default: 15)")
    parser.add_argument("--width", type=int, default=128, help="a multiple of 32 (default: 128)")
    parser.add_argument("--layers", type=int, default=4, help="blocks (default: 4)")
    parser.add_argument("--seed", type=int, default=0, help="for weights and order (default: 0)")
    return parser


def main() -> None:
    parser = make_parser()
    options = parser.parse_args()
    if options.width <= 0 or options.width % HEAD_SIZE:
        parser.error(f"--width must be a positive multiple of {HEAD_SIZE}, not {options.width}")
    if options.minutes <= 0 or options.layers <= 0:
        parser.error("--minutes and --layers must be above 0")
    try:
        corpus = load_corpus(options.corpus, options.validation, WINDOW)
    except CorpusError as error:
        parser.error(str(error))
    options.output.parent.mkdir(parents=True, exist_ok=True)

    torch.manual_seed(options.seed)
    shape = Shape(
        vocabulary=len(corpus.characters),
        width=options.width,
        layers=options.layers,
        heads=options.width // HEAD_SIZE,
        hidden=3 * options.width,
        window=WINDOW,
    )
    network = Transformer(shape)
    print(f"{sum(weights.numel() for weights in network.parameters()):,} parameters")

    def save() -> None:
        torch.save(network.state_dict(), options.output.with_suffix(".pt"))
        write_gguf(options.output, network, corpus.characters, corpus.rarest())
        bits = bits_per_character(network, corpus.validation)
        tqdm.write(f"Wrote {options.output}: {bits:.4f} bits a character on the validation text")

    train(network, corpus, options.minutes * 60, save)


if __name__ == "__main__":
    main()
