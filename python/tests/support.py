"""Market entry, whose truth is known: with k firms in, each earns 100/k - 40 on average."""

import os
import random
import shlex
import subprocess
import sys
import time
from collections import Counter

import pytest

FIRMS = [{"name": "firm", "count": 4, "strategies": ["out", "in"]}]
GAME = {"players": FIRMS, "range": (-25, 100)}
QUESTION = {**GAME, "epsilon": 2, "seed": 1}


def entry(profile, seed, cost=40):
    demand = random.Random(seed).uniform(60, 140)
    return [demand / profile.count("in") - cost if choice == "in" else 0 for choice in profile]


def logged_entry(profile, seed):
    """Slow enough to be interrupted. It logs each call to the file CALLS."""
    time.sleep(0.001)
    with open(os.environ["CALLS"], "a") as log:
        log.write(f"{os.getpid()} {'-'.join(profile)} {seed}\n")
    return entry(profile, seed)


def calls_in(path):
    return [line.split() for line in path.read_text().splitlines()] if path.exists() else []


def repeats_in(path):
    """The calls that asked again what an earlier one had."""
    return sum(count - 1 for count in Counter((profile, seed) for _, profile, seed in calls_in(path)).values())


def assert_truth(result, cost=40):
    for item in result.utilities()["items"]:
        truth = 100 / item["profile"].count("in") - cost if item["strategy"] == "in" else 0
        assert item["lower"] <= truth <= item["upper"]


def assert_same(result, calm):
    assert (result.job["status"], result.job["queries"]) == ("succeeded", calm.job["queries"])
    for item, expected in zip(result.utilities()["items"], calm.utilities()["items"], strict=True):
        for field in ("samples", "mean", "lower", "upper"):
            assert item[field] == pytest.approx(expected[field], rel=1e-9, abs=1e-9)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def python(code, **options):
    return subprocess.Popen([sys.executable, "-c", code], text=True, **options)


class Server:
    """A service of the test's own, which comes back on the same port."""

    def __init__(self, folder, *flags):
        self.flags = ["--attached", "--log-level", "silent", "--db", str(folder / "test.db"), *flags]
        self.start(0)

    def start(self, port):
        command = [*shlex.split(os.environ["EQUILIBRIST_COMMAND"]), "serve", *self.flags, "--port", str(port)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().split()[-1]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def kill_and_restart(self):
        self.kill()
        self.start(self.url.rpartition(":")[2])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
