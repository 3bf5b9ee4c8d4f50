"""Times the Python client for bench/suites/python.ts, and prints the figures as JSON."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import equilibrist

URL, SEED = sys.argv[1], int(sys.argv[2])
MEANS = {"a": 0.25, "b": 0.375, "c": 0.5, "d": 0.625}
GAME = {"players": {"row": list(MEANS), "column": list(MEANS)}, "range": (0, 1), "seed": SEED, "url": URL}
THREADS = 8


def trivial(profile, seed):
    return [MEANS[profile[0]] + seed % 1024 / 2046 - 0.25, MEANS[profile[1]] + seed // 1024 % 1024 / 2046 - 0.25]


def timed_solve(function, **fields):
    started = time.perf_counter()
    result = equilibrist.solve(function, **GAME, **fields, progress=False)
    seconds = time.perf_counter() - started
    assert result.job["status"] == "succeeded"
    for item in result.utilities()["items"]:
        assert item["lower"] is None or item["lower"] <= MEANS[item["strategy"]] <= item["upper"]
    return result.job["queries"], seconds


def overhead(**fields):
    """How much longer `solve` takes than the same pool needs for the same calls with nothing to decide."""
    calls = []

    def waits(profile, seed):
        calls.append(seed)
        time.sleep(0.01)
        return trivial(profile, seed)

    with ThreadPoolExecutor(THREADS) as pool:
        queries, seconds = timed_solve(waits, executor=pool, **fields)
        count = len(calls)
        started = time.perf_counter()
        list(pool.map(waits, [["a", "a"]] * count, range(count)))
        bare = time.perf_counter() - started
    return {"queries": queries, "calls": count, "overhead": seconds / bare - 1}


queries, seconds = timed_solve(trivial, epsilon=0.002, delta=1e-6)
figures = {
    "rate": queries / seconds,
    "oneRound": overhead(algorithm="global", samples=300, delta=1e-6),
    "manyRounds": overhead(epsilon=0.07, delta=1e-6),
}
print(json.dumps(figures))
