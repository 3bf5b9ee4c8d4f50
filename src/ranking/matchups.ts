/**
 * Much of a score's error comes from whom the agent happened to meet, above all where matchups are lopsided. A round robin
 * has none of that error, and post-stratification takes most of it out of a random deal. No bound rests on it.
 */

/** Tuning: a matchup's own results count beside this many matches at the agent's mean. */
const PRIOR_MATCHES = 4;

/** What one agent has earned against each of the others. */
export class Matchups {
  private readonly others: number;
  private readonly met = new Map<number, { matches: number; total: number }>();
  private meetings = 0;

  constructor(others: number) {
    this.others = others;
  }

  add(opponents: number[], result: number): void {
    for (const opponent of opponents) {
      const { matches, total } = this.met.get(opponent) ?? { matches: 0, total: 0 };
      this.met.set(opponent, { matches: matches + 1, total: total + result });
    }
    this.meetings += opponents.length;
  }

  /** The agent's `mean` result over so many `rounds`, as it would be had it met every other equally often. */
  evenMean(mean: number, rounds: number): number {
    let luck = 0;
    for (const { matches, total } of this.met.values()) {
      const effect = (total - matches * mean) / (matches + PRIOR_MATCHES);
      luck += effect * (matches - this.meetings / this.others);
    }
    return mean - luck / rounds;
  }
}
