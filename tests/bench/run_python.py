"""Times the Python package, in milliseconds a token. Usage: run_python.py LARGE_MODEL"""

import statistics
import sys
import time

import tokenstep


def by_steps(engine, seed, count):
    ids = engine.encode("One day").tolist()
    for _ in range(count):
        ids.append(engine.step(ids, "top-p", seed, temperature=1.5).id)
    return count


def by_generate(engine, seed, count):
    return len(engine.generate("One day", "top-p", seed, count, temperature=1.5).ids)


for model, count in [(None, 200), (sys.argv[1], 24)]:
    for draw in (by_steps, by_generate):
        engine, times = tokenstep.load(model), []
        # Each seed writes another text, which the cache does not hold.
        for seed in range(9):
            start = time.perf_counter()
            drawn = draw(engine, seed, count)
            times.append(1000 * (time.perf_counter() - start) / drawn)
        spread = f"{statistics.median(times):.3g} ({min(times):.3g} to {max(times):.3g})"
        print(f"{engine.model.name}, {draw.__name__}: {spread}")
