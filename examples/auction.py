"""Finds the bid curve of a first-price auction, and checks it against theory.

Run: python3 examples/auction.py [URL]     (with no URL, a service is started)
"""

import random
import sys

import equilibrist


def bid(strategy, value):
    return strategy["shade"] * value - strategy["curve"] * value**2


def auction(profile, seed):
    """Each bidder has a private value with the distribution Beta(2, 2). The highest bid wins, and is paid."""
    generator = random.Random(seed)
    values = [generator.betavariate(2, 2) for _ in profile]
    bids = [bid(strategy, value) for strategy, value in zip(profile, values)]
    price = max(bids)
    utilities = [value - price if seat == bids.index(price) else 0 for seat, value in enumerate(values)]
    return {"utilities": utilities, "metrics": {"revenue": price}}


def textbook(value):
    """The expected highest of the two rivals' values, given that it is lower than this one."""
    return value - value * (9 / 5 - 2 * value + 4 / 7 * value**2) / (3 - 2 * value) ** 2


answer = equilibrist.solve(
    auction,
    players=[{"name": "bidder", "count": 3, "parameters": {"shade": (0.5, 1), "curve": (0, 0.4)}}],
    range=(0, 0.9),
    metrics={"revenue": (0, 1)},
    goal="equilibrium",
    max_queries=20_000,
    seed=1,
    url=sys.argv[1] if len(sys.argv) > 1 else None,
).answer

strategy = answer["play"][0][0]["strategy"]
print(f"shade {strategy['shade']:.3f}, curve {strategy['curve']:.3f}")
for value in (0.25, 0.5, 0.75):
    print(f"value {value:.2f}: bids {bid(strategy, value):.3f}, and in theory {textbook(value):.3f}")
for name, interval in [("regret", answer["regret"]), ("revenue", answer["metrics"]["revenue"])]:
    print(f"{name} [{interval['lower']:.4f}, {interval['upper']:.4f}]")
