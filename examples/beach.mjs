// Hotelling's beach behind HTTP, for the demo. Run it with: node beach.mjs [PORT]
// Two ice-cream sellers each pick a spot from 0 to 10. Twenty bathers lie down at random spots, and each buys from the
// nearer seller, or half from each. A utility is a seller's share of the sales, in [0, 1].
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const SPOTS = 11;
const BATHERS = 20;

function simulate(first, second, seed) {
  let sales = 0;
  for (let bather = 0; bather < BATHERS; bather++) {
    // A quick hash of the seed and the bather.
    let bits = Math.imul(seed + bather * 0x9e3779b9, 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
    const spot = ((bits ^ (bits >>> 16)) >>> 1) % SPOTS;
    sales += (1 + Math.sign(Math.abs(spot - second) - Math.abs(spot - first))) / 2;
  }
  return [sales / BATHERS, (BATHERS - sales) / BATHERS];
}

const server = createServer(async (request, response) => {
  const { batch } = await json(request);
  const utilities = batch.map(({ profile, seeds }) => {
    const [first, second] = profile.map(Number);
    return seeds.map((seed) => simulate(first, second, seed));
  });
  response.end(JSON.stringify({ utilities }));
}).listen(process.argv[2] ?? 9000, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
