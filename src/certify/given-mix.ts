import type { NamedMix } from '../game/mix.ts';
import type { JobInput, Request } from '../sampler/sampler.ts';
import type { Play } from './candidate.ts';
import { mostDraws, type Proposal } from './certifier.ts';
import type { Outlook, Proposer } from './proposer.ts';

/** The goal `regret` looks for nothing: its one proposal is the user's mix. */
export class GivenMix implements Proposer {
  readonly seeds = 0;
  private readonly proposal: Proposal;

  constructor(job: JobInput, mix: NamedMix) {
    this.proposal = { play: { mix }, maxDraws: mostDraws(job), last: true, confident: true, reusableFrom: 0 };
  }

  async advance(): Promise<Proposal> {
    return this.proposal;
  }

  settle(): Play {
    return this.proposal.play;
  }

  ask(): Request[] {
    return [];
  }

  outlook(): Outlook {
    return { activeProfiles: 0, remainingQueries: 0 };
  }

  writeSeats(): void {}
  tell(): void {}
  reject(): void {}
  shortfall(): undefined {}
  save(): void {}
}
