import { Certificate } from '../../src/certify/certificate.ts';
import { randomSource } from '../../src/game/hash.ts';

/** Runs a certificate or a loop on `simulate(seats, seed)` until it stops, or has made `queries`. */
export function drive(part, simulate, seed, queries = 1e6) {
  const random = randomSource(seed, 77);
  for (let left = queries; !part.passed; ) {
    const draws = part.plan(left, random);
    if (draws.length === 0) break;
    const drawn = draws.map((profiles) => {
      const run = Math.floor(random() * 2 ** 31);
      left -= profiles.length;
      return { profiles, values: profiles.map((seats) => simulate(seats, run)) };
    });
    part.learn(drawn);
  }
  return part;
}

export function certify(game, proposal, terms) {
  return new Certificate(game, Certificate.begin(game, proposal, terms));
}

export function gameOf(players, range = [0, 1]) {
  return { players: players.map((player, p) => ({ name: `p${p}`, count: 1, ...player })), range, metrics: [] };
}

export function lotteryOf(...profiles) {
  return { lottery: profiles.map((seats) => ({ seats, probability: 1 / profiles.length })) };
}

/** The loop of a job that has run. */
export function loopOf({ saved }) {
  return JSON.parse(new TextDecoder().decode(saved.get('state'))).parts.certified.loop;
}
