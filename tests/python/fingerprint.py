"""The twin of tests/support/fingerprint.js. Usage: fingerprint.py MODEL CASES_AS_JSON"""

import json
import re
import sys

import tokenstep


def keywords(params):
    return {re.sub("[A-Z]", r"_\g<0>", key).lower(): value for key, value in params.items()}


def fingerprint(engine, prompt, mode, params, seed, count):
    mixed, ids = 0x811C9DC5, list(engine.encode(prompt))
    for _ in range(count):
        step = engine.step(ids, mode, seed, **keywords(params))
        for value in [step.id, *step.probabilities.tobytes()]:
            mixed = (mixed ^ value) * 0x01000193 & 0xFFFFFFFF
        ids.append(step.id)
    return mixed


if __name__ == "__main__":
    loaded = tokenstep.load(sys.argv[1])
    print([fingerprint(loaded, **case) for case in json.loads(sys.argv[2])])
