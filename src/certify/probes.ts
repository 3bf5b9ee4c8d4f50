import { type GameShape, outputCount, seatOwners } from '../game/game.ts';
import { deriveKey, randomSource } from '../game/hash.ts';
import { PagedArray } from '../sampler/blocks.ts';
import { LEAST_ROUND } from '../sampler/round-size.ts';
import type { Batch, Blocks, Request, SampleRun } from '../sampler/sampler.ts';
import { FIELDS, readMean } from '../stats/summary.ts';
import type { Candidate } from './candidate.ts';

const DRAW_SALT = 0xd4a3;

/** A round holds at most this many values or seats, unless a single draw has more. */
const MOST_VALUES = 2 ** 18;

/** For each player, the strategies that its focal seat tries, in rising order. */
export type Deviations = number[][];

/** All that is needed to lay a round out again. Draw k uses the sample number `first + k`. */
export interface RoundPlan {
  first: number;
  draws: number;
  deviations: Deviations;
}

export function allDeviations({ players }: GameShape): Deviations {
  return players.map(({ strategies }) => strategies.map((_, s) => s));
}

/** The most queries that one draw takes. Where a player tries every strategy, one of them is the profile itself. */
export function drawCost({ players }: GameShape, deviations: Deviations): number {
  return deviations.reduce((sum, tried, p) => sum + Math.min(tried.length, players[p].strategies.length - 1), 1);
}

/** The queries of deviations that need so many draws: their own, and the candidate's for as long as any is open. */
export function queriesFor(draws: number[]): number {
  return draws.reduce((sum, each) => sum + each, 0) + draws.reduce((most, each) => Math.max(most, each), 0);
}

/** The draws of a round that wants `wanted` of them, within the limits on its size and `budget` queries. */
export function fitDraws(game: GameShape, deviations: Deviations, wanted: number, budget: number): number {
  const cost = drawCost(game, deviations);
  const room = Math.ceil(MOST_VALUES / (cost + outputCount(game)));
  return Math.min(Math.max(Math.ceil(wanted), Math.ceil(LEAST_ROUND / cost)), room, Math.floor(budget / cost));
}

/** One round of draws. Each queries a profile of the candidate and its single deviations, all under one seed. */
export class ProbeRound {
  readonly plan: RoundPlan;
  private readonly game: GameShape;
  private readonly owners: Int32Array;
  private readonly firstSeats: number[] = [];
  /** Probe 0 is the drawn profile. In probe k > 0 the focal seat of `movers[k]` plays `targets[k]`. */
  private readonly movers: Int32Array;
  private readonly targets: Int32Array;
  private readonly firstProbes: number[] = [];
  /** Per draw, its seats sorted within each player, and each player's focal strategy. */
  private readonly seats: Int32Array;
  private readonly focal: Int32Array;
  /** Per draw: the profile's outcomes (a utility per player, then the metrics), then a utility per other probe. */
  private readonly values: PagedArray;
  private readonly outcomes: number;
  private readonly stride: number;

  /** Pass `saved` only to take up the round that was last saved under `name`. */
  constructor(name: string, game: GameShape, candidate: Candidate, seed: number, plan: RoundPlan, saved?: Blocks) {
    const { players, metrics } = game;
    this.game = game;
    this.plan = plan;
    this.owners = seatOwners(players);
    for (let p = 0, seat = 0, probe = 1; p < players.length; p++) {
      this.firstSeats.push(seat);
      this.firstProbes.push(probe);
      seat += players[p].count;
      probe += plan.deviations[p].length;
    }
    this.movers = Int32Array.from([-1, ...plan.deviations.flatMap((tried, p) => tried.map(() => p))]);
    this.targets = Int32Array.from([-1, ...plan.deviations.flat()]);
    this.outcomes = players.length + metrics.length;
    this.stride = this.outcomes + this.targets.length - 1;
    this.values = new PagedArray(name, plan.draws * this.stride, saved, NaN);
    if (!saved) this.values.touchAll();
    this.seats = new Int32Array(plan.draws * this.owners.length);
    this.focal = new Int32Array(plan.draws * players.length);
    this.drawProfiles(candidate, deriveKey(seed, DRAW_SALT));
  }

  /** A draw's profile depends only on its sample number, so it is known before the round that holds it is. */
  private drawProfiles(candidate: Candidate, key: number): void {
    const { seats, focal } = this;
    for (let draw = 0, seat = 0, at = 0; draw < this.plan.draws; draw++) {
      candidate.draw(randomSource(key, this.plan.first + draw), seats, seat);
      for (const { count } of this.game.players) {
        focal[at++] = seats[seat];
        if (count > 1) seats.subarray(seat, seat + count).sort();
        seat += count;
      }
    }
  }

  /** The strategy of the player's focal seat in a drawn profile. */
  played(draw: number, player: number): number {
    return this.focal[draw * this.game.players.length + player];
  }

  /** A drawn profile, sorted within each player. */
  profile(draw: number): Int32Array {
    return this.seats.subarray(draw * this.owners.length, (draw + 1) * this.owners.length);
  }

  /** What a drawn profile gave: outcome p is the utility of player p's focal seat, and the metrics follow. */
  outcome(draw: number, k: number): number {
    return this.values.data[draw * this.stride + k];
  }

  /** What the player's focal seat earned with the k-th strategy that it tried. */
  earned(draw: number, player: number, k: number): number {
    const probe = this.firstProbes[player] + k;
    return this.outcome(draw, this.moves(draw, probe) ? this.outcomes + probe - 1 : player);
  }

  private lacks(draw: number, probe: number): boolean {
    if (probe === 0) return Number.isNaN(this.outcome(draw, 0));
    return this.moves(draw, probe) && Number.isNaN(this.outcome(draw, this.outcomes + probe - 1));
  }

  /** Whether a probe differs from the drawn profile, and so needs a query of its own. */
  private moves(draw: number, probe: number): boolean {
    return this.targets[probe] !== this.played(draw, this.movers[probe]);
  }

  /** The probes of each draw: its profile, and each deviation. */
  get probes(): number {
    return this.targets.length;
  }

  /** Visits each utility that the first `probes` probes of a draw gave, with its profile written into `seats`. */
  visitUtilities(
    draw: number,
    probes: number,
    seats: Int32Array,
    visit: (player: number, strategy: number, value: number) => void,
  ): void {
    seats.set(this.profile(draw));
    for (let p = 0; p < this.game.players.length; p++) visit(p, this.played(draw, p), this.outcome(draw, p));
    for (let probe = 1; probe < probes; probe++) {
      if (!this.moves(draw, probe)) continue;
      this.writeSeats(draw * this.probes + probe, seats, 0);
      visit(this.movers[probe], this.targets[probe], this.outcome(draw, this.outcomes + probe - 1));
    }
  }

  *ask(): Generator<Request> {
    const probes = this.targets.length;
    for (let draw = 0; draw < this.plan.draws; draw++) {
      for (let probe = 0; probe < probes; probe++) {
        if (this.lacks(draw, probe)) yield { key: draw * probes + probe, from: this.plan.first + draw, count: 1 };
      }
    }
  }

  /** What `ask` gives, by profile. */
  *runs(): Generator<SampleRun> {
    for (const { key, from, count } of this.ask()) {
      const seats = new Int32Array(this.owners.length);
      this.writeSeats(key, seats, 0);
      yield { seats, from, count };
    }
  }

  /** The number of draws before the first that lacks a query. */
  complete(): number {
    for (let draw = 0; draw < this.plan.draws; draw++) {
      for (let probe = 0; probe < this.targets.length; probe++) if (this.lacks(draw, probe)) return draw;
    }
    return this.plan.draws;
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    const width = this.owners.length;
    const probe = key % this.targets.length;
    const draw = (key - probe) / this.targets.length;
    for (let seat = 0; seat < width; seat++) out[at + seat] = this.seats[draw * width + seat];
    if (probe === 0) return;
    const player = this.movers[probe];
    const target = this.targets[probe];
    const first = at + this.firstSeats[player];
    const last = first + this.game.players[player].count - 1;
    // Take out the focal seat's strategy, and slide the others over the gap until `target` fits in order.
    let seat = out.indexOf(this.played(draw, player), first);
    for (; seat < last && out[seat + 1] < target; seat++) out[seat] = out[seat + 1];
    for (; seat > first && out[seat - 1] > target; seat--) out[seat] = out[seat - 1];
    out[seat] = target;
  }

  /** A column is the average of the seats that share it, which by symmetry has the focal seat's expectation. */
  tell({ keys, seats }: Batch, summaries: Float64Array): void {
    const { owners, values, outcomes } = this;
    const players = this.game.players.length;
    for (let e = 0, at = 0, seat = 0; e < keys.length; e++) {
      const probe = keys[e] % this.targets.length;
      const draw = (keys[e] - probe) / this.targets.length;
      const row = draw * this.stride;
      for (let k = 0; k < owners.length; k++, seat++) {
        const p = owners[k];
        if (k > 0 && p === owners[k - 1] && seats[seat] === seats[seat - 1]) continue;
        if (probe === 0) {
          if (seats[seat] === this.played(draw, p)) values.set(row + p, readMean(summaries, at));
        } else if (p === this.movers[probe] && seats[seat] === this.targets[probe]) {
          values.set(row + outcomes + probe - 1, readMean(summaries, at));
        }
        at += FIELDS;
      }
      for (let k = players; k < outcomes; k++, at += FIELDS)
        if (probe === 0) values.set(row + k, readMean(summaries, at));
    }
  }

  save(blocks: Blocks): void {
    this.values.save(blocks);
  }
}
