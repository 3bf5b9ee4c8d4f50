import { z } from 'zod';
import type { BatchResult } from '../../contracts/batch.ts';
import { type GameShape, type Range, UNBOUNDED } from '../../game/game.ts';
import { Problem } from '../../problem.ts';
import { fitsRange } from '../collector.ts';
import { Exchange, excerpt } from '../protocol.ts';
import type { Task } from '../simulator.ts';

/** The most bytes of an observation, which may carry features of its own for each player. */
export function observationLimit(seats: number): number {
  return 2 ** 20 + 4096 * seats;
}

/** EGTAOnline takes a number in a string too. */
const number = z.union([z.number(), z.string().trim().min(1).transform(Number)]);
const mean = z
  .array(number)
  .min(1)
  .transform((list) => list.reduce((sum, value) => sum + value) / list.length);
const payoff = z.union([number, mean]).catch(NaN);

const names = { role: z.string(), strategy: z.string() };

/** Seats with one role and strategy, and what each of them got. With no `count`, it is all such seats. */
interface Group {
  role: string;
  strategy: string;
  count?: number;
  payoff: number;
}

const byStrategy = z.union([
  z
    .array(z.tuple([z.string(), z.int(), payoff]))
    .min(1)
    .transform((rows) => rows.map(([strategy, count, payoff]) => ({ strategy, count, payoff }))),
  z
    .record(z.string(), payoff)
    .transform((payoffs) => Object.entries(payoffs).map(([strategy, payoff]) => ({ strategy, payoff }))),
]);

const groups: z.ZodType<Group[]> = z.union([
  z
    .object({ players: z.array(z.object({ ...names, payoff })).min(1) })
    .transform(({ players }) => players.map((player) => ({ ...player, count: 1 }))),
  z
    .object({ symmetry_groups: z.array(z.object({ ...names, count: z.int(), payoff })).min(1) })
    .transform((profile) => profile.symmetry_groups),
  z
    .record(z.string(), byStrategy)
    .transform((roles) => Object.entries(roles).flatMap(([role, rows]) => rows.map((row) => ({ role, ...row })))),
]);

/** A profile as EGTAOnline writes it: each player is a role, with a strategy for each of its seats. */
export type Assignment = [role: string, strategies: string[]][];

/** One profile of a batch, and the entry and place of each of its samples. */
interface ProfileRequest {
  assignment: Assignment;
  count: number;
  places: [entry: number, sample: number][];
}

/** A batch for a simulator that takes no seeds and answers with observations, which are checked against the request. */
export class Observations {
  readonly requests: ProfileRequest[];
  private readonly game: GameShape;
  private readonly exchange: Exchange;

  constructor({ game, batch }: Task) {
    this.game = game;
    this.exchange = new Exchange(game, batch, false);
    const byProfile = new Map<string, ProfileRequest>();
    for (const [entry, { profile, seeds }] of this.exchange.entries.entries()) {
      const rest = profile.map((strategy) => (typeof strategy === 'string' ? strategy : JSON.stringify(strategy)));
      const assignment: Assignment = game.players.map(({ name, count }) => [name, rest.splice(0, count)]);
      const key = JSON.stringify(profile);
      const request = byProfile.get(key) ?? { assignment, count: 0, places: [] };
      for (let j = 0; j < seeds.length; j++) request.count = request.places.push([entry, j]);
      byProfile.set(key, request);
    }
    this.requests = [...byProfile.values()];
  }

  /** Takes observation `j` of request `r`. The game's metrics are read from its `features`, by name. */
  put(r: number, j: number, observation: unknown): void {
    const { assignment, places } = this.requests[r];
    const { features, ...rest } = Object(observation);
    const isObject = typeof observation === 'object' && observation !== null && !Array.isArray(observation);
    const given = isObject ? groups.safeParse(rest).data : undefined;
    const utilities = given && seat(assignment, withZeros(assignment, given), this.game.range);
    if (!utilities) {
      const cause = given ? 'has other roles, strategies or counts than the request' : 'is not an observation';
      throw this.problem(
        r,
        `the reply ${cause}: ${excerpt(JSON.stringify(observation) ?? 'not JSON')}. ` +
          'It needs {"players": [{"role", "strategy", "payoff"}, …]}, with one entry per seat',
      );
    }
    const metrics = this.game.metrics.map(({ name }) => payoff.parse(features?.[name]));
    this.exchange.put(...places[j], utilities, metrics);
  }

  problem(r: number, cause: string): Problem {
    const { profile } = this.exchange.entries[this.requests[r].places[0][0]];
    return new Problem('simulator-failed', `At profile ${JSON.stringify(profile)}, ${cause}.`);
  }

  result(): BatchResult {
    return this.exchange.result();
  }
}

/** In a reply of payoffs by role and strategy, quiesce's own writer leaves out those of 0, and its reader fills them in. */
function withZeros(assignment: Assignment, given: Group[]): Group[] {
  if (given.some(({ count }) => count !== undefined)) return given;
  const asked = assignment.flatMap(([role, all]) =>
    [...new Set(all)].map((strategy) => ({ role, strategy, payoff: 0 })),
  );
  const omitted = asked.filter(
    (zero) => !given.some(({ role, strategy }) => role === zero.role && strategy === zero.strategy),
  );
  return [...given, ...omitted];
}

/**
 * An observation may list the seats of one strategy in an order that depends on the outcome, such as the winner first.
 * Paired bounds need every seat to have the same expectation, so each gets the average. That must hide no bad value.
 */
function sharedEqually(payoffs: number[], range: Range): number[] {
  if (!payoffs.every((payoff) => Number.isFinite(payoff) && fitsRange(payoff, range))) return payoffs;
  // Summing about the first seat keeps equal values exact.
  const average = payoffs[0] + payoffs.reduce((sum, payoff) => sum + (payoff - payoffs[0]), 0) / payoffs.length;
  return payoffs.map(() => average);
}

/** Each seat's payoff, or undefined unless the groups fill exactly the assignment's seats. */
function seat(assignment: Assignment, given: Group[], range: Range = UNBOUNDED): number[] | undefined {
  const utilities: number[] = [];
  let used = 0;
  for (const [role, strategies] of assignment) {
    const first = utilities.length;
    for (const strategy of new Set(strategies)) {
      const places = strategies.flatMap((held, place) => (held === strategy ? [first + place] : []));
      const seats = places.length;
      const own = given.filter((group) => group.role === role && group.strategy === strategy && group.count !== 0);
      const counts = own.map(({ count = seats }) => count);
      if (counts.some((count) => count < 0) || counts.reduce((sum, count) => sum + count, 0) !== seats)
        return undefined;
      const payoffs = own.flatMap(({ payoff }, g) => Array<number>(counts[g]).fill(payoff));
      for (const [k, payoff] of sharedEqually(payoffs, range).entries()) utilities[places[k]] = payoff;
      used += own.length;
    }
  }
  return used === given.filter(({ count }) => count !== 0).length ? utilities : undefined;
}
