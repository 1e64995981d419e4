"""Evaluates each line that tests/support/python.js sends, and prints its value or error as JSON."""

import json
import sys
import warnings

import tokenstep


def about(model, **options):
    """What JavaScript's engine must have too."""
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        engine = tokenstep.load(model, **options)
    return {
        "model": vars(engine.model),
        "precision": engine.precision,
        "repository": engine.repository and vars(engine.repository),
        "notices": [str(each.message) for each in said if each.category is UserWarning],
        "logits": engine.logits("The cat sat").tolist(),
    }


for line in sys.stdin:
    try:
        value = eval(json.loads(line))
    except ValueError as error:
        value = {"error": str(error)}
    print(json.dumps(value), flush=True)
