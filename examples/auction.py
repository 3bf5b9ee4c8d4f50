"""Checks the textbook equilibria of two sealed-bid auctions, and their revenue.

Run: python3 examples/auction.py [URL]     (with no URL, a service is started)
"""

import random
import sys
from fractions import Fraction

import equilibrist

SHARES = {name: float(Fraction(name)) for name in ["1/3", "1/2", "2/3", "5/6", "1"]}


def auction(profile, seed, price):
    """Each bidder has a private value, uniform in [0, 1], and bids the share of it that its strategy names."""
    generator = random.Random(seed)
    values = [generator.random() for _ in profile]
    bids = [SHARES[strategy] * value for strategy, value in zip(profile, values)]
    highest, second = sorted(bids, reverse=True)[:2]
    winner = bids.index(highest)
    paid = highest if price == "first" else second
    utilities = [value - paid if seat == winner else 0 for seat, value in enumerate(values)]
    return {"utilities": utilities, "metrics": {"revenue": paid}}


def when_all_bid(price, share):
    """What one bidder could gain by bidding another share, and what the seller earns."""
    return equilibrist.solve(
        auction,
        name=f"{price}-price auction",
        players=[{"name": "bidder", "count": 3, "strategies": list(SHARES)}],
        range=(0, 1),
        metrics={"revenue": (0, 1)},
        params={"price": price},
        goal={"type": "regret", "mix": [{share: 1}], "metrics": {"revenue": 0.01}},
        epsilon=0.01,
        seed=1,
        url=sys.argv[1] if len(sys.argv) > 1 else None,
    ).answer


def bounds(interval):
    return f"[{interval['lower']:.4f}, {interval['upper']:.4f}]"


for price, share in [("first", "2/3"), ("first", "1"), ("second", "1")]:
    answer = when_all_bid(price, share)
    regret, revenue = bounds(answer["regret"]), bounds(answer["metrics"]["revenue"])
    print(f"{price}-price auction, all bid {share} of their value: regret {regret}, revenue {revenue}")
