import type { Hints } from '../problem.ts';

export const HTTP_HINTS: Required<Hints> = {
  'list-games': 'GET /v1/games lists the games.',
  'list-jobs': 'GET /v1/jobs lists the jobs.',
  'run-job': 'POST /v1/jobs with its gameId and an epsilon.',
  'query-game': 'For example, GET /v1/games/{id}/equilibria.',
  'read-answer': 'GET /v1/jobs/{id}/answer gives it.',
  'widen-range':
    'POST /v1/games with "extends" and a wider "range" (or "metrics", or a repaired "simulator"). ' +
    'Then POST /v1/jobs with the new gameId and "continueFrom", which keeps the samples.',
  'start-afresh': 'To make this change and start without samples, POST /v1/games without "extends".',
  'declare-failures':
    'To make that statement, POST /v1/games with "extends" and the "simulator" with "failures". Then POST /v1/jobs with the new gameId and "continueFrom", which keeps the samples.',
  'assume-unchanged':
    'If you know that the simulator still plays the same game, POST /v1/jobs with "continueFrom" and "assumeUnchanged": true.',
  'repair-simulator':
    'Once the simulator works, POST /v1/jobs with "continueFrom", which keeps the samples. ' +
    'If its address, token or "timeoutMs" must change, first POST /v1/games with "extends" and the new "simulator", and use that gameId.',
  'name-simulators-folder': 'Start the service with --simulators DIR.',
};
