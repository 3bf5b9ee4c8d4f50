import type { Hints } from '../problem.ts';

export const COMMAND_HINTS: Hints = {
  'query-game': 'Leave out --algorithm, and add --query equilibria or a --goal.',
  'read-answer': 'Leave out --query.',
  'widen-range':
    "Add --continue and a wider --range LOW,HIGH (a metric's range is in the game file), which keeps the samples. " +
    'If it was the simulator that was wrong, repair it and add --continue, or --fresh to start again.',
  'declare-failures': 'To make that statement, add --failures independent.',
  'assume-unchanged':
    'If you know that the simulator still plays the same game, add --assume-unchanged, with --continue or --resume.',
  'name-simulators-folder': 'Add --simulators DIR, or name its file with --simulator.',
};

export const OPTIONS_HINT =
  'On the command line the options are --range, --seats, --bound, --exact and --rows, and --import NAME=VALUE for any other.';

/** For a run whose samples are saved. */
export const SAVED_RUN_HINTS: Hints = {
  ...COMMAND_HINTS,
  'declare-failures': 'To make that statement, add --failures independent and --continue, which keeps the samples.',
  'repair-simulator':
    'Once the simulator works, add --resume to go on from them. If its address or its settings have changed, add --continue.',
};
