import { subtractOuter } from '../analysis/nash/vectors.ts';
import { indexOfGreatest } from './numbers.ts';

/**
 * A game whose utilities are linear in the mix, as a polymatrix game's are. The strategies of all players are numbered
 * in one list, and under the probabilities x, strategy i earns `constants[i] + Σ slopes[i][j] × x[j]`.
 */
export interface LinearGame {
  /** The player of each strategy, numbered from 0. */
  owners: number[];
  constants: number[];
  slopes: number[][];
}

/** The path is given up after this many pivots for each strategy. */
const MOST_PIVOTS = 20;

/** Smaller entries of a tableau are rounding errors. */
const DUST = 1e-11;

/** The handicap of a strategy is in proportion to 1 / (its probability in the guess + this). */
const HANDICAP_OFFSET = 0.02;

/** Gives each basic variable as a linear function of the others, and a constant in the last column. */
class Dictionary {
  readonly basic: number[];
  readonly others: number[];
  private readonly entries: Float64Array;
  private readonly width: number;

  constructor(rows: number[][], basic: number[], others: number[]) {
    this.basic = basic;
    this.others = others;
    this.width = others.length + 1;
    this.entries = new Float64Array(rows.length * this.width);
    for (const [row, entries] of rows.entries()) this.entries.set(entries, row * this.width);
  }

  entry(row: number, column: number): number {
    return this.entries[row * this.width + column];
  }

  value(row: number): number {
    return this.entry(row, this.width - 1);
  }

  /** Exchanges the variables of a row and a column. */
  pivot(row: number, column: number): void {
    const { entries, width, basic, others } = this;
    const pivot = this.entry(row, column);
    const pivotRow = entries.slice(row * width, (row + 1) * width);
    pivotRow[column] = -1;
    for (let j = 0; j < width; j++) pivotRow[j] /= pivot;
    const weights = new Float64Array(basic.length);
    for (let i = 0; i < basic.length; i++) {
      weights[i] = this.entry(i, column);
      entries[i * width + column] = 0;
    }
    entries.fill(0, row * width, (row + 1) * width);
    weights[row] = 1;
    subtractOuter(entries, weights, pivotRow, basic.length);
    [basic[row], others[column]] = [others[column], basic[row]];
  }
}

/**
 * An equilibrium, by Lemke's algorithm. Every strategy but each player's likeliest in `guess` starts with a handicap so
 * great that nobody plays it, and the path follows the equilibrium as the handicaps go. So it tends to end near `guess`.
 * Returns nothing if rounding has led it astray.
 */
export function solveLinearGame({ owners, constants, slopes }: LinearGame, guess: number[]): number[] | undefined {
  const players = [...new Set(owners)];
  const favourites = players.map((player) => indexOfGreatest(guess.map((x, i) => (owners[i] === player ? x : -1))));

  // The variables are the probabilities, the players' utilities, the size of the handicaps, and then a slack for each
  // row: how far a strategy falls short of its player's utility, or a player's probabilities exceed 1.
  const size = owners.length + players.length;
  const handicap = size;
  const slackOf = (variable: number): number => handicap + 1 + variable;
  const shortfalls = owners.map((owner, i) => [
    ...slopes[i].map((slope) => -slope),
    ...players.map((player) => Number(player === owner)),
    favourites[owner] === i ? 0 : 1 / (guess[i] + HANDICAP_OFFSET),
    -constants[i],
  ]);
  const excesses = players.map((player) => [
    ...owners.map((owner) => Number(owner === player)),
    ...players.map(() => 0),
    0,
    -1,
  ]);
  const variables = Array.from({ length: size }, (_, variable) => variable);
  const dictionary = new Dictionary([...shortfalls, ...excesses], variables.map(slackOf), [...variables, handicap]);
  const { basic, others } = dictionary;
  for (const [player, favourite] of favourites.entries()) {
    dictionary.pivot(owners.length + player, favourite);
    dictionary.pivot(favourite, owners.length + player);
  }

  /** The row that first reaches 0 as the variable of a column rises (1) or falls (−1). Utilities may be negative. */
  const blockingRow = (column: number, direction: number): number => {
    let [blocking, least] = [-1, Infinity];
    for (let row = 0; row < size; row++) {
      const fall = -direction * dictionary.entry(row, column);
      const isUtility = basic[row] >= owners.length && basic[row] < size;
      if (!isUtility && fall > DUST && dictionary.value(row) / fall < least) {
        [blocking, least] = [row, dictionary.value(row) / fall];
      }
    }
    return blocking;
  };

  let column = handicap;
  let row = blockingRow(column, -1);
  let isSolved = row < 0 || dictionary.value(row) >= 0;
  for (let pivots = 0; !isSolved; pivots++) {
    if (row < 0 || pivots > MOST_PIVOTS * size) return undefined;
    const leaving = basic[row];
    dictionary.pivot(row, column);
    isSolved = leaving === handicap;
    if (isSolved) break;
    column = others.indexOf(leaving < size ? slackOf(leaving) : leaving - slackOf(0));
    row = blockingRow(column, 1);
  }
  const mix = owners.map((_, i) => (basic.includes(i) ? Math.max(0, dictionary.value(basic.indexOf(i))) : 0));
  return mix.every(Number.isFinite) ? mix : undefined;
}
