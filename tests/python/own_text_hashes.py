"""The twin of `ownTextHashes` in tests/support/fingerprint.js. It reads OWN_TEXT."""

import json
import sys

from fingerprint import fingerprint

import tokenstep

case = json.load(sys.stdin)
trained = [tokenstep.train(case["text"], **each) for each in case["trainings"]]
counted = [tokenstep.count(case["text"], **each) for each in case["counts"]]
hashes = [
    *([each.sha256, each.checkpoints[-1].unseen, each.baselines.counts[4]] for each in trained),
    *([each.model.sha256, fingerprint(each, **case["run"])] for each in counted),
]
json.dump(hashes, sys.stdout)
