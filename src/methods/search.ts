import { isPure, type Play } from '../certify/candidate.ts';
import { GivenMix } from '../certify/given-mix.ts';
import type { GameShape } from '../game/game.ts';
import { countCells } from '../game/space.ts';
import { checkCertifiable } from '../learning/check.ts';
import type { Algorithm, JobInput, Pause, Sampler } from '../sampler/sampler.ts';
import { divide } from '../stats/ledger.ts';
import { SAMPLE_RANGES, type SampleRange } from '../stats/seeds.ts';
import { certifiedAnswer, certifiedLimits } from './certified.ts';
import { KeptInTable, openSideTable } from './kept-in-table.ts';
import { ProposeAndCertify } from './propose-and-certify.ts';
import { StagedSearch } from './staged-search.ts';

/** A search keeps its samples in a table of at most this many cells. A larger one would stay all but empty. */
const MOST_CELLS = 1_000_000;

function hasTable(game: GameShape): boolean {
  return countCells(game) <= MOST_CELLS;
}

function start(job: JobInput, pause: Pause): Sampler {
  const { game, settings } = job;
  const { goal } = settings;
  const shares = divide('search', settings.delta);
  const table = hasTable(game) ? openSideTable(job, shares.table) : undefined;

  /** Only consecutive samples get paired bounds. They go to whatever first draws such samples, in an empty table. */
  function tableSamples(): SampleRange | undefined {
    if (table?.total() !== 0) return undefined;
    const first = table.freshSample();
    return { first, size: SAMPLE_RANGES.table.size - first };
  }
  const forCertificate = (play: Play): SampleRange | undefined =>
    isPure(play) && !search?.usesTableSamples ? tableSamples() : undefined;

  let search: StagedSearch | undefined;
  const setup = { delta: shares.certificates, wantsSamples: true, samplesFor: forCertificate };
  const sampler = new ProposeAndCertify(job, setup, (certifier) => {
    if (goal.type === 'regret') return new GivenMix(job, goal.mix);
    search = new StagedSearch(job, certifier, pause, tableSamples);
    return search;
  });
  return table ? new KeptInTable(sampler, table, job, shares, pause) : sampler;
}

/** Looks for an equilibrium without filling a table, and certifies it on fresh seeds. */
export const searchAlgorithm: Algorithm = {
  fields: [],
  hasTable,
  answersFromTable: false,
  check: checkCertifiable,
  forecast: certifiedLimits,
  start,
  answer: certifiedAnswer,
};
