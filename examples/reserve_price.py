"""Finds the reserve price that earns a second-price auction most, once the bidders have adapted to it.

Run: python3 examples/reserve_price.py [URL]     (with no URL, a service is started)
"""

import random
import sys

import equilibrist

RESERVES = [0, 0.25, 0.5, 0.75]


def auction(shares, seed, reserve):
    """Two bidders have private values, uniform in [0, 1], and each bids a share of its value."""
    generator = random.Random(seed)
    values = [generator.random() for _ in shares]
    bids = [share * value for share, value in zip(shares, values)]
    if max(bids) < reserve:
        return {"utilities": [0, 0], "metrics": {"revenue": 0}}
    winner = bids.index(max(bids))
    paid = max(min(bids), reserve)
    utilities = [value - paid if seat == winner else 0 for seat, value in enumerate(values)]
    return {"utilities": utilities, "metrics": {"revenue": paid}}


result = equilibrist.solve(
    auction,
    players=[{"name": "bidder", "count": 2, "strategies": [0.5, 1, 1.5]}],
    range=(-0.5, 1),
    metrics={"revenue": (0, 1.5)},
    designs={f"reserve {reserve}": {"reserve": reserve} for reserve in RESERVES},
    goal={"type": "best-design", "metric": "revenue"},
    epsilon=0.01,
    seed=1,
    url=sys.argv[1] if len(sys.argv) > 1 else None,
)

for reserve, item in zip(RESERVES, result.answer["items"]):
    # Bidding one's value is dominant, and then earns the seller this much (Myerson, 1981).
    theory = 1 / 3 + reserve**2 - 4 * reserve**3 / 3
    value = item["value"]
    print(f"{item['design']}: revenue [{value['lower']:.3f}, {value['upper']:.3f}], in theory {theory:.3f}")
print(f"Best: {result.answer['design']}, from {result.job['queries']} queries")
