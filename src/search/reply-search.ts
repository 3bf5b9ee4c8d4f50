import type { Play } from '../certify/candidate.ts';
import { type Certifier, mostDraws, type Proposal } from '../certify/certifier.ts';
import { type GainGuess, scaleOf } from '../certify/gain-bounds.ts';
import { allDeviations, drawCost } from '../certify/probes.ts';
import type { Outlook } from '../certify/proposer.ts';
import { PRIOR_COST } from '../certify/regret-bound.ts';
import { type GameShape, type Player, seatCount } from '../game/game.ts';
import { tableSize } from '../game/space.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import type { Blocks, JobInput, Pause, SampleRun } from '../sampler/sampler.ts';
import { SAMPLE_RANGES, type SampleRange } from '../stats/seeds.ts';
import { contendersOf, mayContend } from './contenders.ts';
import { CertificateCosts, signalOf } from './costs.ts';
import { type Deviation, RoleDeviations } from './deviations.ts';
import {
  GROUP_EDGES,
  groupsFor,
  noSamples,
  ProfileSamples,
  type SampledProfile,
  type SamplesState,
  type Wanted,
} from './profile-samples.ts';
import {
  playOf,
  type Role,
  restrictedPayoffs,
  restrictedPlayers,
  restrictedProfiles,
  restrictedSize,
} from './restricted-game.ts';

/**
 * Looks for a Nash equilibrium without filling a table. It follows best replies from profile to profile, on a few
 * shared seeds. If they cycle, it solves the game that is restricted to the strategies of the cycle, and adds the best
 * replies to that solution until there are none: the double oracle method. Deviations
 * get more seeds only while they are in doubt, which `costs.ts` decides.
 *
 * It promises nothing, so every constant here is tuning.
 */

/** A deviation is first measured on this many seeds, and each step multiplies them by about `GROWTH`. */
const FIRST_SEEDS = 4;
const GROWTH = 1.4;

/** The steps that free slots draw ahead. A single profile is likelier to be left. */
const STEPS_AHEAD = { oneProfile: 2, restrictedGame: 3 };

/** First looks are gathered until a round has this many queries, so that a slow simulator's slots stay busy. */
const LEAST_ROUND = 64;

/** A reply is followed once it gains this many standard errors. Adding one to a restricted game risks less. */
const MOVE_ERRORS = 1;
const ADD_ERRORS = 0.5;

/** A strategy that is not played leaves the restricted game once it loses this many standard errors. */
const DROP_ERRORS = 1;

/** Gains up to the first share of ε are not followed. After a cycle it is the second, since one profile is cheapest to certify. */
const SMALL_GAIN = 0.03;
const TOLERATED_IN_CYCLE = 0.5;

/** In a longer list of strategies, those 1, 2, 4… places away are tried before the rest. */
const LONG_LIST = 32;

/** Where the answer may be any profile, the seats of a player move one by one if the game has at most this many. */
const MOST_SINGLE_SEATS = 16;

/** A table is small if it has no more profiles than this many draws of learners take queries. */
const SMALL_TABLE_DRAWS = 32;

/** The search gives way to learners once it has spent this share of what they would. */
const ALLOWANCE = 0.1;

/** The most profiles, times their seats, of a restricted game once learners have failed. */
const MOST_RESTRICTED = 200_000;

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

interface State {
  jobId: string;
  players: Player[];
  samples: SamplesState;
  /** The seeds of all the samples that came before those. */
  taken: number;
  roles: Role[];
  /** The groups of samples that all profiles of the restricted game have, and whether the roles' mixes solve it. */
  groups: number;
  solved: boolean;
  /** The profiles that best replies have passed since the last new sample. */
  path: number[][];
  lastMover: number;
  /** The share of ε that a deviation may gain without being followed. */
  tolerance: number;
  /** The bound that the certificate is expected to reach. */
  aim: number;
  /** The queries of this job's search, and the count at which it gives way to learners. */
  spent: number;
  allowance: number;
  /** Whether learners have failed, so that it goes on whatever that costs. */
  persistent: boolean;
  proposals: number;
  /** A deviation that spoiled a certificate, and the groups of samples that it must get. */
  suspect?: { role: number; strategy: number; groups: number };
  outlook: Outlook;
}

/** The deviations that have been measured, and the first samples of some that have not. */
interface Survey {
  measured: Deviation[];
  unmeasured: Wanted;
}

/** What a step of the search asks for: samples, another step, a certificate, or another method. */
type Next = Wanted | 'again' | 'ready' | 'stuck';

const NAME = 'replies';

/** Saved state is JSON, which has no Infinity. */
const NO_LIMIT = Number.MAX_SAFE_INTEGER;

export class ReplySearch {
  samples: ProfileSamples;
  private readonly job: JobInput;
  private readonly certifier: Certifier;
  private readonly tools: SearchTools;
  private readonly state: State;
  /** The queries that a profile and all its deviations take. */
  private readonly drawCost: number;
  /** Per role, its deviations from the present mixes. */
  private deviations: RoleDeviations[] = [];
  private measured: Deviation[] = [];

  constructor(job: JobInput, certifier: Certifier, tools: SearchTools) {
    const earlier = readJsonBlock<State>(job.saved, NAME);
    this.job = job;
    this.certifier = certifier;
    this.tools = tools;
    this.drawCost = drawCost(job.game, allDeviations(job.game));
    this.state = earlier?.jobId === job.id ? earlier : firstState(job, earlier);
    this.samples = new ProfileSamples(`${NAME}/samples`, job.game, this.state.samples, job.saved);
  }

  get seeds(): number {
    return this.state.taken + this.state.samples.seeds;
  }

  get usesTableSamples(): boolean {
    return this.state.samples.first < SAMPLE_RANGES.table.size;
  }

  /** The restricted game and its doubtful deviations will probably go on to their next counts of seeds. */
  *likelyNext(): Generator<SampleRun> {
    const { state, samples } = this;
    const profiles = new Set(restrictedProfiles(state.roles, samples));
    const doubtful = this.measured.filter((deviation) => this.seedsDeserved(deviation) > deviation.seeds);
    if (state.solved)
      for (const { role, strategy } of doubtful)
        for (const profile of this.deviationsOf(role).profilesOf(strategy)) profiles.add(profile);
    let seeds = GROUP_EDGES[this.isOneProfile() ? [...profiles][0].groups : state.groups];
    for (let step = 0; step < STEPS_AHEAD[this.isOneProfile() ? 'oneProfile' : 'restrictedGame']; step++) {
      const groups = groupsFor(Math.max(seeds + FIRST_SEEDS, GROWTH * seeds));
      yield* samples.beyond(profiles, groups);
      seeds = GROUP_EDGES[groups];
    }
  }

  /** Closes its round, and then opens another, proposes a candidate, or gives way to learners. */
  async advance(budget: number): Promise<Proposal | 'sampling' | 'stuck'> {
    this.samples.closeRound(this.certifier.changes);
    this.certifier.changes.check();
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
    return this.state.roles.every(({ strategies }) => strategies.length === 1);
  }

  private hasLongLists(): boolean {
    return this.job.game.players.some(({ strategies }) => strategies.length > LONG_LIST);
  }

  private deviationsOf(role: number): RoleDeviations {
    this.deviations[role] ??= new RoleDeviations(this.job.game.players, this.state.roles, role, this.samples);
    return this.deviations[role];
  }

  private get costs(): CertificateCosts {
    const { game, settings } = this.job;
    return new CertificateCosts(scaleOf(game, settings), this.certifier.nextThreshold(true) + PRIOR_COST.guessed);
  }

  /** Measures each role's deviations, from the role after the last to move, until enough lack samples for a round. */
  private async survey(nearOnly: boolean): Promise<Survey> {
    const { roles, lastMover, groups } = this.state;
    const survey: Survey = { measured: [], unmeasured: new Map() };
    for (let turn = 1; turn <= roles.length && survey.unmeasured.size * FIRST_SEEDS < LEAST_ROUND; turn++) {
      const r = (lastMover + turn) % roles.length;
      const deviations = this.deviationsOf(r);
      const most = Math.min(deviations.playedGroups(), this.isOneProfile() ? Infinity : groups);
      for (const strategy of strategiesToTry(this.job.game.players, roles[r], nearOnly)) {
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

  /**
   * Learners average noise out over many strategies, and so win where it drowns the differences between payoffs. Where
   * it does not, and the table is small, solving the game wins, and the search never gives way.
   */
  private setAllowance(): void {
    const { state, measured } = this;
    const { game, settings } = this.job;
    if (measured.length === 0 || !this.isOneProfile()) return;
    const noise = measured.reduce((sum, { variance }) => sum + variance, 0) / measured.length;
    const byLearners = allowanceFor(game, this.costs.draws(state.aim, 0, noise));
    const ofBudget = isSmallTable(game) ? Infinity : ALLOWANCE * (settings.maxQueries ?? Infinity);
    const winsAnyway = mayContend(game) || (isSmallTable(game) && noise <= signalOf(measured));
    state.allowance = winsAnyway ? NO_LIMIT : Math.min(byLearners, ofBudget);
  }

  private isInRestrictedGame({ role, strategy }: Deviation): boolean {
    return this.state.roles[role].strategies.includes(strategy);
  }

  /** Each role's best reply, if it has a better one than those it may use. The greatest gain comes first. */
  private betterReplies(): Deviation[] {
    const { aim, tolerance } = this.state;
    const errors = this.isOneProfile() ? MOVE_ERRORS : ADD_ERRORS;
    const better = this.measured.filter(
      (deviation) =>
        deviation.mean > Math.max(tolerance * aim, errors * deviation.error) && !this.isInRestrictedGame(deviation),
    );
    better.sort((a, b) => b.mean - errors * b.error - (a.mean - errors * a.error));
    const roles = new Set<number>();
    return better.filter(({ role }) => !roles.has(role) && roles.add(role));
  }

  private move({ role, strategy }: Deviation): Next {
    const { state } = this;
    const profile = (): number[] => state.roles.map(({ strategies }) => strategies[0]);
    state.path.push(profile());
    state.roles[role].strategies = [strategy];
    state.lastMover = role;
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
      for (const [r, strategy] of profile.entries()) used[state.roles[r].player].add(strategy);
    const next = this.restrictTo(used.map((strategies) => [...strategies]));
    if (next === 'again') this.moveToTableSamples();
    return next;
  }

  /** A table cannot keep the scattered draws that certify a mix. So it gets the search's, of which most are to come. */
  private moveToTableSamples(): void {
    const { state, job } = this;
    const range = this.tools.tableSamples();
    if (!range || this.usesTableSamples || state.samples.seeds > FEW_SEEDS) return;
    state.taken += state.samples.seeds;
    state.samples = noSamples(range.first, range.size);
    this.samples = new ProfileSamples(`${NAME}/samples`, job.game, state.samples, job.saved);
  }

  private add(replies: Deviation[]): Next {
    const strategies = this.state.roles.map((role) => [...role.strategies]);
    for (const { role, strategy } of replies) strategies[role].push(strategy);
    return this.restrictTo(strategies);
  }

  /** Gives each player these strategies. Until the game is solved, it plays as before as far as it can. */
  private restrictTo(strategies: number[][]): Next {
    const { state } = this;
    const { players } = this.job.game;
    const roles = players.map(({ count }, player) => {
      const before = state.roles.find((role) => role.player === player) as Role;
      const own = strategies[player].sort((a, b) => a - b);
      return {
        player,
        count,
        strategies: own,
        weights: own.map((s) => before.weights[before.strategies.indexOf(s)] ?? 0),
      };
    });
    const most = state.persistent ? MOST_RESTRICTED / seatCount(players) : SMALL_TABLE_DRAWS * this.drawCost;
    if (restrictedSize(roles) > most) return 'stuck';
    state.roles = roles;
    state.lastMover %= roles.length;
    state.suspect = undefined;
    state.solved = this.isOneProfile();
    this.forgetDeviations();
    return 'again';
  }

  private async solveRestrictedGame(): Promise<Next> {
    const { state } = this;
    const profiles = restrictedProfiles(state.roles, this.samples);
    const lacking: Wanted = new Map();
    want(lacking, profiles, state.groups);
    if (lacking.size > 0) return lacking;
    const mixes = await this.tools.solve(restrictedPlayers(state.roles), restrictedPayoffs(profiles, state.groups));
    if (!mixes) return 'stuck';
    for (const [r, role] of state.roles.entries()) role.weights = mixes[r];
    state.solved = true;
    this.forgetDeviations();
    return 'again';
  }

  private forgetDeviations(): void {
    this.deviations = [];
  }

  private seedsDeserved(deviation: Deviation): number {
    const { aim, tolerance, proposals, suspect } = this.state;
    const isSuspect = suspect?.role === deviation.role && suspect.strategy === deviation.strategy;
    const care = 2 ** proposals;
    const deserved = mayContend(this.job.game)
      ? this.costs.seedsToContend(deviation, aim, care)
      : this.costs.seedsDeserved(deviation, aim, tolerance * aim, care);
    return Math.max(deserved, isSuspect ? GROUP_EDGES[suspect.groups] : 0);
  }

  /** Gives the doubtful deviations more seeds. Once the restricted game needs more too, it is trimmed and solved again. */
  private lookCloser(doubtful: Deviation[]): Next {
    const { state } = this;
    const wanted: Wanted = new Map();
    const isOneProfile = this.isOneProfile();
    let most = 0;
    for (const { role, strategy, seeds } of doubtful) {
      const groups = groupsFor(Math.max(seeds + FIRST_SEEDS, GROWTH * seeds));
      want(
        wanted,
        this.deviationsOf(role).profilesOf(strategy),
        isOneProfile ? groups : Math.min(groups, state.groups),
      );
      most = Math.max(most, groups);
    }
    if (isOneProfile) want(wanted, this.deviationsOf(0).playedProfiles(), most);
    if (wanted.size > 0) return wanted;
    state.groups = most;
    return this.restrictTo(state.roles.map((_, r) => this.strategiesWorthKeeping(r)));
  }

  private strategiesWorthKeeping(r: number): number[] {
    const { strategies, weights } = this.state.roles[r];
    const losing = this.measured.filter(({ role, mean, error }) => role === r && mean < -DROP_ERRORS * error);
    return strategies.filter((s, k) => weights[k] > 0 || !losing.some(({ strategy }) => strategy === s));
  }

  private openRound(wanted: Wanted, budget: number): boolean {
    const { state } = this;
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
    return open + allOverMeasured * costs.queriesLeft(measured, epsilon);
  }

  play(): Play {
    return playOf(this.job.game.players, this.state.roles);
  }

  propose(budget: number, outOfSamples: boolean): Proposal {
    const { state, costs } = this;
    const { game, settings } = this.job;
    const { epsilon = 0 } = settings;
    const play = this.play();
    const guesses = play.mix && this.guesses();
    const isAffordable = state.aim <= epsilon;
    const expected = costs.queries(this.measured, state.aim, state.tolerance * state.aim);
    const isPure = state.roles.every(({ weights }) => weights.includes(1));
    // Too little of the budget would be left for another attempt.
    const isTight = !isAffordable || budget < 2 * expected;
    return {
      play,
      guesses,
      contenders:
        guesses && mayContend(game)
          ? contendersOf(game, this.samples, state.roles[0].strategies[0], this.measured)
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
    const { roles } = this.state;
    const { players } = this.job.game;
    const needed = roles.reduce((sum, role) => sum + strategiesToTry(players, role, false).length, 0);
    if (this.measured.length < needed || !this.state.solved) return undefined;
    const guesses = players.map(({ strategies }) => strategies.map(() => ({ mean: 0, variance: 0, draws: 1 })));
    for (const { role, strategy, mean, variance, draws } of this.measured)
      guesses[roles[role].player][strategy] = { mean, variance, draws };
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
    const role = state.roles.findIndex((each) => each.player === player);
    const groups = groupsFor(2 * GROUP_EDGES[this.deviationsOf(role).playedGroups()]);
    state.suspect = { role, strategy: gains[player].indexOf(best[player]), groups };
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

/** Adds to `wanted` those of `profiles` that have fewer groups of samples. */
function want(wanted: Wanted, profiles: SampledProfile[], groups: number): void {
  for (const profile of profiles)
    if (Math.max(profile.groups, wanted.get(profile) ?? 0) < groups) wanted.set(profile, groups);
}

/** The strategies that would change a role's play: all of them or, in a long list, a ladder of those near its own. */
function strategiesToTry(
  players: readonly Player[],
  { player, strategies, weights }: Role,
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

export function isSmallTable(game: GameShape): boolean {
  return tableSize(game.players).profiles <= SMALL_TABLE_DRAWS * drawCost(game, allDeviations(game));
}

/** A share of the queries that learners would take, whose certificate needs about `certificateDraws`. */
function allowanceFor(game: GameShape, certificateDraws: number): number {
  const learners = drawCost(game, allDeviations(game)) * (SMALL_TABLE_DRAWS + certificateDraws);
  const firstLooks = isSmallTable(game) ? 2 * FIRST_SEEDS * tableSize(game.players).profiles : 0;
  return Math.ceil(Math.min(Math.max(firstLooks, ALLOWANCE * learners), NO_LIMIT));
}

/**
 * A continued job keeps the search where it was, with its samples. If strategies were added, they may have been
 * designed from those samples, so it starts from the same place on seeds that nothing has seen.
 */
function firstState(job: JobInput, earlier: State | undefined): State {
  const { id, game, settings } = job;
  const { players } = game;
  const { epsilon = 0, goal, delta } = settings;
  const withoutNoise = new CertificateCosts(scaleOf(game, settings), -Math.log(delta)).draws(epsilon, 0, 0);
  const own = {
    jobId: id,
    players,
    path: [],
    tolerance: earlier?.tolerance ?? SMALL_GAIN,
    aim: epsilon,
    allowance: epsilon > 0 ? allowanceFor(game, withoutNoise) : allowanceFor(game, 0),
    spent: 0,
    persistent: false,
    proposals: 0,
    suspect: undefined,
    outlook: { activeProfiles: 0, remainingQueries: 0 },
  };
  const singleSeats = goal.type !== 'equilibrium' && seatCount(players) <= MOST_SINGLE_SEATS;
  const sameGame = JSON.stringify(earlier?.players) === JSON.stringify(players);
  if (earlier && sameGame && (singleSeats || earlier.roles.length === players.length)) return { ...earlier, ...own };

  const roles = players.flatMap(({ count, strategies }, player) => {
    const before = earlier?.roles.find((role) => role.player === player);
    const name =
      before &&
      earlier?.players[player].strategies[before.strategies[before.weights.indexOf(Math.max(...before.weights))]];
    const start = name === undefined ? Math.floor((strategies.length - 1) / 2) : strategies.indexOf(name);
    const role = (seats: number): Role => ({ player, count: seats, strategies: [start], weights: [1] });
    return singleSeats ? Array.from({ length: count }, () => role(1)) : [role(count)];
  });
  const { first, size } = SAMPLE_RANGES.search;
  const taken = earlier ? earlier.taken + earlier.samples.seeds : 0;
  const kept = earlier && sameGame ? earlier : { taken, samples: noSamples(first + taken, size - taken) };
  return {
    ...own,
    taken: kept.taken,
    samples: kept.samples,
    roles,
    groups: FIRST_SEEDS,
    solved: true,
    lastMover: roles.length - 1,
  };
}
