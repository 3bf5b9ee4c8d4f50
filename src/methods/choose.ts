import type { GameShape } from '../game/game.ts';
import { Problem } from '../problem.ts';
import type { Algorithm } from '../sampler/sampler.ts';
import type { AlgorithmName, JobOptions, JobSettings } from '../schemas/job-settings.ts';
import { bestDesignAlgorithm } from './best-design.ts';
import { inEveryDesign } from './every-design.ts';
import { noRegretAlgorithm } from './no-regret.ts';
import { raceAlgorithm } from './race.ts';
import { globalAlgorithm, pspAlgorithm } from './table.ts';

/** The choice of method. No other file asks for an algorithm by its name: each says what it has. */

const algorithms: Record<AlgorithmName, Algorithm> = {
  psp: pspAlgorithm,
  global: globalAlgorithm,
  'no-regret': noRegretAlgorithm,
  race: raceAlgorithm,
};

/** The algorithm of a new job: the one that it names, or else the best for its goal. It is stored with the job. */
export function chooseAlgorithm(_game: GameShape, options: JobOptions): AlgorithmName {
  return options.algorithm ?? (options.goal.type === 'ranking' ? 'race' : 'psp');
}

/** What runs a job, forecasts its cost and gives its answer. */
export function algorithmOf(game: GameShape, settings: JobSettings): Algorithm {
  if (settings.goal.type === 'best-design') return bestDesignAlgorithm;
  const algorithm = algorithms[settings.algorithm];
  return game.designs ? inEveryDesign(algorithm) : algorithm;
}

/** Whether the algorithm that a user named runs on a known or imported game. One that is left out needs a simulator. */
export function playsOnTables(name: string | undefined): boolean {
  return Object.entries(algorithms).some(([key, { fields }]) => key === name && fields.includes('tableFrom'));
}

/** Refuses a field that only another algorithm takes. */
export function checkOwnFields(settings: JobSettings): void {
  const { fields } = algorithms[settings.algorithm];
  for (const [name, other] of Object.entries(algorithms)) {
    const misplaced = other.fields.find((field) => settings[field] !== undefined && !fields.includes(field));
    if (!misplaced) continue;
    throw new Problem(
      'invalid',
      `${misplaced}: only algorithm "${name}" takes it. Set that algorithm, or leave it out.`,
    );
  }
}
