import type { SeenQuery } from './query.ts';
import type { SameAnswer } from './same-answer.ts';

/** The most profiles that are watched. */
const MOST_PROFILES = 4096;

/** A profile whose first answers are this many and all different is taken to have no answer that is likely. */
const ALL_DIFFERENT = 8;

const MOST_PAIRS = 6;

/** Two queries of one profile, seated alike, whose answers differ. */
export type NoisyPair = [SeenQuery, SeenQuery];

/** Watches a job's answers for the noise that the checks need as evidence. It costs no query. */
export class NoiseWatch {
  /** One for each of the first few profiles that showed noise. */
  readonly pairs: NoisyPair[] = [];
  /** A pair from a profile whose answers are spread widely, so that one is unlikely to come again by chance. */
  spreadPair?: NoisyPair;
  /** Whether two batches that began with the same profile got different first answers. */
  batchesDiffer = false;
  private readonly same: SameAnswer;
  private readonly profiles = new Map<string, { different: SeenQuery[]; answers: number }>();
  private readonly openings = new Map<string, number[]>();

  constructor(same: SameAnswer) {
    this.same = same;
  }

  note(query: SeenQuery): void {
    const key = query.seats.join();
    const profile = this.profiles.get(key);
    if (!profile) {
      if (this.profiles.size < MOST_PROFILES || this.pairs.length === 0) this.watch(key, query);
      return;
    }
    const { different } = profile;
    profile.answers++;
    if (different.length === ALL_DIFFERENT) return;
    if (different.some(({ values }) => this.same(values, query.values))) return;
    different.push(query);
    if (different.length === 2 && this.pairs.length < MOST_PAIRS) this.pairs.push([different[0], query]);
    if (different.length === ALL_DIFFERENT && profile.answers === ALL_DIFFERENT)
      this.spreadPair ??= [different[0], query];
  }

  /** Notes the first query of a batch. */
  noteOpening({ seats, values }: SeenQuery): void {
    const earlier = this.openings.get(seats.join());
    if (earlier) this.batchesDiffer ||= !this.same(earlier, values);
    else if (this.openings.size < MOST_PROFILES) this.openings.set(seats.join(), values);
  }

  private watch(key: string, query: SeenQuery): void {
    if (this.profiles.size === MOST_PROFILES) this.profiles.clear();
    this.profiles.set(key, { different: [query], answers: 1 });
  }
}
