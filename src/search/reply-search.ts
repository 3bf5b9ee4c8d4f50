import type { Play } from '../certify/candidate.ts';
import { type Certifier, mostDraws, type Proposal } from '../certify/certifier.ts';
import { type GainGuess, scaleOf } from '../certify/gain-bounds.ts';
import { allDeviations, drawCost } from '../certify/probes.ts';
import type { Outlook } from '../certify/proposer.ts';
import { PRIOR_COST } from '../certify/regret-bound.ts';
import type { Player } from '../game/game.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import { leastRound } from '../sampler/round-size.ts';
import type { Blocks, JobInput, Pause, SampleRun } from '../sampler/sampler.ts';
import { SAMPLE_RANGES, type SampleRange } from '../stats/seeds.ts';
import {
  clarityOf,
  costOfLearners,
  isSmallTable,
  measuredAllowance,
  mostRestricted,
  NO_LIMIT,
  solvingWins,
} from './allowance.ts';
import { contendersOf, mayContend } from './contenders.ts';
import { CertificateCosts } from './costs.ts';
import { type MeasuredDeviation, MoverDeviations } from './deviations.ts';
import { filledRound, GROWTH, nextSteps, type Position } from './next-steps.ts';
import { GROUP_EDGES, groupsFor, noSamples, ProfileSamples, type Wanted, want } from './profile-samples.ts';
import {
  type Mover,
  playOf,
  restrictedPayoffs,
  restrictedPlayers,
  restrictedProfiles,
  restrictedSize,
} from './restricted-game.ts';
import { FIRST_SEEDS, firstState, type SearchState, SMALL_GAIN } from './state.ts';

/**
 * Looks for a Nash equilibrium without filling a table. It follows best replies from profile to profile, on a few
 * shared seeds. If they cycle, it solves the game that is restricted to the strategies of the cycle, and adds the best
 * replies to that solution until there are none: the double oracle method. Deviations get more seeds only while they
 * are in doubt, which `costs.ts` decides. `step` is the top level.
 *
 * It promises nothing, so every constant here is tuning.
 */

/** A reply is followed once it gains this many standard errors. Adding one to a restricted game risks less. */
const MOVE_ERRORS = 1;
const ADD_ERRORS = 0.5;

/** A strategy that is not played leaves the restricted game once it loses this many standard errors. */
const DROP_ERRORS = 1;

/** After a cycle, gains up to this share of ε are not followed, since one profile is the cheapest answer to certify. */
const TOLERATED_IN_CYCLE = 0.5;

/** In a longer list of strategies, those 1, 2, 4… places away are tried before the rest. */
const LONG_LIST = 32;

/** The search leaves at least this share of a budget to the certificate. */
const RESERVE = 0.4;

/** A certificate is given up once it would still cost this many times what it and the search were expected to. */
const PATIENCE = 2;

/** The search for contenders is rougher, and so is what it expects. */
const CONTENDERS_PATIENCE = 12;

/** Samples of at most this many seeds are cheap to draw again. */
const FEW_SEEDS = 64;

const MOST_PROPOSALS = 12;

export interface SearchTools {
  /** Finds a mix per player in a game with these payoffs, or nothing if that takes too long. */
  solve(players: Player[], payoffs: Float64Array): Promise<number[][] | undefined>;
  pause: Pause;
  /** Sample numbers whose samples a table would keep, if there are such. */
  tableSamples(): SampleRange | undefined;
}

/** The deviations that have been measured, and the first samples of some that have not. */
interface Survey {
  measured: MeasuredDeviation[];
  unmeasured: Wanted;
}

/** What a step of the search asks for: samples, another step, a certificate, or another method. */
type Next = Wanted | 'again' | 'ready' | 'stuck';

const NAME = 'replies';

export class ReplySearch {
  samples: ProfileSamples;
  private readonly job: JobInput;
  private readonly certifier: Certifier;
  private readonly tools: SearchTools;
  private readonly state: SearchState;
  /** The queries that a profile and all its deviations take. */
  private readonly drawCost: number;
  private readonly leastRound: number;
  /** Per mover, its deviations from the present mixes. */
  private deviations: MoverDeviations[] = [];
  private measured: MeasuredDeviation[] = [];

  constructor(job: JobInput, certifier: Certifier, tools: SearchTools) {
    const earlier = readJsonBlock<SearchState>(job.saved, NAME);
    this.job = job;
    this.certifier = certifier;
    this.tools = tools;
    this.drawCost = drawCost(job.game, allDeviations(job.game));
    this.leastRound = leastRound(job.settings);
    this.state = earlier?.jobId === job.id ? earlier : firstState(job, earlier);
    this.samples = new ProfileSamples(`${NAME}/samples`, job.game, this.state.samples, job.saved);
  }

  get seeds(): number {
    return this.state.taken + this.state.samples.seeds;
  }

  get usesTableSamples(): boolean {
    return this.state.samples.first < SAMPLE_RANGES.table.size;
  }

  /** The samples that the next steps will probably want, if the present candidate stays. */
  *likelyNext(): Generator<SampleRun> {
    for (const wanted of nextSteps(this.position)) yield* this.samples.beyond(wanted);
  }

  private get position(): Position {
    const { job, state, samples, measured } = this;
    return { game: job.game, state, samples, measured, seedsDeserved: (deviation) => this.seedsDeserved(deviation) };
  }

  /** Closes its round, and then opens another, proposes a candidate, or gives way to learners. */
  async advance(budget: number): Promise<Proposal | 'sampling' | 'stuck'> {
    this.samples.closeRound(this.certifier.changes);
    this.certifier.changes.check();
    this.measured = [];
    for (;;) {
      await this.tools.pause();
      const next = await this.step(budget);
      if (next === 'again') continue;
      if (next === 'stuck') return 'stuck';
      if (next === 'ready') return this.propose(budget, false);
      if (this.state.spent >= this.state.allowance && !this.state.persistent) return 'stuck';
      return this.openRound(next, budget) ? 'sampling' : this.propose(budget, true);
    }
  }

  private async step(budget: number): Promise<Next> {
    if (!this.state.solved) return this.solveRestrictedGame();
    for (const nearOnly of this.hasLongLists() ? [true, false] : [false]) {
      const { measured, unmeasured } = await this.survey(nearOnly);
      this.measured = measured;
      if (unmeasured.size === 0) this.setAim(budget);
      this.setAllowance();
      const replies = this.betterReplies();
      if (replies.length > 0) return this.isOneProfile() ? this.move(replies[0]) : this.add(replies);
      if (unmeasured.size > 0) return unmeasured;
      const doubtful = measured.filter((deviation) => this.seedsDeserved(deviation) > deviation.seeds);
      if (doubtful.length > 0) return this.lookCloser(doubtful);
    }
    return 'ready';
  }

  private isOneProfile(): boolean {
    return this.state.movers.every(({ strategies }) => strategies.length === 1);
  }

  private hasLongLists(): boolean {
    return this.job.game.players.some(({ strategies }) => strategies.length > LONG_LIST);
  }

  private deviationsOf(mover: number): MoverDeviations {
    this.deviations[mover] ??= new MoverDeviations(this.job.game.players, this.state.movers, mover, this.samples);
    return this.deviations[mover];
  }

  private get costs(): CertificateCosts {
    const { game, settings } = this.job;
    return new CertificateCosts(scaleOf(game, settings), this.certifier.nextThreshold(true) + PRIOR_COST.guessed);
  }

  /** Measures each mover's deviations, from the mover after the last to move, until enough lack samples for a round. */
  private async survey(nearOnly: boolean): Promise<Survey> {
    const { movers, lastMover, groups } = this.state;
    const survey: Survey = { measured: [], unmeasured: new Map() };
    for (let turn = 1; turn <= movers.length && survey.unmeasured.size * FIRST_SEEDS < this.leastRound; turn++) {
      const r = (lastMover + turn) % movers.length;
      const deviations = this.deviationsOf(r);
      const most = Math.min(deviations.playedGroups(), this.isOneProfile() ? Infinity : groups);
      for (const strategy of strategiesToTry(this.job.game.players, movers[r], nearOnly)) {
        const deviation = deviations.measure(strategy, FIRST_SEEDS, most);
        if (deviation) survey.measured.push(deviation);
        else want(survey.unmeasured, deviations.profilesOf(strategy), FIRST_SEEDS);
        await this.tools.pause();
      }
      if (survey.unmeasured.size > 0 || most < FIRST_SEEDS)
        want(survey.unmeasured, deviations.playedProfiles(), FIRST_SEEDS);
    }
    return survey;
  }

  /** Aims at ε or, if the budget cannot reach that, at what it can. So an ε out of reach acts as none does. */
  private setAim(budget: number): void {
    this.state.aim = this.costs.affordableAim(this.measured, this.job.settings.epsilon ?? 0, budget);
  }

  private setAllowance(): void {
    const { state, measured } = this;
    const { game, settings } = this.job;
    if (measured.length === 0 || !this.isOneProfile()) return;
    state.clarity += clarityOf(measured);
    state.allowance = measuredAllowance(game, measured, this.costs, {
      clarity: state.clarity,
      aim: state.aim,
      maxQueries: settings.maxQueries,
    });
  }

  private isInRestrictedGame({ mover, strategy }: MeasuredDeviation): boolean {
    return this.state.movers[mover].strategies.includes(strategy);
  }

  /** Each mover's best reply, if it has a better one than those it may use. The greatest gain comes first. */
  private betterReplies(): MeasuredDeviation[] {
    const { aim, tolerance } = this.state;
    const errors = this.isOneProfile() ? MOVE_ERRORS : ADD_ERRORS;
    const better = this.measured.filter(
      (deviation) =>
        deviation.mean > Math.max(tolerance * aim, errors * deviation.error) && !this.isInRestrictedGame(deviation),
    );
    better.sort((a, b) => b.mean - errors * b.error - (a.mean - errors * a.error));
    const movers = new Set<number>();
    return better.filter(({ mover }) => !movers.has(mover) && movers.add(mover));
  }

  private move({ mover, strategy }: MeasuredDeviation): Next {
    const { state } = this;
    const profile = (): number[] => state.movers.map(({ strategies }) => strategies[0]);
    state.path.push(profile());
    state.movers[mover].strategies = [strategy];
    state.lastMover = mover;
    this.forgetDeviations();
    const key = profile().join();
    const start = state.path.findIndex((passed) => passed.join() === key);
    return start < 0 ? 'again' : this.leaveCycle(state.path.splice(0).slice(start));
  }

  /** Goes round once more for a profile that is nearly an equilibrium, and then restricts the game to the cycle. */
  private leaveCycle(cycle: number[][]): Next {
    const { state } = this;
    if (state.tolerance < TOLERATED_IN_CYCLE && state.proposals === 0) {
      state.tolerance = TOLERATED_IN_CYCLE;
      return 'again';
    }
    state.tolerance = SMALL_GAIN;
    const used = this.job.game.players.map(() => new Set<number>());
    for (const profile of cycle)
      for (const [r, strategy] of profile.entries()) used[state.movers[r].player].add(strategy);
    const next = this.restrictTo(used.map((strategies) => [...strategies]));
    if (next === 'again') this.moveToTableSamples();
    return next;
  }

  /** The draws that certify a mix are scattered, and give no paired bounds. The search's do, and most are still to come. */
  private moveToTableSamples(): void {
    const { state, job } = this;
    const range = this.tools.tableSamples();
    if (!range || this.usesTableSamples || state.samples.seeds > FEW_SEEDS) return;
    state.taken += state.samples.seeds;
    state.samples = noSamples(range.first, range.size);
    this.samples = new ProfileSamples(`${NAME}/samples`, job.game, state.samples, job.saved);
  }

  private add(replies: MeasuredDeviation[]): Next {
    const strategies = this.state.movers.map((mover) => [...mover.strategies]);
    for (const { mover, strategy } of replies) strategies[mover].push(strategy);
    return this.restrictTo(strategies);
  }

  /** Gives each player these strategies. Until the game is solved, it plays as before as far as it can. */
  private restrictTo(strategies: number[][]): Next {
    const { state } = this;
    const { players } = this.job.game;
    const movers = players.map(({ count }, player) => {
      const before = state.movers.find((mover) => mover.player === player) as Mover;
      const own = strategies[player].sort((a, b) => a - b);
      return {
        player,
        count,
        strategies: own,
        weights: own.map((s) => before.weights[before.strategies.indexOf(s)] ?? 0),
      };
    });
    if (restrictedSize(movers) > mostRestricted(this.job.game, state.persistent)) return 'stuck';
    // What was measured for single seats is of no use once they move together.
    if (movers.length < state.movers.length) this.measured = [];
    state.movers = movers;
    state.lastMover %= movers.length;
    state.suspect = undefined;
    state.solved = this.isOneProfile();
    this.forgetDeviations();
    return 'again';
  }

  private async solveRestrictedGame(): Promise<Next> {
    const { state } = this;
    const profiles = restrictedProfiles(this.job.game.players, state.movers, this.samples);
    const lacking: Wanted = new Map();
    want(lacking, profiles, state.groups);
    if (lacking.size > 0) return lacking;
    const payoffs = restrictedPayoffs(profiles, state.groups);
    if (solvingWins(this.job.game, payoffs)) state.allowance = NO_LIMIT;
    const mixes = await this.tools.solve(restrictedPlayers(state.movers), payoffs);
    if (!mixes) return 'stuck';
    for (const [r, mover] of state.movers.entries()) mover.weights = mixes[r];
    state.solved = true;
    this.forgetDeviations();
    return 'again';
  }

  private forgetDeviations(): void {
    this.deviations = [];
  }

  private seedsDeserved(deviation: MeasuredDeviation): number {
    const { aim, tolerance, proposals, suspect } = this.state;
    const isSuspect = suspect?.mover === deviation.mover && suspect.strategy === deviation.strategy;
    const care = 2 ** proposals;
    const deserved = mayContend(this.job.game)
      ? this.costs.seedsToContend(deviation, aim, care)
      : this.costs.seedsDeserved(deviation, aim, tolerance * aim, care);
    return Math.max(deserved, isSuspect ? GROUP_EDGES[suspect.groups] : 0);
  }

  /** Gives the doubtful deviations more seeds. Once the restricted game needs more too, it is trimmed and solved again. */
  private lookCloser(doubtful: MeasuredDeviation[]): Next {
    const { state } = this;
    const wanted: Wanted = new Map();
    const isOneProfile = this.isOneProfile();
    const queriesPerSeed = doubtful.reduce((sum, { cost }) => sum + cost, 1);
    const leastStep = Math.max(FIRST_SEEDS, this.leastRound / queriesPerSeed);
    let most = 0;
    for (const { mover, strategy, seeds } of doubtful) {
      const groups = groupsFor(Math.max(seeds + leastStep, GROWTH * seeds));
      want(
        wanted,
        this.deviationsOf(mover).profilesOf(strategy),
        isOneProfile ? groups : Math.min(groups, state.groups),
      );
      most = Math.max(most, groups);
    }
    if (isOneProfile) want(wanted, this.deviationsOf(0).playedProfiles(), most);
    if (wanted.size > 0) return wanted;
    state.groups = most;
    return this.restrictTo(state.movers.map((_, r) => this.strategiesWorthKeeping(r)));
  }

  private strategiesWorthKeeping(r: number): number[] {
    const { strategies, weights } = this.state.movers[r];
    const losing = this.measured.filter(({ mover, mean, error }) => mover === r && mean < -DROP_ERRORS * error);
    return strategies.filter((s, k) => weights[k] > 0 || !losing.some(({ strategy }) => strategy === s));
  }

  private openRound(needed: Wanted, budget: number): boolean {
    const { state } = this;
    const wanted = filledRound(this.position, needed, this.leastRound);
    const queries = this.samples.openRound(wanted, budget - RESERVE * (this.job.settings.maxQueries ?? 0));
    if (queries === 0) return false;
    state.spent += queries;
    state.path = [];
    this.certifier.offer(this.play());
    state.outlook = {
      activeProfiles: wanted.size,
      remainingQueries: Math.ceil(Math.min(budget, this.queriesLeft(queries))),
    };
    return true;
  }

  /** Guesses at the queries to the end of the certificate, with the `open` round's. */
  private queriesLeft(open: number): number {
    const { measured, costs } = this;
    const { epsilon } = this.job.settings;
    if (epsilon === undefined) return Infinity;
    if (measured.length === 0) return this.state.outlook.remainingQueries || this.drawCost * costs.draws(epsilon, 0, 0);
    // The deviations that are not measured are like those that are, or cheaper if they lie far off in a long list.
    const allOverMeasured = Math.max(1, this.drawCost / measured.length) ** (this.hasLongLists() ? 0.5 : 1);
    const bySearch = open + allOverMeasured * costs.queriesLeft(measured, epsilon);
    // A search that is still moving when half its allowance is gone will probably give way.
    const isAdrift =
      allOverMeasured > 1.5 && this.state.spent > this.state.allowance / 2 && !isSmallTable(this.job.game);
    return isAdrift ? Math.max(bySearch, costOfLearners(this.state.allowance)) : bySearch;
  }

  play(): Play {
    return playOf(this.job.game.players, this.state.movers);
  }

  propose(budget: number, outOfSamples: boolean): Proposal {
    const { state, costs } = this;
    const { game, settings } = this.job;
    const { epsilon = 0 } = settings;
    const play = this.play();
    const guesses = play.mix && this.guesses();
    const isAffordable = state.aim <= epsilon;
    const expected = costs.queries(this.measured, state.aim, state.tolerance * state.aim);
    const isPure = state.movers.every(({ weights }) => weights.includes(1));
    // Too little of the budget would be left for another attempt.
    const isTight = !isAffordable || budget < 2 * expected;
    return {
      play,
      guesses,
      contenders:
        guesses && mayContend(game)
          ? contendersOf(game, this.samples, state.movers[0].strategies[0], this.measured)
          : undefined,
      confident: true,
      aim: state.aim,
      maxDraws: mostDraws(this.job),
      worth: (mayContend(game) ? CONTENDERS_PATIENCE : PATIENCE) * (expected + state.samples.queries),
      last: outOfSamples || isTight || state.proposals + 1 >= MOST_PROPOSALS,
      // A tighter ε will probably keep a pure profile, and will surely refine a mix.
      reusableFrom: outOfSamples || state.aim > 2 * epsilon ? undefined : isPure ? 0 : epsilon,
    };
  }

  /** Per player and strategy, the guess at a deviation's gain; nothing unless all have been measured. */
  private guesses(): GainGuess[][] | undefined {
    const { movers } = this.state;
    const { players } = this.job.game;
    const needed = movers.reduce((sum, mover) => sum + strategiesToTry(players, mover, false).length, 0);
    if (this.measured.length < needed || !this.state.solved) return undefined;
    const guesses = players.map(({ strategies }) => strategies.map(() => ({ mean: 0, variance: 0, draws: 1 })));
    for (const { mover, strategy, mean, variance, draws } of this.measured)
      guesses[movers[mover].player][strategy] = { mean, variance, draws };
    return guesses;
  }

  /** Its proposal has failed: it takes more care, most of all over the deviation that gained most. */
  reject(gains?: number[][]): void {
    const { state } = this;
    state.proposals++;
    state.tolerance = SMALL_GAIN;
    if (!gains) return;
    const best = gains.map((own) => own.reduce((most, gain) => Math.max(most, gain)));
    const player = best.indexOf(Math.max(...best));
    const mover = state.movers.findIndex((each) => each.player === player);
    const groups = groupsFor(2 * GROUP_EDGES[this.deviationsOf(mover).playedGroups()]);
    state.suspect = { mover, strategy: gains[player].indexOf(best[player]), groups };
  }

  /** Lets it go on where it gave way, with larger restricted games and no allowance. */
  persist(): void {
    this.state.persistent = true;
    this.state.path = [];
  }

  get hasTriedAll(): boolean {
    return this.state.proposals + 1 >= MOST_PROPOSALS;
  }

  outlook(): Outlook {
    return this.state.outlook;
  }

  save(blocks: Blocks): void {
    blocks.set(NAME, jsonBlock(this.state));
    this.samples.save(blocks);
  }
}

/** The strategies that would change a mover's play: all of them or, in a long list, a ladder of those near its own. */
function strategiesToTry(
  players: readonly Player[],
  { player, strategies, weights }: Mover,
  nearOnly: boolean,
): number[] {
  const { length } = players[player].strategies;
  const only = strategies[weights.indexOf(1)];
  if (!nearOnly || length <= LONG_LIST) return Array.from({ length }, (_, s) => s).filter((s) => s !== only);
  const likeliest = strategies[weights.indexOf(Math.max(...weights))];
  const ladder = new Set(strategies);
  for (let step = 1; step < length; step *= 2) ladder.add(likeliest - step).add(likeliest + step);
  return [...ladder].filter((s) => s >= 0 && s < length && s !== only);
}
