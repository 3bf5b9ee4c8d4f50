import { Problem } from '../problem.ts';
import type { Algorithm } from '../sampling/sampler.ts';

function unavailable(): never {
  throw new Problem(422, 'algorithm: "no-regret" is not available in this version. Use "psp" or "global".');
}

export const noRegretAlgorithm: Algorithm = {
  check: unavailable,
  forecast: unavailable,
  start: unavailable,
  answer: unavailable,
};
