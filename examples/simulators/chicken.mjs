// A noisy game of chicken as a local module. Its utilities lie in [-1, 5].
import { createHash } from 'node:crypto';

const payoffs = { 'yield,yield': [3, 3], 'yield,dare': [1, 4], 'dare,yield': [4, 1], 'dare,dare': [0, 0] };

export default function simulate(profile, seed) {
  const random = createHash('sha256').update(`${profile} ${seed}`).digest();
  return payoffs[profile].map((payoff, seat) => payoff + (2 * random[seat]) / 255 - 1);
}
