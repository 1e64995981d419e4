"""Writes an untrained model of 7 MB with a window of 2,048. Usage: wide_model.py OUTPUT"""

import string
import sys
from pathlib import Path

import torch

from trainer.export import write_gguf
from trainer.network import Shape, Transformer
from trainer.vocabulary import Characters

torch.manual_seed(0)
characters = list(f"\n {string.ascii_letters}")
shape = Shape(len(characters), width=256, layers=8, heads=4, hidden=704, window=2048)
write_gguf(Path(sys.argv[1]), Transformer(shape), Characters(characters))
