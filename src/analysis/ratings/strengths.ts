import { dot } from '../nash/vectors.ts';
import { type Graph, Laplacian } from './laplacian.ts';
import { hasOnePrize, type Meeting } from './meetings.ts';

/**
 * Strengths θ in the Plackett-Luce model, which for two seats is Bradley and Terry's: an agent comes first with a chance
 * in proportion to e^θ, and so finishes ahead of another with the chance 1 / (1 + e^(θ′ − θ)), whoever else is there.
 *
 * The fit makes each agent's total share what the model expects of its matches. For one prize that is the maximum of
 * the likelihood. For places it is the estimate by full rank-breaking (Azari Soufiani et al., 2014), which needs only
 * average shares. Either way it is the top of a concave function whose curvature is a Laplacian.
 */

const CONVERGED = 1e-7;
const MOST_STEPS = 100;
const STEP_PRECISION = 1e-4;

/** Tuning: each agent's noise counts this many more matches at the model's own variance, as a few may fit too well. */
const MODEL_MATCHES = 1;

/** The chance to finish ahead of an agent that is weaker by `lead`. */
export function chanceAhead(lead: number): number {
  return 1 / (1 + Math.exp(-lead));
}

/** What the model expects of one match. */
interface Expectation {
  shares: number[];
  /** For each pair of seats, in order: how fast the share of one falls as the other's strength rises. */
  slopes: number[];
}

function expectPlaces(agents: number[], strengths: Float64Array): Expectation {
  const others = agents.length - 1;
  const shares = agents.map(() => 0);
  const slopes: number[] = [];
  for (let i = 0; i < others; i++) {
    for (let j = i + 1; j <= others; j++) {
      const chance = chanceAhead(strengths[agents[i]] - strengths[agents[j]]);
      shares[i] += chance / others;
      shares[j] += (1 - chance) / others;
      slopes.push((chance * (1 - chance)) / others);
    }
  }
  return { shares, slopes };
}

function expectPrize(agents: number[], strengths: Float64Array): Expectation {
  const shares = agents.map((a) => 1 / agents.reduce((sum, b) => sum + Math.exp(strengths[b] - strengths[a]), 0));
  return { shares, slopes: shares.flatMap((share, i) => shares.slice(i + 1).map((other) => share * other)) };
}

function expect(meeting: Meeting, strengths: Float64Array): Expectation {
  const byPrize = meeting.agents.length > 2 && hasOnePrize(meeting);
  return (byPrize ? expectPrize : expectPlaces)(meeting.agents, strengths);
}

function forEachPair(seats: number, visit: (i: number, j: number, pair: number) => void): void {
  for (let i = 0, pair = 0; i < seats; i++) for (let j = i + 1; j < seats; j++) visit(i, j, pair++);
}

/** One drawn match for each tier, spread over its matches with other tiers. It keeps the unbeaten finite. */
export function drawsBetween(tiers: number[][], meetings: Meeting[]): Meeting[] {
  const tierOf: number[] = [];
  for (const [tier, members] of tiers.entries()) for (const agent of members) tierOf[agent] = tier;
  const crossings: { agents: number[]; matches: number }[] = [];
  const totals = tiers.map(() => 0);
  for (const { agents, matches } of meetings) {
    forEachPair(agents.length, (i, j) => {
      if (tierOf[agents[i]] === tierOf[agents[j]]) return;
      crossings.push({ agents: [agents[i], agents[j]], matches });
      totals[tierOf[agents[i]]] += matches;
      totals[tierOf[agents[j]]] += matches;
    });
  }
  return crossings.map(({ agents, matches }) => {
    const fewest = Math.min(...agents.map((agent) => totals[tierOf[agent]]));
    return { agents, matches: matches / fewest, shares: [0.5, 0.5], m2: [0, 0] };
  });
}

export class StrengthFit {
  /** In logits, up to a shift of each group. */
  strengths: Float64Array;
  /** How fast the expected totals change with the strengths. */
  curvature: Laplacian;
  private readonly meetings: Meeting[];
  private readonly graph: Graph;
  /** The edge of each pair of seats of each meeting, in order. An agent that meets itself has -1. */
  private readonly edges: number[] = [];

  /** `meetings` must make each group one tier. */
  constructor(agents: number, meetings: Meeting[]) {
    this.meetings = meetings;
    this.graph = this.joinPairs(agents);
    this.strengths = new Float64Array(agents);
    let here = this.derivatives(this.strengths);
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      let step = here.curvature.solve(here.surplus, STEP_PRECISION);
      if (step.every((value) => Math.abs(value) < CONVERGED)) break;
      // Newton's step has gone too far if the function falls there by half as steeply as it rose here.
      let there = this.derivatives(this.moved(step));
      while (dot(there.surplus, step) < -Math.abs(dot(here.surplus, step)) / 2) {
        step = step.map((value) => value / 2);
        there = this.derivatives(this.moved(step));
      }
      this.strengths = this.moved(step);
      here = there;
    }
    this.curvature = here.curvature;
  }

  private moved(step: Float64Array): Float64Array {
    return this.strengths.map((strength, agent) => strength + step[agent]);
  }

  private joinPairs(size: number): Graph {
    const known = new Map<number, number>();
    for (const { agents } of this.meetings) {
      forEachPair(agents.length, (i, j) => {
        const key = Math.min(agents[i], agents[j]) * size + Math.max(agents[i], agents[j]);
        if (agents[i] !== agents[j] && !known.has(key)) known.set(key, known.size);
        this.edges.push(known.get(key) ?? -1);
      });
    }
    const keys = Int32Array.from(known.keys());
    return { agents: size, first: keys.map((key) => Math.floor(key / size)), second: keys.map((key) => key % size) };
  }

  /** Each agent's total share less the expected one, and the curvature, at `strengths`. */
  private derivatives(strengths: Float64Array): { surplus: Float64Array; curvature: Laplacian } {
    const surplus = new Float64Array(strengths.length);
    const weights = new Float64Array(this.graph.first.length);
    let pair = 0;
    for (const meeting of this.meetings) {
      const { agents, matches, shares } = meeting;
      const expected = expect(meeting, strengths);
      // The shares' own total may be off by rounding, which no strengths could explain.
      let excess = 0;
      for (let seat = 0; seat < agents.length; seat++) excess += (shares[seat] - expected.shares[seat]) / agents.length;
      for (let seat = 0; seat < agents.length; seat++) {
        surplus[agents[seat]] += matches * (shares[seat] - expected.shares[seat] - excess);
      }
      for (const slope of expected.slopes) {
        const edge = this.edges[pair++];
        if (edge >= 0) weights[edge] += matches * slope;
      }
    }
    return { surplus, curvature: new Laplacian(this.graph, weights) };
  }

  /**
   * The covariance of the agents' total shares, from how far the matches lie from the model. A seat's squared errors go
   * to its pairs in proportion to their slopes, which for two seats is exact.
   */
  noise(): Laplacian {
    const { diagonal } = this.curvature;
    const weights = new Float64Array(this.graph.first.length);
    let next = 0;
    for (const meeting of this.meetings) {
      const { agents, matches, shares, m2 } = meeting;
      const { shares: expected, slopes } = expect(meeting, this.strengths);
      const totalSlopes = agents.map(() => Number.MIN_VALUE);
      forEachPair(agents.length, (i, j, pair) => {
        totalSlopes[i] += slopes[pair];
        totalSlopes[j] += slopes[pair];
      });
      const part = (seat: number, slope: number): number => {
        const observed = (m2[seat] + matches * (shares[seat] - expected[seat]) ** 2) / 2;
        const modelMatches = (MODEL_MATCHES * matches * totalSlopes[seat]) / diagonal[agents[seat]];
        return observed * (slope / totalSlopes[seat]) + modelMatches * slope;
      };
      forEachPair(agents.length, (i, j, pair) => {
        const edge = this.edges[next++];
        if (edge >= 0) weights[edge] += part(i, slopes[pair]) + part(j, slopes[pair]);
      });
    }
    return new Laplacian(this.graph, weights);
  }
}
