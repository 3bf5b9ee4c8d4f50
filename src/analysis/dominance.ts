import { type Estimate, type Interval, isKnown } from '../game/estimate.ts';
import { type SeatMatrix, seatMatrix } from './alternatives.ts';
import { differenceOf, greatestDifference, leastDifference } from './differences.ts';
import { exactly } from './linear.ts';
import { positiveMix } from './positive-mix.ts';

export interface DominanceOptions {
  /** Strict: better against everything. Weak: never worse, and better somewhere. */
  strength: 'strict' | 'weak';
  /** Whether to look again once dominated strategies are gone. */
  iterated: boolean;
  /** Whether a mix may dominate strictly. */
  mixed: boolean;
}

/** What dominates, as strategies with their probabilities. */
type Rival = [strategy: number, probability: number][];

export interface Domination {
  player: number;
  strategy: number;
  by: Rival;
  certain: boolean;
  round: number;
  /** The least by which `by` is better, against the strategies that were left. */
  margin: Interval;
}

/** A mix's lead must pass this share of the payoffs that it weighs, or rounding could turn a tie into dominance. */
const ROUNDING = 1e-13;

/** One player's comparisons in one round. `ours` are the utilities assumed for a rival, `theirs` for its target. */
interface Contest {
  matrix: SeatMatrix;
  rivals: number[];
  columns: number[];
  ours: Float64Array;
  theirs: Float64Array;
  /** Where there are paired bounds, they give the lead of one index over another. */
  paired?: (ours: number, theirs: number) => number;
}

function lead({ matrix, ours, theirs, paired }: Contest, rival: number, target: number, column: number): number {
  const ahead = matrix.indices[rival * matrix.columns + column];
  const behind = matrix.indices[target * matrix.columns + column];
  return paired ? paired(ahead, behind) : ours[ahead] - theirs[behind];
}

/** The utilities of a contest in which every lead is as small, or as great, as the bounds allow. */
function assuming(game: Estimate, end: 'least' | 'greatest'): Pick<Contest, 'ours' | 'theirs' | 'paired'> {
  const { lower, upper, pairs } = game;
  if (end === 'least') return { ours: lower, theirs: upper, paired: pairs && ((a, b) => leastDifference(game, a, b)) };
  return { ours: upper, theirs: lower, paired: pairs && ((a, b) => greatestDifference(game, a, b)) };
}

function mixLead(contest: Contest, by: Rival, target: number, column: number): number {
  return by.reduce((sum, [rival, probability]) => sum + probability * lead(contest, rival, target, column), 0);
}

/** A strategy that never trails `target`, and leads it everywhere or, if `somewhere` is given, in one of those columns. */
function pureRival(contest: Contest, target: number, somewhere?: number[]): Rival | undefined {
  const { columns } = contest;
  // The column that refuted one rival often refutes the next.
  let telling = 0;
  const fails = (rival: number, at: number): boolean => {
    const ahead = lead(contest, rival, target, columns[at]);
    return somewhere ? ahead < 0 : ahead <= 0;
  };
  for (const rival of contest.rivals) {
    if (rival === target || (columns.length > 0 && fails(rival, telling))) continue;
    let at = 0;
    while (at < columns.length && !fails(rival, at)) at++;
    if (at < columns.length) telling = at;
    else if (!somewhere || somewhere.some((column) => lead(contest, rival, target, column) > 0)) return [[rival, 1]];
  }
  return undefined;
}

/** A mix that leads `target` everywhere. */
function mixedRival(contest: Contest, target: number): Rival | undefined {
  const { columns, matrix, ours } = contest;
  const rivals = contest.rivals.filter((rival) => rival !== target);
  if (columns.some((column) => rivals.every((rival) => lead(contest, rival, target, column) <= 0))) return undefined;
  const entry = (row: number, column: number): number => lead(contest, rivals[row], target, columns[column]);
  const mix = positiveMix({ rows: rivals.length, columns: columns.length, entry });
  if (!mix) return undefined;
  const by: Rival = mix.map(([row, probability]) => [rivals[row], probability]);
  const clear = columns.every((column) => {
    const size = by.reduce((sum, [s, p]) => sum + p * Math.abs(ours[matrix.indices[s * matrix.columns + column]]), 0);
    return mixLead(contest, by, target, column) >= ROUNDING * size && mixLead(contest, by, target, column) > 0;
  });
  return clear ? by : undefined;
}

/** The dominated strategies, found round by round. In each round, all that are dominated go at once. */
class Elimination {
  readonly found: Domination[] = [];
  private readonly game: Estimate;
  private readonly options: DominanceOptions;
  private readonly matrices: SeatMatrix[];
  private readonly left: Set<number>[];
  /** Whether each profile uses only strategies that are left. */
  private readonly live: Uint8Array;
  private round = 0;

  constructor(game: Estimate, options: DominanceOptions) {
    const { space } = game;
    this.game = game;
    this.options = options;
    this.matrices = space.players.map((_, player) => seatMatrix(space, player));
    this.left = space.players.map(({ strategies }) => new Set(strategies.keys()));
    this.live = new Uint8Array(space.profiles).fill(1);
  }

  /** The columns of a player's matrix in which the other seats use strategies that are left. */
  private liveColumns(player: number): number[] {
    const { columns, indices } = this.matrices[player];
    const [row = 0] = this.left[player];
    const live: number[] = [];
    for (let c = 0; c < columns; c++)
      if (this.live[this.game.space.profileOf(indices[row * columns + c])]) live.push(c);
    return live;
  }

  private remove({ player, strategy }: Domination): void {
    const { columns, indices } = this.matrices[player];
    this.left[player].delete(strategy);
    for (let c = 0; c < columns; c++) this.live[this.game.space.profileOf(indices[strategy * columns + c])] = 0;
  }

  private marginOf(contest: Contest, by: Rival, target: number): Interval {
    const { game } = this;
    const { estimate, pairs } = game;
    const least = (utilities: Partial<Contest>): number => {
      const assumed = { ...contest, ...utilities };
      return contest.columns.reduce((low, column) => Math.min(low, mixLead(assumed, by, target, column)), Infinity);
    };
    if (contest.columns.length === 0) return exactly(NaN);
    const likely = least({
      ours: estimate,
      theirs: estimate,
      paired: pairs && ((a, b) => differenceOf(game, a, b).estimate),
    });
    return { estimate: likely, lower: least(assuming(game, 'least')), upper: least(assuming(game, 'greatest')) };
  }

  /**
   * A strategy that is only possibly gone may still be there: it still counts as a rival, and as a place where a weak
   * rival leads. So the possible eliminations include all the true ones.
   */
  private search(player: number, certain: boolean, columns: number[]): Domination[] {
    const { strength, mixed } = this.options;
    const matrix = this.matrices[player];
    const rivals = certain ? [...this.left[player]] : [...new Array(matrix.rows).keys()];
    const contest = { matrix, rivals, columns, ...assuming(this.game, certain ? 'least' : 'greatest') };
    const somewhere = certain ? columns : [...new Array(matrix.columns).keys()];
    return [...this.left[player]].flatMap((strategy) => {
      // Where no column is sure to be left, a strict rival still has to lead in one.
      const by =
        pureRival(contest, strategy, strength === 'weak' || columns.length === 0 ? somewhere : undefined) ??
        (mixed && columns.length > 0 ? mixedRival(contest, strategy) : undefined);
      return by
        ? [{ player, strategy, by, certain, round: this.round, margin: this.marginOf(contest, by, strategy) }]
        : [];
    });
  }

  run(): void {
    const allColumns = () => this.matrices.map((_, player) => this.liveColumns(player));
    const first = allColumns();
    for (const certain of isKnown(this.game) ? [true] : [true, false]) {
      if (!this.options.iterated) this.round = 0;
      do {
        this.round++;
        const columns = this.options.iterated ? allColumns() : first;
        const dominated = columns.flatMap((own, player) => this.search(player, certain, own));
        if (dominated.length === 0) {
          this.round--;
          break;
        }
        for (const domination of dominated) {
          this.found.push(domination);
          this.remove(domination);
        }
      } while (this.options.iterated);
    }
  }
}

/** First the strategies that are dominated in every game within the bounds, then those that may be in some. */
export function dominatedStrategies(game: Estimate, options: DominanceOptions): Domination[] {
  const elimination = new Elimination(game, options);
  elimination.run();
  return elimination.found;
}
