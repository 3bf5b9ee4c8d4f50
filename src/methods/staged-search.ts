import type { Candidate, Play } from '../certify/candidate.ts';
import type { Certifier, Proposal } from '../certify/certifier.ts';
import { allDeviations, drawCost } from '../certify/probes.ts';
import type { Outlook, Proposer } from '../certify/proposer.ts';
import { seatCount } from '../game/game.ts';
import { tableSize } from '../game/space.ts';
import { solveTask } from '../goals/solve.ts';
import { learnersFit } from '../learning/check.ts';
import { LearnerPlay } from '../learning/learner-play.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import type { Batch, Blocks, JobInput, Pause, Request, SampleRun } from '../sampler/sampler.ts';
import { isSmallTable } from '../search/allowance.ts';
import { ReplySearch, type SearchTools } from '../search/reply-search.ts';

/**
 * The default way to look for an equilibrium, in stages, each of which gives way to the next:
 *
 *   replies        best replies and restricted games, which are cheapest where they work
 *   learners       no-regret play, whose cost does not grow with the number of profiles
 *   replies-again  for a Nash equilibrium that learners have missed, whatever the restricted games cost
 *   learners-again their remaining attempts
 */
type Stage = 'replies' | 'learners' | 'replies-again' | 'learners-again';

const NAME = 'stage';

/** Best replies are not tried where one profile's deviations have more seats than this in all. */
const MOST_SEATS = 2_000_000;

/** Learners give way once this many of their proposals of a Nash equilibrium have failed. */
const LEARNERS_ATTEMPTS = { inSmallTable: 2, inLargeTable: 4 };

/** A mix may stand for a distribution only if it can be written out in this many profiles. */
const MOST_LISTED = 250_000;

const NONE_FOUND =
  'The search found no equilibrium that it could certify. Raise the tolerance, or try algorithm "psp" if the game fits in a table.';

interface State {
  jobId: string;
  stage: Stage;
}

function solverOf({ solve = solveTask }: JobInput): SearchTools['solve'] {
  return (players, payoffs) => solve({ goal: 'equilibrium', players, payoffs });
}

/** A Nash equilibrium is a correlated one too, and far cheaper to certify. In a small table one is sure to be found. */
function asNashJob(job: JobInput): JobInput {
  return { ...job, settings: { ...job.settings, goal: { type: 'equilibrium' } } };
}

export class StagedSearch implements Proposer {
  /** The job as the learners see it. */
  private readonly learnersJob: JobInput;
  private readonly certifier: Certifier;
  private readonly state: State;
  private readonly replies: ReplySearch;
  private readonly mayLearn: boolean;
  private learners?: LearnerPlay;

  constructor(job: JobInput, certifier: Certifier, pause: Pause, tableSamples: SearchTools['tableSamples']) {
    const { id, game, saved } = job;
    const earlier = readJsonBlock<State>(saved, NAME);
    const isHuge = drawCost(game, allDeviations(game)) * seatCount(game.players) > MOST_SEATS;
    const onlyNashFits = !learnersFit(game, job.settings) && tableSize(game.players).profiles <= MOST_LISTED;
    this.learnersJob = isSmallTable(game) || onlyNashFits ? asNashJob(job) : job;
    this.certifier = certifier;
    this.mayLearn = learnersFit(game, this.learnersJob.settings);
    this.state =
      earlier?.jobId === id ? earlier : { jobId: id, stage: isHuge && this.mayLearn ? 'learners-again' : 'replies' };
    this.replies = new ReplySearch(job, certifier, { solve: solverOf(job), pause, tableSamples });
    if (!this.mayLearn) this.replies.persist();
    const learnedBefore = saved.has('learning') && this.mayLearn;
    if (this.state.stage !== 'replies' || learnedBefore) this.learners = new LearnerPlay(this.learnersJob, certifier);
  }

  /** The learners, if the stage is theirs. */
  private get learning(): LearnerPlay | undefined {
    if (this.state.stage === 'replies' || this.state.stage === 'replies-again') return undefined;
    this.learners ??= new LearnerPlay(this.learnersJob, this.certifier);
    return this.learners;
  }

  get seeds(): number {
    return this.replies.seeds + (this.learners?.seeds ?? 0);
  }

  get usesTableSamples(): boolean {
    return this.replies.usesTableSamples;
  }

  ask(): Iterable<Request> {
    return (this.learning ?? this.replies.samples).ask();
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    (this.learning ?? this.replies.samples).writeSeats(key, out, at);
  }

  tell(batch: Batch, summaries: Float64Array, samples?: Float64Array): void {
    if (this.learning) this.learning.tell(batch, summaries);
    else this.replies.samples.tell(batch, samples as Float64Array);
  }

  likelyNext(): Iterable<SampleRun> | undefined {
    return (this.learning ?? this.replies).likelyNext();
  }

  async advance(budget: number): Promise<Proposal | undefined> {
    if (this.learning) return this.learning.advance(budget);
    const next = await this.replies.advance(budget);
    if (next === 'sampling') return undefined;
    if (next !== 'stuck') return next;
    if (!this.mayLearn) return this.replies.propose(budget, true);
    this.state.stage = this.state.stage === 'replies' ? 'learners' : 'learners-again';
    return this.advance(budget);
  }

  reject(gains?: number[][]): void {
    const { learning } = this;
    (learning ?? this.replies).reject(gains);
    const { game, settings } = this.learnersJob;
    if (!learning || this.state.stage !== 'learners' || settings.goal.type !== 'equilibrium') return;
    if (learning.proposals < LEARNERS_ATTEMPTS[isSmallTable(game) ? 'inSmallTable' : 'inLargeTable']) return;
    this.state.stage = 'replies-again';
    this.replies.persist();
  }

  settle(): Play | undefined {
    if (this.learning) return this.learning.settle();
    this.replies.samples.closeRound(this.certifier.changes);
    return this.replies.play();
  }

  candidateOf(play: Play): Candidate | undefined {
    return this.learners?.candidateOf(play);
  }

  outlook(): Outlook {
    if (this.learning) return this.learning.outlook();
    const outlook = this.replies.outlook();
    // Where the search has given way to learners before, it probably will again.
    const byLearners = this.state.stage === 'replies' ? (this.learners?.queriesLeft(0) ?? 0) : 0;
    return { ...outlook, remainingQueries: Math.max(outlook.remainingQueries, byLearners) };
  }

  shortfall(): string | undefined {
    const hasTriedAll = this.learning ? this.learning.shortfall() !== undefined : this.replies.hasTriedAll;
    return hasTriedAll ? NONE_FOUND : undefined;
  }

  save(blocks: Blocks): void {
    blocks.set(NAME, jsonBlock(this.state));
    this.replies.save(blocks);
    this.learners?.save(blocks);
  }
}
