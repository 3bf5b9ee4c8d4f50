import type { Batch } from '../../contracts/batch.ts';
import { Problem } from '../../problem.ts';
import { cycle, type Probe } from './probe.ts';
import { profileKey, profilesOf } from './query.ts';
import type { References } from './references.ts';

/** The answers that are asked again of each profile at which a query was lost, and the most in all in one run. */
const REPEATS = 4;
const MOST_REPEATS = 32;

/** The profiles at which queries were lost. One strategy may have a generator of its own, so each must repeat itself. */
export class LossProfiles {
  private readonly probe: Probe;
  private readonly open = new Set<string>();
  private readonly checked = new Set<string>();
  private repeatsLeft = MOST_REPEATS;

  constructor(probe: Probe) {
    this.probe = probe;
  }

  /** Whether some of them have not been checked. */
  get areOpen(): boolean {
    return this.open.size > 0;
  }

  note(batch: Batch): void {
    if (this.repeatsLeft === 0) return;
    for (const seats of profilesOf(batch)) {
      const key = profileKey(this.probe.game, seats);
      if (!this.checked.has(key)) this.open.add(key);
    }
  }

  /** Checks the open profiles, and returns whether all gave their stored answers again. */
  async repeat(references: References): Promise<boolean> {
    const keys = [...this.open];
    const queries = keys
      .map((key) => references.of(key))
      .flatMap((own) => (own.length > 0 ? cycle(own, REPEATS) : []))
      .slice(0, this.repeatsLeft);
    this.repeatsLeft -= queries.length;
    const repeated = await this.probe.repeatsAll(queries);
    for (const key of keys) {
      this.open.delete(key);
      this.checked.add(key);
    }
    return repeated;
  }
}

export function lostQueryProblem(cause: string, ignoresSeeds: boolean): Problem {
  const why = ignoresSeeds ? 'does not follow its seeds' : 'has shown no noise that follows its seeds';
  return new Problem(
    'simulator-failed',
    `A query was lost: ${cause} The simulator ${why}, so going on would leave out just the outcomes that fail, and the ` +
      'bounds would not hold. Draw all its randomness from the seed, and start a new job. Or, if whether a query ' +
      'fails does not depend on its outcome, state that its failures are independent.',
    { remedy: 'declare-failures' },
  );
}
