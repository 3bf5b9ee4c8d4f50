// A noisy game of chicken behind HTTP. Run it with: node simulator.mjs [PORT]
import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const payoffs = { 'yield,yield': [3, 3], 'yield,dare': [1, 4], 'dare,yield': [4, 1], 'dare,dare': [0, 0] };

function simulate(profile, seed) {
  const random = createHash('sha256').update(`${profile} ${seed}`).digest();
  return payoffs[profile].map((payoff, seat) => payoff + (2 * random[seat]) / 255 - 1);
}

const server = createServer(async (request, response) => {
  const { batch } = await json(request);
  const utilities = batch.map(({ profile, seeds }) => seeds.map((seed) => simulate(profile, seed)));
  response.end(JSON.stringify({ utilities }));
}).listen(process.argv[2] ?? 9000, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
