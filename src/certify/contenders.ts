import type { Outcome } from '../analysis/expected.ts';
import type { Interval } from '../game/estimate.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { evenShare } from '../stats/ledger.ts';
import { ExternalRegret } from './external-regret.ts';
import type { GainGuess } from './gain-bounds.ts';
import { OutcomeBounds } from './outcomes.ts';
import type { Deviations, ProbeRound } from './probes.ts';
import type { DrawsLeft, RegretBound, RegretBoundSetup } from './regret-bound.ts';

/** One of the strategies that may be the best, in a game of one seat. */
export interface ContendingStrategy {
  strategy: number;
  /** Its part of the certificate's δ. The parts sum to 1. */
  share: number;
  /** What each strategy is expected to gain over it. */
  guesses: GainGuess[];
}

/** For guesses at costs: the first contender to pass takes about this share of the draws that the leader would. */
const FIRST_TO_PASS = 0.65;

interface Part {
  strategy: number;
  bound: ExternalRegret;
  outcomes: OutcomeBounds;
}

/**
 * In a game of one seat, the draws that test one strategy test the others too. So several contenders are certified at
 * once, each with its own share of δ, and the first to pass is the answer. That spares the search from settling near
 * ties, with samples that would prove nothing. The game may have no metrics.
 */
export class Contenders implements RegretBound {
  private readonly parts: Part[];

  /** `outcomeDelta` pays for the bounds on all contenders' utilities. */
  constructor(setup: RegretBoundSetup, contenders: ContendingStrategy[], outcomeDelta: number) {
    const { game, bounds, upperDelta, saved } = setup;
    this.parts = contenders.map(({ strategy, share, guesses }, k) => {
      const name = `${setup.name}/of-${k}`;
      const mix = [Float64Array.from(guesses, (_, s) => Number(s === strategy))];
      return {
        strategy,
        bound: new ExternalRegret({ ...setup, name, mix, guesses: [guesses], upperDelta: share * upperDelta }),
        outcomes: new OutcomeBounds(
          `${name}/outcomes`,
          game,
          {},
          evenShare(outcomeDelta, contenders.length),
          bounds,
          saved,
        ),
      };
    });
  }

  /** The contender with the least upper bound. */
  private get best(): Part {
    return this.parts.reduce((a, b) => (b.bound.regret().upper < a.bound.regret().upper ? b : a));
  }

  /** The contender that looks cheapest to bring down to `target`. Rounds sample for it. */
  private leader(target: number): Part {
    const costs = this.parts.map(({ bound }) => bound.drawsLeft(target).reduce((sum, { likely }) => sum + likely, 0));
    return this.parts[Math.max(0, costs.indexOf(Math.min(...costs)))];
  }

  /** The strategy that `regret` and `outcome` are about. */
  get winner(): number {
    return this.best.strategy;
  }

  add(round: ProbeRound, draws: number): void {
    const [tried] = round.plan.deviations;
    for (const { strategy, bound, outcomes } of this.parts) {
      const place = tried.indexOf(strategy);
      if (place < 0) continue;
      bound.add(round, draws);
      outcomes.add({ outcome: (draw) => round.earned(draw, 0, place) }, draws);
    }
  }

  rebound(): void {
    for (const { bound, outcomes } of this.parts) for (const part of [bound, outcomes]) part.rebound();
  }

  regret(): Interval {
    return this.best.bound.regret();
  }

  outcome(): Outcome {
    return this.best.outcomes.report();
  }

  /** The leader is tried too, as the baseline of its own gains. */
  open(target: number): Deviations {
    const { strategy, bound } = this.leader(target);
    const [open] = bound.open(target);
    return [[...new Set([...open, strategy])].sort((a, b) => a - b)];
  }

  drawsLeft(target: number): DrawsLeft[] {
    const { bound } = this.leader(target);
    const [open] = bound.open(target);
    const left = bound.drawsLeft(target).map((draws) => ({ ...draws, likely: FIRST_TO_PASS * draws.likely }));
    const none = { likely: 0, hopeful: 0, soonest: 0, fewest: 0 };
    const longest = left.reduce((a, b) => (b.likely > a.likely ? b : a), none);
    return this.open(target)[0].map((strategy) => left[open.indexOf(strategy)] ?? longest);
  }

  save(blocks: Blocks): void {
    for (const { bound, outcomes } of this.parts) for (const part of [bound, outcomes]) part.save(blocks);
  }
}
