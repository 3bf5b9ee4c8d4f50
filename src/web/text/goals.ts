import type { Job } from '../api/types.ts';

interface GoalWords {
  /** Names a job that has no name. */
  title: string;
  /** Helps to choose the goal. */
  hint: string;
  /** What holds once the job has reached the tolerance `e`. */
  promise(e: string): string;
}

export const goalWords: Record<string, GoalWords> = {
  utilities: {
    title: 'Every payoff',
    hint: 'The whole table. It costs the most, and answers every question.',
    promise: (e) => `every payoff is within ${e} of its estimate`,
  },
  'pure-equilibria': {
    title: 'All pure equilibria',
    hint: 'Every choice of strategies that no player would leave.',
    promise: (e) =>
      `no pure equilibrium is missing from this list, and at each entry no player can gain more than ${e} by switching strategy`,
  },
  equilibrium: {
    title: 'One equilibrium',
    hint: 'One stable way to play, in which players may pick at random.',
    promise: (e) => `no player can gain more than ${e} by switching from this play to another strategy`,
  },
  welfare: {
    title: 'Best welfare',
    hint: 'The strategies that serve the players best on average.',
    promise: (e) => `no other choice of strategies goes beyond the welfare of this one by more than ${e}`,
  },
  maximin: {
    title: 'Safest play',
    hint: 'What one player can secure, whatever the others do.',
    promise: (e) => `this play secures, whatever the others do, within ${e} of the most that any play can secure`,
  },
  correlated: {
    title: 'Correlated equilibrium',
    hint: 'A lottery of private advice that each player wants to follow.',
    promise: (e) =>
      `no player can gain more than ${e} on average by departing from the advice that this lottery gives it`,
  },
  'coarse-correlated': {
    title: 'Coarse correlated equilibrium',
    hint: 'A lottery of play that no fixed strategy beats.',
    promise: (e) => `no player can gain more than ${e} on average by leaving this lottery for one fixed strategy`,
  },
  regret: {
    title: 'Regret of a mix',
    hint: 'How much a player can gain against a given mix.',
    promise: (e) => `the most that a player can gain by switching lies in the range shown, which is at most ${e} wide`,
  },
};

export function goalTitle(goal: Job['goal']): string {
  return 'extreme' in goal && goal.extreme === 'min' ? 'Worst welfare' : goalWords[goal.type].title;
}

export function jobTitle({ name, goal, epsilon }: Job): string {
  return name || goalTitle(goal) + (epsilon ? `, ε = ${epsilon}` : '');
}
