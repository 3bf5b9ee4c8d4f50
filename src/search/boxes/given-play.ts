import type { Draw, Drawn, Play, Proposal, Proposer } from '../../certify/proposer.ts';
import type { Coverage } from '../../schemas/play.ts';
import { BestReplies, beginReplies, type RepliesState } from './best-replies.ts';
import { chooseDeviations } from './deviations.ts';
import type { Points } from './points.ts';
import { gainsOf, supportOf } from './support.ts';

/** The look is planned for this share of its leg, since it may overrun a little. */
const PLANNED = 0.85;

/** For the goal `regret` in a game with boxes: proposes the user's play, once it has looked for the best replies to it. */
export class GivenPlay implements Proposer {
  private readonly points: Points;
  private readonly state: { replies?: RepliesState };
  private readonly mix: number[][];
  private readonly coverage: Coverage;

  constructor(points: Points, state: { replies?: RepliesState }, mix: number[][], coverage: Coverage) {
    this.points = points;
    this.state = state;
    this.mix = mix;
    this.coverage = coverage;
  }

  private get look(): BestReplies | undefined {
    return this.state.replies && new BestReplies(this.points, this.state.replies);
  }

  plan(queries: number, random: () => number): Draw[] {
    const { points, state, mix } = this;
    state.replies ??= beginReplies(
      points,
      supportOf(mix),
      mix.map(() => []),
      PLANNED * queries,
      random,
    );
    return state.replies.step === 'done' ? [] : (this.look as BestReplies).plan(queries, random);
  }

  learn(draws: Drawn[]): void {
    this.look?.learn(draws);
  }

  propose(): Proposal {
    return { play: { mix: this.mix }, gains: gainsOf(this.look?.seen() ?? []) };
  }

  deviations(_play: Play, missed: number, random: () => number): number[][] {
    const found = this.mix.map((_, p) => this.state.replies?.finalists[p].map(({ strategy }) => strategy) ?? []);
    return chooseDeviations(this.points, supportOf(this.mix), found, { ...this.coverage, missed }, random);
  }
}
