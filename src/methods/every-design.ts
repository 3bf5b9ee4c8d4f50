import { findDesign, withoutDesigns } from '../game/designs.ts';
import { checkTableSize } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { Algorithm, Forecast, SamplerStatus } from '../sampler/sampler.ts';
import { DesignParts, designJobs, designSettings, designsOf } from './design-parts.ts';

/** Meets an ordinary goal in every design. The designs that are still running share what is left of the budget equally. */
class EveryDesign extends DesignParts {
  async advance(budget: number): Promise<SamplerStatus> {
    const { statuses, queries } = this.state;
    const running = (): number[] => [...statuses.keys()].filter((design) => statuses[design] === 'running');
    let left = budget;
    for (let designs = running(); designs.length > 0; designs = running()) {
      const each = Math.ceil(designs.reduce((sum, design) => sum + queries[design], left) / designs.length);
      // A design that has had its share waits, since another may end and leave it more.
      const waiting = designs.filter((design) => queries[design] >= each && left > 0);
      for (const design of designs.filter((one) => !waiting.includes(one))) {
        left -= await this.advancePart(design, Math.max(0, Math.min(left, each - queries[design])));
      }
      if (running().length > waiting.length) return 'running';
    }
    return statuses.includes('exhausted') ? 'exhausted' : 'succeeded';
  }
}

/** The cost of all designs together. A field that one of them lacks is left out. */
function totalForecast(forecasts: Forecast[], budget = Infinity): Forecast {
  const total = (of: (forecast: Forecast) => number | undefined): number =>
    Math.min(
      budget,
      forecasts.reduce((sum, forecast) => sum + (of(forecast) ?? NaN), 0),
    );
  const expectedQueries = total((one) => one.expectedQueries);
  return {
    ...forecasts[0],
    minQueries: total((one) => one.minQueries),
    maxQueries: total((one) => one.maxQueries),
    expectedQueries: Number.isNaN(expectedQueries) ? undefined : expectedQueries,
  };
}

/** Runs `algorithm` in every design of a game. */
export function inEveryDesign(algorithm: Algorithm): Algorithm {
  return {
    fields: algorithm.fields,
    hasTable: (game) => algorithm.hasTable(withoutDesigns(game)),
    answersFromTable: false,

    check(game, settings) {
      if (!('simulator' in game) || settings.tableFrom !== undefined) {
        throw new Problem(
          'impossible',
          'algorithm: learners play on one table, and this game has one for each design. Ask for the equilibria of a design instead.',
        );
      }
      if (algorithm.hasTable(withoutDesigns(game))) checkTableSize(game);
      algorithm.check(withoutDesigns(game), designSettings(game, settings));
    },

    async forecast(job) {
      const forecasts: Forecast[] = [];
      for (const part of designJobs(job)) forecasts.push(await algorithm.forecast(part));
      return totalForecast(forecasts, job.settings.maxQueries);
    },

    start: (job, pause) =>
      new EveryDesign(
        job,
        designJobs(job).map((part) => algorithm.start(part, pause)),
      ),

    async answer(job, request) {
      const parts = designJobs(job);
      const { design } = request ?? {};
      if (design !== undefined)
        return { design, ...(await algorithm.answer(parts[findDesign(job.game, design, 'design')], request)) };
      const designs: object[] = [];
      for (const [d, { name }] of designsOf(job.game).entries()) {
        designs.push({ design: name, ...(await algorithm.answer(parts[d], request)) });
      }
      return { designs };
    },
  };
}
