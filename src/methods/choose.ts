import { isLeague } from '../game/constant-sum.ts';
import { type GameShape, rangeWidth } from '../game/game.ts';
import { countCells, MAX_INDICES, tableSize } from '../game/space.ts';
import { CERTIFIED_GOALS, certifiesWith } from '../learning/check.ts';
import { Problem } from '../problem.ts';
import type { Algorithm, WholeJob } from '../samples/method.ts';
import type { AlgorithmName, JobOptions, JobSettings } from '../schemas/job-settings.ts';
import { bestDesignAlgorithm } from './best-design.ts';
import { challengeAlgorithm } from './challenge.ts';
import { inEachDesign } from './each-design.ts';
import { foundDesignAlgorithm } from './found-design.ts';
import { noRegretAlgorithm } from './no-regret.ts';
import { raceAlgorithm } from './race.ts';
import { searchAlgorithm } from './search.ts';
import { globalAlgorithm, pspAlgorithm } from './table.ts';

/** The choice of method. Only this file maps a name to an algorithm, and each says what it has. */

/** About ln(1/δ) for one cell of a table. */
const USUAL_THRESHOLD = 10;

const algorithms: Record<AlgorithmName, Algorithm> = {
  psp: pspAlgorithm,
  global: globalAlgorithm,
  'no-regret': noRegretAlgorithm,
  search: searchAlgorithm,
  race: raceAlgorithm,
};

/**
 * The algorithm of a new job: the one that it names, or else the best for its goal. It is stored with the job. The
 * choice reads only settings, those of the job that is `continued` too: one that read samples would have to divide δ.
 * `before` is that job's game.
 */
export function chooseAlgorithm(
  game: GameShape,
  options: JobOptions,
  continued?: JobSettings,
  before = game,
): AlgorithmName {
  const { algorithm, goal, bound } = options;
  if (algorithm) return algorithm;
  if (goal.type === 'ranking' || goal.type === 'challenge') return 'race';
  if (goal.type === 'best-design' && goal.concept === 'found') return 'search';
  if (!CERTIFIED_GOALS.includes(goal.type) || !certifiesWith(bound)) return 'psp';
  if (!continued || 'start' in goal) return 'search';
  return hasDoneMostOf(game, options, continued) || isGrowingLeague(game, before) ? 'psp' : 'search';
}

/**
 * A league that has gained an agent will probably gain more. A search would certify each answer on fresh matches, while
 * a table's matches serve every later round.
 */
function isGrowingLeague(game: GameShape, before: GameShape): boolean {
  const hasGrown = game.players[0].strategies.length > before.players[0].strategies.length;
  return isLeague(game.players) && hasGrown && countCells(game) <= MAX_INDICES;
}

/** Whether an earlier job has filled a table about as closely as this job needs, so that going on with it is cheapest. */
function hasDoneMostOf(game: GameShape, { epsilon, goal }: JobOptions, earlier: JobSettings): boolean {
  if (!algorithms[earlier.algorithm].answersFromTable || countCells(game) > MAX_INDICES) return false;
  if (earlier.samples !== undefined) return true;
  const sampledForThis = earlier.goal.type === 'utilities' || earlier.goal.type === goal.type;
  const isEquilibrium = earlier.goal.type === 'pure-equilibria' && goal.type !== 'regret';
  if (epsilon === undefined) return sampledForThis && earlier.maxQueries === undefined;
  if (earlier.maxQueries === undefined)
    return (sampledForThis || isEquilibrium) && (earlier.epsilon as number) <= epsilon;
  // Even without noise, a profile needs about this many samples.
  const samplesNeeded = (USUAL_THRESHOLD * rangeWidth(game)) / epsilon;
  return sampledForThis && earlier.maxQueries >= tableSize(game.players).profiles * samplesNeeded;
}

/** What runs a job, forecasts its cost and gives its answer. */
export function algorithmOf({ goal, algorithm }: JobSettings): Algorithm<WholeJob> {
  if (goal.type === 'best-design') return goal.concept === 'found' ? foundDesignAlgorithm : bestDesignAlgorithm;
  return inEachDesign(goal.type === 'challenge' ? challengeAlgorithm : algorithms[algorithm]);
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
