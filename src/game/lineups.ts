import { Problem } from '../problem.ts';

/** The number of ways to give `seats` interchangeable seats one of `strategies` each: a `distinct` one, if that is set. */
export function countLineups(seats: number, strategies: number, distinct = false): number {
  if (distinct) return strategies < seats ? 0 : countLineups(seats, strategies - seats + 1);
  let ways = 1;
  for (let k = 1; k <= Math.min(seats, strategies - 1); k++) ways = (ways * (seats + strategies - k)) / k;
  return Math.round(ways);
}

/** Equilibria, regret and dominance compare a seat's strategy with every other, which distinct seats rule out. */
export function noDeviations(): Problem {
  return new Problem(
    'impossible',
    'players: with `distinct`, a seat is not free to take any strategy, so the game has no equilibria or regret. Ask for ratings, utilities, a ranking or a challenge, or leave `distinct` out.',
  );
}

/**
 * Every lineup of one player: how many of its seats use each strategy. Lineups are numbered in the dictionary order
 * of their sorted seats, so with one seat a lineup's number is its strategy.
 *
 * Lineup k is the entries `start[k]` to `start[k + 1] - 1`: `seats[e]` seats on `strategy[e]`, by rising strategy.
 *
 * Distinct seats rise strictly. Taking i from the i-th of them gives an ordinary lineup of fewer strategies, whose
 * number they share.
 */
export class Lineups {
  readonly size: number;
  readonly start: Int32Array;
  readonly strategy: Int32Array;
  readonly seats: Int32Array;
  readonly count: number;
  readonly strategies: number;
  private readonly distinct: boolean;
  /** The strategies of the ordinary lineups that give the numbers. */
  private readonly choices: number;
  /** `countLineups(r, t)` at `r * (strategies + 1) + t`. */
  private readonly ways: Float64Array;

  /** With `listed`, it has only those lineups, each given by its sorted seats. */
  constructor(count: number, strategies: number, distinct = false, listed?: number[][]) {
    this.count = count;
    this.strategies = strategies;
    this.distinct = distinct;
    this.choices = distinct ? Math.max(0, strategies - count + 1) : strategies;
    const row = strategies + 1;
    this.ways = new Float64Array((count + 1) * row).fill(1, 0, row);
    for (let r = 1; r <= count; r++) {
      for (let t = 1; t <= strategies; t++) {
        this.ways[r * row + t] = this.ways[r * row + t - 1] + this.ways[(r - 1) * row + t];
      }
    }
    this.size = listed?.length ?? this.ways[count * row + this.choices];
    const entries = distinct || listed ? count * this.size : strategies * this.ways[(count - 1) * row + strategies];
    this.start = new Int32Array(this.size + 1);
    this.strategy = new Int32Array(entries);
    this.seats = new Int32Array(entries);
    if (listed) this.copy(listed);
    else this.enumerate();
  }

  private copy(listed: number[][]): void {
    let entry = -1;
    for (const [k, sorted] of listed.entries()) {
      for (const [seat, strategy] of sorted.entries()) {
        if (strategy !== sorted[seat - 1]) this.strategy[++entry] = strategy;
        this.seats[entry]++;
      }
      this.start[k + 1] = entry + 1;
    }
  }

  private enumerate(): void {
    const used: number[] = [];
    const seats: number[] = [];
    let k = 0;
    const extend = (first: number, left: number): void => {
      if (left === 0) {
        this.strategy.set(used, this.start[k]);
        this.seats.set(seats, this.start[k]);
        this.start[k + 1] = this.start[k] + used.length;
        k++;
        return;
      }
      for (let s = first; s < this.strategies; s++) {
        if (this.distinct && s + left > this.strategies) break;
        const fewest = s === this.strategies - 1 ? left : 1;
        for (let n = this.distinct ? 1 : left; n >= fewest; n--) {
          used.push(s);
          seats.push(n);
          extend(s + 1, left - n);
          used.pop();
          seats.pop();
        }
      }
    };
    extend(0, this.count);
  }

  /** How many lineups are passed over when `left` seats skip from strategy `from` to strategy `to`. */
  private skipped(left: number, from: number, to: number): number {
    const base = left * (this.strategies + 1) + this.choices;
    return this.ways[base - from] - this.ways[base - to];
  }

  /** The lineup of the `count` sorted strategy numbers that begin at `sorted[at]`. */
  rank(sorted: ArrayLike<number>, at = 0): number {
    let k = 0;
    for (let seat = 0, last = 0; seat < this.count; seat++) {
      const choice = sorted[at + seat] - (this.distinct ? seat : 0);
      k += this.skipped(this.count - seat, last, choice);
      last = choice;
    }
    return k;
  }

  /** The lineup that results when one seat of lineup `k` moves from strategy `from`, which is in use, to `to`. */
  move(k: number, from: number, to: number): number {
    if (this.count === 1) return to;
    if (this.distinct) throw noDeviations();
    let moved = 0;
    let left = this.count;
    let last = 0;
    let placed = false;
    for (let e = this.start[k]; e < this.start[k + 1]; e++) {
      const s = this.strategy[e];
      if (!placed && to <= s) {
        moved += this.skipped(left--, last, to);
        last = to;
        placed = true;
      }
      moved += this.skipped(left, last, s);
      last = s;
      left -= s === from ? this.seats[e] - 1 : this.seats[e];
    }
    return placed ? moved : moved + this.skipped(1, last, to);
  }

  /** The position of `strategy` among those that lineup `k` uses, or -1. */
  position(k: number, strategy: number): number {
    for (let e = this.start[k]; e < this.start[k + 1]; e++) if (this.strategy[e] === strategy) return e - this.start[k];
    return -1;
  }

  /** The number of distinct strategies in lineup `k`. */
  width(k: number): number {
    return this.start[k + 1] - this.start[k];
  }
}

/**
 * Only some lineups, such as those that a sparse log has played. One more stands in for all the others, and as it never
 * gets a sample, they all read as unsampled. That serves whatever visits only played profiles and single cells.
 */
export class ListedLineups extends Lineups {
  /** By a lineup's number among all lineups. */
  private readonly places = new Map<number, number>();

  constructor(count: number, strategies: number, distinct: boolean | undefined, listed: number[][]) {
    super(count, strategies, distinct, [...listed, Array.from({ length: count }, (_, seat) => seat)]);
    for (const [place, sorted] of listed.entries()) this.places.set(super.rank(sorted), place);
  }

  override rank(sorted: ArrayLike<number>, at = 0): number {
    return this.places.get(super.rank(sorted, at)) ?? this.size - 1;
  }
}
