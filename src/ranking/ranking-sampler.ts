import { seatOwners } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { jsonBlock } from '../sampler/blocks.ts';
import type {
  Batch,
  Blocks,
  JobInput,
  Pause,
  Request,
  SampleRun,
  Sampler,
  SamplerStatus,
  Standing,
} from '../sampler/sampler.ts';
import { SAMPLE_RANGES } from '../stats/seeds.ts';
import { FIELDS, readMean } from '../stats/summary.ts';
import { type Fixtures, fixturesOf } from './fixtures.ts';
import { keepsTable, RankingTable } from './ranking-table.ts';
import { type Result, Results } from './results.ts';
import { Standings } from './standings.ts';
import { openState, type RankingState, STATE_BLOCK } from './state.ts';

/**
 * The goal `ranking`, by a race. As in Heckel, Shah, Ramchandran and Wainwright, "Active Ranking from Pairwise
 * Comparisons" (2019), agents meet uniform opponents until their places are clear. Here a match counts for both sides,
 * and agents are compared round by round. Each step:
 *
 * 1. orders the agents by their estimated scores, and finds the comparisons that are still open (`standings.ts`);
 * 2. gives the agents that hold those back some more rounds of their fixtures (`fixtures.ts`);
 * 3. simulates the runs of those rounds that no earlier job has stored (`results.ts`).
 *
 * A run's key is `round * agents + agent`.
 */

/** The most results of all agents together, which take 24 bytes each. */
const MOST_RESULTS = 10_000_000;

/** Tuning: the most steps that free slots draw ahead. */
const STEPS_AHEAD = 8;

/** Tuning: while a race has reached no less than this many times its ε, so many steps are all but sure to follow. */
const FAR = 2;
const SURE_STEPS = 3;

const LAST_NUMBER = SAMPLE_RANGES.ranking.first + SAMPLE_RANGES.ranking.size;

export class RankingSampler implements Sampler {
  private readonly job: JobInput;
  private readonly pause: Pause;
  private readonly state: RankingState;
  private readonly agents: number;
  /** Each agent's strategy number. */
  private readonly strategies: number[];
  private readonly owners: Int32Array;
  private readonly fixtures: Fixtures;
  private readonly results: Results;
  private readonly standings: Standings;
  private readonly table?: RankingTable;
  /** The keys of the open step's runs, and the values of those that are in. */
  private planned: number[];
  private readonly arrived: Map<number, number[]>;

  constructor(job: JobInput, player: number, top: number | undefined, pause: Pause) {
    const { game, id, saved, settings } = job;
    this.job = job;
    this.pause = pause;
    const state = openState(game, player, id, saved);
    this.state = state;
    this.agents = state.agents.length;
    const numbers = new Map(game.players[player].strategies.map((name, strategy) => [name, strategy]));
    this.strategies = state.agents.map((name) => numbers.get(name) as number);
    this.owners = seatOwners(game.players);
    this.fixtures = fixturesOf(game.players, player, this.strategies, settings.seed, state.firstNumber);
    this.results = new Results(saved);
    this.standings = new Standings(this.results, this.agents, game, settings, top);
    for (const [agent, count] of state.counts.entries()) this.standings.extend(agent, count);
    if (keepsTable(game)) this.table = new RankingTable(job, state);
    this.arrived = new Map(state.arrived);
    this.planned = [...this.runsBetween(state.counts, state.targets)];
  }

  async advance(budget: number): Promise<SamplerStatus> {
    const { standing } = this.state;
    // A step that earlier jobs have played in full needs no query, and the next follows at once.
    for (;;) {
      const grown = this.growingAgents();
      this.closeStep();
      this.checkForChange(grown);
      const { epsilon, lagging } = await this.standings.review(this.pause);
      standing.achievedEpsilon = Number.isFinite(epsilon) ? epsilon : null;
      if (lagging.length === 0) return this.end('succeeded');
      if (!this.hasRoomFor(lagging)) return this.end('exhausted');
      if (!this.openStep(lagging, budget)) {
        // A job without an ε asked only to prove what its budget allows.
        const isDone = this.job.settings.epsilon === undefined && Number.isFinite(epsilon);
        return this.end(isDone ? 'succeeded' : 'exhausted');
      }
      const queries = this.planned.filter((key) => !this.arrived.has(key)).length;
      if (queries === 0) continue;
      standing.activeProfiles = lagging.length;
      standing.remainingQueries = Math.min(budget, Math.max(queries, this.guessRemaining(lagging, epsilon)));
      return 'running';
    }
  }

  /** The agents that the open step gives more rounds. */
  private growingAgents(): number[] {
    const { counts, targets } = this.state;
    return [...counts.keys()].filter((agent) => targets[agent] > counts[agent]);
  }

  private checkForChange(grown: number[]): void {
    this.table?.checkForChange();
    for (const agent of grown) {
      const change = this.standings.findChange(agent, this.state.agents[agent]);
      if (change) throw new Problem('refuted', change);
    }
  }

  private end(status: SamplerStatus): SamplerStatus {
    Object.assign(this.state.standing, { activeProfiles: 0, remainingQueries: 0 });
    return status;
  }

  private guessRemaining(lagging: number[], reached: number): number {
    const played = lagging.reduce((sum, agent) => sum + this.state.counts[agent], 0);
    return played * Math.min(8, (reached / (this.job.settings.epsilon ?? 0)) ** 2 - 1);
  }

  private targetsFor(growing: number[], counts = this.state.counts): number[] {
    const targets = [...counts];
    for (const agent of growing) targets[agent] = this.standings.nextCount(counts[agent]);
    return targets;
  }

  /** The first sample number beyond the rounds of `targets`. */
  private numberAfter(targets: number[]): number {
    return this.state.firstNumber + Math.max(...targets) * this.fixtures.numbersPerRound;
  }

  private hasRoomFor(lagging: number[]): boolean {
    const targets = this.targetsFor(lagging);
    if (targets.reduce((sum, target) => sum + target) <= MOST_RESULTS && this.numberAfter(targets) <= LAST_NUMBER)
      return true;
    this.state.standing.warnings = ['The ranking has reached the most rounds that it can keep. Raise epsilon.'];
    return false;
  }

  /** Plans more rounds for as many of the lagging agents as the budget pays for, and says whether that is any. */
  private openStep(lagging: number[], budget: number): boolean {
    const { state } = this;
    for (let growing = lagging.length; growing > 0; growing = Math.floor(0.75 * growing)) {
      const targets = this.targetsFor(lagging.slice(0, growing));
      const planned = [...this.runsBetween(state.counts, targets)];
      if (planned.filter((key) => !this.arrived.has(key)).length > budget) continue;
      state.targets = targets;
      state.nextNumber = Math.max(state.nextNumber, this.numberAfter(targets));
      this.planned = planned;
      return true;
    }
    return false;
  }

  /** Each agent's rounds from its count to its target, round by round, so that a round's fixtures are drawn once. */
  private *roundsBetween(counts: number[], targets: number[]): Generator<[round: number, agent: number]> {
    const byCount = new Map<number, number[]>();
    counts.forEach((count, agent) => {
      if (targets[agent] === count) return;
      const group = byCount.get(count) ?? [];
      byCount.set(count, group);
      group.push(agent);
    });
    for (const [count, group] of byCount) {
      for (let round = count; round < targets[group[0]]; round++) for (const agent of group) yield [round, agent];
    }
  }

  /** The keys of the runs that those rounds lack. A match that both sides want is the lower agent's. */
  private *runsBetween(counts: number[], targets: number[]): Generator<number> {
    for (const [round, agent] of this.roundsBetween(counts, targets)) {
      if (this.storedResult(round, agent)) continue;
      const partner = this.fixtures.partner(round, agent);
      const isPartners = partner >= 0 && partner < agent && round >= counts[partner] && round < targets[partner];
      if (!isPartners) yield round * this.agents + agent;
    }
  }

  /** The agent's result in this round's fixture, from its own record or from its partner's. */
  private storedResult(round: number, agent: number): Result | undefined {
    const { fixtures, results } = this;
    const own = results.find(agent, round, fixtures.opponent(round, agent));
    const partner = fixtures.partner(round, agent);
    if (own || partner < 0) return own;
    const shared = results.find(partner, round, agent);
    return shared && { opponent: partner, utility: shared.opposing, opposing: shared.utility };
  }

  /** Counts the step's runs in the order of its plan, whatever the order in which they came. */
  private closeStep(): void {
    const { state, standings } = this;
    for (const key of this.planned) this.record(key);
    this.planned = [];
    for (const [round, agent] of this.roundsBetween(state.counts, state.targets)) {
      this.results.set(agent, round, this.storedResult(round, agent) as Result);
    }
    for (const [agent, target] of state.targets.entries()) standings.extend(agent, target);
    state.counts = [...state.targets];
    state.scores = [...standings.scores];
  }

  private record(key: number): void {
    const [round, agent] = this.runOf(key);
    const seats = this.fixtures.seats(round, agent);
    const values = this.arrived.get(key) as number[];
    this.arrived.delete(key);
    const { player, standing } = this.state;
    const own = this.columnSeats(seats).findIndex(
      (seat) => this.owners[seat] === player && seats[seat] === this.strategies[agent],
    );
    const opponent = this.fixtures.opponent(round, agent);
    this.results.set(agent, round, { opponent, utility: values[own], opposing: values[1 - own] });
    this.table?.add(seats, values);
    standing.conditions =
      this.fixtures.numbersPerRound > 1 ? standing.conditions + 1 : Math.max(standing.conditions, round + 1);
  }

  private runOf(key: number): [round: number, agent: number] {
    return [Math.floor(key / this.agents), key % this.agents];
  }

  /** The first seat of each column: seats that share a player and a strategy share one. */
  private columnSeats(seats: Int32Array): number[] {
    const { owners } = this;
    return [...seats.keys()].filter(
      (seat) => seat === 0 || owners[seat] !== owners[seat - 1] || seats[seat] !== seats[seat - 1],
    );
  }

  *ask(): Generator<Request> {
    for (const key of this.planned) {
      if (!this.arrived.has(key)) yield { key, from: this.fixtures.sampleNumber(...this.runOf(key)), count: 1 };
    }
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    out.set(this.fixtures.seats(...this.runOf(key)), at);
  }

  tell({ keys, seats }: Batch, summaries: Float64Array): void {
    const width = this.owners.length;
    let at = 0;
    keys.forEach((key, entry) => {
      const columns =
        this.columnSeats(seats.subarray(entry * width, (entry + 1) * width)).length + this.job.game.metrics.length;
      this.arrived.set(
        key,
        Array.from({ length: columns }, (_, column) => readMean(summaries, at + column * FIELDS)),
      );
      at += columns * FIELDS;
    });
  }

  /** The agents that are in doubt now will mostly still be at the next steps. */
  *likelyNext(): Generator<SampleRun> {
    const growing = this.growingAgents();
    const isFar = (this.state.standing.achievedEpsilon ?? Infinity) > FAR * (this.job.settings.epsilon ?? 0);
    for (let step = 0, counts = this.state.targets; step < STEPS_AHEAD; step++) {
      const targets = this.targetsFor(growing, counts);
      if (this.numberAfter(targets) > LAST_NUMBER) return;
      const sure = isFar && step < SURE_STEPS;
      for (const key of this.runsBetween(counts, targets)) {
        const run = this.runOf(key);
        yield { seats: this.fixtures.seats(...run), from: this.fixtures.sampleNumber(...run), count: 1, sure };
      }
      counts = targets;
    }
  }

  /** The runs of an open step stay uncounted, since the quick ones may differ from the slow. A later job takes them up. */
  async settle(): Promise<void> {
    this.end('exhausted');
  }

  standing(): Standing {
    return { ...this.state.standing };
  }

  save(): Blocks {
    const blocks: Blocks = this.table?.save() ?? new Map();
    this.results.save(blocks);
    return blocks.set(STATE_BLOCK, jsonBlock({ ...this.state, arrived: [...this.arrived] }));
  }
}
