import { type Estimate, type Interval, intervalAt, outcomeAt } from '../game/estimate.ts';
import type { Slot } from '../game/space.ts';
import type { Outcome } from './expected.ts';
import type { PureEquilibrium } from './pure.ts';

/** The entries of lists that a goal's answer and a query both give. */

export interface PureItem extends Outcome {
  profile: string[];
  regret: Interval;
  certain: boolean;
}

export function pureItem(game: Estimate, { profile, regret }: PureEquilibrium, tolerance = 0): PureItem {
  return {
    profile: game.space.names(profile),
    regret,
    certain: regret.upper <= tolerance,
    ...outcomeAt(game, profile),
  };
}

export interface IndexItem extends Interval {
  profile: string[];
  player: string;
  strategy: string;
}

export function indexItem(game: Estimate, profile: number, { index, player, strategy }: Slot): IndexItem {
  const { name, strategies } = game.space.players[player];
  return {
    profile: game.space.names(profile),
    player: name,
    strategy: strategies[strategy],
    ...intervalAt(game, index),
  };
}
