import { fullDrawCost } from '../certify/draws.ts';
import type { Drawn } from '../certify/proposer.ts';
import { hasBox, namePoint, pointAt, sidesOf } from '../game/box.ts';
import type { GameShape } from '../game/game.ts';
import { tableSize } from '../game/space.ts';
import { FoundRace, type RaceState } from '../goals/best-design/found/race.ts';
import type { Mix, SearchSource } from '../goals/best-design/found/searches.ts';
import { quantitiesOf, type RaceTerms } from '../goals/best-design/found/terms.ts';
import { isProved } from '../goals/best-design/found/verdict.ts';
import { type BestDesignSpec, bestDesign } from '../goals/best-design/index.ts';
import { certifiesWith, checkCertifiable } from '../learning/check.ts';
import { Problem } from '../problem.ts';
import { boundTable, heldForUnmet, keepsTable, orderUnmet } from '../samples/later-queries.ts';
import type { Algorithm, Method, OpenJob, Progress, Step, WholeJob } from '../samples/method.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { bounds } from '../stats/bounds/index.ts';
import { divide, evenShare } from '../stats/ledger.ts';
import { drawsOfRound, type Search, subjectOf } from './certified.ts';
import { designsOf } from './each-design.ts';
import { FOUND, foundAnswer, obstaclesOf } from './found-answer.ts';
import { searchOf } from './search.ts';

/** Joins the race between found plays (goals/best-design/found) to a job's samples and state. */

export interface FoundState {
  /** What the searches are of, and what else the trials and their bounds are of. */
  subject: number;
  question: string;
  race: RaceState;
  /** The round that the race has planned and not yet learned: its first sample number, and each design's draws. */
  round?: { first: number; draws: number[] };
  /** The queries that the budget holds back to fill the tables, until they are ordered. */
  held?: number;
}

function specOf({ goal }: JobSettings): BestDesignSpec {
  return goal as BestDesignSpec;
}

/** A design's certificates get less of its budget than those of the goal `equilibrium`, by about this factor. Tuning. */
const CERTIFIES_LESS = 4;

/** One design's settings, as those of the goal `equilibrium` that searches it. With an ε, it expects further legs. */
export function asEquilibrium(settings: JobSettings): JobSettings {
  const { untested, tolerance: epsilon = 0 } = specOf(settings);
  const maxQueries = settings.maxQueries && settings.maxQueries / CERTIFIES_LESS;
  return { ...settings, goal: { type: 'equilibrium', untested }, epsilon, maxQueries };
}

/** For each player, a random one of the strategies that `mix` uses least, or a random point of its box. */
function farFrom({ game, samples }: OpenJob, mix: Mix, random: () => number): Mix {
  const chosen = game.players.map((player, p) => {
    if (hasBox(player)) return samples.addStrategy(p, namePoint(player, pointAt(player, sidesOf(player).map(random))));
    const used = player.strategies.map((_, strategy) => mix[p][strategy] ?? 0);
    const least = used.reduce((a, b) => Math.min(a, b));
    const unused = [...used.keys()].filter((strategy) => used[strategy] === least);
    return unused[Math.floor(random() * unused.length)];
  });
  return game.players.map(({ strategies }, p) => strategies.map((_, strategy) => Number(strategy === chosen[p])));
}

class FoundMethod implements Method {
  readonly stream = 'draws';
  private readonly job: WholeJob;
  private readonly searches: Search[];
  private readonly terms: RaceTerms;
  private readonly state: FoundState;
  private race?: FoundRace;

  constructor(job: WholeJob) {
    const { settings, designs } = job;
    const { metric, extreme, tolerance } = specOf(settings);
    const [{ game, settings: inOneDesign }] = designs;
    const { table, ...deltas } = divide('foundDesign', inOneDesign.delta);
    for (const design of designs) boundTable(design, table);
    this.job = job;
    this.searches = designs.map(
      (design) => searchOf({ ...design, settings: asEquilibrium(design.settings) }) as Search,
    );
    const quantities = quantitiesOf(game);
    const comparisons = evenShare(divide('designs', settings.delta).bestDesign, designs.length);
    this.terms = {
      game,
      quantities,
      metric: quantities.findIndex(({ name }) => name === metric),
      sign: extreme === 'max' ? 1 : -1,
      epsilon: settings.epsilon,
      tolerance,
      budget: settings.maxQueries,
      normal: bounds[settings.bound].asymptotic,
      deltas: { ...deltas, comparisons, level: settings.delta },
      untested: this.searches[0].options?.untested,
      drawCost: this.searches[0].options?.drawCost ?? fullDrawCost(game.players),
    };
    this.state = job.state.own(FOUND, {} as FoundState);
  }

  /** The race of this state, which may be an earlier job's, with fewer designs. */
  private openRace({ race }: FoundState): FoundRace {
    const sources = race.entries.map(({ name }): SearchSource => {
      const design = this.numberOf(name);
      return {
        open: this.searches[design].open,
        farFrom: (mix, random) => farFrom(this.job.designs[design], mix, random),
      };
    });
    return new FoundRace(this.terms, sources, race);
  }

  private numberOf(name: string): number {
    return designsOf(this.job.game).findIndex((design) => design.name === name);
  }

  /** Gives a race the draws of its open round that have come. Returns whether those were all. */
  private learnRound(state: FoundState, race: FoundRace): boolean {
    const { round } = state;
    if (!round) return true;
    const arrived = state.race.entries.map(({ name }, entry): Drawn[] =>
      drawsOfRound(this.job.designs[this.numberOf(name)].samples, { first: round.first, draws: round.draws[entry] }),
    );
    state.round = undefined;
    race.learn(arrived);
    return arrived.every((draws, entry) => draws.length === round.draws[entry]);
  }

  /** Goes on with an earlier job's race if that asked the same, or else with its searches if they were of this game. */
  private begin(): void {
    const { job, terms, state } = this;
    const { game, metric, sign, normal, deltas } = terms;
    const names = designsOf(job.game).map(({ name }) => name);
    const subject = subjectOf(game, this.searches[0]);
    const question = JSON.stringify([names, game.range, game.metrics, metric, sign, normal, deltas]);
    const earlier = job.state.inherited<FoundState>(FOUND);
    const kept = earlier?.subject === subject ? earlier : undefined;
    const isSame = kept?.question === question;
    const isComplete =
      kept && (isSame || kept.race.step?.kind === 'search') && this.learnRound(kept, this.openRace(kept));
    const race = isSame && isComplete ? FoundRace.resume(terms, kept.race) : FoundRace.begin(names, kept?.race);
    const held = job.designs.reduce((queries, design) => queries + heldForUnmet(design), 0);
    Object.assign(state, { subject, question, race, held });
  }

  async plan(budget: number): Promise<Step> {
    const { job, state, terms } = this;
    if (!state.race) this.begin();
    this.race ??= this.openRace(state);
    this.learnRound(state, this.race);
    const { verdict: before } = state.race;
    const { samples } = job.designs[0];
    const round =
      state.held === undefined ? undefined : this.race.plan(Math.max(0, budget - state.held), samples.random());
    if (round) {
      state.round = { first: samples.nextSample, draws: round.map(({ length }) => length) };
      for (const [design, draws] of round.entries()) for (const draw of draws) job.designs[design].samples.order(draw);
      const outlook =
        terms.epsilon === undefined ? { likely: budget, range: undefined } : this.race.forecast(terms.epsilon);
      const { achievedEpsilon } = await this.conclude();
      const quiet = state.race.verdict === before;
      return {
        status: 'running',
        achievedEpsilon,
        quiet,
        remainingQueries: outlook.likely,
        remainingRange: outlook.range,
      };
    }
    const progress = await this.conclude();
    if (this.fillTables(budget)) return { status: 'running', ...progress };
    const { verdict } = state.race;
    const isOnlyBudget = terms.epsilon === undefined && terms.tolerance === undefined;
    const isSplit = verdict?.items.some(({ other }) => other?.isSettled);
    const hasSucceeded =
      verdict && (isProved(verdict, terms.epsilon) || (isOnlyBudget && !isSplit && verdict.epsilon < Infinity));
    return { status: hasSucceeded ? 'succeeded' : 'exhausted', ...progress };
  }

  /** Orders one sample of each profile that no draw has met, so that every query can answer. It does so only once. */
  private fillTables(budget: number): boolean {
    if (this.state.held === undefined) return false;
    this.state.held = undefined;
    let left = budget;
    for (const design of this.job.designs) if (orderUnmet(design, left)) left -= design.samples.ordered;
    return this.job.designs.some(({ samples }) => samples.ordered > 0);
  }

  /** The verdict stands as it is, and the round stays open for a job that goes on. */
  async conclude(): Promise<Progress> {
    const verdict = this.state.race?.verdict;
    return { achievedEpsilon: verdict?.epsilon ?? Infinity, warnings: verdict ? obstaclesOf(this.job, verdict) : [] };
  }
}

/** The goal `best-design` under the concept `found`. */
export const foundDesignAlgorithm: Algorithm<WholeJob> = {
  fields: [],
  hasTable: keepsTable,
  answersFromTable: false,

  check(game: GameShape, settings) {
    bestDesign.check?.(game, specOf(settings));
    const misfits = {
      algorithm: settings.algorithm !== 'search',
      samples: settings.samples !== undefined,
      bound: !certifiesWith(settings.bound),
    };
    const [field] = Object.entries(misfits).find(([, isMisfit]) => isMisfit) ?? [];
    if (field) {
      throw new Problem(
        'impossible',
        `${field}: the goal "best-design" has a method of its own, which fills no table under the concept "found". Leave it out.`,
      );
    }
    checkCertifiable(game, { ...settings, goal: { type: 'equilibrium' }, epsilon: specOf(settings).tolerance });
  },

  forecast({ game, settings }) {
    const size = tableSize(game.players);
    const [profiles, indices] = [size.profiles, size.indices].map((count) => (Number.isFinite(count) ? count : null));
    return { profiles, indices, minQueries: 0, maxQueries: settings.maxQueries ?? Infinity };
  },

  start: (job) => new FoundMethod(job),
  answer: foundAnswer,
};
