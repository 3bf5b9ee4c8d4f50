import { type Hints, hintFor, Problem } from '../problem.ts';

export const LIBRARY_HINTS: Hints = {
  'run-job': 'Query what game.estimate({ epsilon }) resolves to.',
  'query-game': 'For example, call game.equilibria().',
  'read-answer': 'Call estimate.answer().',
  'widen-range':
    'Call game.extend({ range }) with a wider range (or with metrics, or a repaired simulator), ' +
    "and give that game's estimate() the old estimate as continueFrom, which keeps the samples.",
  'declare-failures':
    "To make that statement, call game.extend({}, { failures: 'independent' }) for a function, or game.extend({ simulator }), " +
    "and give that game's estimate() the old estimate as continueFrom, which keeps the samples.",
  'assume-unchanged':
    'If you know that the simulator still plays the same game, give estimate() assumeUnchanged: true as well.',
  'repair-simulator':
    'Once the simulator works, give estimate() the old estimate as continueFrom, which keeps the samples. ' +
    'To replace the simulator, first call game.extend({ simulator }).',
  'name-simulators-folder': 'Name the folder in the option simulators.',
};

/** Throws the error. If it is a Problem with a remedy, its message ends with the hint. */
export function throwWithHint(error: unknown, hints = LIBRARY_HINTS): never {
  if (error instanceof Problem && !error.hint) {
    error.hint = hintFor(error.toJSON(), hints);
    if (error.hint) error.message += ` ${error.hint}`;
  }
  throw error;
}
