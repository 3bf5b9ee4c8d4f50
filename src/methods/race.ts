import type { CostLimits } from '../contracts/forecast.ts';
import { isLeague } from '../game/constant-sum.ts';
import { type GameShape, outputCount, UNBOUNDED } from '../game/game.ts';
import { tableSize } from '../game/space.ts';
import { type RankingAnswer, type RankingSpec, rankedPlayer, ranking, rankingAnswer } from '../goals/ranking.ts';
import { Problem } from '../problem.ts';
import { type Fixture, type Fixtures, fixturesOf, sharesTables } from '../ranking/fixtures.ts';
import { guessQueries, type RaceTerms } from '../ranking/forecast.ts';
import { type Label, Rounds } from '../ranking/rounds.ts';
import { SeatingTrial } from '../ranking/seatings.ts';
import { countComparisons, type Played, type Review, Standings } from '../ranking/standings.ts';
import { MOST_VALUES } from '../samples/draw-log.ts';
import { boundTable, keepsTable } from '../samples/later-queries.ts';
import type { Algorithm, Method, OpenJob, Progress, Step } from '../samples/method.ts';
import { hoeffdingSamples } from '../stats/bounds/hoeffding.ts';
import { divide, evenShare } from '../stats/ledger.ts';
import { type LikelyInterval, withLikely } from '../stats/likely.ts';

/**
 * The goal `ranking`, by a race. As in Heckel, Shah, Ramchandran and Wainwright, "Active Ranking from Pairwise
 * Comparisons" (2019), agents meet uniform opponents until their places are clear. Here a match counts for all its
 * seats, the matches of a round share a seed, and agents are compared round by round. Each stage:
 *
 * 1. orders the agents by their estimated scores, and finds the comparisons that are still open (`standings.ts`);
 * 2. has the agents of those play some more rounds of their fixtures (`fixtures.ts`), in both seatings where that
 *    pays (`seatings.ts`);
 * 3. orders the runs of those rounds that no earlier job has made (`rounds.ts`).
 */

/** Each open comparison holds about a kilobyte. */
const MOST_COMPARISONS = 500_000;

/** At worst a bet stands on this share of its prior and of δ, and the last stage overshoots by this factor. */
const WORST_SHARE = 1e-3;
const WORST_OVERSHOOT = 1.5;

/** Idle slots may play so many stages ahead. */
const STAGES_AHEAD = 3;

/** The rounds from `first` up to `end`, and the agents that play them. */
interface Stage {
  first: number;
  end: number;
  agents: number[];
  /** 2 if each match is played in both seatings, and otherwise 1. */
  seatings: number;
}

interface RaceState {
  player: number;
  /** Every player's strategies. Stages go on from job to job for as long as these stay the same. */
  field: string[][];
  /** The names of the ranked strategies, in the order in which they joined. */
  agents: string[];
  stages: Stage[];
  labels: Label[];
  /** The queries behind those labels. */
  queries: number;
  /** The budgets of this job and of the rankings before it, together. */
  budget: number;
  scores: LikelyInterval[];
  achievedEpsilon: number;
  /** The agents whose place is in doubt. */
  inDoubt?: number[];
}

/** A league that has grown starts its stages anew, and finds most of their runs in the old rounds. */
function openState({ game, settings, state }: OpenJob): RaceState {
  const player = rankedPlayer(game.players, settings.goal as RankingSpec);
  const field = game.players.map(({ strategies }) => strategies);
  const inherited = state.inherited<RaceState>('race');
  const old = inherited?.player === player ? inherited : undefined;
  const isSame = JSON.stringify(old?.field) === JSON.stringify(field);
  const { labels = [], queries = 0, budget: earlier = 0 } = ((isSame || sharesTables(game.players)) && old) || {};
  const budget = earlier + (settings.maxQueries ?? 0);
  const agents = [...new Set([...(old?.agents ?? []), ...field[player]])];
  const [lower, upper] = game.range ?? UNBOUNDED;
  const scores = agents.map(() => withLikely({ estimate: NaN, lower, upper }, UNBOUNDED));
  const stages = old && isSame ? old.stages : [];
  return state.own('race', {
    player,
    field,
    agents,
    stages,
    labels,
    queries,
    budget,
    scores,
    achievedEpsilon: Infinity,
  });
}

function profilesOf(fixtures: Fixture[], seatings: number): number[][] {
  return fixtures.flatMap(({ profile }) => (seatings > 1 ? [profile, profile.toReversed()] : [profile]));
}

function answerOf({ game, settings }: OpenJob, state: RaceState): RankingAnswer {
  const { player, agents, scores, achievedEpsilon, inDoubt } = state;
  const { top } = settings.goal as RankingSpec;
  const outcome = { top, epsilon: settings.epsilon, achievedEpsilon, inDoubt };
  return rankingAnswer(game.players[player].name, agents, scores, outcome);
}

class Race implements Method {
  readonly stream = 'draws';
  private readonly job: OpenJob;
  private readonly state: RaceState;
  /** Each agent's strategy number. */
  private readonly strategies: number[];
  private readonly agentsPerRun: number;
  private readonly fixtures: Fixtures;
  private readonly rounds: Rounds;
  private readonly standings: Standings;
  private readonly terms: RaceTerms;
  private readonly trial = new SeatingTrial();
  /** The stages that `standings` has counted. */
  private counted = 0;

  constructor(job: OpenJob) {
    const { game, settings, samples } = job;
    this.job = job;
    this.state = openState(job);
    samples.keepsRounds = true;
    samples.laterDraws = () => this.laterDraws();
    const { player, agents, labels } = this.state;
    const numbers = new Map(game.players[player].strategies.map((name, strategy) => [name, strategy]));
    this.strategies = agents.map((name) => numbers.get(name) as number);
    this.agentsPerRun = sharesTables(game.players) ? game.players[0].count : 1;
    this.fixtures = fixturesOf(game.players, player, this.strategies, settings.seed);
    this.rounds = new Rounds(samples, game.players, player, labels);
    this.standings = new Standings(
      agents,
      game,
      { ...settings, maxQueries: this.state.budget },
      (settings.goal as RankingSpec).top,
    );
    const [low, high] = game.range ?? UNBOUNDED;
    const seats = this.agentsPerRun;
    this.terms = {
      aim: settings.epsilon ?? 0,
      width: high - low,
      threshold: this.standings.threshold,
      roundCost: (active) => (agents.length / seats) * (1 - (1 - active / agents.length) ** seats),
    };
    boundTable(job, divide('ranking', settings.delta).table, sharesTables(game.players));
  }

  /** Counts a stage's rounds, up to the first that is incomplete. */
  private count({ first, end, agents, seatings }: Stage): void {
    const played = new Map(agents.map((agent): [number, Played[]] => [agent, []]));
    const active = new Set(agents);
    let round = first;
    for (; round < end; round++) {
      const fixtures = this.fixtures(round, active);
      const runs = this.rounds.find(round, fixtures);
      if (runs.some(({ length }) => length < seatings)) break;
      for (const [k, fixture] of fixtures.entries()) {
        const latest = runs[k].slice(-seatings);
        for (const agent of fixture.agents) {
          const utilities = latest.map((run) => run(this.strategies[agent]));
          played.get(agent)?.push({ utilities, opponents: fixture.table?.filter((other) => other !== agent) ?? [] });
        }
      }
      if (seatings > 1) this.trial.add(Array.from(played.values(), (rounds) => rounds[round - first].utilities));
    }
    if (round > first) this.standings.add(played);
  }

  /** Counts the stages that have been played, and keeps what they prove for the answer and for `ratings`. */
  private async review(): Promise<Review> {
    const { state, standings, job } = this;
    this.rounds.read();
    for (; this.counted < state.stages.length; this.counted++) {
      this.count(state.stages[this.counted]);
      await job.pause();
    }
    const review = await standings.review(job.pause);
    state.scores = [...standings.scores];
    state.achievedEpsilon = review.epsilon;
    state.inDoubt = [...review.open.keys()];
    if (!job.samples.keepsTable) return review;
    const intervals: LikelyInterval[] = [];
    for (const [agent, strategy] of this.strategies.entries()) intervals[strategy] = state.scores[agent];
    const { proved, summary } = answerOf(job, state);
    job.samples.openTable().header.scores = { player: state.player, intervals, proof: proved ? summary : undefined };
    return review;
  }

  private seatingsFor({ open }: Review): number {
    if (!isLeague(this.job.game.players)) return 1;
    const closest = [...open.values()].reduce((least, { mean }) => Math.min(least, mean), Infinity);
    const rounds = this.standings.fewestRounds([...open.keys()]);
    // A tie under a budget has no margin to work with, and costs in proportion to the variance.
    const gap = Math.max(this.terms.aim + Math.max(0, closest), Number.EPSILON);
    return this.trial.pays(rounds, gap, this.terms) ? 2 : 1;
  }

  /**
   * Who plays the next stage. A job with only a budget will end with its closest comparison at some ε, which shrinks
   * with the root of the rounds. Agents that are within that ε already rest, and leave the matches to the contenders.
   */
  private async nextPlayers({ open, epsilon }: Review, budget: number): Promise<number[]> {
    if (this.job.settings.epsilon !== undefined) return [...open.keys()];
    const played = this.state.stages.at(-1)?.end ?? 0;
    const toCome = budget / this.terms.roundCost(open.size);
    const reach = epsilon * Math.sqrt(played / (played + toCome));
    const contenders = await this.standings.contenders(open, reach, this.job.pause);
    return contenders.length > 0 ? contenders : [...open.keys()];
  }

  /** Orders the next stage, or as many of its rounds as `budget` pays for. Returns whether it has any. */
  private async openStage(review: Review, budget: number): Promise<boolean> {
    const { state, rounds } = this;
    const agents = (await this.nextPlayers(review, budget)).sort((a, b) => a - b);
    const active = new Set(agents);
    const seatings = this.seatingsFor(review);
    const first = state.stages.at(-1)?.end ?? 0;
    const last = first + this.standings.stageLength(agents);
    // Where a stage ends must not depend on the next round's fixtures, so the budget must cover the dearest.
    const dearest = seatings * Math.min(agents.length, Math.ceil(this.strategies.length / this.agentsPerRun));
    let end = first;
    for (let left = budget; end < last && left >= dearest; end++) {
      const fixtures = this.fixtures(end, active);
      const runs = rounds.find(end, fixtures);
      const unplayed = fixtures.filter((_, k) => runs[k].length < seatings);
      const missing = profilesOf(unplayed, seatings);
      if (missing.length > 0) rounds.order(end, missing);
      left -= missing.length;
      state.queries += missing.length;
    }
    if (end > first) state.stages.push({ first, end, agents, seatings });
    return end > first;
  }

  /** The rounds that follow the open stage, if the same agents play on. */
  private *laterDraws(): Generator<number[][]> {
    const stage = this.state.stages.at(-1);
    if (!stage) return;
    const active = new Set(stage.agents);
    for (let round = stage.end; round < stage.end + STAGES_AHEAD * (stage.end - stage.first); round++) {
      yield profilesOf(this.fixtures(round, active), stage.seatings);
    }
  }

  private guess({ open }: Review): Pick<Step, 'remainingQueries' | 'remainingRange'> {
    const { expected, range } = guessQueries([...open.values()], this.terms);
    const seatings = this.state.stages.at(-1)?.seatings ?? 1;
    const [remainingQueries, low, high] = [expected, ...range].map((queries) =>
      Math.max(this.job.samples.ordered, seatings * queries),
    );
    return { remainingQueries, remainingRange: [low, high] };
  }

  private whyItEnds(isFull: boolean): string[] | undefined {
    if (!isFull)
      return this.counted > 0 ? undefined : ['The budget does not pay for one match of each strategy. Raise it.'];
    const advice = this.job.settings.epsilon === undefined ? 'The rest of the budget is not spent.' : 'Raise epsilon.';
    return [`The ranking has reached the most rounds that it can keep. ${advice}`];
  }

  async plan(budget: number): Promise<Step> {
    const { game, settings, samples } = this.job;
    const room = Math.floor(MOST_VALUES / outputCount(game)) - this.state.queries;
    // A stage that earlier jobs have played in full needs no query, and the next follows at once.
    for (;;) {
      const review = await this.review();
      const progress = { achievedEpsilon: review.epsilon };
      if (review.open.size === 0) return { status: 'succeeded', ...progress };
      const isOpened = await this.openStage(review, Math.min(budget, room));
      if (isOpened && samples.ordered > 0) return { status: 'running', ...progress, ...this.guess(review) };
      if (isOpened) continue;
      // A job without an ε asked only to prove what it can.
      const isDone = settings.epsilon === undefined && this.counted > 0 && Number.isFinite(review.epsilon);
      return { status: isDone ? 'succeeded' : 'exhausted', ...progress, warnings: this.whyItEnds(room < budget) };
    }
  }

  async conclude(): Promise<Progress> {
    return { achievedEpsilon: (await this.review()).epsilon };
  }
}

/** The size of a game's table, as a forecast gives it. */
export function sizeOf({ players }: GameShape): Pick<CostLimits, 'profiles' | 'indices'> {
  const { profiles, indices } = tableSize(players);
  return { profiles: Number.isFinite(profiles) ? profiles : null, indices: Number.isFinite(indices) ? indices : null };
}

function forecast({ game, settings }: OpenJob): CostLimits {
  const { epsilon, delta, bound, maxQueries = Infinity, continueFrom } = settings;
  const spec = settings.goal as RankingSpec;
  const agents = game.players[rankedPlayer(game.players, spec)].strategies.length;
  const comparisons = countComparisons(agents, spec.top);
  const width = game.range ? game.range[1] - game.range[0] : Infinity;
  if (comparisons === 0 || (epsilon ?? 0) >= width) return { ...sizeOf(game), minQueries: 0, maxQueries: 0 };
  // A difference has twice the range.
  const rounds =
    epsilon === undefined || bound === 'normal'
      ? Infinity
      : WORST_OVERSHOOT * hoeffdingSamples(2 * width, epsilon, evenShare(WORST_SHARE * delta, comparisons)) + 64;
  const minQueries = continueFrom || maxQueries < Infinity ? 0 : agents;
  return { ...sizeOf(game), minQueries, maxQueries: Math.min(maxQueries, Math.ceil(agents * rounds)) };
}

export const raceAlgorithm: Algorithm = {
  fields: [],
  hasTable: keepsTable,
  answersFromTable: false,

  check(game, { goal }) {
    if (goal.type !== 'ranking') {
      throw new Problem('invalid', 'algorithm: "race" meets only the goals "ranking" and "challenge". Leave it out.');
    }
    ranking.check?.(game, goal);
    const agents = game.players[rankedPlayer(game.players, goal)].strategies.length;
    const comparisons = countComparisons(agents, goal.top);
    if (comparisons <= MOST_COMPARISONS) return;
    throw new Problem(
      'impossible',
      `goal.top: this ranking of ${agents} strategies needs ${comparisons} comparisons, and the limit is ${MOST_COMPARISONS}. Ask for a smaller top.`,
    );
  },

  forecast,
  start: (job) => new Race(job),
  answer: (job) => answerOf(job, openState(job)),
};
