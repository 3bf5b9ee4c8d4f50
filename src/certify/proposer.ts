import type { Blocks, Sampler, Standing } from '../sampler/sampler.ts';
import type { Candidate, Play } from './candidate.ts';
import type { Proposal } from './certifier.ts';

/** What a proposer reports of its open round. `remainingQueries` includes the certificate that will follow. */
export type Outlook = Pick<Standing, 'activeProfiles' | 'remainingQueries' | 'curves' | 'quiet'>;

/** Looks for a candidate worth certifying. It promises nothing, so it may use its samples in any way. */
export interface Proposer extends Pick<Sampler, 'ask' | 'writeSeats' | 'tell' | 'likelyNext'> {
  /** The distinct seeds that it has used, in this job and in those before it. */
  readonly seeds: number;
  /** Closes its round, and then either opens one of at most `budget` queries or proposes a candidate. */
  advance(budget: number): Promise<Proposal | undefined>;
  /** Makes what it can of a round that will not be completed, and gives the best play so far, if it has one. */
  settle(): Play | undefined;
  /** Its proposal has failed. `gains` are what each player's deviations gained, where the certificate knows that. */
  reject(gains?: number[][]): void;
  /** For the plays that only it can read. */
  candidateOf?(play: Play): Candidate | undefined;
  outlook(): Outlook;
  /** Why it proposes no more, if the budget is not the reason. */
  shortfall(): string | undefined;
  save(blocks: Blocks): void;
}
