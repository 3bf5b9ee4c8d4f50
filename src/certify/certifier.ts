import type { RegretKind } from '../analysis/regret.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import { originIn } from '../sampler/origin.ts';
import type { BlockSource, Blocks, JobInput } from '../sampler/sampler.ts';
import { FALSE_ALARM } from '../stats/change.ts';
import { divide, nthShare, oneSidedThreshold } from '../stats/ledger.ts';
import { SAMPLE_RANGES, type SampleRange } from '../stats/seeds.ts';
import { type Candidate, candidateOf, type Play } from './candidate.ts';
import {
  Certificate,
  type CertificateOptions,
  type CertificateStatus,
  certificateShares,
  type SearchResults,
} from './certificate.ts';
import { achievedBy, FINDING, type Finding, readFinding } from './finding.ts';
import { rangeWidth, scaleOf } from './gain-bounds.ts';
import { StreamWatch } from './stream-watch.ts';

/**
 * A job's attempts to certify a candidate, whatever proposes it: a table, learners or a search. It freezes each
 * proposal, gives it a share of δ and seeds that nothing has seen, and keeps the best result as the job's finding.
 */

/** A candidate, and how hard to try it. All of it is chosen before the draws that test it. */
export interface Proposal extends SearchResults, Pick<CertificateOptions, 'aim' | 'maxDraws' | 'worth'> {
  play: Play;
  /** No other will follow, so it takes all the δ that is left, and is patient. */
  last: boolean;
  /** It will probably pass, so as a job's first attempt it takes most of δ. */
  confident?: boolean;
  /** If it is `confident`, a continued job whose ε is at least this may go on with its draws. */
  reusableFrom?: number;
}

export interface CertifierSetup {
  /** The chance that any bound of any attempt fails. */
  delta: number;
  /** Whether the utilities and metrics under the candidate are bounded too. */
  outcomes: boolean;
  /** For plays that `candidateOf` cannot read. */
  candidateOf?(play: Play): Candidate | undefined;
  /** Sample numbers that nothing has seen, to use for this play in place of the certificates' own. */
  samplesFor?(play: Play): SampleRange | undefined;
}

interface State {
  jobId: string;
  /** How far into the certificates' range of sample numbers this job and those before it have come. */
  taken: number;
  /** Their draws in all, in whatever range. */
  draws: number;
  /** The number of the latest attempt, which decides its share of δ. */
  attempts: number;
  /** Whether the first attempt was confident. */
  confident?: boolean;
  /** The options of the latest attempt, and whether it is under way. */
  latest?: CertificateOptions;
  open: boolean;
  /** The attempt that the finding comes from. */
  foundBy: number;
  /** The question that the attempts were about, and each one's `reusableFrom` if it has one. */
  question: string;
  reusable: number[];
  /** The `reusableFrom` of the latest attempt, unless it has failed. */
  latestReusableFrom?: number;
}

/** What an attempt froze. It is saved once. */
type Frozen = Pick<Proposal, 'play' | keyof SearchResults>;

const NAME = 'certifier';
const FROZEN = `${NAME}/frozen`;
const ATTEMPT = 'attempt';
const GAINS_WATCH = `${NAME}/gains-watch`;
const UTILITIES_WATCH = `${NAME}/utilities-watch`;

/** The block with how far the certificates of related jobs have come in their range of sample numbers. */
export const TAKEN_ELSEWHERE = `${NAME}/takenElsewhere`;

/** How far a job's certificates have come in their range of sample numbers. */
export function takenByCertificates(saved: BlockSource): number {
  return readJsonBlock<State>(saved, NAME)?.taken ?? 0;
}

export class Certifier {
  /** Watches the utilities of single profiles for a change. Whatever proposes candidates adds its samples too. */
  readonly changes: StreamWatch;
  /** The attempt under way. */
  certificate?: Certificate;
  finding?: Finding;
  private readonly job: JobInput;
  private readonly setup: CertifierSetup;
  private readonly state: State;
  private readonly unsaved: Blocks = new Map();
  private frozen?: Frozen;
  private gainChanges?: StreamWatch;
  private findingIsSaved = true;

  constructor(job: JobInput, setup: CertifierSetup) {
    const earlier = readJsonBlock<State>(job.saved, NAME);
    this.job = job;
    this.setup = setup;
    this.state = earlier?.jobId === job.id ? earlier : this.firstState(earlier);
    this.finding = readFinding(job);
    this.frozen = this.state.latest && readJsonBlock<Frozen>(job.saved, FROZEN);
    this.changes = new StreamWatch(
      UTILITIES_WATCH,
      job.id,
      job.game,
      divide('falseAlarm', FALSE_ALARM).utilities,
      job.saved,
    );
  }

  /** Takes up the attempt that was under way when the job was saved. `candidateOf` must be ready. */
  resume(): void {
    if (this.state.open) this.openCertificate(this.job.saved);
  }

  /**
   * A continued job goes on past all the seeds of the jobs before it. If it asks the same question, it may go on with
   * their latest attempt. Which attempt that is depends on their draws, so every attempt that it might have been keeps
   * its share of this job's δ.
   */
  private firstState(earlier: State | undefined): State {
    const { id, game, settings } = this.job;
    const { goal, epsilon = 0, continueFrom } = settings;
    const { taken: inChain = originIn(SAMPLE_RANGES.certificates, this.job), draws = 0 } = earlier ?? {};
    const taken = Math.max(inChain, readJsonBlock(this.job.saved, TAKEN_ELSEWHERE) ?? 0);
    const question = JSON.stringify([{ ...goal, metrics: undefined }, game.players, this.setup.outcomes]);
    const fresh = { jobId: id, taken, draws, attempts: 0, open: false, foundBy: 0, question, reusable: [] };
    if (!earlier || earlier.jobId !== continueFrom || earlier.question !== question) return fresh;
    const reusable = earlier.reusable.filter((least) => least <= epsilon);
    const { latest, latestReusableFrom = Infinity } = earlier;
    // Only a job that has the table can tell it which of its sample numbers have been seen.
    const hasSeeds = this.setup.samplesFor !== undefined || (latest && usesOwnRange(latest));
    return {
      ...fresh,
      reusable,
      attempts: reusable.length,
      confident: true,
      ...(latestReusableFrom <= epsilon && hasSeeds && { latest, latestReusableFrom }),
    };
  }

  /** The distinct seeds that the attempts of this job and those before it have used. */
  get draws(): number {
    return this.state.draws;
  }

  /** Whether the latest attempt was the job's last. */
  get wasLast(): boolean {
    return this.state.latest?.patient === true;
  }

  /** The log of the wealth that each deviation's bet must reach in the next attempt. */
  nextThreshold(confident = false): number {
    const { state } = this;
    const delta = this.shareOf(state.attempts + 1, false, state.attempts === 0 ? confident : state.confident);
    return oneSidedThreshold(certificateShares({ delta, ...this.sides() }).upper);
  }

  private shareOf(attempt: number, last: boolean, confident = this.state.confident): number {
    const { delta } = this.setup;
    if (!confident || (attempt === 1 && last)) return nthShare(delta, attempt, last);
    const { first, later } = divide('confidentAttempts', delta);
    return attempt === 1 ? first : nthShare(later, attempt - 1, last);
  }

  private sides(): Pick<CertificateOptions, 'twoSided' | 'tolerances'> {
    const { goal } = this.job.settings;
    return { twoSided: goal.type === 'regret', tolerances: this.setup.outcomes ? (goal.metrics ?? {}) : undefined };
  }

  /** Until a certificate has said more, the finding is the latest play, with the bound that the range gives. */
  offer(play: Play): void {
    if (this.state.foundBy > 0) return;
    this.setFinding({ ...play, regret: { estimate: NaN, lower: 0, upper: rangeWidth(this.job.game) } });
  }

  /** Starts an attempt, or goes on with the earlier job's if that was about the same play. */
  begin(proposal: Proposal): void {
    const { state } = this;
    const { play, guesses, contenders, reusableFrom } = proposal;
    const inherited = state.foundBy === 0 && state.latestReusableFrom !== undefined ? state.latest : undefined;
    if (inherited && JSON.stringify(play) === JSON.stringify(this.frozen?.play)) {
      this.reopen(proposal, inherited);
      return;
    }
    if (++state.attempts === 1) state.confident = proposal.confident;
    const { first, size } = SAMPLE_RANGES.certificates;
    const range = this.setup.samplesFor?.(play) ?? { first: first + state.taken, size: size - state.taken };
    state.latest = { ...this.optionsFor(proposal), firstSample: range.first, samples: range.size };
    state.latestReusableFrom = reusableFrom;
    if (reusableFrom !== undefined) state.reusable.push(reusableFrom);
    this.frozen = { play, guesses, contenders };
    this.unsaved.set(FROZEN, jsonBlock(this.frozen));
    this.openCertificate();
  }

  /** The stakes must not depend on the draws that are taken over, so they keep the old guesses, and the rest follows from the settings. */
  private reopen(proposal: Proposal, { firstSample, samples }: CertificateOptions): void {
    const { goal, epsilon } = this.job.settings;
    // A given mix is never replaced, so its one attempt keeps all of δ. Any other leaves the later shares alone.
    const { delta } = this.optionsFor({ ...proposal, last: goal.type === 'regret' });
    const maxDraws = mostDraws(this.job);
    this.state.latest = { ...this.optionsFor(proposal), delta, aim: epsilon, maxDraws, firstSample, samples };
    this.openCertificate(this.job.saved).rebound();
  }

  private optionsFor({
    play,
    aim,
    maxDraws,
    worth,
    last,
  }: Proposal): Omit<CertificateOptions, 'firstSample' | 'samples'> {
    const { game, settings } = this.job;
    // When all seats draw independently, advice says nothing of the others, so swap regret is external regret.
    const kind: RegretKind = settings.goal.type === 'correlated' && !play.mix ? 'swap' : 'external';
    return {
      epsilon: settings.epsilon,
      aim,
      delta: this.shareOf(this.state.attempts, last),
      normal: scaleOf(game, settings).normal,
      seed: settings.seed,
      maxDraws: Math.min(maxDraws, settings.maxQueries ?? Infinity, SAMPLE_RANGES.certificates.size),
      worth,
      kind,
      patient: last,
      ...this.sides(),
    };
  }

  private openCertificate(saved?: Blocks): Certificate {
    const { game } = this.job;
    const { play, ...searchResults } = this.frozen as Frozen;
    const candidate = this.setup.candidateOf?.(play) ?? candidateOf(game.players, play);
    const risk = nthShare(divide('falseAlarm', FALSE_ALARM).gains, this.state.attempts);
    this.state.open = true;
    // The watch belongs to the attempt, so it spans all the jobs that go on with it.
    this.gainChanges = new StreamWatch(GAINS_WATCH, ATTEMPT, game, risk, saved);
    this.certificate = new Certificate(game, candidate, this.state.latest as CertificateOptions, searchResults, saved);
    return this.certificate;
  }

  /** Advances the attempt under way, and closes it unless it is still running. Throws if the simulator has changed. */
  advance(budget: number): CertificateStatus {
    const certificate = this.certificate as Certificate;
    this.checkRound(certificate);
    const before = certificate.draws;
    const status = certificate.advance(budget);
    this.countDraws(certificate.draws - before);
    this.note(certificate);
    if (status === 'failed') this.state.latestReusableFrom = undefined;
    if (status !== 'running') this.close(certificate);
    return status;
  }

  /** Makes what it can of a round that will not be completed. Throws if the simulator has changed. */
  settle(): void {
    const { certificate } = this;
    if (!certificate) return;
    try {
      this.checkRound(certificate);
    } finally {
      this.note(certificate);
      this.close(certificate);
    }
  }

  private checkRound(certificate: Certificate): void {
    const closed = certificate.closeRound();
    if (!closed) return;
    if (closed.playedCandidate) this.gainChanges?.addGains(closed.round, closed.draws);
    this.changes.addUtilities(closed.round, closed.draws);
    this.gainChanges?.check();
    this.changes.check();
  }

  private countDraws(draws: number): void {
    const { state } = this;
    state.draws += draws;
    if (usesOwnRange(state.latest as CertificateOptions)) state.taken += draws;
  }

  private close(certificate: Certificate): void {
    certificate.save(this.unsaved);
    this.certificate = undefined;
    this.state.open = false;
  }

  /** Keeps the certificate's bounds as the finding, unless an earlier attempt has better ones. */
  private note(certificate: Certificate): void {
    const { state } = this;
    const { game, settings } = this.job;
    const regret = certificate.regret();
    const isBest = achievedBy({ regret }, settings) <= achievedBy(this.finding, settings);
    if (state.foundBy > 0 && state.foundBy !== state.attempts && !isBest) return;
    state.foundBy = state.attempts;
    const { winner } = certificate;
    const play = winner === undefined ? this.frozen?.play : { mix: [{ [game.players[0].strategies[winner]]: 1 }] };
    this.setFinding({ ...play, regret, ...certificate.outcome() });
  }

  private setFinding(finding: Omit<Finding, 'jobId'>): void {
    this.finding = { jobId: this.job.id, ...finding };
    this.findingIsSaved = false;
  }

  /** Adds the blocks that changed since the last call. */
  save(blocks: Blocks): void {
    for (const [key, block] of this.unsaved) blocks.set(key, block);
    this.unsaved.clear();
    blocks.set(NAME, jsonBlock(this.state));
    if (!this.findingIsSaved) blocks.set(FINDING, jsonBlock(this.finding));
    this.findingIsSaved = true;
    this.certificate?.save(blocks);
    this.gainChanges?.save(blocks);
    this.changes.save(blocks);
  }
}

function usesOwnRange({ firstSample }: CertificateOptions): boolean {
  return firstSample >= SAMPLE_RANGES.certificates.first;
}

/** Draws that resolve every deviation's gain to ε/2 on both sides, whatever the noise. */
export function mostDraws({ game, settings }: Pick<JobInput, 'game' | 'settings'>): number {
  const { epsilon = 0, delta } = settings;
  const deviations = game.players.reduce((sum, { strategies }) => sum + strategies.length, 0);
  const draws = Math.ceil(16 * (rangeWidth(game) / epsilon) ** 2 * Math.log((100 * deviations) / delta));
  return Math.min(draws, SAMPLE_RANGES.certificates.size);
}
