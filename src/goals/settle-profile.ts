import { alternatives } from '../analysis/alternatives.ts';
import { greatestDifference } from '../analysis/differences.ts';
import type { Estimate } from '../game/estimate.ts';
import type { Slot } from '../game/space.ts';
import type { Comparison, SampleNeeds } from './sample-needs.ts';

/** The indices among which one seat chooses while the others stay, and those most likely to beat the rest. */
interface Line {
  indices: Int32Array;
  leaders: Iterable<number>;
}

/** Plans how to settle whether a profile is an equilibrium. It is good for one state of the table. */
export class ProfileSettler {
  private readonly game: Estimate;
  private readonly needs: SampleNeeds;
  /** All the profiles along a line share the search for its leaders. */
  private readonly lines = new Map<number, Line>();

  constructor(game: Estimate, needs: SampleNeeds) {
    this.game = game;
    this.needs = needs;
  }

  /**
   * A profile is dropped once one deviation is surely better, and kept once none can gain more than `aim`.
   * This lists the comparisons for whichever looks nearer.
   */
  settle(profile: number, aim: number): Comparison[] {
    const { game, needs } = this;
    const drop = this.ruleOut(profile);
    if (drop && needs.gain(drop.a, drop.b) >= aim) return [drop];
    const keep: Comparison[] = [];
    for (const slot of game.space.slots(profile)) {
      for (const there of this.lineOf(profile, slot).indices) {
        if (there === slot.index || greatestDifference(game, there, slot.index) <= aim) continue;
        const comparison = needs.compare(slot.index, there, -aim);
        if (drop && comparison.cost > drop.cost) return [drop];
        keep.push(comparison);
      }
    }
    return keep;
  }

  /** The cheapest way to show that some deviation gains, if the estimates say that one does. */
  ruleOut(profile: number): Comparison | undefined {
    let cheapest: Comparison | undefined;
    for (const slot of this.game.space.slots(profile)) {
      for (const there of this.lineOf(profile, slot).leaders) {
        if (there === slot.index) continue;
        const comparison = this.needs.compare(there, slot.index, 0);
        if (comparison.cost < (cheapest?.cost ?? Infinity)) cheapest = comparison;
      }
    }
    return cheapest;
  }

  private lineOf(profile: number, { player, strategy }: Slot): Line {
    const { space, estimate, lower, pairs } = this.game;
    const key = space.index(space.deviate(profile, player, strategy, 0), player, 0);
    let line = this.lines.get(key);
    if (!line) {
      const indices = new Int32Array(space.players[player].strategies.length);
      alternatives(space, profile, player, strategy, indices);
      const best = (values: Float64Array): number => indices.reduce((a, b) => (values[b] > values[a] ? b : a));
      // With pairs, any strategy may be the one that shares most noise.
      line = { indices, leaders: pairs ? indices : [best(estimate), best(lower)] };
      this.lines.set(key, line);
    }
    return line;
  }
}
