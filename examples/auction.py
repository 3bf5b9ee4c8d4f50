"""Checks the textbook equilibria of two sealed-bid auctions, and their revenue, through the service.

Start the service with: equilibrist serve --simulators examples/simulators
Then run:               python3 examples/auction.py [URL]
"""
import json, os, sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVICE = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080"


def call(path, body=None):
    headers = {"Content-Type": "application/json"}
    if "EQUILIBRIST_TOKEN" in os.environ:
        headers["Authorization"] = "Bearer " + os.environ["EQUILIBRIST_TOKEN"]
    try:
        with urlopen(Request(f"{SERVICE}/v1/{path}", body and json.dumps(body).encode(), headers)) as reply:
            return json.load(reply)
    except HTTPError as error:
        sys.exit(json.load(error)["detail"])


def auction(price):
    return call("games", {
        "name": f"{price}-price auction",
        "players": [{"name": "bidder", "count": 3, "strategies": ["1/3", "1/2", "2/3", "5/6", "1"]}],
        "range": [0, 1],
        "metrics": [{"name": "revenue", "range": [0, 1]}],
        "simulator": {"type": "local", "name": "auction", "params": {"price": price}},
    })


def when_all_bid(game, share):
    """What one bidder could gain by bidding another share, and what the seller earns."""
    goal = {"type": "regret", "mix": [{share: 1}], "metrics": {"revenue": 0.01}}
    job = call("jobs", {"gameId": game["id"], "goal": goal, "epsilon": 0.01, "seed": 1})
    while job["status"] in ("queued", "running"):
        job = call(f"jobs/{job['id']}?wait=60")
    if job["status"] != "succeeded":
        sys.exit(job.get("error", {}).get("detail", f"The job was {job['status']}."))
    return call(f"jobs/{job['id']}/answer")


def bounds(interval):
    return f"[{interval['lower']:.4f}, {interval['upper']:.4f}]"


first, second = auction("first"), auction("second")
for game, share in [(first, "2/3"), (first, "1"), (second, "1")]:
    answer = when_all_bid(game, share)
    regret, revenue = bounds(answer["regret"]), bounds(answer["metrics"]["revenue"])
    print(f"{game['name']}, all bid {share} of their value: regret {regret}, revenue {revenue}")
