import type { Step } from './step.ts';

/** A job for the best design keeps the defaults that it ran with: the concept `pure`, and a thousandth of the range. */
export const designConcepts: Step = {
  job({ job, game }) {
    const { goal } = job.settings;
    if (goal?.type !== 'best-design') return;
    goal.concept ??= 'pure';
    if (game.range) goal.tolerance ??= 1e-3 * (game.range[1] - game.range[0]);
  },
};
