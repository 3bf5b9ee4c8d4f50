// One match of the repeated prisoner's dilemma between two agents: 30 rounds, in which 1 move in 16 comes out wrong.
// A utility is the mean score of a round, in [0, 5].
import { createHash } from 'node:crypto';

const ROUNDS = 30;

// An agent sees both sides' moves so far, and returns true to cooperate.
const agents = {
  cooperator: () => true,
  defector: () => false,
  'tit-for-tat': (_mine, theirs) => theirs.at(-1) ?? true,
  grudger: (_mine, theirs) => !theirs.includes(false),
  pavlov: (mine, theirs) => mine.at(-1) === theirs.at(-1),
};

const score = (mine, theirs) => (mine ? (theirs ? 3 : 0) : theirs ? 5 : 1);

export default function simulate(profile, seed) {
  const random = createHash('sha512').update(String(seed)).digest();
  const moves = [[], []];
  const totals = [0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const slips = (seat) => random[2 * round + seat] < 16;
    const now = profile.map((agent, seat) => agents[agent](moves[seat], moves[1 - seat]) !== slips(seat));
    for (const seat of [0, 1]) {
      moves[seat].push(now[seat]);
      totals[seat] += score(now[seat], now[1 - seat]);
    }
  }
  return totals.map((total) => total / ROUNDS);
}
