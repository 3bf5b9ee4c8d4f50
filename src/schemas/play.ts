import { z } from 'zod';
import { mix } from './common.ts';

export const strategy = z
  .union([z.string(), z.number(), z.record(z.string(), z.number())], {
    error: 'must be a name, a number, or an object with a number for each parameter',
  })
  .describe('A strategy as the simulator gets it.');

export const play = z
  .array(z.array(z.strictObject({ strategy, probability: z.number().min(0) })))
  .describe('For each player, the strategies that it uses, with their probabilities.');

export const mixOrPlay = z.union([mix, play], {
  error:
    'must have an entry for each player: a mix such as {"up": 1}, or a list such as [{"strategy": 0.5, "probability": 1}]',
});
