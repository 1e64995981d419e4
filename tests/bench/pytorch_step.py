"""Prints the milliseconds of each of PyTorch's steps, with the defaults of `train`, as JSON.

Usage: pytorch_step.py TEXT
"""

import json
import sys
import time
from pathlib import Path

import torch

from trainer.corpus import load_corpus
from trainer.network import Shape, Transformer
from trainer.training import Training, batches

WARM_UP, TIMED = 40, 100

torch.set_num_threads(1)
corpus = load_corpus(Path(sys.argv[1]), None, 64)
network = Transformer(Shape(len(corpus.vocabulary.tokens), 64, 2, 4, 192, 64))
training, stream, times = Training(network, corpus, Path()), batches(corpus.training, 64), []
for _ in range(WARM_UP + TIMED):
    start = time.perf_counter()
    training.step(next(stream), 1)
    times.append(1000 * (time.perf_counter() - start))
print(json.dumps(times[WARM_UP:]))
