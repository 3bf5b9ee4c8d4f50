import { MAX_INDICES } from '../../game/space.ts';
import type { Game, Job } from '../api/types.ts';
import { numberIn } from '../ui/fields.tsx';

/** The form of a new job, as typed. */
export interface Draft {
  name: string;
  goal: string;
  /** For the goal `maximin`. */
  player: string;
  epsilon: string;
  delta: string;
  maxQueries: string;
  seed: string;
  algorithm: string;
  bound: string;
}

/** The goals that learners can reach without a table. */
export const LEARNED_GOALS = ['equilibrium', 'correlated', 'coarse-correlated'];

/** A fiftieth of the range, as a round number. */
function modestEpsilon({ range }: Game): string {
  return range ? String(Number(((range[1] - range[0]) / 50).toPrecision(1))) : '';
}

/** A job that succeeded is continued at half its tolerance, and any other at the same. */
export function draftOf(game: Game, old?: Job): Draft {
  const tooLarge = (game.indices ?? Infinity) > MAX_INDICES;
  const epsilon = old?.epsilon && (old.status === 'succeeded' ? old.epsilon / 2 : old.epsilon);
  return {
    name: '',
    goal: old?.goal.type ?? (tooLarge ? 'coarse-correlated' : 'utilities'),
    player: old && 'player' in old.goal ? String(old.goal.player) : game.players[0].name,
    epsilon: String(epsilon ?? modestEpsilon(game)),
    delta: String(old?.delta ?? 0.05),
    maxQueries: '',
    seed: '',
    algorithm: old?.algorithm ?? (tooLarge ? 'no-regret' : 'psp'),
    bound: old?.bound ?? (game.range ? 'betting' : 'normal'),
  };
}

/** The body of `POST /v1/jobs`. What the form does not show is taken from the job that is continued. */
export function jobRequest(game: Game, draft: Draft, old?: Job): object {
  const sameGoal = old?.goal.type === draft.goal;
  return {
    gameId: game.id,
    name: draft.name.trim() || undefined,
    goal: { ...(sameGoal && old.goal), type: draft.goal, ...(draft.goal === 'maximin' && { player: draft.player }) },
    epsilon: numberIn(draft.epsilon),
    delta: numberIn(draft.delta),
    maxQueries: numberIn(draft.maxQueries),
    seed: numberIn(draft.seed),
    algorithm: draft.algorithm,
    bound: draft.bound,
    ...(old && {
      continueFrom: old.id,
      beta: old.beta,
      keepSamples: old.keepSamples,
      tableFrom: old.tableFrom,
      learner: sameGoal ? old.learner : undefined,
    }),
  };
}
