import type { CostLimits } from '../contracts/forecast.ts';
import { findDesign, inDesign, sayInDesign, withoutDesigns } from '../game/designs.ts';
import type { Design, GameShape } from '../game/game.ts';
import { checkTableSize } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { Algorithm, Method, Progress, Step, WholeJob } from '../samples/method.ts';
import { designSettings } from '../samples/store.ts';

/** A job on a game with designs is one ordinary job for each design, whose rounds are drawn together. */

export function designsOf({ designs }: GameShape): Design[] {
  return designs as Design[];
}

/** Does a design's work, and names the design in what that throws. */
export async function workInDesign<Result>(
  job: WholeJob,
  design: number,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw inDesign(designsOf(job.game)[design].name, error);
  }
}

/** A job is as far from its goal as its worst design. */
export function joinProgress(game: GameShape, byDesign: Progress[]): Progress {
  return {
    achievedEpsilon: Math.max(...byDesign.map(({ achievedEpsilon }) => achievedEpsilon)),
    warnings: designsOf(game).flatMap(({ name }, design) =>
      (byDesign[design].warnings ?? []).map((warning) => sayInDesign(name, warning)),
    ),
  };
}

function sumOf<Item>(items: Item[], value: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0);
}

/** Meets a goal in every design. Those that are still running share what is left of the budget equally. */
function startEach(job: WholeJob, methods: Method[]): Method {
  const first: Step = { status: 'running', achievedEpsilon: Infinity };
  /** Each design's latest step. */
  const { steps } = job.state.own('designs', { steps: methods.map(() => first) });
  const running = (): number[] => [...steps.keys()].filter((design) => steps[design].status === 'running');
  const spent = (design: number): number => job.designs[design].samples.queries;

  async function planAll(budget: number): Promise<Step['status']> {
    let left = budget;
    for (let designs = running(); designs.length > 0; designs = running()) {
      const each = Math.ceil((left + sumOf(designs, spent)) / designs.length);
      // A design that has had its share waits, since another may end and leave it more.
      const waiting = designs.filter((design) => spent(design) >= each && left > 0);
      for (const design of designs.filter((one) => !waiting.includes(one))) {
        const share = Math.max(0, Math.min(left, each - spent(design)));
        steps[design] = await workInDesign(job, design, () => methods[design].plan(share));
        left -= job.designs[design].samples.ordered;
      }
      if (running().length > waiting.length) return 'running';
    }
    return steps.some(({ status }) => status === 'exhausted') ? 'exhausted' : 'succeeded';
  }

  return {
    stream: methods[0].stream,

    async plan(budget) {
      const status = await planAll(budget);
      const open = steps.filter((step) => step.status !== 'succeeded');
      const remainingQueries = sumOf(open, (step) => step.remainingQueries ?? 0);
      const end = (side: 0 | 1): number => sumOf(open, (step) => step.remainingRange?.[side] ?? NaN);
      const remainingRange: Step['remainingRange'] = Number.isNaN(end(0)) ? undefined : [end(0), end(1)];
      return { status, ...joinProgress(job.game, steps), remainingQueries, remainingRange };
    },

    async conclude() {
      const progress: Progress[] = [...steps];
      for (const design of running())
        progress[design] = await workInDesign(job, design, () => methods[design].conclude());
      return joinProgress(job.game, progress);
    },
  };
}

function totalForecast(forecasts: CostLimits[], budget = Infinity): CostLimits {
  const total = (field: 'minQueries' | 'maxQueries'): number =>
    Math.min(
      budget,
      sumOf(forecasts, (one) => one[field]),
    );
  return { ...forecasts[0], minQueries: total('minQueries'), maxQueries: total('maxQueries') };
}

/** Runs `algorithm` in each design of a game, or once in a game that has none. */
export function inEachDesign(algorithm: Algorithm): Algorithm<WholeJob> {
  return {
    ...algorithm,

    check(game, settings) {
      if (game.designs && (!('simulator' in game) || settings.tableFrom !== undefined)) {
        throw new Problem(
          'impossible',
          'algorithm: learners play on one table, and this game has one for each design. Ask for the equilibria of a design instead.',
        );
      }
      if (game.designs && algorithm.hasTable(game)) checkTableSize(game);
      algorithm.check(withoutDesigns(game), designSettings(game, settings));
    },

    forecast: (job) => totalForecast(job.designs.map(algorithm.forecast), job.settings.maxQueries),

    start(job) {
      const methods = job.designs.map(algorithm.start);
      return job.game.designs ? startEach(job, methods) : methods[0];
    },

    async answer({ game, designs }, request) {
      if (!game.designs) return algorithm.answer(designs[0], request);
      const answerIn = async (design: string): Promise<object> => ({
        design,
        ...(await algorithm.answer(designs[findDesign(game, design, 'design')], request)),
      });
      if (request?.design !== undefined) return answerIn(request.design);
      const answers: object[] = [];
      for (const { name } of game.designs) answers.push(await answerIn(name));
      return { designs: answers };
    },
  };
}
