// A sealed-bid auction of one item among up to eight bidders, whose private values are uniform in [0, 1].
// A strategy such as "2/3" bids that share of the value. With params.price "second" the winner pays the second bid.
import { createHash } from 'node:crypto';

function share(strategy) {
  const [top, bottom = 1] = strategy.split('/');
  return top / bottom;
}

export default function simulate(profile, seed, { price = 'first' }) {
  const random = createHash('sha256').update(String(seed)).digest();
  const values = profile.map((_, seat) => random.readUInt32BE(4 * seat) / 2 ** 32);
  const bids = profile.map((strategy, seat) => share(strategy) * values[seat]);
  const [highest, second] = bids.toSorted((a, b) => b - a);
  const winner = bids.indexOf(highest);
  const paid = price === 'second' ? second : highest;
  return { utilities: values.map((value, seat) => (seat === winner ? value - paid : 0)), metrics: [paid] };
}
