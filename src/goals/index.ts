import type { GoalSpec } from '../schemas/goal.ts';
import { correlated } from './correlated.ts';
import { equilibrium } from './equilibrium.ts';
import type { Goal, SpecOf } from './goal.ts';
import { maximin } from './maximin.ts';
import { pure } from './pure-equilibria.ts';
import { regret } from './regret.ts';
import { utilities } from './utilities.ts';
import { welfare } from './welfare.ts';

const goals: { [Type in GoalSpec['type']]: Goal<SpecOf<Type>> } = {
  utilities,
  'pure-equilibria': pure,
  equilibrium,
  regret,
  welfare,
  maximin,
  correlated: correlated('swap'),
  'coarse-correlated': correlated('external'),
};

export function goalOf(type: GoalSpec['type']): Goal {
  return goals[type] as Goal;
}
