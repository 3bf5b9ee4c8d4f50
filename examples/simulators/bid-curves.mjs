// A first-price auction whose bidders have private values with the distribution Beta(2, 2).
// The strategy {shade, curve} bids shade·value − curve·value². The metric is the seller's revenue.
import { createHash } from 'node:crypto';

/** The middle one of three uniform numbers has that distribution. */
function privateValue(seed, seat) {
  const random = createHash('sha256').update(`${seed} ${seat}`).digest();
  return [0, 4, 8].map((at) => random.readUInt32BE(at) / 2 ** 32).sort((a, b) => a - b)[1];
}

export default function simulate(profile, seed) {
  const values = profile.map((_, seat) => privateValue(seed, seat));
  const bids = profile.map(({ shade, curve }, seat) => shade * values[seat] - curve * values[seat] ** 2);
  const price = Math.max(...bids);
  const utilities = values.map((value, seat) => (seat === bids.indexOf(price) ? value - price : 0));
  return { utilities, metrics: [price] };
}
