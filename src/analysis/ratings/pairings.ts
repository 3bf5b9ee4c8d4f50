import { type Estimate, type Interval, intervalAt } from '../../game/estimate.ts';
import type { Summary } from '../../stats/summary.ts';

/** A league, read pair by pair. */
export class Pairings {
  readonly game: Estimate;
  readonly agents: number;
  private readonly samplesOf?: (index: number) => Summary;
  private readonly seats = new Int32Array(2);

  /** `samplesOf` gives the matches behind each index. A known game has none. */
  constructor(game: Estimate, samplesOf?: (index: number) => Summary) {
    this.game = game;
    this.agents = game.space.players[0].strategies.length;
    this.samplesOf = samplesOf;
  }

  /** The index of what agent `a` earns against `b`. */
  index(a: number, b: number): number {
    const { space } = this.game;
    this.seats[0] = Math.min(a, b);
    this.seats[1] = Math.max(a, b);
    return space.firstIndex[space.fromSeats(this.seats)] + (a > b ? 1 : 0);
  }

  utility(a: number, b: number): Interval {
    return intervalAt(this.game, this.index(a, b));
  }

  matches(a: number, b: number): number {
    return this.samplesOf?.(this.index(a, b)).n ?? 0;
  }

  /** Every pair of different agents, the lower first. */
  *pairs(): Generator<[a: number, b: number]> {
    for (let a = 0; a < this.agents; a++) for (let b = a + 1; b < this.agents; b++) yield [a, b];
  }
}

/** Three agents of which each beats the next, and the last the first. */
export interface Cycle {
  agents: number[];
  /** True if the bounds prove all three wins. */
  certain: boolean;
}

/** The search takes time in the cube of the number of agents, so it looks only among this many. */
const CYCLE_CANDIDATES = 300;

const MOST_CYCLES = 3;

/**
 * The clearest cycles that the bounds prove among the first of `order`, or else the clearest one of the estimates.
 * An agent beats another if it earns more in their match.
 */
export function findCycles(pairings: Pairings, order: number[]): Cycle[] {
  const agents = order.slice(0, CYCLE_CANDIDATES);
  const size = agents.length;
  // The least lead that the bounds allow, where the estimates show a lead at all.
  const leads = new Float64Array(size * size).fill(NaN);
  for (const [i, a] of agents.entries()) {
    for (const [j, b] of agents.entries()) {
      if (a === b) continue;
      const [own, other] = [pairings.utility(a, b), pairings.utility(b, a)];
      if (own.estimate > other.estimate) leads[i * size + j] = own.lower - other.upper;
    }
  }
  let clearest: { agents: number[]; lead: number }[] = [];
  for (let i = 0; i < size; i++) {
    for (let j = i + 1; j < size; j++) {
      if (Number.isNaN(leads[i * size + j])) continue;
      for (let k = i + 1; k < size; k++) {
        const lead = Math.min(leads[i * size + j], leads[j * size + k], leads[k * size + i]);
        if (Number.isNaN(lead) || (clearest.length === MOST_CYCLES && lead <= clearest[MOST_CYCLES - 1].lead)) continue;
        clearest.push({ agents: [agents[i], agents[j], agents[k]], lead });
        clearest = clearest.sort((x, y) => y.lead - x.lead).slice(0, MOST_CYCLES);
      }
    }
  }
  const cycles = clearest.map(({ agents, lead }) => ({ agents, certain: lead > 0 }));
  return cycles.filter(({ certain }, place) => certain || place === 0);
}

const MOST_SUGGESTED = 10;

/** No agent is suggested more often, so that the matches can be played side by side. */
const MOST_PER_AGENT = 3;

/**
 * The pairs whose next matches would tell most: first those that join groups that never met, then the least played
 * pairs of the best agents whose ranks are in doubt. It is advice, and no bound rests on it.
 */
export function pairsToPlay(pairings: Pairings, order: number[], ranks: Interval[], groups: number[][]): number[][] {
  const doubt = new Float64Array(order.length);
  for (const [place, agent] of order.entries())
    doubt[agent] = ranks[agent].lower < ranks[agent].upper ? 1 / (place + 1) : 0;
  const leaders = groups.map((group) => group.reduce((a, b) => (doubt[b] > doubt[a] ? b : a)));
  const bridges = leaders.slice(1).map((leader) => [leaders[0], leader]);
  const open = order
    .slice(0, 4 * MOST_SUGGESTED)
    .flatMap((a, place) => order.slice(place + 1).map((b) => [a, b]))
    .map(([a, b]) => ({ a, b, worth: (doubt[a] + doubt[b]) / (pairings.matches(a, b) + 1) ** 1.5 }))
    .filter(({ a, b, worth }) => worth > 0 && pairings.utility(a, b).lower !== pairings.utility(a, b).upper)
    .sort((x, y) => y.worth - x.worth);
  const chosen = bridges.slice(0, MOST_SUGGESTED);
  const timesChosen = (agent: number): number => chosen.filter((pair) => pair.includes(agent)).length;
  for (const { a, b } of open) {
    if (chosen.length === MOST_SUGGESTED) break;
    const repeated = chosen.some((pair) => pair.includes(a) && pair.includes(b));
    if (!repeated && timesChosen(a) < MOST_PER_AGENT && timesChosen(b) < MOST_PER_AGENT) chosen.push([a, b]);
  }
  return chosen;
}
