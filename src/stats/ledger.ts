/**
 * The ledger of δ, the chance that any bound of a job fails. Every bound is paid for by a share of δ that is named
 * here, and by the union bound all hold at once if the shares sum to at most δ. docs/proofs.md draws the tree.
 *
 * That each division sums to at most 1 is proof. The fractions themselves are tuning: a radius grows only with the
 * logarithm of what its share loses. No division may be chosen by looking at the samples that it pays for.
 */

/** Every way in which a δ is divided among different uses. To spend δ on something new, add a line. */
export const DIVISIONS = {
  /** A table without paired bounds: one that is very large, or whose bound is the paper's. */
  table: { cells: 1 },
  /** A table whose goal reads only cells, so that paired bounds serve only later queries. */
  tableOfCells: { cells: 0.95, pairs: 0.05 },
  /** A table whose goal is an extreme value. Pairs dismiss its rivals, but the value itself needs the cells. */
  tableOfExtreme: { cells: 0.85, pairs: 0.15 },
  /** A table whose goal compares cells. */
  tableOfComparisons: { cells: 0.5, pairs: 0.5 },
  /** A job that may also certify a candidate on fresh seeds. `table` is divided by one of the lines above. */
  tableAndCertificates: { table: 0.7, certificates: 0.3 },
  /** The same, with one-sided bounds for the one profile that is truly extreme. */
  tableAndExtreme: { table: 0.7, extreme: 0.3 },
  /** Cells that are bet on with a pilot. `pilot` pays for the bounds that hold until every profile has its pilot. */
  pilotAndLater: { pilot: 0.01, later: 0.99 },
  /** Paired bounds: the gains of single deviations, and the differences of any other two cells. */
  pairs: { deviations: 0.9, others: 0.1 },
  /** The gains of deviations, when they are bet on: in even shares, and in shares that their pilots choose. */
  deviations: { even: 0.25, weighted: 0.75 },
  /** A search promises nothing. The table of its draws serves only later queries. */
  search: { certificates: 0.98, table: 0.02 },
  /** The table of a job that draws: its draws' cells and deviations, and the consecutive samples of any earlier job. */
  tableOfDraws: { scattered: 0.5, deviations: 0.5, cells: 0, pairs: 0 },
  tableOfDrawsAndSamples: { scattered: 0.25, deviations: 0.25, cells: 0.25, pairs: 0.25 },
  /** A table job that continues another, and so may inherit scattered samples. `own` is divided by the lines above. */
  continuedTable: { own: 0.98, scattered: 0.02 },
  /** Attempts to certify: the short ones that keep an answer useful while the search goes on, and the others. */
  attempts: { glances: 0.03, full: 0.97 },
  /** The first full attempt will probably pass. The later ones divide their share by `nthShare`. */
  fullAttempts: { first: 0.8, later: 0.2 },
  /** No part of δ, but the risk of a false alarm: in a table, in the profiles of draws, and in a method's own streams. */
  falseAlarm: { table: 0.5, profiles: 0.125, utilities: 0.125, gains: 0.25 },
  /**
   * A job on a game with designs. Each design's job has an even part of `designs`. `changes` pays for the differences of
   * one quantity between two designs, and `bestDesign` for those of the goal `best-design`.
   */
  designs: { designs: 0.85, changes: 0.1, bestDesign: 0.05 },
  /**
   * One design's share under the goal `best-design`. Only its best and its worst equilibrium decide its bounds, so each
   * of the two has a share against being ruled out.
   */
  designInRace: { table: 0.5, best: 0.25, worst: 0.25 },
  /** The same under the concept `found`: the regrets of its plays, their welfare and metrics, and later queries. */
  foundDesign: { regret: 0.6, outcomes: 0.37, table: 0.03 },
  /** An imported log: its cells, and the weighted sums of each strategy's cells. */
  observed: { cells: 0.75, rows: 0.25 },
  /** A log of a league, whose scores are sums of rows. */
  observedLeague: { cells: 0.5, rows: 0.5 },
  /** A log with designs. The k-th design gets the k-th share of `designs`, and divides it as one of the two above. */
  observedDesigns: { designs: 0.5, comparisons: 0.5 },
  /** The cells of a log as it was imported, and those that later files add by bringing new strategies. */
  generations: { imported: 0.8, added: 0.2 },
  /** A cell of a log: the mean of all its rows, or, if its seatings are uneven, the mean of each and of the unseated. */
  seatedCell: { pooled: 0.8, seatings: 0.2 },
  /** One strategy's row in a table of independent runs: its pooled mean, and all weighted sums of its cells. */
  row: { pooled: 0.6, joint: 0.4 },
  /** The goal `ranking`. */
  ranking: { comparisons: 0.85, scores: 0.1, table: 0.05 },
  /** The goal `challenge`. Its two bets have one share, since only one of them can err. */
  challenge: { bets: 0.97, interval: 0.025, table: 0.005 },
  challengeWithoutBets: { bets: 0, interval: 0.995, table: 0.005 },
  /** An attempt in a game with boxes: its random points may miss the best share of a box, or its certificate may fail. */
  boxAttempt: { randomPoints: 0.5, certificate: 0.5 },
  /** One attempt: the play's regret, its utilities and metrics, and the gain of each deviation from both sides. */
  certificate: { regret: 0.97, outcomes: 0.02, gains: 0.01 },
  certificateWithMetrics: { regret: 0.69, outcomes: 0.3, gains: 0.01 },
  /** A regret that is bounded from above only, or from both sides. */
  upperBound: { upper: 1, lower: 0 },
  bothBounds: { upper: 0.5, lower: 0.5 },
} as const satisfies Record<string, Record<string, number>>;

export type Division = keyof typeof DIVISIONS;

export type Shares<Name extends Division> = Record<keyof (typeof DIVISIONS)[Name], number>;

/** Divides `delta` as a line of the ledger says. */
export function divide<Name extends Division>(name: Name, delta: number): Shares<Name> {
  const shares = Object.entries(DIVISIONS[name]).map(([use, fraction]) => [use, fraction * delta]);
  return Object.fromEntries(shares);
}

/** The share of each of `parts` bounds that are alike, such as the cells of a table. */
export function evenShare(delta: number, parts: number): number {
  return delta / parts;
}

/**
 * The share of the k-th of any number of attempts or looks, counted from 1: δ / (k (k + 1)). One that is known
 * beforehand to be the `last` takes all that is left, which is δ / k.
 */
export function nthShare(delta: number, k: number, last = false): number {
  return last ? delta / k : delta / (k * (k + 1));
}

/** The share of what a log's import brought (generation 0), or the g-th later file that brought new strategies. */
export function generationShare(delta: number, generation: number): number {
  const { imported, added } = divide('generations', delta);
  return generation === 0 ? imported : nthShare(added, generation);
}

/** This much of a weighted division is spread evenly, so that no part is starved. */
const EVEN_PART = 0.05;

/** The share of one of `parts` bounds whose weight is `weight`, where all the weights sum to `total`. */
export function weightedShare(delta: number, parts: number, weight: number, total: number): number {
  return total > 0 ? delta * (EVEN_PART / parts + ((1 - EVEN_PART) * weight) / total) : delta / parts;
}

/** The log of the wealth that a bet must reach to reject a hypothesis, if it may be wrong with chance `delta`. */
export function oneSidedThreshold(delta: number): number {
  return -Math.log(delta);
}

/** The same for each of the two bets that make an interval. */
export function twoSidedThreshold(delta: number): number {
  return oneSidedThreshold(delta / 2);
}
