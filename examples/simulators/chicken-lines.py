# A noisy game of chicken as a local program: a request on each line of stdin, a reply on each line of stdout.
import json, random, sys

PAYOFFS = {("yield", "yield"): (3, 3), ("yield", "dare"): (1, 4), ("dare", "yield"): (4, 1), ("dare", "dare"): (0, 0)}

def simulate(profile, seed):
    rng = random.Random(seed)
    return [payoff + rng.uniform(-1, 1) for payoff in PAYOFFS[tuple(profile)]]

for line in sys.stdin:
    batch = json.loads(line)["batch"]
    utilities = [[simulate(entry["profile"], seed) for seed in entry["seeds"]] for entry in batch]
    print(json.dumps({"utilities": utilities}), flush=True)
