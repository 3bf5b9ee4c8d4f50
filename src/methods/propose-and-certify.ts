import type { Certificate } from '../certify/certificate.ts';
import { Certifier, type CertifierSetup } from '../certify/certifier.ts';
import { achievedBy } from '../certify/finding.ts';
import { rangeWidth } from '../certify/gain-bounds.ts';
import type { Outlook, Proposer } from '../certify/proposer.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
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

const NAME = 'proposals';

/** An attempt whose regret looks above this share of ε may fail, at this many times the job's cost so far. */
const SHAKY = 0.8;
const RETRY = 1.5;

interface State {
  jobId: string;
  /** The job's queries so far. */
  queries?: number;
  outlook: Outlook;
  warnings: string[];
}

/** Lets a proposer look for a candidate, certifies it on fresh seeds, and goes back to looking if it fails. */
export class ProposeAndCertify implements Sampler {
  readonly wantsSamples: boolean;
  readonly certifier: Certifier;
  private readonly job: JobInput;
  private readonly proposer: Proposer;
  private readonly state: State;

  constructor(
    job: JobInput,
    setup: Omit<CertifierSetup, 'outcomes' | 'candidateOf'> & { wantsSamples?: boolean },
    openProposer: (certifier: Certifier) => Proposer,
  ) {
    const earlier = readJsonBlock<State>(job.saved, NAME);
    const outlook = { activeProfiles: 0, remainingQueries: 0 };
    this.wantsSamples = setup.wantsSamples ?? false;
    this.job = job;
    this.state = earlier?.jobId === job.id ? earlier : { jobId: job.id, outlook, warnings: [] };
    this.certifier = new Certifier(job, {
      ...setup,
      outcomes: true,
      candidateOf: (play) => this.proposer.candidateOf?.(play),
    });
    this.proposer = openProposer(this.certifier);
    this.certifier.resume();
  }

  /** The one whose round is open. */
  private get active(): Proposer | Certificate {
    return this.certifier.certificate ?? this.proposer;
  }

  ask(): Iterable<Request> {
    return this.active.ask();
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    this.active.writeSeats(key, out, at);
  }

  tell(batch: Batch, summaries: Float64Array, samples?: Float64Array): void {
    this.active.tell(batch, summaries, samples);
    this.state.queries = batch.counts.reduce((sum, count) => sum + count, this.state.queries ?? 0);
  }

  likelyNext(): Iterable<SampleRun> | undefined {
    return this.active.likelyNext?.();
  }

  async advance(budget: number): Promise<SamplerStatus> {
    const { certifier, proposer } = this;
    for (;;) {
      if (!certifier.certificate) {
        const proposal = await proposer.advance(budget);
        const outlook = proposer.outlook();
        this.state.outlook = { ...outlook, remainingQueries: Math.ceil(Math.min(budget, outlook.remainingQueries)) };
        if (!proposal) return 'running';
        certifier.begin(proposal);
      }
      const certificate = certifier.certificate as Certificate;
      const status = certifier.advance(budget);
      this.lookAhead(certificate, budget);
      if (status === 'running') return 'running';
      if (status === 'passed') return 'succeeded';
      if (status === 'out-of-budget' || certifier.wasLast) return this.giveUp(certificate);
      proposer.reject(certificate.meanGains());
    }
  }

  private lookAhead(certificate: Certificate, budget: number): void {
    const { open, remaining } = certificate.outlook();
    const spendsAll = open > 0 && this.job.settings.epsilon === undefined;
    const remainingQueries = spendsAll
      ? budget
      : Math.min(budget, open > 0 ? remaining + this.costOfFailing(certificate) : 0);
    // The proposer's last round still goes into the history with its curves.
    const curves = certificate.queries === 0 ? this.state.outlook : { quiet: false };
    this.state.outlook = { ...curves, activeProfiles: open, remainingQueries };
  }

  /** What the chance that the attempt fails adds to the guess at the queries left. */
  private costOfFailing(certificate: Certificate): number {
    const { epsilon = Infinity } = this.job.settings;
    const looksBad = !this.certifier.wasLast && certificate.regret().estimate > SHAKY * epsilon;
    return looksBad ? Math.ceil(RETRY * (this.state.queries ?? 0)) : 0;
  }

  /** The last certificate has stopped short. Without an ε, that is all that was asked. */
  private giveUp(certificate: Certificate): SamplerStatus {
    if (this.job.settings.epsilon === undefined) {
      const isBounded = certificate.queries > 0 && certificate.regret().upper < Infinity;
      return isBounded && certificate.metricsMet ? 'succeeded' : 'exhausted';
    }
    const shortfall = this.proposer.shortfall();
    if (shortfall) this.state.warnings = [shortfall];
    return 'exhausted';
  }

  async settle(): Promise<void> {
    const play = this.certifier.certificate ? undefined : this.proposer.settle();
    if (play) this.certifier.offer(play);
    this.state.outlook = { ...this.state.outlook, activeProfiles: 0, remainingQueries: 0 };
    this.certifier.settle();
  }

  standing(): Standing {
    const { game, settings } = this.job;
    const { outlook, warnings } = this.state;
    const achieved = Math.min(rangeWidth(game), achievedBy(this.certifier.finding, settings));
    return {
      curves: undefined,
      quiet: undefined,
      ...outlook,
      warnings,
      achievedEpsilon: achieved < Infinity ? achieved : null,
      conditions: this.proposer.seeds + this.certifier.draws,
    };
  }

  save(): Blocks {
    const blocks: Blocks = new Map([[NAME, jsonBlock(this.state)]]);
    this.certifier.save(blocks);
    this.proposer.save(blocks);
    return blocks;
  }
}
