import { namePoint, pointAt, pointNamed, sidesOf } from '../../game/box.ts';
import { type Player, type Range, seatCount } from '../../game/game.ts';

/** A point of a box, as the share of the way along each side. The search sees every box as the unit cube. */
export type Shares = number[];

/** Points that differ by less than this share of a side may be one strategy. */
const GRAIN = 1e-8;

export function clampShare(share: number): number {
  return Math.min(1, Math.max(0, share));
}

/** The number that lies this share of the way along a side, with no more digits than `grain` calls for. */
function numberAt([low, high]: Range, share: number, grain: number): number {
  if (share <= 0) return low;
  if (share >= 1) return high;
  const unit = 10 ** Math.floor(Math.log10(Math.max(GRAIN, grain) * (high - low)));
  const rounded = Number((Math.round((low + share * (high - low)) / unit) * unit).toPrecision(15));
  return Math.min(high, Math.max(low, rounded));
}

/** Translates between points and the strategy numbers of a job. */
export class Points {
  /** The job's own players, whose lists grow as points are added. */
  readonly players: Player[];
  private readonly addStrategy: (player: number, name: string) => number;
  private readonly known: Shares[][];

  constructor(players: Player[], addStrategy: (player: number, name: string) => number) {
    this.players = players;
    this.addStrategy = addStrategy;
    this.known = players.map(() => []);
  }

  /** The sides of a player's box: none if it has a list. */
  sides(p: number): number {
    return sidesOf(this.players[p]).length;
  }

  /** The players that have a box. */
  get boxed(): number[] {
    return [...this.players.keys()].filter((p) => this.sides(p) > 0);
  }

  seatsOf(p: number): number[] {
    const first = seatCount(this.players.slice(0, p));
    return Array.from({ length: this.players[p].count }, (_, k) => first + k);
  }

  /** The strategy at a point, or at the nearest in the box. */
  strategyAt(p: number, shares: Shares, grain = GRAIN): number {
    const player = this.players[p];
    const rounded = sidesOf(player).map((range, side) => numberAt(range, shares[side], grain));
    return this.addStrategy(p, namePoint(player, rounded));
  }

  sharesOf(p: number, strategy: number): Shares {
    const player = this.players[p];
    if (!this.known[p][strategy]) {
      const point = pointNamed(player, player.strategies[strategy]);
      this.known[p][strategy] = sidesOf(player).map(([low, high], side) => (point[side] - low) / (high - low));
    }
    return this.known[p][strategy];
  }

  /** The greatest difference along any side. */
  distance(p: number, a: number, b: number): number {
    const other = this.sharesOf(p, b);
    return Math.max(...this.sharesOf(p, a).map((share, side) => Math.abs(share - other[side])));
  }

  /** A strategy with one side moved to `share`. Its other numbers stay exactly as they are. */
  along(p: number, strategy: number, side: number, share: number, grain = GRAIN): number {
    const player = this.players[p];
    const point = pointNamed(player, player.strategies[strategy]);
    return this.addStrategy(p, namePoint(player, point.with(side, numberAt(sidesOf(player)[side], share, grain))));
  }

  /** The strategies that lie `reach` up and down each side from this one. */
  around(p: number, strategy: number, reach: number): number[] {
    return this.sharesOf(p, strategy).flatMap((share, side) =>
      [share + reach, share - reach].map((moved) => this.along(p, strategy, side, moved, reach / 10)),
    );
  }

  /** The strategy at exactly this point. */
  exactlyAt(p: number, shares: Shares): number {
    return this.addStrategy(p, namePoint(this.players[p], pointAt(this.players[p], shares)));
  }
}

/** The numbers from 0 to `count - 1`, in random order. */
export function shuffled(count: number, random: () => number): number[] {
  const order: number[] = [];
  for (let k = 0; k < count; k++) {
    const other = Math.floor(random() * (k + 1));
    order[k] = order[other];
    order[other] = k;
  }
  return order;
}

/**
 * `count` random points, one from each of that many equal slices of the box, across its first side. They are uniform in
 * their slices, and independent. So a set with the share u of the box is missed by all with chance at most e^(−u·count).
 */
export function onePerSlice(sides: number, count: number, random: () => number): Shares[] {
  return Array.from({ length: count }, (_, slice) =>
    Array.from({ length: sides }, (_, side) => (side === 0 ? (slice + random()) / count : random())),
  );
}

/** `count` points that lie evenly along every side, paired at random: a Latin hypercube. */
export function evenPoints(sides: number, count: number, random: () => number): Shares[] {
  const columns = Array.from({ length: sides }, () => shuffled(count, random));
  return Array.from({ length: count }, (_, k) => columns.map((column) => (column[k] + 0.5) / count));
}

/** The same, shifted at random and stretched, so that each side has a point on both its ends. */
export function allOver(sides: number, count: number, random: () => number): Shares[] {
  const shift = random() - 1.5;
  return evenPoints(sides, count, random).map((at) =>
    at.map((share) => clampShare((share * count + shift) / (count - 2))),
  );
}
