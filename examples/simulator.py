# A noisy game of chicken behind HTTP. Run it with: python3 simulator.py [PORT]
import json, random, sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PAYOFFS = {("yield", "yield"): (3, 3), ("yield", "dare"): (1, 4), ("dare", "yield"): (4, 1), ("dare", "dare"): (0, 0)}

def simulate(profile, seed):
    rng = random.Random(seed)
    return [payoff + rng.uniform(-1, 1) for payoff in PAYOFFS[tuple(profile)]]

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        batch = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["batch"]
        utilities = [[simulate(entry["profile"], seed) for seed in entry["seeds"]] for entry in batch]
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps({"utilities": utilities}).encode())

server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 9000), Handler)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
