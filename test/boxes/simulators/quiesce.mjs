import { createInterface } from 'node:readline';
import simulate from './module.mjs';

for await (const line of createInterface({ input: process.stdin })) {
  const seats = Object.entries(JSON.parse(line).assignment).flatMap(([role, counts]) =>
    Object.entries(counts).flatMap(([strategy, count]) => new Array(count).fill({ role, strategy })),
  );
  const profile = seats.map(({ role, strategy }) => (role === 'state' ? strategy : JSON.parse(strategy)));
  const payoffs = simulate(profile, 0);
  console.log(JSON.stringify({ players: seats.map((seat, k) => ({ ...seat, payoff: payoffs[k] })) }));
}
