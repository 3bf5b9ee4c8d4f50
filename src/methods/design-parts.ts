import { inDesign, sayInDesign, withoutDesigns } from '../game/designs.ts';
import type { Design, GameShape } from '../game/game.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import { splitByDesign, splitResult } from '../sampler/design-batches.ts';
import { addDesignBlocks, designBlocks } from '../sampler/design-blocks.ts';
import type {
  Batch,
  Blocks,
  JobInput,
  Request,
  SampleRun,
  Sampler,
  SamplerStatus,
  Standing,
} from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { isTableSample } from '../stats/design-seeds.ts';
import { deltaOfJobDesign } from '../table/design-changes.ts';
import { SEEN_ELSEWHERE } from '../table/table.ts';

/** A job on a game with designs is one ordinary job for each design, which are drawn and saved together. */

export function designsOf({ designs }: GameShape): Design[] {
  return designs as Design[];
}

/** The settings of each design's job, with its share of δ and of the budget. */
export function designSettings(game: GameShape, settings: JobSettings): JobSettings {
  const { length } = designsOf(game);
  const { delta, maxQueries } = settings;
  return {
    ...settings,
    delta: deltaOfJobDesign(game, delta),
    maxQueries: maxQueries && Math.ceil(maxQueries / length),
  };
}

export function designJobs(job: JobInput): JobInput[] {
  const settings = designSettings(job.game, job.settings);
  const game = withoutDesigns(job.game);
  return designsOf(job.game).map(({ name }) => ({ ...job, game, settings, saved: designBlocks(job.saved, name) }));
}

const STATE = 'designs';

export interface DesignsState {
  jobId: string;
  /** For each design: this job's queries, and how its part stands. */
  queries: number[];
  statuses: SamplerStatus[];
  /** The first sample number of the tables that no design has seen, in this job or those that it continues. */
  tableReach: number;
  /** For a goal about all designs together: the ε reached, and why it can get no further. */
  achievedEpsilon?: number | null;
  obstacle?: string;
}

export function readDesignsState({ id, game, saved }: JobInput): DesignsState {
  const stored = readJsonBlock<DesignsState>(saved, STATE);
  if (stored?.jobId === id) return stored;
  const designs = designsOf(game);
  return {
    jobId: id,
    queries: designs.map(() => 0),
    statuses: designs.map(() => 'running'),
    tableReach: stored?.tableReach ?? 0,
  };
}

/** Each design's runs in turn, with the design's seat in front. */
function* inTurns(byDesign: Iterable<SampleRun>[]): Generator<SampleRun> {
  const open = new Map(byDesign.map((runs, design) => [design, runs[Symbol.iterator]()]));
  while (open.size > 0) {
    for (const [design, runs] of open) {
      const { done, value } = runs.next();
      if (done) open.delete(design);
      else yield { ...value, seats: Int32Array.of(design, ...value.seats) };
    }
  }
}

/**
 * Joins the samplers of the designs into one for the game with a design seat (see `withDesignSeat`). A subclass decides
 * how they advance.
 */
export abstract class DesignParts<Part extends Sampler = Sampler> implements Sampler {
  readonly parts: Part[];
  protected readonly job: JobInput;
  protected readonly state: DesignsState;

  constructor(job: JobInput, parts: Part[]) {
    this.job = job;
    this.parts = parts;
    this.state = readDesignsState(job);
  }

  abstract advance(budget: number): Promise<SamplerStatus>;

  get wantsSamples(): boolean {
    return this.parts.some((part) => part.wantsSamples);
  }

  *ask(): Generator<Request> {
    const { parts } = this;
    for (const [design, part] of parts.entries()) {
      for (const request of part.ask()) yield { ...request, key: request.key * parts.length + design };
    }
  }

  likelyNext(): Iterable<SampleRun> | undefined {
    const guesses = this.parts.map((part, design) =>
      this.state.statuses[design] === 'running' ? part.likelyNext?.() : [],
    );
    return guesses.every((guess) => guess !== undefined) ? inTurns(guesses) : undefined;
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    const { parts } = this;
    out[at] = key % parts.length;
    parts[out[at]].writeSeats(Math.floor(key / parts.length), out, at + 1);
  }

  tell(whole: Batch, summaries: Float64Array, samples?: Float64Array): void {
    const { game } = this.job;
    whole.from.forEach((from, entry) => {
      if (isTableSample(from)) this.state.tableReach = Math.max(this.state.tableReach, from + whole.counts[entry]);
    });
    const batches = splitByDesign(game, whole);
    const results = splitResult(game, batches, { summaries, samples });
    batches.forEach(({ design, batch }, k) => {
      const keys = batch.keys.map((key) => Math.floor(key / this.parts.length));
      this.parts[design].tell({ ...batch, keys }, results[k].summaries, results[k].samples);
      this.state.queries[design] += batch.counts.reduce((sum, count) => sum + count, 0);
    });
  }

  /** Advances one part, and names the design in what it throws. Returns the queries of the round that it opens. */
  protected async advancePart(design: number, budget: number): Promise<number> {
    const part = this.parts[design];
    try {
      this.state.statuses[design] = await part.advance(budget);
    } catch (error) {
      throw inDesign(designsOf(this.job.game)[design].name, error);
    }
    let asked = 0;
    for (const { count } of part.ask()) asked += count;
    return asked;
  }

  async settle(): Promise<void> {
    for (const part of this.parts) await part.settle();
  }

  standing(): Standing {
    const standings = this.parts.map((part) => part.standing());
    const total = (of: (standing: Standing) => number): number => standings.reduce((sum, one) => sum + of(one), 0);
    const worst = Math.max(...standings.map(({ achievedEpsilon }) => achievedEpsilon ?? Infinity));
    return {
      achievedEpsilon: worst < Infinity ? worst : null,
      conditions: Math.max(...standings.map(({ conditions }) => conditions)),
      activeProfiles: total(({ activeProfiles }) => activeProfiles),
      remainingQueries: total(({ remainingQueries }) => remainingQueries),
      warnings: designsOf(this.job.game).flatMap(({ name }, design) =>
        standings[design].warnings.map((warning) => sayInDesign(name, warning)),
      ),
    };
  }

  save(): Blocks {
    const blocks: Blocks = new Map([[STATE, jsonBlock(this.state)]]);
    for (const [design, { name }] of designsOf(this.job.game).entries()) {
      addDesignBlocks(blocks, name, this.parts[design].save().set(SEEN_ELSEWHERE, jsonBlock(this.state.tableReach)));
    }
    return blocks;
  }
}
